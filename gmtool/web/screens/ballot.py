"""The vote in hand, and its forms."""

from pathlib import Path

from gmtool.engine.phases import Side
from gmtool.errors import Worded
from gmtool.match import access, lookups, meanwhile, overrides
from gmtool.match.match import Match
from gmtool.match.thread import browse, import_posts
from gmtool.match.thread.why import Verdict
from gmtool.match.votes import rulings, tallies
from gmtool.match.votes.rulings import CouldRemember
from gmtool.match.votes.tallies import Standing, targets
from gmtool.values import Value
from gmtool.web import pastes
from gmtool.web.cards import Paper, paper
from gmtool.web.news import News
from gmtool.web.registry import about, action, errand, in_public, public
from gmtool.web.this_request import chosen, sent, ticked
from gmtool.web.wording import worded


class Tally(Value):
    standing: Standing
    # The votes that fill a bar.
    scale: int
    paper: Paper
    targets: list[str]
    bounds: dict[Side, str]
    by_hand: list[Verdict]


def _tally(match: Match) -> Tally:
    state = match.state
    standing = tallies.tally(state)
    assert standing
    return Tally(
        standing=standing,
        scale=max(1, len(standing.living), *standing.totals.values()),
        paper=paper(match, match.post_text(standing.public)),
        targets=targets(state),
        bounds={"from": "", "to": "", **state.phase.bounds},
        by_hand=browse.entered_by_hand(state),
    )


@errand
@in_public
def read(path: Path) -> News:
    before = access.look(path)
    before.need_play()
    found = pastes.posts(before)
    with access.change(path) as match:
        report = import_posts.read(match, found, new_thread=ticked("new_thread")).report
    return News([worded(note) for note in (*report.notes, *match.warnings)], reading=report)


@action
@in_public
def bound(match: Match) -> News:
    if not (sent("from") or sent("to")):
        raise Worded("No post was given.", "Type a post's number, or none to lift a bound.")
    return public(import_posts.set_bounds(match, sent("from") or None, sent("to") or None).notes)


@action
@about(lambda: meanwhile.a_post(sent("post")))
@in_public
def rule(match: Match) -> News:
    post = lookups.find_post(match.state, sent("post"))
    if sent("ruling") in ("keep", "ignore"):
        given = rulings.Ruling(ignore=sent("ruling") == "ignore", remember=ticked("remember"))
    elif sent("pick") or sent("target") or sent("voter"):
        given = rulings.Ruling(sent("pick") or sent("target"), sent("voter"), remember=ticked("remember"))
    else:
        raise Worded("No target was chosen.", "Choose whom the vote is for.")
    # The form has already offered to remember.
    return public([note for note in rulings.rule(match, post, given).notes if not isinstance(note, CouldRemember)])


@action
@about(lambda: meanwhile.the_outcome)
@in_public
def accept_all(match: Match) -> News:
    return public(rulings.accept_all(match).notes)


@action
@about(lambda: meanwhile.a_player(sent("voter")))
@in_public
def vote(match: Match) -> News:
    return public(rulings.vote(match, chosen("voter"), chosen("target")).notes)


@action
def lock_votes(match: Match) -> News:
    return public(overrides.lock(match, sent("after")).notes)
