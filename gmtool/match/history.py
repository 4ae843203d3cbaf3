"""The journal as the GM reads it, and stepping back and forth in it."""

from dataclasses import field

from gmtool import remedies
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels, log
from gmtool.store.journal import GMTOOL, Step
from gmtool.text import for_a_shell, listing, without_repeats
from gmtool.values import Value


class LogLine(Value):
    at: str
    text: str
    story: list[str] = field(default_factory=list)
    undone: bool = False
    # The step's id and its author. In the public log they would show how many secret steps there were.
    id: int | None = None
    by: str | None = None


class PostMayBeSeen(Note):
    kinds: list[str]
    was_sent: bool

    def worded(self, to: Audience) -> str:
        if self.was_sent:
            return f"Its post ({listing(self.kinds)}) is already on the forum, and cannot be unseen: tell the players."
        return f"If you have published its post ({listing(self.kinds)}), that cannot be unseen: tell the players."


class OpenAgain(Note):
    phase: PhaseId

    def worded(self, to: Audience) -> str:
        return f"{labels.title(self.phase)} is open again."


class PmsWereSeen(Note):
    names: list[str]

    def worded(self, to: Audience) -> str:
        return f"Its PMs to {listing(self.names)} were already sent, and cannot be unseen."


class PmsWithdrawn(Note):
    def worded(self, to: Audience) -> str:
        return "Its PMs leave the outbox. Any that you already sent cannot be unseen."


class PmsBackInOutbox(Note):
    names: list[str]

    def worded(self, to: Audience) -> str:
        return f"The PMs to {listing(self.names)} are back in the outbox. Those you sent cannot be unseen."


class ReadingIsKept(Note):
    def worded(self, to: Audience) -> str:
        return "What gmtool has since read on the forum is kept."


class WillBeReadAgain(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f"If that is not what you meant: {to.gmtool} redo",
            console="If that is not what you meant, press Redo.",
        )
        return f"What gmtool has since read on the forum is undone too, and will be read again. {how}"


class CameSince(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "A vote or an order has come in since you undid that close, and a redo would leave it out."
        return Message(cause, remedies.close(to))


class AnothersStep(Refusal):
    by: str
    did: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"To undo it all the same: {to.gmtool} undo --yes", console="Tick the box to undo it.")
        return Message(f"The last step is {self.by}'s, and not yours: {self.did}", how)


class NothingToUndo(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f": gmtool put-away {for_a_shell(self.name)}", console=", put it away under Matches.")
        return Message("There is nothing to undo.", f"To be rid of the match itself{how}")


class NothingToRedo(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="A step can be redone only straight after gmtool undo.",
            console="A step can be redone only straight after it is undone.",
        )
        return Message("There is nothing to redo.", how)


def to_undo(match: Match) -> Step | None:
    """The first step made the match, and stays."""
    typed = [step for step in match.journal.standing[1:] if step.move == "do"]
    return typed[-1] if typed else None


def to_redo(match: Match) -> Step | None:
    undone = match.journal.undone
    return undone[-1][0] if undone else None


def is_anothers(step: Step, asker: str) -> bool:
    return step.by not in (asker, GMTOOL)


def undo(match: Match, even_anothers: bool = False) -> Done:
    step = to_undo(match)
    if not step:
        raise NothingToUndo(match.path.stem)
    if is_anothers(step, match.by) and not even_anothers:
        raise AnothersStep(step.by, step.did)
    taken_back = [step, *_resting_on(match, step)]
    done = match.done(f"Undone: {step.did}", *_cannot_be_unseen(match, step))
    is_kept = any(later.move == "read" and later not in taken_back for later in _since(match, step))
    if any(isinstance(entry, e.Noted | e.Synced) for later in taken_back[1:] for entry in later.entries):
        done.notes.append(WillBeReadAgain())
    elif is_kept:
        done.notes.append(ReadingIsKept())
    match.move = "undo"
    match.end_step(takes_back=taken_back)
    if any(isinstance(entry, e.Closed) for entry in step.entries):
        done.notes.insert(1, OpenAgain(match.state.phase.id))
    if is_kept or match.state.arrived:
        done.notes.extend(
            _judge_again(match, own_pms=[each.pm for each in step.entries if isinstance(each, e.Handled)])
        )
    return done


def _since(match: Match, step: Step) -> list[Step]:
    """Those that stand."""
    return [later for later in match.journal.standing if later.id > step.id]


def _resting_on(match: Match, step: Step) -> list[Step]:
    """gmtool's own steps go with the GM's step before them. What it read goes only with the deal or the thread."""
    is_the_deal = any(isinstance(entry, e.Dealt) for entry in step.entries)
    is_the_address = any(isinstance(entry, e.Set) and entry.key == "thread" for entry in step.entries)
    found = []
    for later in _since(match, step):
        is_of_the_thread = any(isinstance(entry, e.ThreadEntry) for entry in later.entries)
        if later.move == "auto" or is_the_deal or (is_the_address and is_of_the_thread):
            found.append(later)
    return found


def _judge_again(match: Match, own_pms: list[int]) -> list[Note]:
    """What was read on the forum, by the roster, the settings and the phase that now hold."""
    from gmtool.match.orders import arrivals
    from gmtool.match.thread import post_times, reread_posts

    if not match.state.deal:
        return []
    arrivals.set_aside(match, own_pms)
    match.begin_step("auto", "Read the open ballot's posts again.")
    post_times.date_again(match)
    return [*reread_posts.reread(match), *arrivals.take_in_again(match)]


def _cannot_be_unseen(match: Match, step: Step) -> list[Note]:
    state, steps = match.state, match.journal.steps
    found: list[Note] = []
    if posts := [entry.kind for entry in step.entries if isinstance(entry, e.Posted)]:
        own = [each for each in state.publications if match.journal.step_of(each.serial) is step]
        found.append(PostMayBeSeen(posts, was_sent=any(state.delivery.is_delivered(each.id) for each in own)))
    since = steps[steps.index(step) :]
    sent_since = {entry.seat for later in since for entry in later.entries if isinstance(entry, e.Sent)}
    sent_since |= {
        pm.seat for pm in state.pms if state.delivery.parts_out(pm.id) and match.journal.step_of(pm.serial) in since
    }
    queued = without_repeats(entry.seat for entry in step.entries if isinstance(entry, e.Queued))
    if seen := [seat for seat in queued if seat in sent_since]:
        found.append(PmsWereSeen(state.names_of(seen)))
    elif queued:
        found.append(PmsWithdrawn())
    if sent := [entry.seat for entry in step.entries if isinstance(entry, e.Sent)]:
        found.append(PmsBackInOutbox(state.names_of(sent)))
    return found


def redo(match: Match) -> Done:
    step = to_redo(match)
    if not step:
        raise NothingToRedo()
    if _would_leave_something_out(match, step):
        raise CameSince()
    done = match.done(f"Redone: {step.did}")
    has_read = any(later.move == "read" for later in _since(match, step))
    match.move = "redo"
    match.end_step(takes_back=_resting_on(match, step), brings_back=match.journal.undone[-1])
    if has_read or match.state.arrived:
        done.notes.extend(_judge_again(match, own_pms=[]))
    return done


def _would_leave_something_out(match: Match, step: Step) -> bool:
    """A close is recorded with its outcome, which knows nothing of what was read after it was undone."""
    closed = next((entry for entry in step.entries if isinstance(entry, e.Closed)), None)
    if not closed:
        return False
    state = match.state
    undone_at = max(each.id for each in match.journal.steps if step.id in each.takes_back)
    since = [entry for later in match.journal.standing if later.id > undone_at for entry in later.entries]
    if not state.phase.is_ballot:
        fresh = {entry.pm for entry in since if isinstance(entry, e.Arrived)}
        has_an_order = any(isinstance(entry, e.Ordered | e.Held) and entry.pm in fresh for entry in since)
        return has_an_order or any(isinstance(entry, e.Arrived) and entry.is_from_a_page for entry in since)
    if not any(isinstance(entry, e.Voted | e.Edited) for entry in since):
        return False
    count = ballot.count(state, state.phase)
    return bool(count.doubts) or count.final_vote(state).votes != closed.votes


def public_log(match: Match) -> list[LogLine]:
    return [LogLine(_when(match, step), line) for step, lines in public_lines(match).items() for line in lines]


def public_lines(match: Match) -> dict[Step, list[str]]:
    public = log.Log(match.state)
    return {step: public.lines(step.entries) for step in match.journal.standing}


def secret_log(match: Match) -> list[LogLine]:
    standing, found = set(match.journal.standing), []
    for step in match.journal.steps:
        story = [line for entry in step.entries if isinstance(entry, e.Explained) for line in entry.story]
        is_undone = step.move in ("do", "auto", "read") and step not in standing
        found.append(LogLine(_when(match, step), step.did, story, is_undone, step.id, step.by))
    return found


def _when(match: Match, step: Step) -> str:
    return f"{step.at.astimezone(match.zone):%Y-%m-%d %H:%M}"
