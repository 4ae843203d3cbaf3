"""What the thread is told of a player who has left. The `reveal` rule decides how much."""

from gmtool.engine.abilities import abilities
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.publish import rulebook
from gmtool.publish.markup import gms_own
from gmtool.publish.public_views import Card, Leaver
from gmtool.text import fold, sentences

# For a team that has no colour of its own. Each can be read on a light and on a dark page.
OF_THE_INNOCENTS = "#2e9e4f"
OF_A_TEAM_THAT_MEETS = "#d9433b"
OF_ANY_OTHER = "#a262d6"


def of(state: State, removed: e.Removed) -> Leaver:
    rules, seat = state.rules, state.seats[removed.seat]
    if not removed.role:
        is_hidden = rules.reveal != "none" and not removed.shown
        return Leaver(seat.name, removed.shown, role=removed.shown if rules.reveal == "role" else "", hidden=is_hidden)
    role, row = rules.roles[removed.role], seat.row or e.CastRow(removed.role)
    team, tint = rules.teams[role.team].name, colour(state, role.team)
    if rules.reveal == "team":
        return Leaver(seat.name, removed.shown, team=team, colour=tint)
    if rules.reveal == "role":
        team, tint = "", ""
    card = _card(state, removed, row) if rules.reveal == "card" else None
    return Leaver(seat.name, removed.shown, role.name, team, tint, row.character, gms_own(row.flip), card)


def colour(state: State, team: str) -> str:
    rules = state.rules
    if chosen := state.own_setting(f"colour.{team}", "") or rules.teams[team].colour:
        return chosen
    if team == rules.innocents:
        return OF_THE_INNOCENTS
    return OF_ANY_OTHER if rules.teams[team].meets == "never" else OF_A_TEAM_THAT_MEETS


def _card(state: State, removed: e.Removed, row: e.CastRow) -> Card:
    """A role that is revealed as another has that one's card, and its own story would give it away."""
    rules, role = state.rules, state.rules.roles[removed.role]
    is_itself = removed.role == rules.as_told(state.seats[removed.seat].role)
    owned = [rulebook.ability(rules, each) for each in abilities.compose(rules).of_roles[removed.role].values()]
    goal = rulebook.goal(rules, role.team, rulebook.teams_told_of(state))
    note = state.seats[removed.seat].note
    if role.goal:
        goal = role.goal
    elif is_itself and rules.teams[role.team].stands_aside and note and not _names_anything(state, note):
        goal = note
    powers = [rulebook.about_role(rules, removed.role), *(sentences(each.about, *each.limits) for each in owned)]
    return Card(gms_own(row.story if is_itself else ""), [power for power in powers if power], goal)


def _names_anything(state: State, note: str) -> bool:
    """A card names no other player, and no item."""
    names = [*state.items, *(name for seat in state.seats.values() for name in seat.names)]
    names += [row.character for row in state.cast]
    return any(fold(name) and fold(name) in fold(note) for name in names)
