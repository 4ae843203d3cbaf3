"""A table of roles in a GM's words, and its nights, in the engine's own loop."""

import simulated

from gmtool.engine.journal import entries as e

FILLERS = dict.fromkeys(("Ann", "Bob", "Cora", "Dan", "Eli", "Fay"), "Townie") | {"Kurt": "Goon"}


def table(roles):
    seats = FILLERS | dict(seat.split("=") for seat in roles.split("; "))
    game, ids = simulated.worded(seats.values())
    return simulated.seated(game, dict(zip(seats, ids, strict=True)))


def night(match, sent):
    """Skips a day. Gives who died, and what each was told."""
    if match.state.phase.kind == "day":
        match.advance()
    before = len(match.entries)
    match.take_orders(simulated.orders(*filter(None, sent.split("; "))))
    match.advance()
    assert not match.state.phase.closed or match.state.over
    entries = match.entries[before:]
    told = {each.seat: each.finding or " ".join(each.seen) or each.kind for each in entries if type(each) is e.Learned}
    return " ".join(sorted(each.seat for each in entries if isinstance(each, e.Removed))), told
