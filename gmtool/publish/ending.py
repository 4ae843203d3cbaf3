"""Who was who. It is the GM's alone until the match is over, and then it is the last post."""

from gmtool.engine import deal
from gmtool.engine.journal.state import State
from gmtool.publish import labels
from gmtool.publish.public_views import PublicView
from gmtool.values import Value


class CastMember(Value):
    name: str
    earlier: list[str]
    role: str
    dealt: str
    team: str
    out: str
    won: bool
    character: str
    safeclaim: str


class Winner(Value):
    name: str
    victory: str


class Chapter(Value):
    title: str
    lines: list[str]


class Ending(PublicView):
    template = "ending"

    winners: list[Winner]
    # Those who won by themselves.
    also_won: list[CastMember]
    cast: list[CastMember]
    story: list[Chapter]
    seal: str
    proof: str


def cast_member(state: State, key: str) -> CastMember:
    assert state.deal
    rules, seat = state.rules, state.seats[key]
    return CastMember(
        name=seat.name,
        earlier=list(seat.earlier),
        role=state.role(key).name,
        dealt=rules.roles[state.deal.roles[key]].name,
        team=rules.teams[state.team(key)].name,
        out=labels.out_in(state, key),
        won=seat.won,
        character=seat.row.character if seat.row else "",
        safeclaim=seat.row.safeclaim if seat.row else "",
    )


def also_won(state: State) -> list[CastMember]:
    return [cast_member(state, key) for key, seat in state.seats.items() if seat.credited]


def ending(state: State) -> Ending:
    assert state.over and state.deal
    teams = [state.rules.teams[key] for key in state.winners]
    return Ending(
        winners=[Winner(team.name, team.victory) for team in teams],
        also_won=also_won(state),
        cast=[cast_member(state, seat) for seat in state.seats],
        story=[Chapter(labels.title(phase.id), list(phase.story)) for phase in state.phases if phase.story],
        seal=deal.seal(state.deal) if state.deal.salt else "",
        proof=deal.proof(state.deal) if state.deal.salt else "",
    )
