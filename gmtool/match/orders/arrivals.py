"""PMs that gmtool itself read on the forum. Each is kept as it came, so that no undo of something else can lose it."""

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost
from gmtool.match.match import Match
from gmtool.match.orders import follow_up, inbox
from gmtool.match.orders.enter_orders import Acted
from gmtool.match.orders.inbox import InboxRead, RequestsByPm
from gmtool.match.orders.refusals import PmInDoubt, ReadBefore
from gmtool.messages import ANYONE, Audience, Note, PublicNote
from gmtool.publish import labels
from gmtool.text import plural

THREAD_IS_AHEAD = "Not entered or answered, as the thread is at a later phase than this match."


class PmsReadAgain(Note):
    count: int

    def worded(self, to: Audience) -> str:
        return f"gmtool has read {plural(self.count, 'PM')} from the forum again, as the match now stands."


class PmsWait(Note):
    count: int

    def worded(self, to: Audience) -> str:
        return f"gmtool keeps {plural(self.count, 'PM')} from a later phase, to enter when that opens again."


class NoLongerIn(Note):
    sender: str

    def worded(self, to: Audience) -> str:
        cause = f"{self.sender} was told that an order is in, and it no longer is."
        return f"{cause} {remedies.see_the_secret_requests(to)}"


class FileIsBehind(PublicNote):
    thread_at: PhaseId
    file_at: PhaseId

    def worded(self, to: Audience) -> str:
        return (
            f"The thread has reached {labels.title(self.thread_at)}, and this match only {labels.title(self.file_at)}. "
            "If its file is an old copy, put the newest back. Until the match has caught up, gmtool enters and answers "
            f"no PM, and keeps each for you. {remedies.see_the_secret_requests(to)}"
        )


def _phases_ahead(state: State) -> list[PhaseId]:
    """Those that the thread has opened and the match has not, after an undo or in an old copy of the file."""
    opened = {phase.id for phase in state.phases}
    latest = max((post.serial for line, post in state.boundary_posts.items() if line.phase in opened), default=0)
    openings = {line.phase: post for line, post in state.boundary_posts.items() if line.side == "from"}
    return [phase for phase, post in openings.items() if phase not in opened and post.serial >= latest]


def warnings(state: State) -> list[Note]:
    """Past one phase, nothing shows which night a PM was meant for."""
    ahead = _phases_ahead(state)
    return [FileIsBehind(ahead[-1], state.phase.id)] if len(ahead) > 1 else []


def keep(match: Match, pm: RawPost) -> None:
    arrived = inbox.as_it_arrived(match, pm)
    if in_doubt := pm.suspect or pm.unread:
        why = PmInDoubt(in_doubt).message(ANYONE).cause
        follow_up.keep_for_the_gm(match, arrived.author, arrived.text, why)
    elif warnings(match.state):
        follow_up.keep_for_the_gm(match, arrived.author, arrived.text, THREAD_IS_AHEAD)
    else:
        match.record(arrived)


def take_in(match: Match) -> InboxRead:
    """Enters those that wait, each in a step of its own."""
    found = InboxRead([], [])
    for pm in list(match.state.arrived.values()):
        if not match.state.over and not _is_for_a_later_phase(match, pm):
            take_one(match, pm, found)
    if asked := sum(each.requests for each in found.pms):
        found.notes.append(RequestsByPm(asked))
    return found


def take_in_again(match: Match) -> list[Note]:
    """After the match has moved back or on."""
    found = take_in(match)
    told = [PmsReadAgain(len(found.pms)), *found.notes] if found.pms else []
    return [*told, PmsWait(len(match.state.arrived))] if match.state.arrived and not match.state.over else told


def set_aside(match: Match, pms: list[int]) -> None:
    """The GM has undone what those did, so they must not be entered again."""
    match.begin_step("read", "Set aside a PM whose order was undone.")
    for pm in [match.state.arrived[each] for each in pms if each in match.state.arrived]:
        match.record(e.Handled(pm.pm))
        follow_up.keep_for_the_gm(match, pm.author, pm.text, "You undid this order.")


def _was_in(match: Match, pm: e.Arrived) -> bool:
    """Whether it was entered before an undo. One that has just arrived has no such history."""
    earlier = [entry for step in match.journal.steps for entry in step.entries if isinstance(entry, e.Received)]
    return any(entry.message == pm.fingerprint and not entry.refused for entry in earlier)


def _is_for_a_later_phase(match: Match, pm: e.Arrived) -> bool:
    """One that came too late for its night is wanted as soon as that night is open again."""
    state = match.state
    if pm.phases <= state.phases_begun:
        return False
    is_the_phase_before = pm.phases == state.phases_begun + 1
    return not (is_the_phase_before and state.takes_orders()) or _was_in(match, pm)


def _thread_says_it_is_night(state: State) -> bool:
    """A player who goes by the thread must not be told that no orders are taken."""
    return not state.takes_orders() and any(phase.kind == "night" for phase in _phases_ahead(state))


def take_one(match: Match, pm: e.Arrived, found: InboxRead) -> None:
    now, was_in = match.now, _was_in(match, pm)
    match.begin_step("auto", f"Read a PM from {pm.author}.")
    if pm.is_from_a_page:
        match.by = pm.author
    match.record(e.Handled(pm.pm))
    # An order that shows no time ranks by when it was first read.
    match.now = pm.at
    read = inbox.read_one(match, pm, was_due=was_in or pm.at < match.state.phase.opened)
    match.now = now
    if was_in and isinstance(read.outcome, Refusal) and not (read.held or isinstance(read.outcome, ReadBefore)):
        why = read.outcome.message(ANYONE).cause
        follow_up.keep_for_the_gm(match, pm.author, pm.text, f"It was in before an undo, and now is not: {why}")
        found.notes.append(NoLongerIn(pm.author))
    elif isinstance(read.outcome, Refusal) and not read.held and _thread_says_it_is_night(match.state):
        follow_up.keep_for_the_gm(match, pm.author, pm.text, THREAD_IS_AHEAD)
    else:
        # Their page has answered at once.
        follow_up.see_to(match, read, is_pasted=pm.is_from_a_page)
    if any(isinstance(entry, e.Posted) for entry in match.entries):
        # An order by day has had its post, so undo must stop at it.
        match.move = "do"
    found.pms.append(read)
    if isinstance(read.outcome, Acted):
        found.notes.extend(read.outcome.notes)
