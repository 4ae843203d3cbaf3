"""A night that is over, as it stood just before it was resolved, so that it can be resolved again."""

from dataclasses import replace

from gmtool.engine import fold
from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import outcomes
from gmtool.store.journal import Journal
from gmtool.values import Value


class Resolved(Value):
    outcome: Resolution
    # The questions that nobody was asked at the time. Each was taken as a pass.
    unasked: list[e.Question]


def before_its_dawn(journal: Journal, number: int) -> State:
    """A copy, with the amendments that were made to that night."""
    state = journal.blank()
    for step in journal.in_force():
        is_that_night = bool(state.phases) and state.phase.id == ("night", number)
        ends_it = is_that_night and any(isinstance(entry, e.Opened) for entry in step.entries)
        for entry in step.entries:
            if ends_it and isinstance(entry, e.OutcomeEntry | e.Defined | e.Explained):
                return _with_its_amendments(state, journal.state)
            fold.apply(state, entry)
    raise AssertionError(f"Night {number} was never resolved.")


def _with_its_amendments(then: State, now: State) -> State:
    for amendment in now.phases[len(then.phases) - 1].amendments:
        put_in(then, amendment)
    for key, seat in then.seats.items():
        # The GM may call a player by the name of today's holder.
        seat.aliases += [name for name in now.seats[key].names if name not in seat.names]
    return then


def put_in(state: State, amendment: e.Amended) -> None:
    """Each order takes the place of its sender's last for that verb, and so keeps its rank in their team."""
    phase = state.phase
    for order in amendment.orders:
        own = [place for place, (old, _) in enumerate(phase.orders) if _is_replaced(old, order)]
        if not own:
            phase.orders.append((order, state.team_size(order.seat)))
            continue
        last, team_size = phase.orders[own[-1]]
        phase.orders[own[-1]] = (replace(order, at=last.at, pm=last.pm), team_size)
        phase.orders = [each for place, each in enumerate(phase.orders) if place not in own[:-1]]
    for pledge in amendment.pledges:
        phase.pledges[pledge.seat, pledge.item] = pledge
    for answer in amendment.answers:
        state.seats[answer.seat].prepared[answer.verb] = answer
        kept = [asked for asked in phase.answers if (asked.seat, asked.verb) != (answer.seat, answer.verb)]
        phase.answers = {asked: phase.answers[asked] for asked in kept}


def _is_replaced(old: e.Ordered, new: e.Ordered) -> bool:
    return old.seat == new.seat and new.verb in ("", old.verb)


def resolved(state: State, gone: list[str] | None = None) -> Resolved:
    """With the same dice. If `gone` is given, just those players leave, as was announced."""
    phase, unasked = state.phase, list[e.Question]()
    answers, destinies = phase.answers, phase.destinies
    phase.answers = dict(answers)
    if gone is not None:
        phase.destinies = {seat: "taken" if seat in gone else "spared" for seat in state.living()}
    while isinstance(outcome := outcomes.resolve(state), e.Question):
        unasked.append(outcome)
        phase.answers[outcome] = ""
    phase.answers, phase.destinies = answers, destinies
    return Resolved(outcome, unasked)
