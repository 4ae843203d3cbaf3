"""The GM's last word. Each override is an entry like any other, so it is logged and can be undone."""

from collections.abc import Sequence
from datetime import datetime

from gmtool import limits
from gmtool.engine import quarries
from gmtool.engine.abilities import abilities
from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import outcomes
from gmtool.errors import NoSuch, Refusal, SecretRefusal, Thing
from gmtool.language.times import read_time, zone_taken
from gmtool.match import lookups, seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.orders import standing_orders
from gmtool.match.outbox import announcements
from gmtool.match.seats import NoOwnAbility, find_office
from gmtool.match.setup import custom_roles
from gmtool.match.thread import roster_timing
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels
from gmtool.publish.private_views import GmMessage, ToASpectator
from gmtool.publish.public_views import News, Notice, Office
from gmtool.rules.lengths import duration
from gmtool.rules.schema import DRAW
from gmtool.text import clean, fold, listing, the, without_repeats
from gmtool.times import stated

MOST_YEARS_AWAY = 10


class MatchWillEnd(Note):
    def worded(self, to: Audience) -> str:
        return "As the teams now stand, the match will end with this phase."


class DeadlineHasPassed(Note):
    def worded(self, to: Audience) -> str:
        return "That time has already passed."


class TellThePlayers(Note):
    def worded(self, to: Audience) -> str:
        return "Tell the players."


class PlayerIsIn(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} is still in the game.", "Name a player who is out.")


class HasWon(SecretRefusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} has won already.", "Nothing was changed.")


class AlreadyLocked(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"To take that back: {to.gmtool} undo", console="To take that back, see History.")
        return Message("The votes are locked already.", how)


class NotACount(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is not a count.', f"Use a whole number from 0 to {limits.COUNT}.")


class GetsNoPms(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} has left, and gets no PMs.", "Nothing was queued.")


class EmptyPm(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The PM is empty.", "Nothing was queued.")


class NightIsOver(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="Undo that, or use override pm.", console="Undo that under History, or queue a PM of your own."
        )
        return Message("A result can be changed only before its night is resolved.", how)


class FarOff(Refusal):
    year: int

    def message(self, to: Audience) -> Message:
        return Message(f"That would be in the year {self.year}.", "Check the date.")


class NobodyOnTheTeam(Refusal):
    team: str

    def message(self, to: Audience) -> Message:
        return Message(f"Nobody is left of {the(self.team)}.", "Nothing was queued.")


def bring_back(match: Match, player: str, at: str = "") -> Done:
    match.need_play()
    seat = seats.named(match.state, player)
    name = match.state.name_of(seat)
    if not match.state.seats[seat].out:
        raise PlayerIsIn(name)
    notice = Notice(returned=name)
    placed = roster_timing.record(match, e.Returned(seat), at, roster_timing.line_of(match, notice, name))
    match.record(e.Explained((f"The GM brings {match.state.who(seat)} back.",)))
    match.publish(notice)
    return match.done(f"Brought {name} back.", *placed)


def role(match: Match, player: str, typed: str) -> Done:
    match.need_play()
    state, seat = match.state, seats.living(match.state, player)
    old_team = state.team(seat)
    cast = custom_roles.of(state)
    new = cast.role(typed)
    cast.record(match)
    told = f"The GM gives {state.who(seat)} a new role: {state.rules.roles[new].name}."
    sent = standing_orders.of(state, seat)
    match.record(e.Became(seat, new), e.Explained((told,)))
    match.record(*quarries.still_needed(state))
    announcements.new_role(match, seat, old_team)
    dropped = standing_orders.keep_what_can_stand(match, sent)
    done = match.done(f"{state.name_of(seat)} is now: {state.role(seat).name}.", *dropped)
    done.notes.extend([*custom_roles.understood(state, typed, new), *cast.notes])
    if outcomes.ending(state):
        done.notes.append(MatchWillEnd())
    return done


def _count(typed: str) -> int:
    is_a_small_number = typed.isdecimal() and len(typed) <= len(str(limits.COUNT))
    if not is_a_small_number or int(typed) > limits.COUNT:
        raise NotACount(typed)
    return int(typed)


def uses(match: Match, player: str, typed_verb: str, typed: str) -> Done:
    match.need_play()
    state, seat = match.state, seats.named(match.state, player)
    verb, left = typed_verb.lower(), _count(typed)
    own = [each.verb for each in abilities.of_seat(state, seat).values() if each.lent]
    own += state.role(seat).abilities
    if verb not in own:
        raise NoOwnAbility(state.name_of(seat), typed_verb, own)
    match.record(e.Granted(seat, verb, left))
    return match.done(f'Uses of "{verb}" left to {state.name_of(seat)}: {left}.')


def weight(match: Match, player: str, typed: str, at: str = "") -> Done:
    match.need_play()
    seat, votes = seats.living(match.state, player), _count(typed)
    placed = roster_timing.record(match, e.Weighted(seat, votes), at)
    return match.done(f"The vote of {match.state.name_of(seat)} now counts as {votes}.", *placed)


def lock(match: Match, at: str = "") -> Done:
    phase = lookups.need_ballot(match)
    if phase.locked:
        raise AlreadyLocked()
    title = labels.title(phase.id)
    notice = Notice(news=News(locked=title))
    placed = roster_timing.record(match, e.Locked(), at, roster_timing.line_of(match, notice, title))
    match.publish(notice)
    return match.done(f"Locked the votes for the rest of {title}.", *placed)


def office(match: Match, typed: str, player: str) -> Done:
    match.need_play()
    state, key = match.state, find_office(match.state, typed)
    means_nobody = fold(player) in ("", "nobody") and not seats.is_a_name(state, player)
    seat = "" if means_nobody else seats.living(state, player)
    title, holder = state.rules.offices[key].name, state.name_of(seat)
    match.record(e.Appointed(key, seat))
    match.publish(Notice(appointed=Office(title, holder)))
    return match.done(f"{holder or 'Nobody'} is now {title}.")


def message(match: Match, whom: str, text: str) -> Done:
    """To a player or a spectator, or to each member of a team."""
    match.need_dealt()
    state = match.state
    if not text.strip():
        raise EmptyPm()
    if team := seats.team_named(state, whom):
        readers = state.insiders(team)
        if not readers:
            raise NobodyOnTheTeam(state.rules.teams[team].name)
    elif spectator := seats.spectator_named(state, whom):
        match.queue(ToASpectator(spectator, state.name_of(spectator)), flavor=text)
        return match.done(f"Queued a PM to {state.name_of(spectator)}.")
    else:
        readers = [seats.named(state, whom)]
        if state.seats[readers[0]].left:
            raise GetsNoPms(state.name_of(readers[0]))
    for seat in readers:
        match.queue(GmMessage(seat), flavor=text)
    return match.done(f"Queued a PM to {listing(state.names_of(readers))}.")


def fate(match: Match, player: str, destiny: e.Destiny) -> Done:
    match.need_begun()
    state, seat = match.state, seats.living(match.state, player)
    match.record(e.Fated(seat, destiny))
    outcome = "left to the rules" if destiny == "rules" else f"{destiny}, whatever else happens"
    return match.done(f"When {labels.title(state.phase.id)} is resolved, {state.name_of(seat)} is {outcome}.")


def result(match: Match, player: str, text: str) -> Done:
    match.need_play()
    if match.state.progress != "night":
        raise NightIsOver()
    seat = seats.living(match.state, player)
    match.record(e.Dictated(seat, clean(text).strip()))
    return match.done(f"At dawn, {match.state.name_of(seat)} is told: {text or 'what the rules say'}")


def win(match: Match, player: str) -> Done:
    match.need_play()
    state, seat = match.state, seats.named(match.state, player)
    if state.seats[seat].credited:
        raise HasWon(state.name_of(seat))
    match.record(e.Credited(seat), e.Explained((f"{state.who(seat)} has won.",)))
    return match.done(f"{state.name_of(seat)} has won, and play goes on. Nobody is told until the ending.")


def end(match: Match, typed: Sequence[str], flavor: str = "") -> Done:
    match.need_play()
    teams = match.state.rules.teams
    is_a_draw = [fold(word) for word in typed] == [DRAW]
    winners = [] if is_a_draw else without_repeats(_team(match, word) for word in typed)
    match.record(e.Explained(("The GM ends the match.",)), e.Ended(tuple(winners)))
    announcements.the_end(match, flavor)
    return match.done(f"Ended the match. The winner: {listing(teams[key].name for key in winners)}.")


def _team(match: Match, typed: str) -> str:
    teams = match.state.rules.teams
    by_name = {fold(word): key for key, team in teams.items() for word in (team.member, team.name, key)}
    if fold(typed) not in by_name:
        raise NoSuch(Thing.TEAM, typed, [*teams, DRAW])
    return by_name[fold(typed)]


def deadline(match: Match, typed: str) -> Done:
    match.need_begun()
    state, moved = match.state, _new_deadline(match, typed.strip())
    if abs(moved.year - match.now.year) > MOST_YEARS_AWAY:
        raise FarOff(moved.year)
    match.record(e.Rescheduled(moved))
    note = DeadlineHasPassed() if moved < match.now else TellThePlayers()
    did = f"Moved the deadline of {labels.title(state.phase.id)} to {stated(moved, state.timezone)}."
    return match.done(did, *zone_taken(typed, moved), note)


def _new_deadline(match: Match, typed: str) -> datetime:
    sign, span = typed[:1], duration(typed[1:])
    if sign == "+" and span:
        return match.state.phase.deadline + span
    if sign == "-" and span:
        return match.state.phase.deadline - span
    return read_time(typed, match.zone, match.now, ahead=True)
