"""The posts and PMs that go out as a match moves on."""

from collections.abc import Sequence

from gmtool.engine import turns
from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.effects.days import Talk
from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.abilities.refusals import PowerIsGone
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import OUT, Phase, State
from gmtool.match.match import Match
from gmtool.match.outbox import item_news, private_topics, publish_time
from gmtool.match.outbox.private_topics import SomethingToSeeTo
from gmtool.messages import Audience, PublicNote
from gmtool.publish import ending, private, private_views, public, story
from gmtool.publish.public_views import FinalVote
from gmtool.text import listing, the


class ParagraphKept(PublicNote):
    def worded(self, to: Audience) -> str:
        return "Your paragraph is kept for the post that opens the next phase."


class Before:
    """How things stood before a step, to tell what it changed."""

    def __init__(self, state: State) -> None:
        self.teams = {seat: state.team(seat) for seat in state.seats}
        self.talking = _teams_that_talk_by_day(state)


class LeavesAMajority(PublicNote):
    name: str

    def worded(self, to: Audience) -> str:
        return f"With one player fewer, {self.name} has a majority. Read any last posts before you publish that."


def _teams_that_talk_by_day(state: State) -> set[str]:
    found = set()
    for seat in state.living():
        for ability in abilities.of_seat(state, seat).values():
            lets_them_talk = any(isinstance(effect, Talk) for effect in ability.effects)
            if lets_them_talk and not isinstance(orders.unavailable(state, seat, ability), PowerIsGone):
                found.add(state.team(seat))
    return found


class Announcer(turns.Announcer):
    def __init__(self, match: Match) -> None:
        self.match = match
        self.before = Before(match.state)

    def final_vote(self, phase: Phase) -> None:
        state = self.match.state
        view = public.votes(FinalVote, state, phase, ballot.result(state, phase))
        self.match.publish(view, "", phase.boundary("to"), about=phase.id)

    def asked(self, question: e.Question) -> None:
        if question.seat:
            self.match.queue(private.prompt(self.match.state, question))

    def resolved(self, outcome: Resolution) -> None:
        self.match.record(e.Explained(tuple(story.told(line).text for line in outcome.lines)))

    def moved_on(self, phase: Phase, outcome: Resolution, following: list[e.Entry]) -> None:
        match, state = self.match, self.match.state
        view_of = public.verdict if phase.is_ballot else public.morning
        boundary = None if state.over else state.phase.boundary("from")
        match.publish(
            view_of(state, phase, outcome.entries),
            phase.paragraph,
            boundary,
            phase.id,
            publish_time.time_to_post(state, phase, match.now),
            phase.epilogue,
        )
        tell_the_players(match, phase, [*outcome.entries, *following], self.before)
        if state.over:
            the_end(match)


def tell_the_players(match: Match, phase: Phase, happened: Sequence[e.Entry], before: Before) -> None:
    """Queues the PMs that some entries call for, and reminds the GM of any private topic to open or close."""
    state, entries = match.state, list(happened)
    untold = [entry for entry in entries if isinstance(entry, e.Learned) and not entry.told]
    # Otherwise their order would follow that of their senders' seats.
    untold.sort(key=lambda learned: learned.finding if learned.kind == "letter" else "")
    for seat in state.seats:
        if results := [private.finding(state, phase.id, learned) for learned in untold if learned.seat == seat]:
            match.queue(private_views.Results(seat, results))
    for entry in entries:
        if isinstance(entry, e.Became):
            new_role(match, entry.seat, before.teams[entry.seat])
        elif isinstance(entry, e.Returned):
            match.queue(private.status(state, entry.seat))
        elif isinstance(entry, e.Introduced):
            for member in state.insiders(entry.team):
                match.queue(private_views.Introduction(member))
    item_news.tell_the_holders(match, entries)
    private_topics.tell_those_who_left(match, entries)
    private_topics.tell_those_who_joined(match, entries)
    if not state.over:
        match.warnings += private_topics.reminders(state, entries, _teams_that_talk_by_day(state))
        _remind_of_topics(match, entries, before)


def _remind_of_topics(match: Match, entries: list[e.Entry], before: Before) -> None:
    state = match.state
    reminders = []
    for circle in dict.fromkeys(entry.circle for entry in entries if isinstance(entry, e.Linked)):
        names = listing(state.names_of(state.fellows("", circle)))
        reminders.append(f"Open a private topic for {names}, or add the newcomer to theirs.")
    for entry in entries:
        if isinstance(entry, e.Returned) and state.topic(OUT):
            reminders.append(f"Take {state.name_of(entry.seat)} out of the private topic of those who are out.")
    for team in sorted(before.talking - _teams_that_talk_by_day(state)):
        reminders.append(
            f"{the(state.rules.teams[team].name, 'The')} may no longer talk by day. Close their topic by day."
        )
    for text in reminders:
        match.record(e.Requested("topic", "", text))
        match.warnings.append(SomethingToSeeTo())


def new_role(match: Match, seat: str, old_team: str) -> None:
    state, team = match.state, match.state.team(seat)
    match.queue(private_views.Conversion(seat))
    if team != old_team and team in state.introduced and not state.role(seat).apart:
        for member in state.insiders(team):
            if member != seat:
                match.queue(private_views.Introduction(member, joined=state.name_of(seat)))


def the_end(match: Match, flavor: str = "") -> None:
    match.publish(ending.ending(match.state), flavor)
