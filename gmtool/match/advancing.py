"""Moving a match on: previewing the close of a phase, closing it, and answering the rules' questions."""

from collections import Counter

from gmtool import remedies
from gmtool.engine import turns
from gmtool.engine.abilities import story
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId
from gmtool.engine.resolution import outcomes
from gmtool.errors import Refusal
from gmtool.match import requests, seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox.announcements import Announcer, ParagraphKept
from gmtool.match.setup import confirmation, gm_notes
from gmtool.match.thread import reread_posts, roster_timing, unread
from gmtool.match.thread.unread import PostsUnread
from gmtool.messages import Audience, Message, Note, PublicNote
from gmtool.publish import labels
from gmtool.publish.public_views import News, Notice, RunOff
from gmtool.publish.story import told
from gmtool.text import for_a_shell, listing
from gmtool.values import Value

DAYS_TO_DEADLOCK = 3


class QuestionPut(Note):
    """With no name, it is for the GM."""

    phase: PhaseId
    name: str

    def worded(self, to: Audience) -> str:
        return f"{labels.title(self.phase)} is locked, and there is a question for {self.name or 'you'}."


class AnswerAwaited(Note):
    """With no name, it is the GM's."""

    name: str
    verb: str
    options: list[str]
    needs_a_name: bool

    def worded(self, to: Audience) -> str:
        if not self.name:
            players = listing(self.options, "or")
            return to.either(
                terminal="The actions of these players form a loop that the rules cannot settle. "
                f"Say whose goes first ({players}): {to.gmtool} answer CHOICE",
                console=f"Choose whose action goes first: {players}.",
            )
        name, order = for_a_shell(self.name), f"{self.verb} NAME" if self.needs_a_name else self.verb
        return to.either(
            terminal=f"Send the question ({to.gmtool} pm {name}), "
            f"then enter the answer: {to.gmtool} act {name} {order}, or pass",
            console=f"Send {self.name} the question from the outbox, then enter the answer on the phase's screen.",
        )


class Deadlocked(PublicNote):
    days: int

    def worded(self, to: Audience) -> str:
        cause = f"Nobody has left the game for {self.days} days."
        return f"{cause} If nobody can break the deadlock, call it a draw. {remedies.overrule(to)}"


class NoQuestion(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The rules have no question for you now.", remedies.see_what_is_next(to))


class PlayersQuestion(Refusal):
    awaited: AnswerAwaited

    def message(self, to: Audience) -> Message:
        return Message("This question is for a player.", self.awaited.worded(to))


class NotAChoice(Refusal):
    typed: str
    awaited: AnswerAwaited

    def message(self, to: Audience) -> Message:
        return Message(f"{self.typed} is not one of the choices.", self.awaited.worded(to))


class Preview(Value):
    """Secret: what `advance` would do if everyone stayed silent."""

    not_ready: Refusal | None
    questions: list[AnswerAwaited]
    lines: list[story.Line]
    # None if play would go on.
    winners: list[str] | None


def advance(match: Match, force: bool = False, flavor: str = "", epilogue: str = "") -> Done:
    """Resolves up to the next question or phase."""
    done = _advance(match, force, flavor, epilogue)
    if match.state.arrived:
        from gmtool.match.orders import arrivals

        match.warnings += arrivals.take_in_again(match)
    return done


def _advance(match: Match, force: bool, flavor: str, epilogue: str) -> Done:
    match.need_play()
    if flavor:
        match.record(e.Drafted(flavor))
    if epilogue:
        match.record(e.Drafted(epilogue, is_epilogue=True))
    if match.state.confirming:
        return confirmation.begin(match, force)
    state, phase = match.state, match.state.phase
    title = labels.title(phase.id)
    if gaps := gaps_before_closing(match):
        match.warnings.append(PostsUnread(gaps))
    totals = ballot.count(state, phase).totals if ballot.tied_for_a_runoff(state) else Counter()
    outcome = turns.advance(match, match.now, force, Announcer(match))
    if phase.is_ballot:
        requests.close_those_for_a_count(match)
    if isinstance(outcome, e.Narrowed):
        return _announce_a_runoff(match, outcome, totals, kept=bool(flavor or epilogue))
    if isinstance(outcome, e.Question):
        name = state.name_of(outcome.seat)
        match.did = f"Closed {title}, and put a question to {name or 'the GM'}."
        return Done([QuestionPut(phase.id, name), *([ParagraphKept()] if flavor or epilogue else [])])
    if state.over:
        return match.done(f"Resolved {title}. The match is over.")
    gm_notes.bring_up_those_due(match)
    if _is_deadlocked(state):
        match.warnings.append(Deadlocked(DAYS_TO_DEADLOCK))
    read_ahead = reread_posts.reread(match) if state.phase.boundary("from") in state.boundary_posts else []
    done = match.done(f"Resolved {title}. Now open: {labels.title(state.phase.id)}.", *read_ahead)
    # In the history and in an undo, "now" would be untrue.
    match.did = f"Resolved {title}."
    return done


def _announce_a_runoff(match: Match, runoff: e.Narrowed, totals: Counter[str], kept: bool) -> Done:
    state, title = match.state, labels.title(match.state.phase.id)
    names = [state.target_name(target) for target in runoff.between]
    notice = Notice(news=News(runoff=RunOff(names, totals[runoff.between[0]])))
    placed = roster_timing.place(match, 1, "", roster_timing.line_of(match, notice, title))
    match.record(e.Explained((told(story.RunOff(names)).text,)))
    match.publish(notice, about=state.phase.id)
    did = f"{title} is tied, and goes on as a run-off between {listing(names)}."
    return match.done(did, *placed, *([ParagraphKept()] if kept else []))


def paragraph(match: Match, is_epilogue: bool = False) -> str:
    """The GM's own for this phase's end: the one that waits, or else that of a close which was undone."""
    undone = [entry for steps in match.journal.undone[-1:] for entry in steps[0].entries]
    drafts = [entry.text for entry in undone if isinstance(entry, e.Drafted) and entry.is_epilogue == is_epilogue]
    return next(iter(drafts), match.state.phase.epilogue if is_epilogue else match.state.phase.paragraph)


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
    if tied := ballot.tied_for_a_runoff(state):
        return Preview(refusal, [], [story.RunOff([state.target_name(target) for target in tied])], None)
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
    options = [state.target_name(option) for option in question.options]
    needs_a_name = question.kind != "pending" or len(options) > 1
    return AnswerAwaited(state.name_of(question.seat), question.verb, options, needs_a_name)


def answer(match: Match, typed: str) -> Done:
    match.need_play()
    state, question = match.state, outcomes.open_question(match.state)
    if not question:
        raise NoQuestion()
    if question.seat:
        raise PlayersQuestion(awaited(state, question))
    words = [option for option in question.options if option not in state.seats]
    names_an_option = typed in state.names_of(option for option in question.options if option in state.seats)
    choice = typed.lower() if typed.lower() in words and not names_an_option else seats.named(state, typed)
    if choice not in question.options:
        raise NotAChoice(typed, awaited(state, question))
    match.record(e.Answered(question, choice))
    return match.done(f"Settled the loop: {state.name_of(choice)}.")
