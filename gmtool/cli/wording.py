"""The terminal's own words: the command for each remedy and each next step."""

from dataclasses import replace

from gmtool.cli.current_match import game_to_name
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.match.next_steps import NextStep
from gmtool.match.notes import AnswerAwaited, CouldRemember
from gmtool.text import listing
from gmtool.values import Note
from gmtool.wording import notes
from gmtool.wording.controls import Controls

ACTIVE_IN_DOUBLE_QUOTES = set('"$`!\\')


def for_a_shell(name: str) -> str:
    """A name as it must be typed, in the quotes that most shells take."""
    if name.replace("_", "").replace("-", "").isalnum():
        return name
    if not ACTIVE_IN_DOUBLE_QUOTES.isdisjoint(name) and "'" not in name:
        return f"'{name}'"
    return '"' + name.replace('"', "") + '"'


def program() -> str:
    """How a suggested command begins. With several matches it names this one, so that a pasted undo hits no other."""
    game = game_to_name()
    return f"gmtool --game {for_a_shell(game)}" if game else "gmtool"


def steps() -> dict[NextStep, str]:
    gmtool = program()
    return {
        NextStep.SIGN_UP: f"Add the players: {gmtool} player add NAME...",
        NextStep.START: f"Deal the roles: {gmtool} start",
        NextStep.CONFIRM: f"Enter each player's reply as it comes: {gmtool} inbox, or {gmtool} act PLAYER confirmed",
        NextStep.BEGIN: f"Everyone has confirmed. Begin: {gmtool} next",
        NextStep.SEND: f"Post and send what waits: {gmtool} send",
        NextStep.SYNC: f"Read the forum: {gmtool} sync. To leave that to gmtool: {gmtool} watch",
        NextStep.READ_VOTES: f"Copy the thread's new posts and run {gmtool} read. To post the count: {gmtool} tally",
        NextStep.RULE_ON_DOUBTS: f"Rule on what is in doubt: {gmtool} review",
        NextStep.CLOSE_AT_MAJORITY: f"A majority has ended the ballot. Close it: {gmtool} next",
        NextStep.CLOSE_WITH_ALL_VOTES: f"Everyone has voted. Read any last posts, then: {gmtool} next",
        NextStep.CLOSE_DAY_AT_DEADLINE: f"The deadline has passed. Read any last posts, then: {gmtool} next",
        NextStep.ENTER_ORDERS: f"Enter the night orders as they come: {gmtool} act PLAYER WORDS, or {gmtool} inbox",
        NextStep.RULE_ON_PMS: f"Rule on the PMs that wait: {gmtool} review --secrets",
        NextStep.CLOSE_WITH_ALL_ORDERS: f"The orders are in. End the night: {gmtool} next",
        NextStep.CLOSE_NIGHT_AT_DEADLINE: f"The deadline has passed. End the night: {gmtool} next",
        NextStep.GET_AN_ANSWER: f"A decision is awaited. See whose: {gmtool} status --secrets",
        NextStep.RESOLVE: f"Resolve the phase: {gmtool} next",
        NextStep.LOOK_BACK: f"The match is over. For a page to look back on: {gmtool} report",
        NextStep.SEND_PMS: f"Send the PMs in the outbox: {gmtool} pm",
    }


def _ballot_flags(phase: PhaseId) -> str:
    return f"--day {phase.number} --election" if phase.kind == "election" else f"--day {phase.number}"


def _remember(note: CouldRemember) -> str:
    command = f"{program()} player alias {for_a_shell(note.name)} {for_a_shell(note.word)}"
    return f"{command} --account" if note.is_account else command


def _get_the_answer(awaited: AnswerAwaited) -> str:
    if not awaited.name:
        return (
            "The actions of these players form a loop that the rules cannot settle. "
            f"Say whose goes first ({listing(awaited.options, 'or')}): {program()} answer CHOICE"
        )
    name = for_a_shell(awaited.name)
    order = f"{awaited.verb} NAME" if awaited.needs_a_name else awaited.verb
    return f"Send the question ({program()} pm {name}), then enter the answer: {program()} act {name} {order}, or pass"


def _controls() -> Controls:
    gmtool = program()
    return Controls(
        create_a_match="Create one: gmtool new --help",
        go_to_a_match="Go to your match's folder, or create one: gmtool new --help",
        choose_a_match=lambda names: f"Choose with --game NAME, from: {', '.join(names)}.",
        use_the_backup=lambda name: f"To use it: gmtool check --restore --game {for_a_shell(name)}",
        restore=f"go back to the last good copy: {gmtool} check --restore",
        add_players=f"Add players: {gmtool} player add NAME",
        list_the_roles="gmtool rules GAME lists the words.",
        take_over_a_seat=f"They can take over a seat: {gmtool} player replace OLD NEW",
        adopt=f'To take over a running match: {gmtool} start --phase "day 3"',
        name_the_gm=f"{gmtool} settings gm NAME",
        start=f"Deal the roles first: {gmtool} start",
        see_the_opening=f"To see its first post again: {gmtool} post opening",
        overrule=f"See {gmtool} override --help, or {gmtool} deadline.",
        stop_using_templates=f'Restore it, or run: {gmtool} settings templates ""',
        keep_the_bold=(
            f"To keep the bold, copy the page in your browser and run {gmtool} read with no file, "
            "or save the page (Ctrl+S) and read that."
        ),
        name_the_author="add --author NAME",
        copy_the_page=f"Open the page in your browser, copy it (Ctrl+A, Ctrl+C), and run: {gmtool} read",
        save_the_page="Or save the page (Ctrl+S) and name the file, or use gmtool web.",
        fetch_the_rest=f"Go on with: {gmtool} read --thread",
        read_the_thread=f"Read the thread first: {gmtool} read",
        move_the_bounds=f"To move its bounds: {gmtool} read --from N --to N",
        count_from=lambda post: f"{gmtool} read --from {post or 'POST'}",
        name_the_forums_zone=f"To check it: {gmtool} settings forum_timezone ZONE",
        read_a_new_thread="read it again with --new-thread.",
        undo_it=f"take it back: {gmtool} undo",
        redo_it=f"If that is not what you meant: {gmtool} redo",
        lift_the_last_bound=f"{gmtool} read --to none",
        no_ballot_to_bound=lambda side: f"No ballot is open, so --{side} has nothing to bound.",
        name_a_ballot=_ballot_flags,
        enter_the_vote=f"enter it: {gmtool} vote VOTER TARGET",
        count_missed_votes="To count them, undo back past the gmtool next that closed it, and read again.",
        rule_on_doubts=f"Run: {gmtool} review",
        find_the_doubts=f"{gmtool} review lists them, and --post N rules on any post.",
        name_the_voter="Say whose vote it is: --voter NAME",
        see_the_tally=f"{gmtool} tally shows how the vote stands.",
        see_who_is_in=f"{gmtool} status lists those who are in.",
        remember=_remember,
        enter_orders=f"Night orders go through {gmtool} act.",
        enter_the_pm=f"use {gmtool} act",
        place_the_order=f"name the post that it came after: {gmtool} act NAME WORDS --after POST",
        only_if_allowed="It counts only if the GM allows it (--late).",
        rule_on_pms=f"Rule on it: {gmtool} review --secrets, or go on without it: {gmtool} next --force",
        read_posts_instead=f"For the thread: {gmtool} read",
        see_the_requests=f"{gmtool} requests lists them.",
        see_the_secret_requests=f"See: {gmtool} requests --secrets",
        not_standing="Leave out --standing.",
        replace_or_remove=f"Use {gmtool} player replace OLD NEW, or {gmtool} player remove NAME.",
        get_the_answer=_get_the_answer,
        send_a_pm_instead="Undo that, or use override pm.",
        close=f"Close it: {gmtool} next",
        close_early=f"close it now: {gmtool} next --force",
        someone_owes_an_order=f"Someone has yet to act ({gmtool} status --secrets shows who).",
        answer_or_go_on=f"See {gmtool} status --secrets, or take silence as the answer: {gmtool} next --force",
        add_the_flavor_later=f"give --flavor again with the next {gmtool} next.",
        see_what_is_next=f"See what is next: {gmtool} status",
        reopen=f"{gmtool} undo reopens it.",
        after_the_end=f"See {gmtool} post ending, or take the last step back: {gmtool} undo",
        redo_after_undo="A step can be redone only straight after gmtool undo.",
        give_every_role="Create the match from a list with the columns name, role and out.",
        change_a_vote=f"If a vote is wrong, change it where it stands: {program()} review --post POST --as NAME",
        begin=f"To begin: {gmtool} next",
        begin_without_them=f"Wait for them, or begin now: {gmtool} next --force",
        connect=f"To log in: {gmtool} connect",
        set_the_thread=f"Give its address: {gmtool} settings thread URL",
        name_the_account=f"Name yourself with {gmtool} settings gm NAME, and if there are several add --account NAME.",
        give_the_password="Run this at a terminal, to be asked for it, or set GMTOOL_PASSWORD.",
        without_a_keyring="Each command will ask for it, unless GMTOOL_PASSWORD is set.",
        allow_plain_http=f"To take the risk: {gmtool} connect --allow-http",
        sync=f"Read on: {gmtool} sync",
        do_it_by_hand=f"Do it in your browser, with {gmtool} post, or {gmtool} pm PLAYER --open --mark-sent.",
        rename_a_player=f"{gmtool} player rename OLD NEW",
        drop_an_account=f"Use {gmtool} player rename OLD NEW, and {gmtool} player alias NAME OTHER --drop.",
        say_if_it_is_there=lambda item: (
            f"If it is there: {gmtool} send --done {item}. If not: {gmtool} send --again {item}"
        ),
        send_now=f"To post it sooner: {gmtool} send --now",
        count_or_go_on=f"To count it: {gmtool} undo, then {gmtool} sync. To go on without: {gmtool} send --anyway",
        see_the_ids=f"{gmtool} send --list and {gmtool} pm PLAYER --history --json show the ids.",
        see_the_first_post=f"For how it should read: {gmtool} post first",
    )


def worded(*values: Note | Refusal) -> str:
    return notes.all_worded(values, _controls())


def for_a_player(*replies: Note | Refusal) -> str:
    """It goes out unseen by the GM, so it names no command."""
    return notes.all_worded(replies, replace(_controls(), only_if_allowed="It counts only if the GM allows it."))


def cause(refusal: Refusal) -> str:
    from gmtool.wording import refusals

    return refusals.worded(refusal, _controls()).cause
