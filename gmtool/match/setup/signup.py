"""The player list, before the start."""

from gmtool import limits
from gmtool.engine.abilities.abilities import compose
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal, SecretRefusal
from gmtool.language.setup.signups import Signup, Signups
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.players.names import new_name
from gmtool.match.seats import NoOwnAbility
from gmtool.match.setup import custom_roles, table_size
from gmtool.messages import Audience, Message, Note, PublicNote
from gmtool.text import account, clean, listing, plural


class NoteMissing(Note):
    name: str

    def worded(self, to: Audience) -> str:
        return f"The role of {self.name} is told what the list's note column says, and that is empty."


class NoteUnused(Note):
    name: str

    def worded(self, to: Audience) -> str:
        return f"The note for {self.name} is not sent: only a third party, or an informed or quoted role, is told it."


class ListedAlready(PublicNote):
    names: list[str]
    # They have signed up, and the new list lacks them.
    missing: list[str]

    def worded(self, to: Audience) -> str:
        same = f"Signed up already, and left as they were: {listing(self.names)}."
        if not self.missing:
            return same
        return f"{same} That list lacks {listing(self.missing)}. Remove anyone who has dropped out."


class MoreUsesThanItHas(SecretRefusal):
    name: str
    verb: str
    most: int

    def message(self, to: Audience) -> Message:
        cause = f'The role of {self.name} has at most {plural(self.most, "use")} of "{self.verb}".'
        return Message(cause, "Give how many are left. If you granted more, overrule that once you have taken over.")


class AlreadyStarted(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"To see its first post again: {to.gmtool} post opening", console="Its first post is under Posts."
        )
        return Message("The match has already started.", how)


class TooLateToJoin(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"They can take over a seat: {to.gmtool} player replace OLD NEW",
            console="They can take over a seat: see Players.",
        )
        return Message("Nobody joins after the start.", how)


class TableIsFull(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(f"A match has at most {limits.PLAYERS} players.", "Check the list.")


def add(match: Match, signups: Signups) -> Done:
    if match.state.deal:
        raise TooLateToJoin()
    cast = custom_roles.of(match.state)
    roles = [cast.role(signup.role) if signup.role else "" for signup in signups.players]
    cast.record(match)
    names = [_join(match, signup, role) for signup, role in zip(signups.players, roles, strict=True)]
    found = list(signups.notes)
    for name, signup, role in zip(names, signups.players, roles, strict=True):
        if role:
            found += custom_roles.understood(match.state, signup.role, role, name)
        found += of_the_note(match.state, name)
    return match.done(f"Signed up {', '.join(names)}.", *found, *cast.notes, *table_size.warnings(match.state))


def bring_up_to_date(match: Match, signups: Signups) -> Done:
    """From a list that may repeat those who have signed up. Nobody is taken off, as it may be only a part."""
    state, accounts = match.state, match.state.accounts()
    listed = {accounts[account(row.name)] for row in signups.players if account(row.name) in accounts}
    fresh = [row for row in signups.players if account(row.name) not in accounts]
    if state.deal or not listed:
        return add(match, signups)
    missing = [key for key in state.seats if key not in listed] if len(listed) > 1 else []
    repeated = ListedAlready(state.names_of(key for key in state.seats if key in listed), state.names_of(missing))
    done = add(match, Signups(fresh, signups.notes)) if fresh else Done([*signups.notes])
    return Done([*done.notes, repeated])


def relist(match: Match, rows: list[Signup]) -> Done:
    """Gives players who have signed up another role or note, or says how they stand in a running match."""
    state = match.state
    if state.deal:
        raise AlreadyStarted()
    cast = custom_roles.of(state)
    roles = [cast.role(row.role) if row.role else "" for row in rows]
    cast.record(match)
    for row, role in zip(rows, roles, strict=True):
        office = seats.find_office(state, row.office) if row.office else ""
        uses = _uses(state, row.name, role, row.uses)
        match.record(e.Relisted(seats.named(state, row.name), role, row.out, uses, office, clean(row.note)))
    return match.done("Changed the roles on the player list.", *cast.notes)


def row_of(state: State, seat: str) -> Signup:
    """As much of it as `relist` takes."""
    held = state.seats[seat]
    row = held.listed or e.Joined(seat)
    uses = {each.verb: each.left for each in row.uses}
    return Signup(held.name, held.role, out=row.out, uses=uses, office=row.office, note=row.note)


def of_the_note(state: State, seat: str) -> list[Note]:
    held = state.seats[seat]
    may_do_without = bool(held.role and state.role(seat).goal) and not held.note
    if state.cast or may_do_without or bool(held.note) == bool(held.role and state.reads_note(held.role)):
        return []
    return [NoteUnused(held.name) if held.note else NoteMissing(held.name)]


def _join(match: Match, signup: Signup, role: str) -> str:
    state = match.state
    if len(state.seats) >= limits.PLAYERS:
        raise TableIsFull()
    aliases = tuple(new_name(state, alias) for alias in signup.aliases)
    earlier = tuple(new_name(state, holder) for holder in signup.replaces)
    name = new_name(state, signup.name)
    office = seats.find_office(state, signup.office) if signup.office else ""
    uses = _uses(state, name, role, signup.uses)
    character = new_name(state, signup.character) if signup.character else ""
    match.record(e.Joined(name, role, aliases, earlier, signup.out, uses, office, character, clean(signup.note)))
    return name


def _uses(state: State, name: str, role: str, listed: dict[str, int]) -> tuple[e.UsesLeft, ...]:
    """A number with no verb is of the role's one limited ability."""
    abilities = state.rules.roles[role].abilities if role else {}
    limited = [verb for verb, ability in abilities.items() if "uses" in ability]
    found = []
    for typed, left in listed.items():
        verb = typed or (limited[0] if len(limited) == 1 else "")
        if verb not in abilities:
            raise NoOwnAbility(name, typed or str(left), list(abilities))
        most = compose(state.rules).own[role][verb].limits.uses
        if most is not None and left > most:
            raise MoreUsesThanItHas(name, verb, most)
        found.append(e.UsesLeft(verb, left))
    return tuple(found)
