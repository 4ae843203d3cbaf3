"""Closing a phase: its Final Vote, its questions, its outcome, and what opens next."""

from collections.abc import Sequence

from gmtool.engine import ballot, orders, phases
from gmtool.engine import entries as e
from gmtool.engine.resolution import Reason, Resolution
from gmtool.engine.state import Phase, State
from gmtool.errors import Refusal
from gmtool.match.sitting import Sitting
from gmtool.publish import private, public
from gmtool.publish.times import stated
from gmtool.text import listing, plural, quoted


def advance(sitting: Sitting, force: bool = False, flavor: str = "") -> list[Reason]:
    """Resolves up to the next question or phase, and gives the reasons for the outcome."""
    sitting.need_play()
    state, phase = sitting.state, sitting.state.phase
    if why := not_ready(sitting, force):
        raise why
    if question := phases.unanswered(state):
        sitting.record(e.Answered(question))
    final = _close(sitting)
    outcome = phases.resolve(state)
    if final:
        _publish_final(sitting, flavor if isinstance(outcome, e.Question) else "")
    if isinstance(outcome, e.Question):
        sitting.record(e.Asked(outcome))
        if outcome.seat:
            sitting.queue(outcome.seat, "prompt", private.question(state, outcome))
        sitting.did = f"Closed {phase.title}, and put a question to {state.name_of(outcome.seat) or 'the GM'}."
        sitting.tell(f"{phase.title} is locked, and there is a question for {state.name_of(outcome.seat) or 'you'}.")
        if flavor and not final:
            sitting.tell("There is no post yet, so give --flavor again with the next gmtool next.")
        return []
    _settle(sitting, phase, outcome, flavor)
    return outcome.reasons


def preview(sitting: Sitting) -> list[Reason]:
    """What `advance` would do if everyone stayed silent. The sitting must not be saved."""
    sitting.need_play()
    why = not_ready(sitting, force=False)
    return ([Reason(f"Not ready: {why.cause}")] if why else []) + outlook(sitting)


def outlook(sitting: Sitting) -> list[Reason]:
    state, reasons = sitting.state, []
    _close(sitting)
    while isinstance(outcome := phases.resolve(state), e.Question):
        options = listing((public.target_name(state, option) for option in outcome.options), "or")
        asked = f'{state.name_of(outcome.seat)} would be asked ("{outcome.verb}": {options})' if outcome.seat else ""
        reasons.append(
            Reason(f"{asked or 'You would be asked to settle a loop'}. This preview takes silence as the answer.")
        )
        sitting.record(e.Answered(outcome))
    sitting.record(*outcome.entries)
    if ended := phases.ending(state):
        won = listing(state.rules.teams[team].name for team in ended.winners)
        outcome.say(f"The match ends. The winner: {won}.")
    return reasons + outcome.reasons


def not_ready(sitting: Sitting, force: bool) -> Refusal | None:
    """Names nobody, because the console and the next step show it too."""
    state, phase = sitting.state, sitting.state.phase
    early = not force and sitting.now < phase.deadline
    wait = f"Wait until {stated(state, phase.deadline)}, or close it now: gmtool next --force"
    if state.open_ballot():
        count = ballot.count(state, phase)
        if count.doubts:
            return Refusal(f"{plural(len(count.doubts), 'doubt')} must be ruled on first.", "Run: gmtool review")
        if state.rules.ballot(phase.kind).needs_votes and not count.votes:
            return Refusal("A ballot with no votes cannot close.", "Read the thread first: gmtool read")
        if early and count.silent and not count.majority:
            return Refusal(f"Still to vote: {listing(state.names_of(count.silent))}.", wait)
    elif not phase.closed:
        book = orders.book(state)
        if early and orders.owed(state, book) and not (book.locks and state.rules.night.ends == "majority"):
            return Refusal("Someone has yet to act (gmtool status --secrets shows who).", wait)
    elif not force and phases.unanswered(state):
        remedy = "See gmtool status --secrets, or take silence as the answer: gmtool next --force"
        return Refusal("A question is still unanswered.", remedy)
    return None


def asking(state: State, question: e.Question) -> str:
    """What the GM must do about a question. It is secret."""
    options = listing((public.target_name(state, option) for option in question.options), "or")
    if not question.seat:
        return (
            "The actions of these players form a loop that the rules cannot settle. "
            f"Say whose goes first ({options}): gmtool answer CHOICE"
        )
    name = quoted(state.name_of(question.seat))
    order = question.verb + " NAME" * (question.kind != "pending" or len(question.options) > 1)
    return f"Send the question (gmtool pm {name}), then enter the answer: gmtool act {name} {order}, or pass"


def _close(sitting: Sitting) -> bool:
    """Whether that closed a ballot."""
    state = sitting.state
    if state.phase.closed:
        return False
    sitting.record(ballot.close(state) if state.phase.is_ballot else e.Closed())
    return state.phase.is_ballot


def _publish_final(sitting: Sitting, flavor: str) -> None:
    state, phase = sitting.state, sitting.state.phase
    view = public.votes(state, phase, ballot.result(state, phase)) | {"flavor": flavor}
    sitting.publish("final", view, phase.mark("to"), phase.number, phase.kind == "election")


def _settle(sitting: Sitting, phase: Phase, outcome: Resolution, flavor: str) -> None:
    state = sitting.state
    teams = {seat: state.role(seat).team for seat in state.seats}
    sitting.record(*outcome.entries, e.Explained(tuple(reason.text for reason in outcome.reasons)))
    view = (public.verdict if phase.is_ballot else public.morning)(state, phase, outcome.entries) | {"flavor": flavor}
    ended = phases.ending(state)
    following: Sequence[e.Entry] = [ended] if ended else phases.opening(state, sitting.now)
    sitting.record(*following)
    mark = "" if ended else state.phase.mark("from")
    sitting.publish("verdict" if phase.is_ballot else "morning", view, mark, phase.number, phase.kind == "election")
    for seat in state.seats:
        learned = [x for x in outcome.entries if isinstance(x, e.Learned) and x.seat == seat and not x.told]
        if learned:
            sitting.queue(seat, "result", {"results": [private.finding(state, phase.title, x) for x in learned]})
    for entry in (*outcome.entries, *following):
        if isinstance(entry, e.Became):
            tell_of_new_role(sitting, entry.seat, teams[entry.seat])
        for member in state.members(entry.team) if isinstance(entry, e.Introduced) else ():
            sitting.queue(member, "introduction", {"joined": ""})
    if ended:
        publish_ending(sitting)
    sitting.done(f"Resolved {phase.title}. " + ("The match is over." if ended else f"Now open: {state.phase.title}."))


def tell_of_new_role(sitting: Sitting, seat: str, old_team: str) -> None:
    state, team = sitting.state, sitting.state.role(seat).team
    sitting.queue(seat, "conversion")
    for member in state.members(team) if team != old_team and team in state.introduced else ():
        if member != seat:
            sitting.queue(member, "introduction", {"joined": state.name_of(seat)})


def publish_ending(sitting: Sitting, flavor: str = "") -> None:
    sitting.publish("ending", public.ending(sitting.state) | {"flavor": flavor})


def answer(sitting: Sitting, choice: str) -> None:
    sitting.need_play()
    state, question = sitting.state, phases.unanswered(sitting.state)
    if not question:
        raise Refusal("The rules have no question for you now.", "See what is next: gmtool status")
    if question.seat:
        raise Refusal("This question is for a player.", asking(state, question))
    picked = choice.lower() if choice.lower() in set(question.options) - set(state.seats) else sitting.seat(choice)
    if picked not in question.options:
        raise Refusal(f"{choice} is not one of the choices.", asking(state, question))
    sitting.record(e.Answered(question, picked))
    sitting.done(f"Settled the loop: {state.name_of(picked)}.")
