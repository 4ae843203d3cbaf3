"""Builds each screen's view. None of this changes the match."""

from gmtool.engine.entries import ABSTAIN, UNVOTE
from gmtool.errors import Refusal, Worded
from gmtool.match import (
    activity,
    advancing,
    counting,
    creating,
    held,
    history,
    next_steps,
    outbox,
    requests,
    secret_status,
    settings,
)
from gmtool.match.next_steps import NextStep
from gmtool.match.open_match import Match
from gmtool.publish import labels, private_views, rulebook
from gmtool.text import without_repeats
from gmtool.web import views, visit, wording
from gmtool.web.views import paper
from gmtool.wording.views import outlook

# That any other kind is waiting at night would show who is still in, or that a question is out.
ROUTINE_PMS = [view.template for view in (private_views.Role, private_views.Introduction, private_views.Replacement)]


def main_button(match: Match, secrets: bool) -> wording.MainButton:
    is_veiled = match.state.progress == "night" and not secrets
    if any(pm.kind in ROUTINE_PMS or not is_veiled for pm in outbox.pms(match.state)):
        return wording.STEPS[NextStep.SEND_PMS]
    return wording.SHOW_THE_NIGHT if is_veiled else wording.STEPS[next_steps.waiting_for(match)]


def phase(match: Match, secrets: bool) -> views.SignUp | views.Phase:
    state = match.state
    if not state.deal:
        shown = settings_screen(match, secrets)
        setup = _setup(match) if secrets else None
        return views.SignUp(shown.settings, shown.hidden_settings, rulebook.teams(state.rules), setup)
    board = None
    if secrets and not state.over:
        board = views.Board(secret_status.secrets_of(state), secret_status.order_slots(state), held.all_waiting(state))
    tally = _tally(match) if state.progress in ("day", "election") else None
    published = outbox.posts_by_step(match)
    latest = paper(match, outbox.as_one(published[0])) if published else None
    return views.Phase(tally, board, latest, requests.waiting(state, secrets))


def _setup(match: Match) -> views.Setup:
    try:
        return views.Setup(creating.would_deal(match))
    except Refusal as refusal:
        return views.Setup([], refusal)


def _tally(match: Match) -> views.Tally:
    state = match.state
    standing = counting.tally(state)
    assert standing
    rules, targets = state.rules.ballot(state.phase.kind), list(standing.living)
    if rules.abstain:
        targets.append(ABSTAIN)
    if rules.unvotes:
        targets.append(UNVOTE)
    return views.Tally(
        standing=standing,
        scale=max(1, len(standing.living), *standing.totals.values()),
        paper=paper(match, match.post_text(standing.public)),
        targets=targets,
        bounds={"from": "", "to": "", **state.phase.bounds},
    )


def preview(match: Match, secrets: bool) -> views.Preview:
    state = match.state
    if not state.deal or state.over:
        return views.Preview(barred=Worded("No phase is open."))
    if barred := advancing.not_ready(match, force=True):
        return views.Preview(barred)
    if not secrets:
        # Whether anyone has yet to act at night is a secret.
        return views.Preview(early=advancing.not_ready(match, force=False) if state.phase.is_ballot else None)
    time_to_post = secret_status.time_to_post(state, match.now)
    foreseen = advancing.preview(match)
    return views.Preview(early=foreseen.not_ready, time_to_post=time_to_post, reasons=outlook(foreseen))


def posts(match: Match, secrets: bool) -> views.Posts:
    published = [paper(match, outbox.as_one(posts)) for posts in outbox.posts_by_step(match)]
    return views.Posts(published, roster=paper(match, outbox.post(match, "players").text), fresh=visit.has_news())


def outbox_screen(match: Match, secrets: bool) -> views.Outbox:
    """One card for each recipient."""
    if not secrets:
        return views.Outbox([])
    state, cards = match.state, []
    for seat in state.seats:
        unsent = outbox.pms(state, seat)
        if pms := unsent or outbox.pms(state, seat, history=True):
            kinds = without_repeats(pm.kind for pm in pms)
            cards.append(
                views.PmCard(state.name_of(seat), not unsent, kinds, paper(match, outbox.as_one(pms), pm=True))
            )
    return views.Outbox(cards)


def players(match: Match, secrets: bool) -> views.Players:
    state, rules = match.state, match.state.rules
    active = {player.name: player for player in activity.of_the_living(match)} if state.deal else {}
    hidden = secret_status.secrets_of(state).players if secrets else {}
    return views.Players(
        seats=[
            views.SeatRow(
                name=seat.name,
                aliases=seat.aliases,
                out=labels.out_in(state, key),
                shown=seat.out.shown if seat.out else "",
                activity=active.get(seat.name),
                secret=hidden.get(seat.name),
            )
            for key, seat in state.seats.items()
        ],
        roles={key: role.name for key, role in rules.roles.items() if secrets or role.listed},
        teams={key: team.name for key, team in rules.teams.items() if secrets},
        titles={key: office.name for key, office in rules.offices.items()},
        verbs=sorted({verb for role in rules.roles.values() for verb in role.abilities if secrets}),
    )


def history_screen(match: Match, secrets: bool) -> views.History:
    last, undone = history.to_undo(match), history.to_redo(match)
    if secrets:
        rows = history.secret_log(match)
        return views.History(rows[::-1], last.did if last else None, undone.did if undone else None)
    in_public = " ".join(history.public_lines(match)[last]) if last else None
    return views.History(history.public_log(match)[::-1], in_public, "" if undone else None)


def settings_screen(match: Match, secrets: bool) -> views.Settings:
    every = settings.listed(match.state)
    shown = [setting for setting in every if secrets or not setting.secret]
    return views.Settings(shown, hidden_settings=len(every) - len(shown))
