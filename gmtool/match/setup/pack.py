"""All that a reviewer reads before the start. It deals nothing, and no player's name stands beside a role."""

from collections import Counter
from dataclasses import replace

from gmtool.engine import casting, deal, turns
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import departures
from gmtool.match.match import Match
from gmtool.match.setup import custom_roles, new_match, setup_warnings
from gmtool.messages import Note
from gmtool.publish import flips, night_order, private_views, public
from gmtool.publish.night_order import Meeting, Turn
from gmtool.rules.schema import BY_GM
from gmtool.store.journal import Journal
from gmtool.values import Value

# The pack's own seal is of no real deal.
NO_SALT = "pack"


class Letter(Value):
    """Its texts are in gmtool's own markup."""

    role: str
    character: str
    story: str
    pm: str
    flip: str


class Pack(Value):
    """Secret."""

    title: str
    opening: str
    roles: list[Letter]
    night: list[Turn]
    meetings: list[Meeting]
    warnings: list[Note]


def of(real: Match) -> Pack:
    state = real.state if real.state.deal else custom_roles.as_it_would_start(real.state)
    rows = _rows(real, state)
    match = _rehearsal(real, state, rows)
    roles = [row.role for row in rows] + [item.lends for item in state.items.values() if item.lends]
    return Pack(
        title=state.title,
        opening=match.post_text(public.opening(match.state)),
        roles=[_letter(match, seat) for seat in match.state.seats],
        night=night_order.turns(state.rules, roles),
        meetings=night_order.meetings(state.rules, roles),
        warnings=setup_warnings.of_the_setup(state, rows),
    )


def letters(real: Match) -> list[Letter]:
    """One for each row of the cast."""
    match = _rehearsal(real, real.state, [replace(row, player="") for row in real.state.cast])
    return [_letter(match, seat) for seat in match.state.seats]


def _rows(real: Match, state: State) -> list[e.CastRow]:
    """In an order that says nothing of who has which. A setup with variants has the roles of them all."""
    if state.cast:
        return [replace(row, player="") for row in state.cast]
    listed = [e.CastRow(seat.role, note=seat.note) for seat in state.seats.values() if seat.role]
    wanted = Counter[str]()
    if not state.deal:
        for variant in state.rules.deal.variants or [deal.deal(state, new_match.redeals(real)).roles.values()]:
            wanted |= Counter(variant)
    rows = [*listed, *map(e.CastRow, (wanted - Counter(row.role for row in listed)).elements())]
    return sorted(rows, key=lambda row: (state.rules.roles[row.role].team, row.role, row.note))


def _rehearsal(real: Match, state: State, rows: list[e.CastRow]) -> Match:
    """The start of a match like this one, with numbered players in its seats."""
    copy = State(state.name, "", state.created, state.table, state.rules, dict(state.settings))
    copy.settings["show_roles"] = state.show_roles
    match = Match(Journal(copy), real.path, real.now, keeps_texts=False)
    roles = {f"Player {number}": row.role for number, row in enumerate(rows, 1)}
    match.record(*state.items.values(), e.Recast(tuple(rows)), *map(e.Joined, roles))
    match.record(e.Dealt(roles, NO_SALT, tuple(range(len(rows)))))
    match.record(*casting.first_items(copy))
    turns.open_the_first_phase(match, real.now)
    return match


def _letter(match: Match, seat: str) -> Letter:
    state, row = match.state, match.state.seats[seat].row
    assert row
    flip = flips.of(state, departures.removal(state, seat, BY_GM))
    return Letter(
        state.role(seat).name, row.character, row.story, match.pm_text(private_views.Role(seat)), match.flip_text(flip)
    )
