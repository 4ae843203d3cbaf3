"""The forms for the thread and its votes."""

from pathlib import Path

from gmtool.errors import Worded
from gmtool.match import access, requests
from gmtool.match.match import Match
from gmtool.match.notes import CouldRemember
from gmtool.match.thread import import_posts
from gmtool.match.votes import rulings, tallies
from gmtool.web import visit
from gmtool.web.actions import pastes
from gmtool.web.actions.table import action, errand, public
from gmtool.web.views import News
from gmtool.web.visit import chosen, sent, ticked
from gmtool.web.wording import worded


@errand
def read(path: Path) -> News:
    before = access.look(path)
    before.need_play()
    found = pastes.posts(before)
    with access.change(path, looked_at=before) as match:
        report = import_posts.read(match, found, new_thread=ticked("new_thread")).report
    return News([worded(note) for note in (*report.notes, *match.warnings)], reading=report)


@action
def bound(match: Match) -> News:
    if not (sent("from") or sent("to")):
        raise Worded("No post was given.", "Type a post's number, or none to lift a bound.")
    return public(import_posts.set_bounds(match, sent("from") or None, sent("to") or None).notes)


@action
def rule(match: Match) -> News:
    post = tallies.find_post(match.state, sent("post"))
    if sent("ruling") in ("keep", "ignore"):
        given = rulings.Ruling(ignore=sent("ruling") == "ignore", remember=ticked("remember"))
    elif target := sent("pick") or sent("target"):
        given = rulings.Ruling(target, sent("voter"), remember=ticked("remember"))
    else:
        raise Worded("No target was chosen.", "Choose whom the vote is for.")
    # The form has already offered to remember.
    return public([note for note in rulings.rule(match, post, given).notes if not isinstance(note, CouldRemember)])


@action
def accept_all(match: Match) -> News:
    return public(rulings.accept_all(match).notes)


@action
def vote(match: Match) -> News:
    return public(rulings.vote(match, chosen("voter"), chosen("target")).notes)


@action
def attend(match: Match) -> News:
    return public(requests.mark_done(match, [visit.number()]).notes)
