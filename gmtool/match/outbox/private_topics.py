"""Private topics: each team's, and one for those who are out. gmtool tells of them, and never visits one."""

from collections.abc import Sequence

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import OUT, SPECTATOR, State
from gmtool.match.match import Match
from gmtool.messages import Audience, Note
from gmtool.publish.private_views import ToASpectator, Topic
from gmtool.text import listing, the


class SomethingToSeeTo(Note):
    def worded(self, to: Audience) -> str:
        return f"There is a private topic to see to. {remedies.see_the_secret_requests(to)}"


class TakeOutOfTopic(Note):
    team: str
    names: list[str]

    def worded(self, to: Audience) -> str:
        return f"Take {listing(self.names)} out of the private topic of {the(self.team)}."


class TurnTopic(Note):
    team: str
    address: str
    opens: bool

    def worded(self, to: Audience) -> str:
        return f"{'Open' if self.opens else 'Close'} the private topic of {the(self.team)}: {self.address}"


def tell_its_members(match: Match, whose: str) -> None:
    """After the setting has changed in a match that has started."""
    state = match.state
    for key, seat in state.seats.items():
        is_in_that_circle = not seat.out and whose in map(e.topic_of_a_circle, state.circles(key))
        if is_in_that_circle or state.topic_of(key) == (whose, state.topic(whose)):
            match.queue(Topic(key))
    if whose == OUT:
        tell_the_spectators(match)


def tell_the_spectators(match: Match) -> None:
    for name in match.state.spectators if match.state.topic(OUT) else ():
        tell_a_spectator(match, name)


def tell_a_spectator(match: Match, name: str) -> None:
    match.queue(ToASpectator(SPECTATOR + name, name, match.state.topic(OUT)))


def tell_those_who_joined(match: Match, happened: Sequence[e.Entry]) -> None:
    for entry in happened:
        if isinstance(entry, e.Linked) and match.state.topic(e.topic_of_a_circle(entry.circle)):
            match.queue(Topic(entry.seat))


def tell_those_who_left(match: Match, happened: Sequence[e.Entry]) -> None:
    state = match.state
    for entry in happened:
        if isinstance(entry, e.Removed) and state.topic(OUT) and not state.over and state.topic_of(entry.seat):
            match.queue(Topic(entry.seat))


def remind_of_a_substitute(match: Match, seat: str, old: str) -> None:
    state = match.state
    whose, address = state.topic_of(seat) or ("", "")
    if address:
        team = state.rules.teams[whose].name
        match.record(
            e.Requested("topic", "", f"In the private topic of {the(team)}, swap {old} for {state.name_of(seat)}.")
        )
        match.warnings.append(SomethingToSeeTo())


def reminders(state: State, happened: Sequence[e.Entry], talk_by_day: set[str]) -> list[Note]:
    found: list[Note] = []
    opened = [entry.phase for entry in happened if isinstance(entry, e.Opened)]
    gone = [entry.seat for entry in happened if isinstance(entry, e.Removed)]
    for key, team in state.rules.teams.items():
        if not state.topic(key) or state.over:
            continue
        if leavers := [seat for seat in gone if state.team(seat) == key and not state.role(seat).apart]:
            found.append(TakeOutOfTopic(team.name, state.names_of(leavers)))
        follows_a_night = len(state.phases) > 1 and state.phases[-2].kind == "night"
        if opened and key not in talk_by_day and state.insiders(key) and (opened == ["night"] or follows_a_night):
            found.append(TurnTopic(team.name, state.topic(key), opens=opened == ["night"]))
    for seat in gone:
        for circle in [each for each in state.circles(seat) if state.topic(e.topic_of_a_circle(each))]:
            found.append(TakeOutOfTopic(f"{e.circle_name(circle)} group", [state.name_of(seat)]))
    return found
