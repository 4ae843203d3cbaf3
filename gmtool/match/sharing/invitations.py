"""Inviting people to a match, and shutting them out again."""

from pathlib import Path

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.match import clock, seats
from gmtool.match.match import Match
from gmtool.match.notes import Did, Done
from gmtool.match.outbox import player_links
from gmtool.messages import Audience, Message, Note
from gmtool.store import games
from gmtool.store.journal import GMTOOL, THE_GM
from gmtool.store.server import addresses, database, people
from gmtool.store.server.people import Person, Standing
from gmtool.text import account, clean, is_among, listing, tidy
from gmtool.values import Value


class Invitation(Value):
    name: str
    standing: Standing
    path: str
    # Empty until the server has run.
    origin: str

    @property
    def link(self) -> str:
        return self.origin + self.path


class Guest(Value):
    name: str
    standing: Standing
    invited_by: str
    # How many have been let in.
    browsers: int


class NotServed(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("Only a match in ./games is served.", "Move its file there, or export it and import it there.")


class BadName(Refusal):
    def message(self, to: Audience) -> Message:
        cause = f"The history shows each step's author, so give them a name of at most {limits.NAME_CHARS} characters."
        return Message(cause, f'It cannot be "{THE_GM}" or "{GMTOOL}".')


class IsPlaying(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal="Invite them --as player.", console="Invite them as a player.")
        return Message(f"{self.name} is playing, and that link would show them every secret.", how)


class TooManyInvited(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(f"A match may have at most {limits.INVITED} GMs and readers.", "Revoke one first.")


class InvitedByAnother(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"Someone else has invited {self.name}.", "Ask them, or the server's owner, for a new link.")


class IsAGm(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} is a GM here.", "Revoke them first, and then invite them as a reader.")


class TheyInvited(Note):
    name: str
    others: list[str]

    def worded(self, to: Audience) -> str:
        return f"{self.name} invited {listing(self.others)}, who can still come in. Revoke any whom you do not trust."


class NotInvited(Refusal):
    typed: str
    names: list[str]

    def message(self, to: Audience) -> Message:
        others = f"These are: {listing(self.names)}." if self.names else "Nobody is."
        return Message(f'Nobody called "{self.typed}" is invited to this match.', others)


class MayKnowTheLinks(Note):
    name: str

    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f": {to.gmtool} revoke --players", console=" with “End all the players' links”.")
        return f"{self.name} may have seen the players' links. To send each player a new one, first end them all{how}"


class InviteThemAgain(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f"{to.gmtool} invite NAME --as player", console="choose them, and press “Show their link”."
        )
        return f"To give a player a new one: {how}"


def invite(match: Match, typed: str, standing: Standing, inviter: int = 0) -> Invitation:
    """A player's link is the same each time. Any other is new, and works once."""
    folder, state = match.path.parent, match.state
    if folder.resolve() != games.GAMES.resolve():
        raise NotServed()
    if standing is Standing.PLAYER:
        seat = seats.named(state, typed)
        return Invitation(state.name_of(seat), standing, player_links.path_for(match, seat), database.url(folder))
    name = tidy(clean(typed))
    if not name or len(name) > limits.NAME_CHARS or is_among(name, (THE_GM, GMTOOL)):
        raise BadName()
    if any(is_among(name, (seat.name, *seat.accounts)) and not seat.out for seat in state.seats.values()):
        raise IsPlaying(name)
    others = [each for each in people.of(folder, match.path.stem) if not each.seat]
    if known := next((other for other in others if account(other.name) == account(name)), None):
        _may_invite_again(match, known, standing)
        name = known.name
    elif len(others) >= limits.INVITED:
        raise TooManyInvited()
    person = people.add(folder, Person(0, match.path.stem, name, standing, invited_by=match.by))
    key = people.one_time_key(folder, person, match.now, inviter)
    return Invitation(name, standing, player_links.JOIN + key, database.url(folder))


def _may_invite_again(match: Match, known: Person, standing: Standing) -> None:
    """Or a co-GM could come in under a colleague's name, and stay after being revoked."""
    if match.by not in (THE_GM, known.name, known.invited_by):
        raise InvitedByAnother(known.name)
    if known.standing is Standing.GM and standing is not Standing.GM:
        raise IsAGm(known.name)


def invite_the_owner(folder: Path) -> Invitation:
    key = people.one_time_key(folder, people.add(folder, Person(0, "", THE_GM, Standing.OWNER)), clock.now())
    return Invitation(THE_GM, Standing.OWNER, player_links.JOIN + key, database.url(folder))


def log_the_owner_out(folder: Path) -> None:
    for person in people.of(folder, ""):
        people.remove(folder, person)


def still_stands(match: Match, person: Person) -> bool:
    """A player's invitation ends when they are replaced."""
    seat = match.state.seats.get(person.seat)
    return not person.seat or (seat is not None and player_links.holder(seat) == person.name)


def name_of(match: Match, person: Person) -> str:
    return match.state.name_of(person.seat) if person.seat and still_stands(match, person) else person.name


def guests(match: Match) -> list[Guest]:
    folder = match.path.parent
    return [
        Guest(name_of(match, each), each.standing, each.invited_by, people.browsers(folder, each, match.now))
        for each in people.of(folder, match.path.stem)
        if still_stands(match, each)
    ]


def revoke(match: Match, typed: str) -> Done:
    folder = match.path.parent
    found = [each for each in people.of(folder, match.path.stem) if account(name_of(match, each)) == account(typed)]
    if not found:
        raise NotInvited(typed, [each.name for each in guests(match)])
    name = name_of(match, found[0])
    notes: list[Note] = [Did(f"{name} is shut out, and their link no longer works.")]
    for person in found:
        people.remove(folder, person)
        if person.seat:
            notes.append(InviteThemAgain())
        else:
            addresses.keep(match.path, person.name, "")
        if person.standing is Standing.GM and any(each.seat for each in people.of(folder, match.path.stem)):
            notes.append(MayKnowTheLinks(name))
    if theirs := [
        each.name for each in people.of(folder, match.path.stem) if each.invited_by == name and not each.seat
    ]:
        notes.append(TheyInvited(name, theirs))
    return Done(notes)


def revoke_the_players(match: Match) -> Done:
    for person in people.of(match.path.parent, match.path.stem):
        if person.seat:
            people.remove(match.path.parent, person)
    return Done([Did("No player's link works any more."), InviteThemAgain()])
