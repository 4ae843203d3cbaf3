"""The phase's own screen, and the preview of its end."""

from gmtool.engine import refusals
from gmtool.engine.journal.entries import ABSTAIN, UNVOTE
from gmtool.engine.journal.state import State
from gmtool.errors import Worded
from gmtool.match import advancing, notes, requests, secret_status
from gmtool.match.match import Match
from gmtool.match.orders import held_pms
from gmtool.match.outbox import outbox
from gmtool.match.thread import search
from gmtool.match.votes import tallies
from gmtool.web import views, visit
from gmtool.web.building import mail, setting_up
from gmtool.web.views import paper
from gmtool.wording.board import outlook

# Why a phase may not close, as far as anyone may know.
IN_PUBLIC = (refusals.DoubtsOpen, refusals.NoVotes, refusals.YetToVote)


def phase(match: Match, secrets: bool) -> views.SignUp | views.Phase:
    state = match.state
    if not state.deal:
        return setting_up.sign_up(match, secrets)
    tally = _tally(match) if state.progress in ("day", "election") else None
    published = outbox.posts_by_step(match)
    latest = [mail.post_card(match, post) for post in published[0]] if published else []
    board = _board(match) if secrets and not state.over else None
    return views.Phase(tally, board, latest, requests.waiting(state, secrets))


def _board(match: Match) -> views.Board:
    state = match.state
    replies = [] if state.wire.connection else outbox.replies_waiting(state)
    return views.Board(
        secrets=secret_status.secrets_of(state),
        slots=secret_status.order_slots(state),
        team_slots=secret_status.team_slots(state),
        held=held_pms.all_waiting(state),
        unsent=[mail.pm_card(match, [pm]) for pm in replies],
    )


def targets(state: State) -> list[str]:
    """Of a vote in the present ballot."""
    rules, found = state.rules.ballot(state.phase.kind), state.names_of(state.living())
    if rules.abstain:
        found.append(ABSTAIN)
    if rules.unvotes:
        found.append(UNVOTE)
    return found


def _tally(match: Match) -> views.Tally:
    state = match.state
    standing = tallies.tally(state)
    assert standing
    return views.Tally(
        standing=standing,
        scale=max(1, len(standing.living), *standing.totals.values()),
        paper=paper(match, match.post_text(standing.public)),
        targets=targets(state),
        bounds={"from": "", "to": "", **state.phase.bounds},
        by_hand=search.entered_by_hand(state),
    )


def preview(match: Match, secrets: bool) -> views.Preview:
    state = match.state
    if not state.deal or state.over:
        return views.Preview(barred=Worded("No phase is open."))
    gaps = advancing.gaps_before_closing(match)
    unread = notes.PostsUnread(gaps) if gaps else None
    barred = advancing.not_ready(match, force=True)
    if barred and (secrets or isinstance(barred, IN_PUBLIC)):
        return views.Preview(unread, barred)
    paragraph = visit.desk().paragraphs.get(None if state.confirming else state.phase.id, "")
    if state.confirming:
        return views.Preview(early=advancing.not_ready(match, force=False), paragraph=paragraph)
    if not secrets:
        return views.Preview(unread)
    time_to_post = secret_status.time_to_post(state, match.now)
    foreseen = advancing.preview(match)
    return views.Preview(
        unread,
        early=foreseen.not_ready,
        time_to_post=time_to_post,
        reasons=outlook(foreseen),
        paragraph=paragraph,
        requests=requests.waiting(state, secrets=True),
    )
