"""Remedies that several messages give. One that a single message gives is in that message."""

from gmtool.messages import Audience

BY_HAND = 'To play a role by hand, put it in quotes, as in: Town "White Mage".'


def restore(to: Audience) -> str:
    return to.either(
        terminal=f"go back to the last good copy: {to.gmtool} check --restore", console="go back to the last good copy."
    )


def add_players(to: Audience) -> str:
    return to.either(terminal=f"Add players: {to.gmtool} player add NAME", console="Add players.")


def overrule(to: Audience) -> str:
    return to.either(
        terminal=f"See {to.gmtool} override --help, or {to.gmtool} deadline.",
        console="To overrule the rules, see Players.",
    )


def keep_the_bold(to: Audience) -> str:
    return to.either(
        terminal=(
            f"To keep the bold, copy the page in your browser and run {to.gmtool} read with no file, "
            "or save the page (Ctrl+S) and read that."
        ),
        console="To keep the bold, copy the page and paste it here, or drop the saved page.",
    )


def name_the_author(to: Audience) -> str:
    return to.either(terminal="add --author NAME", console="name its author below")


def copy_the_page(to: Audience) -> str:
    return to.either(
        terminal=f"Open the page in your browser, copy it (Ctrl+A, Ctrl+C), and run: {to.gmtool} read",
        console="Open the page in your browser, copy it (Ctrl+A, Ctrl+C), and paste it here.",
    )


def save_the_page(to: Audience) -> str:
    return to.either(
        terminal="Or save the page (Ctrl+S) and name the file, or use gmtool web.",
        console="Or save the page (Ctrl+S), and drop it here.",
    )


def fetch_the_rest(to: Audience) -> str:
    return to.either(
        terminal=f"Go on with: {to.gmtool} read --thread",
        console="Paste the address of the next page, or copy the rest.",
    )


def move_the_bounds(to: Audience) -> str:
    return to.either(
        terminal=f"To move its bounds: {to.gmtool} read --from N --to N",
        console="To move its bounds, see “Correct the count”.",
    )


def name_the_forums_zone(to: Audience) -> str:
    return to.either(
        terminal=f"To check it: {to.gmtool} settings forum_timezone ZONE",
        console="To check it, set “Forum timezone” under Settings to the zone in which the forum shows you its times.",
    )


def enter_the_vote(to: Audience) -> str:
    return to.either(terminal=f"enter it: {to.gmtool} vote VOTER TARGET", console="enter it under “Correct the count”.")


def rule_on_doubts(to: Audience) -> str:
    return to.either(terminal=f"Run: {to.gmtool} review", console="They are on the phase's screen.")


def see_the_tally(to: Audience) -> str:
    return to.either(
        terminal=f"{to.gmtool} tally shows how the vote stands.", console="The tally shows how the vote stands."
    )


def enter_the_pm(to: Audience) -> str:
    return to.either(terminal=f"use {to.gmtool} act", console="enter it by hand")


def rule_on_pms(to: Audience) -> str:
    return to.either(
        terminal=f"Rule on it: {to.gmtool} review --secrets, or go on without it: {to.gmtool} next --force",
        console="Rule on it on the night board, or close the night without it.",
    )


def see_the_secret_requests(to: Audience) -> str:
    return to.either(terminal=f"See: {to.gmtool} requests --secrets", console="They are under “Requests”.")


def replace_or_remove(to: Audience) -> str:
    return to.either(
        terminal=f"Use {to.gmtool} player replace OLD NEW, or {to.gmtool} player remove NAME.",
        console="Replace or remove them under Players.",
    )


def close(to: Audience) -> str:
    return to.either(terminal=f"Close it: {to.gmtool} next", console="Close it.")


def see_what_is_next(to: Audience) -> str:
    return to.either(terminal=f"See what is next: {to.gmtool} status", console="The blue button is the next step.")


def connect(to: Audience) -> str:
    return to.either(terminal=f"To log in: {to.gmtool} connect", console="Log in under Forum.")


def set_the_thread(to: Audience) -> str:
    return to.either(
        terminal=f"Give its address: {to.gmtool} settings thread URL", console="Give its address under Forum."
    )


def do_it_by_hand(to: Audience) -> str:
    return to.either(
        terminal=f"Do it in your browser, with {to.gmtool} post, or {to.gmtool} pm PLAYER --open --mark-sent.",
        console="Do it in your browser, from Posts or the outbox.",
    )


def rename_a_player(to: Audience) -> str:
    return to.either(terminal=f"{to.gmtool} player rename OLD NEW", console="rename them under “Names and nicknames”.")


def see_the_first_post(to: Audience) -> str:
    return to.either(
        terminal=f"For how it should read: {to.gmtool} post first", console="How it should read is under Posts."
    )


def count_from(to: Audience, post: int | str = "") -> str:
    which = f" to {post}" if post else ""
    return to.either(
        terminal=f"{to.gmtool} read --from {post or 'POST'}",
        console=f"set the ballot's first post{which}, under “Correct the count”.",
    )
