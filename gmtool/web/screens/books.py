"""The GM's own books: items, notes, secret votes, and putting an old night right."""

from dataclasses import field, replace
from pathlib import Path

from gmtool.errors import Worded
from gmtool.match import access, meanwhile
from gmtool.match.books import amend, items, secret_votes
from gmtool.match.books.amend import Amendment
from gmtool.match.books.items import ItemRow
from gmtool.match.match import Match
from gmtool.match.setup import gm_notes, item_kinds
from gmtool.match.setup.gm_notes import GmNote
from gmtool.match.votes import tallies
from gmtool.messages import Audience, Note, all_worded
from gmtool.web import this_request
from gmtool.web.news import News
from gmtool.web.registry import NO_SUCH_FORM, View, about, action, errand, screen, secret
from gmtool.web.this_request import chosen, sent, ticked
from gmtool.wording import views


class Books(View):
    things: list[ItemRow] = field(default_factory=list)
    notes: list[GmNote] = field(default_factory=list)
    # Empty if no ballot is open.
    targets: list[str] = field(default_factory=list)
    secret_votes: dict[str, str] = field(default_factory=dict)
    nights: dict[str, str] = field(default_factory=dict)


class Listed(Note):
    heading: str
    lines: list[Note]

    def worded(self, to: Audience) -> str:
        return f"{self.heading} {all_worded(self.lines, to)}"


@screen("books")
def books_screen(match: Match, secrets: bool) -> Books:
    state = match.state
    if not secrets:
        return Books()
    return Books(
        items.listed(state),
        gm_notes.listed(state),
        tallies.targets(state) if state.open_ballot() else [],
        secret_votes.standing(state),
        {str(night.number): f"Night {night.number}" for night in amend.nights(state)},
    )


@action
@about(lambda: meanwhile.nothing)
def define_item(match: Match) -> News:
    fate: item_kinds.OnLeaving = "killer" if ticked("to_the_killer") else "gone"
    kind = item_kinds.Kind(sent("role"), sent("about"), ticked("fixed"), ticked("hidden"), fate)
    return secret(item_kinds.define(match, chosen("name"), kind).notes)


@action
def pass_item(match: Match) -> News:
    giver, taker, name, count = sent("from"), sent("to"), chosen("name"), sent("count") or "1"
    if giver and taker:
        return secret(items.move(match, giver, taker, name, count).notes)
    if not (giver or taker):
        raise Worded("No player was chosen.", "Choose who gets it, who loses it, or both.")
    return secret((items.give(match, taker, name, count) if taker else items.take(match, giver, name, count)).notes)


@action
@about(lambda: meanwhile.nothing)
def keep_note(match: Match) -> News:
    return secret(gm_notes.keep(match, sent("text"), sent("player"), sent("on")).notes)


@action
@about(lambda: meanwhile.nothing)
def erase_note(match: Match) -> News:
    return secret(gm_notes.erase(match, this_request.number()).notes)


@action
@about(lambda: meanwhile.a_player(sent("voter")))
def secret_vote(match: Match) -> News:
    return secret(secret_votes.cast(match, chosen("voter"), chosen("target")).notes)


def _night() -> int:
    if not chosen("night").isdecimal():
        raise Worded(*NO_SUCH_FORM)
    return int(chosen("night"))


def _told(found: Amendment, is_applied: bool) -> News:
    lists = [Listed(heading, list(lines)) for heading, lines in views.differences(found, is_applied)]
    return secret([*found.notes[:1], *lists, *found.notes[1:]] if is_applied else [*lists, *found.notes])


@action
@about(lambda: meanwhile.the_outcome)
def amend_night(match: Match) -> News:
    return _told(amend.amend(match, chosen("player"), chosen("words"), _night()), is_applied=True)


@errand
def try_amending(path: Path) -> News:
    found = amend.preview(access.look(path), chosen("player"), chosen("words"), _night())
    return replace(_told(found, is_applied=False), keeps_the_form=True)
