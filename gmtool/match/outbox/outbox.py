"""The PMs that wait to be sent, and the posts that went before."""

from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Pm, Publication, Stage
from gmtool.engine.journal.state import SPECTATOR, State
from gmtool.errors import NoSuch, Refusal, Thing
from gmtool.match import lookups
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import player_links
from gmtool.messages import Audience, Message, Note
from gmtool.publish import markup, private_views
from gmtool.publish.public_views import First, PlayerList, VoteLog
from gmtool.text import account, listing, shorten, without_repeats
from gmtool.times import stated

KINDS = ["opening", "final", "verdict", "morning", "notice", "players", "ending", "first", "votes"]
# Within the shortest limit of the three engines, with room for an id.
SUBJECT_CHARS = 48


class PublishFirst(Note):
    kind: str
    # Empty if it may be published now.
    when: str

    def worded(self, to: Audience) -> str:
        due = f" It is due at {self.when}." if self.when else ""
        return f"Send no PM until you have published the {self.kind} post, or it will give that away.{due}"


class PostInTurn(Note):
    """The last of a step's posts waits until then."""

    kind: str
    when: str

    def worded(self, to: Audience) -> str:
        return f"Publish the {self.kind} at {self.when}, so that its timing cannot show a secret question."


class NoSuchPostYet(Refusal):
    kind: str
    made: list[str]

    def message(self, to: Audience) -> Message:
        kind = f"{self.kind} post" if self.kind else "post"
        return Message(
            f"There is no such {kind} yet.",
            f"So far there are: {listing(self.made) if self.made else 'none'}.",
        )


class NoSuchItem(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"{to.gmtool} send --list and {to.gmtool} pm PLAYER --history --json show the ids.",
            console="It may have gone out already.",
        )
        return Message(f'No post or PM that fits has the id "{self.typed}".', how)


class NoneWaits(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"No PM to {self.name} is waiting.", "Nothing was changed.")


class NoneWasSent(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"No PM to {self.name} is marked as sent.", "Nothing was changed.")


def stage(state: State, pm: Pm) -> Stage:
    if pm.sent:
        return Stage.SENT
    if pm.id in state.delivery.handed:
        return Stage.HANDED
    return Stage.WITHDRAWN if pm.withdrawn or _is_overtaken(state, pm) else Stage.WAITING


def _is_overtaken(state: State, pm: Pm) -> bool:
    """A reminder, a prod or a question, when it is too late or no longer needed."""
    if pm.kind not in (private_views.Reminder.template, private_views.Prod.template, private_views.Prompt.template):
        return False
    phase = state.phase
    if state.over or pm.phase != phase.start.phase:
        return True
    if pm.kind == private_views.Prompt.template:
        asked = [question for question in (phase.question, *phase.offers) if question and question.seat == pm.seat]
        return all(question in phase.answers for question in asked)
    if state.seats[pm.seat].out:
        return True
    if pm.kind == private_views.Prod.template:
        accounts = state.accounts()
        later = [post for post in state.ledger.posts() if post.serial > pm.serial]
        return any(accounts.get(account(post.author)) == pm.seat for post in later)
    if state.confirming:
        return pm.seat in state.confirmed
    if phase.closed:
        return True
    count = ballot.count(state, phase) if phase.is_ballot else None
    return count is not None and (count.majority is not None or pm.seat in count.votes)


def pms(state: State, seat: str = "", history: bool = False) -> list[Pm]:
    """One seat's or everyone's. They go by seat, so that their order says nothing of who acts first."""
    wanted = [pm for pm in state.pms if (history or not pm.sent) and stage(state, pm) is not Stage.WITHDRAWN]
    return [pm for each in ([seat] if seat else readers(state)) for pm in wanted if pm.seat == each]


def readers(state: State) -> list[str]:
    """The seats, and then the spectators."""
    return [*state.seats, *(SPECTATOR + name for name in state.spectators)]


def as_one(several: list[Pm] | list[e.Posted]) -> str:
    return "\n\n".join(each.text for each in several)


def text_to_send(match: Match, several: list[Pm]) -> str:
    return as_one(several) + player_links.last_lines(match, several)


def subject(state: State, several: list[Pm]) -> str:
    """The first one's heading."""
    heading = markup.as_read(several[0].text).partition("\n")[0]
    return shorten(heading if heading.startswith(state.title) else state.title, SUBJECT_CHARS)


def mark_sent(match: Match, seat: str = "", only: list[str] | None = None) -> Done:
    """`only` has the ids of those that the GM was shown."""
    marked = [pm for pm in pms(match.state, seat) if only is None or pm.id in only]
    seats = without_repeats(pm.seat for pm in marked)
    match.record(*(e.Sent(each, tuple(pm.id for pm in marked if pm.seat == each)) for each in seats))
    return match.done(f"Marked as sent: the PMs to {listing(match.state.names_of(seats))}.")


def mark_part_sent(match: Match, seat: str, part: int) -> Done | None:
    """PMs that go in several parts stay in the outbox until the last has gone."""
    parts = match.for_the_forum(text_to_send(match, pms(match.state, seat)), pm=True)
    return mark_sent(match, seat) if part >= len(parts) else None


def just_marked(match: Match) -> set[str]:
    """The ids of those that were marked as sent with nothing else done since."""
    found: set[str] = set()
    for step in reversed(match.journal.standing):
        if not all(isinstance(entry, e.Sent | e.Unsent) for entry in step.entries):
            break
        found.update(item for entry in step.entries if isinstance(entry, e.Sent) for item in entry.items)
    return found


def mark_unsent(match: Match, seat: str, typed: str = "") -> Done:
    """The one with that id, or else the player's latest."""
    state = match.state
    sent = [pm for pm in state.pms if (pm.seat, pm.to) == (seat, state.name_of(seat)) and pm.sent]
    chosen = [pm for pm in sent if pm.id == typed.strip().lower()] if typed else _last_marked(match, sent)
    if not chosen:
        raise NoSuchItem(typed) if typed else NoneWasSent(state.name_of(seat))
    for pm in chosen:
        # The forum has had that one, so what goes again is another.
        match.record(e.Queued(seat, pm.kind, pm.text) if state.delivery.is_delivered(pm.id) else e.Unsent(pm.id))
    return match.done(f"Back in the outbox: the PM to {state.name_of(seat)}.")


def _last_marked(match: Match, sent: list[Pm]) -> list[Pm]:
    """Several may have gone as one."""
    marks = [entry for step in match.journal.standing for entry in step.entries if isinstance(entry, e.Sent)]
    together = next((mark.items for mark in reversed(marks) if sent and sent[-1].id in mark.items), ())
    return [pm for pm in sent if pm.id in together] or sent[-1:]


def post(match: Match, typed: str = "", day: int | None = None, election: bool = False) -> e.Posted:
    """The latest that fits, as it was written. Only the player list, the first post and the votes are made afresh."""
    state, kind = match.state, typed.lower()
    if kind and kind not in KINDS:
        raise NoSuch(Thing.KIND_OF_POST, kind, KINDS)
    if kind == PlayerList.template:
        return e.Posted(kind, match.post_text(PlayerList()))
    if kind == First.template:
        from gmtool.match.outbox import first_post

        return e.Posted(kind, first_post.text(match))
    match.need_dealt()
    if kind == VoteLog.template:
        return _vote_log(match, day, election)
    found = [posted for posted in state.posts if kind in ("", posted.kind)]
    if election and (phase := lookups.find_ballot(state, day, election)):
        day = phase.number
    if day is not None:
        found = [posted for posted in found if (posted.day, posted.election) == (day, election)]
    if not found:
        raise NoSuchPostYet(kind, without_repeats(posted.kind for posted in state.posts))
    return found[-1]


def _vote_log(match: Match, day: int | None, election: bool) -> e.Posted:
    from gmtool.publish import vote_log

    phase = lookups.find_ballot(match.state, day, election)
    if not phase:
        raise NoSuchPostYet(VoteLog.template, without_repeats(posted.kind for posted in match.state.posts))
    return e.Posted(VoteLog.template, match.post_text(vote_log.of(match.state, phase)))


def posts_waiting(state: State) -> list[Publication]:
    """Only a connected match knows which are out."""
    delivery = state.delivery
    return (
        [each for each in state.publications if not (each.withdrawn or delivery.is_delivered(each.id))]
        if delivery.connection
        else []
    )


def posts_by_step(match: Match) -> list[list[e.Posted]]:
    """The latest step first."""
    steps = reversed(match.journal.standing)
    made = [
        [entry for entry in step.entries if isinstance(entry, e.Posted) and entry.kind != "tally"] for step in steps
    ]
    return [posts for posts in made if posts]


def in_turn(posts: list[e.Posted]) -> list[list[e.Posted]]:
    """One step's posts. One that has a time of its own begins a new group, whether or not a question held it up."""
    groups: list[list[e.Posted]] = []
    for post in posts:
        if post.not_before or not groups:
            groups.append([])
        groups[-1].append(post)
    return groups


def times_to_post(match: Match, posts: list[e.Posted]) -> list[PostInTurn]:
    zone = match.state.timezone
    return [PostInTurn(post.kind, stated(post.not_before, zone)) for post in posts if post.not_before]


def post_to_come_first(match: Match, several: list[Pm]) -> PublishFirst | None:
    """Unless gmtool sends them itself, only the GM can keep a result from getting ahead of its post."""
    state = match.state
    posts = [each for each in state.publications if each.post.kind != "tally"]
    if state.delivery.connection or not posts or all(pm.sent or pm.serial < posts[-1].serial for pm in several):
        return None
    latest = posts[-1]
    has_been_read = any(post.serial > latest.serial for post in state.boundary_posts.values())
    if (
        has_been_read
        or state.delivery.is_delivered(latest.id)
        or not any(match.journal.step_of(pm.serial) is match.journal.step_of(latest.serial) for pm in several)
    ):
        return None
    when = latest.post.not_before
    return PublishFirst(latest.post.kind, stated(when, state.timezone) if when and when > match.now else "")


def replies_waiting(state: State) -> list[Pm]:
    return [pm for pm in pms(state) if pm.kind == private_views.Reply.template]


def withdraw_pm(match: Match, item: str) -> Done:
    item = item.strip().lower()
    found = [pm for pm in pms(match.state) if pm.id == item and stage(match.state, pm) is Stage.WAITING]
    if not found:
        raise NoSuchItem(item)
    match.record(e.Withdrawn(item))
    return match.done(f"Withdrew a PM to {found[0].to}.")


def drop(match: Match, seat: str, typed: str = "") -> Done:
    """The one with that id, or else the player's latest."""
    own = [pm.id for pm in pms(match.state, seat)]
    if typed and typed.strip().lower() not in own:
        raise NoSuchItem(typed)
    if not own:
        raise NoneWaits(match.state.name_of(seat))
    return withdraw_pm(match, typed or own[-1])
