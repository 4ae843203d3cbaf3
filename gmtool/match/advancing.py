"""Moving a match on: previewing the close of a phase, closing it, and answering the rules' questions."""

from gmtool.engine import story, turns
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import outcomes
from gmtool.errors import Refusal
from gmtool.match import notes, refusals, seats
from gmtool.match.match import Match
from gmtool.match.notes import AnswerAwaited, Done
from gmtool.match.outbox.announcements import Announcer
from gmtool.match.setup import confirmation
from gmtool.match.thread import reread_posts, unread
from gmtool.publish import labels
from gmtool.values import Value

DAYS_TO_DEADLOCK = 3


class Preview(Value):
    """Secret: what `advance` would do if everyone stayed silent."""

    not_ready: Refusal | None
    questions: list[AnswerAwaited]
    lines: list[story.Line]
    # None if play would go on.
    winners: list[str] | None


def advance(match: Match, force: bool = False, flavor: str = "") -> Done:
    """Resolves up to the next question or phase."""
    match.need_play()
    if match.state.confirming:
        return confirmation.begin(match, force, flavor)
    state, phase = match.state, match.state.phase
    title = labels.title(phase.id)
    if gaps := gaps_before_closing(match):
        match.warnings.append(notes.PostsUnread(gaps))
    outcome = turns.advance(match, match.now, force, Announcer(match, flavor))
    if isinstance(outcome, e.Question):
        name = state.name_of(outcome.seat)
        match.did = f"Closed {title}, and put a question to {name or 'the GM'}."
        done = Done([notes.QuestionPut(phase.id, name)])
        if flavor and not match.new_posts:
            done.notes.append(notes.FlavorUnused())
        return done
    if state.over:
        return match.done(f"Resolved {title}. The match is over.")
    if _is_deadlocked(state):
        match.warnings.append(notes.Deadlocked(DAYS_TO_DEADLOCK))
    read_ahead = reread_posts.reread(match) if state.phase.boundary("from") in state.boundary_posts else []
    return match.done(f"Resolved {title}. Now open: {labels.title(state.phase.id)}.", *read_ahead)


def _is_deadlocked(state: State) -> bool:
    days = [phase for phase in state.phases if phase.kind == "day"]
    return len(days) > DAYS_TO_DEADLOCK and days[-1 - DAYS_TO_DEADLOCK].living == state.living()


def gaps_before_closing(match: Match) -> list[unread.Gap]:
    return unread.gaps(match.state) if match.state.open_ballot() else []


def not_ready(match: Match, force: bool) -> Refusal | None:
    if match.state.confirming:
        return confirmation.not_ready(match.state, force)
    return turns.not_ready(match.state, match.now, force)


def preview(real: Match) -> Preview:
    real.need_play()
    if real.state.confirming:
        return Preview(not_ready(real, force=False), [], [], None)
    match = Match(real.journal.replayed(real.entries), real.path, real.now)
    state, refusal = match.state, not_ready(match, force=False)
    turns.close(match, match.now)
    questions = []
    while isinstance(outcome := outcomes.resolve(state), e.Question):
        questions.append(awaited(state, outcome))
        match.record(e.Answered(outcome))
    match.record(*outcome.entries)
    ended = outcomes.ending(state)
    winners = [state.rules.teams[team].name for team in ended.winners] if ended else None
    return Preview(refusal, questions, outcome.lines, winners)


def awaited(state: State, question: e.Question) -> AnswerAwaited:
    options = [labels.target_name(state, option) for option in question.options]
    needs_a_name = question.kind != "pending" or len(options) > 1
    return AnswerAwaited(state.name_of(question.seat), question.verb, options, needs_a_name)


def answer(match: Match, typed: str) -> Done:
    match.need_play()
    state, question = match.state, outcomes.open_question(match.state)
    if not question:
        raise refusals.NoQuestion()
    if question.seat:
        raise refusals.PlayersQuestion(awaited(state, question))
    words = [option for option in question.options if option not in state.seats]
    names_an_option = typed in state.names_of(option for option in question.options if option in state.seats)
    choice = typed.lower() if typed.lower() in words and not names_an_option else seats.named(state, typed)
    if choice not in question.options:
        raise refusals.NotAChoice(typed, awaited(state, question))
    match.record(e.Answered(question, choice))
    return match.done(f"Settled the loop: {state.name_of(choice)}.")
