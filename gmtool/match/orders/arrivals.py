"""PMs that gmtool itself read on the forum. Each is kept as it came, so that no undo of something else can lose it."""

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost
from gmtool.match.match import Match
from gmtool.match.orders import follow_up, inbox
from gmtool.match.orders.enter_orders import Acted
from gmtool.match.orders.inbox import InboxRead, RequestsByPm
from gmtool.match.orders.refusals import PmInDoubt, ReadBefore
from gmtool.messages import ANYONE, Audience, Note
from gmtool.text import plural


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


def keep(match: Match, pm: RawPost) -> None:
    arrived = inbox.as_it_arrived(match, pm)
    if in_doubt := pm.suspect or pm.unread:
        why = PmInDoubt(in_doubt).message(ANYONE).cause
        follow_up.keep_for_the_gm(match, arrived.author, arrived.text, why)
    else:
        match.record(arrived)


def take_in(match: Match) -> InboxRead:
    """Enters those that wait, each in a step of its own."""
    found = InboxRead([], [])
    for pm in list(match.state.arrived.values()):
        if not match.state.over and not _is_for_a_later_phase(match, pm):
            _take_one(match, pm, found)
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


def _take_one(match: Match, pm: e.Arrived, found: InboxRead) -> None:
    now, was_in = match.now, _was_in(match, pm)
    match.begin_step("auto", f"Read a PM from {pm.author}.")
    match.record(e.Handled(pm.pm))
    # An order that shows no time ranks by when it was first read.
    match.now = pm.at
    read = inbox.read_one(match, pm, was_due=was_in or pm.at < match.state.phase.opened)
    match.now = now
    if was_in and isinstance(read.outcome, Refusal) and not (read.held or isinstance(read.outcome, ReadBefore)):
        why = read.outcome.message(ANYONE).cause
        follow_up.keep_for_the_gm(match, pm.author, pm.text, f"It was in before an undo, and now is not: {why}")
        found.notes.append(NoLongerIn(pm.author))
    else:
        follow_up.see_to(match, read, is_pasted=False)
    if any(isinstance(entry, e.Posted) for entry in match.entries):
        # An order by day has had its post, so undo must stop at it.
        match.move = "do"
    found.pms.append(read)
    if isinstance(read.outcome, Acted):
        found.notes.extend(read.outcome.notes)
