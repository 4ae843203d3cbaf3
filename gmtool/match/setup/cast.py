"""A theme game's cast: roles with secret characters, which the deal shuffles onto the players. It is secret."""

from dataclasses import replace

from gmtool.engine import casting
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.setup import casts
from gmtool.language.setup.casts import BadCell, Cast
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.setup import custom_roles, item_kinds, setup_warnings
from gmtool.match.setup.custom_roles import CustomRoles
from gmtool.messages import Audience, Message, Note
from gmtool.text import is_among, plural, without_repeats


class CastIsLocked(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"Use {to.gmtool} override role or {to.gmtool} item, or undo the start.",
            console="Change a role under Players, or an item under Books, or undo the start.",
        )
        return Message("The cast has been dealt.", how)


class SizeDiffers(Note):
    rows: int
    players: int

    def worded(self, to: Audience) -> str:
        return f"It has {plural(self.rows, 'row')}, and there are {self.players} players. They must agree by the start."


class SetupUnused(Note):
    def worded(self, to: Audience) -> str:
        return "The cast takes the place of the setup setting."


def change(match: Match, cast: Cast) -> Done:
    """One with no rows leaves the match with no cast."""
    state = match.state
    if state.deal:
        raise CastIsLocked()
    words = custom_roles.of(state)
    roles = [_role(words, row, cast.source) for row in cast.rows]
    words.record(match)
    found, rows = list(cast.notes), []
    for row, role in zip(cast.rows, roles, strict=True):
        _check_the_player(state, cast, row)
        holds = _holds(match, row, cast.source, found)
        rows.append(e.CastRow(role, row.character, row.story, row.safeclaim, row.flip, holds, row.note, row.player))
        found += [note for note in custom_roles.understood(state, row.role, role) if note not in found]
    match.record(e.Recast(tuple(rows)))
    if not rows:
        return match.done("Removed the cast.")
    if len(rows) != len(state.seats):
        found.append(SizeDiffers(len(rows), len(state.seats)))
    if state.rules.deal.setup.strip():
        found.append(SetupUnused())
    found += [*words.notes, *setup_warnings.of_the_rows(state, state.cast)]
    return match.done(f"Set a cast of {plural(len(rows), 'row')}.", *found)


def _role(words: CustomRoles, row: casts.Row, source: str) -> str:
    try:
        return words.role(row.role)
    except Refusal as refusal:
        raise BadCell(source, row.number, "role", refusal) from None


def _check_the_player(state: State, cast: Cast, row: casts.Row) -> None:
    """While there are seats to fill, they may yet sign up."""
    if not row.player:
        return
    if is_among(row.player, [other.player for other in cast.rows if other.number < row.number]):
        raise BadCell(cast.source, row.number, "player", casting.TwoRowsForOne(row.player))
    if len(state.seats) >= len(cast.rows) and not casting.seat_named(state, row.player):
        raise BadCell(cast.source, row.number, "player", casting.PlayerNotListed(row.player))


def _holds(match: Match, row: casts.Row, source: str, found: list[Note]) -> tuple[e.Stock, ...]:
    named = []
    for stock in row.holds:
        try:
            item, notes = item_kinds.known_or_new(match, stock.item)
        except Refusal as refusal:
            raise BadCell(source, row.number, "holds", refusal) from None
        found += notes
        named.append(replace(stock, item=item))
    items = without_repeats(stock.item for stock in named)
    return tuple(e.Stock(item, sum(stock.count for stock in named if stock.item == item)) for item in items)


def as_written(state: State) -> list[dict[str, str]]:
    """Each row's cells, as the GM could type them again."""
    return [vars(row) | {"role": typed_as(state, row.role), "holds": casts.as_a_cell(row.holds)} for row in state.cast]


def typed_as(state: State, role: str) -> str:
    """Its name finds it again, unless another role has that name too."""
    name = state.rules.roles[role].name
    return name if len([each for each in state.rules.roles.values() if each.name == name]) == 1 else role
