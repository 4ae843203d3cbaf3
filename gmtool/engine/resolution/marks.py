"""What abilities put on players in a phase, and what ends with it."""

from gmtool.engine.abilities import story
from gmtool.engine.abilities.effects.effect import MISHAP, Resolution, Threat
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State


def _ending(run: Resolution) -> list[e.Passed]:
    state = run.state
    found = []
    for seat in state.living() if state.items else ():
        for name, holding in state.seats[seat].holds.items():
            due = [last for last in holding.until if _is_over(state, state.items[name], last)]
            if due and (seat, name) not in run.lifted:
                found.append(e.Passed(name, len(due), giver=seat, until=due[0]))
    return found


def _is_over(state: State, item: e.Described, last: int) -> bool:
    if item.ends == state.phase.kind:
        return last <= state.phase.number
    # Its day was skipped.
    coming_day = state.end_of(item) - item.lasts + 1
    return (item.ends, state.phase.kind) == ("day", "night") and last < coming_day


def take_the_doomed(run: Resolution) -> None:
    for ending in _ending(run):
        seat = ending.giver
        if run.state.items[ending.item].fatal and seat not in run.leaving and run.remove(Threat(seat, MISHAP)):
            run.narrate(story.Said(f"{run.who(seat)} was {ending.item}, and is taken.", "No protection stops it."))


def settle(run: Resolution) -> None:
    """Those that were put on or taken off."""
    for seat, name in sorted(run.lifted):
        if holding := run.state.seats[seat].holds.get(name):
            run.record(e.Passed(name, holding.count, giver=seat, until=min(holding.until, default=0)))
    for mark in run.marks:
        if mark.taker not in run.leaving and (mark.taker, mark.item) not in run.lifted:
            run.record(mark)


def run_out(run: Resolution) -> None:
    run.entries += [ending for ending in _ending(run) if ending.giver not in run.leaving]
