"""The posts and PMs that go out as a match moves on."""

from gmtool.engine import ballot, turns
from gmtool.engine import entries as e
from gmtool.engine.resolution import Resolution
from gmtool.engine.state import Phase
from gmtool.match.open_match import Match
from gmtool.publish import ending, private, private_views, public, story
from gmtool.publish.public_views import FinalVote


class Announcer(turns.Announcer):
    def __init__(self, match: Match, flavor: str) -> None:
        """The flavor goes on the last post of the step."""
        self.match = match
        self.flavor = flavor
        self.teams_before = {seat: match.state.team(seat) for seat in match.state.seats}

    def final_vote(self, phase: Phase, question_follows: bool) -> None:
        state = self.match.state
        view = public.votes(FinalVote, state, phase, ballot.result(state, phase))
        self.match.publish(view, self.flavor if question_follows else "", phase.boundary("to"), about=phase.id)

    def asked(self, question: e.Question) -> None:
        if question.seat:
            self.match.queue(private.prompt(self.match.state, question))

    def resolved(self, outcome: Resolution) -> None:
        self.match.record(e.Explained(tuple(story.told(line).text for line in outcome.lines)))

    def moved_on(self, phase: Phase, outcome: Resolution, following: list[e.Entry]) -> None:
        match, state = self.match, self.match.state
        view_of = public.verdict if phase.is_ballot else public.morning
        boundary = None if state.over else state.phase.boundary("from")
        match.publish(view_of(state, phase, outcome.entries), self.flavor, boundary, about=phase.id)
        self._send_results(phase, outcome)
        for entry in (*outcome.entries, *following):
            if isinstance(entry, e.Became):
                new_role(match, entry.seat, self.teams_before[entry.seat])
            elif isinstance(entry, e.Introduced):
                for member in state.members(entry.team):
                    match.queue(private_views.Introduction(member))
        if state.over:
            the_end(match)

    def _send_results(self, phase: Phase, outcome: Resolution) -> None:
        state = self.match.state
        untold = [entry for entry in outcome.entries if isinstance(entry, e.Learned) and not entry.told]
        for seat in state.seats:
            if results := [private.finding(state, phase.id, learned) for learned in untold if learned.seat == seat]:
                self.match.queue(private_views.Results(seat, results))


def new_role(match: Match, seat: str, old_team: str) -> None:
    state, team = match.state, match.state.team(seat)
    match.queue(private_views.Conversion(seat))
    if team != old_team and team in state.introduced:
        for member in state.members(team):
            if member != seat:
                match.queue(private_views.Introduction(member, joined=state.name_of(seat)))


def the_end(match: Match, flavor: str = "") -> None:
    match.publish(ending.ending(match.state), flavor)
