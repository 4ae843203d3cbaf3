"""What waits to go out, in the order in which it will go. Who gets a PM is a secret."""

from datetime import datetime
from itertools import groupby

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Pm, Publication, Stage
from gmtool.errors import Refusal
from gmtool.match.delivery import by_hand
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import outbox
from gmtool.match.outbox.outbox import NoSuchItem
from gmtool.messages import Audience, Message, Note, it_says
from gmtool.publish import markup
from gmtool.text import without_repeats
from gmtool.times import stated
from gmtool.values import Value

KINDS = {
    "opening": "the opening post",
    "tally": "the vote count",
    "final": "the Final Vote",
    "verdict": "the verdict",
    "morning": "the morning post",
    "notice": "the notice",
    "ending": "the ending",
}


# Each has its id in the subject, which forums keep short.
MOST_PMS_AS_ONE = 3


class Outgoing(Value):
    """One post, or the PMs that go to one player as one."""

    items: tuple[str, ...]
    kind: str
    # Both are empty for a post.
    seat: str
    to: str
    title: str
    parts: list[str]
    stage: Stage
    # Why it may not go yet.
    hold: Refusal | None
    # It quotes what the GM pasted.
    needs_a_look: bool = False

    @property
    def id(self) -> str:
        return self.items[0]


class Waivers(Value):
    """The holds that the GM lifts, and whether they are looking."""

    now: bool = False
    anyway: bool = False
    # Nobody is shown what goes.
    unattended: bool = False


class Unsure(Refusal):
    """The forum was given it, and does not show it."""

    item: str
    said: str = ""

    def message(self, to: Audience) -> Message:
        cause = (
            f"The forum may have it, but does not show it. It may be slow, or wait for a moderator.{it_says(self.said)}"
        )
        how = to.either(
            terminal=f"If it is there: {to.gmtool} send --done {self.item}. "
            f"If not: {to.gmtool} send --again {self.item}",
            console="Then say under Forum whether it is there.",
        )
        return Message(cause, f"Look there. {how}")


class TooSoon(Refusal):
    when: datetime
    zone: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"To post it sooner: {to.gmtool} send --now", console="To post it sooner, tick “Do not hold it”."
        )
        cause = f"It is held until {stated(self.when, self.zone)}, so that its timing shows nothing."
        return Message(cause, how)


class CameMeanwhile(Refusal):
    """Before the phase was closed, and unread."""

    are_votes: bool
    # How many it takes to open the phase again.
    undos: int

    def message(self, to: Audience) -> Message:
        times = f", {self.undos} times" if self.undos > 1 else ""
        how = to.either(
            terminal=f"To count it: {to.gmtool} undo{times}, and close the phase again. "
            f"To go on without: {to.gmtool} send --anyway",
            console=f"To count it, undo the close under History{times}. Or tick “Post it all the same”.",
        )
        what = "A vote" if self.are_votes else "A PM"
        return Message(f"{what} was waiting on the forum, unread, when this phase was closed.", how)


class MayBeThere(Refusal):
    item: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"If that will do: {to.gmtool} send --done {self.item}. "
            f"To post this too: {to.gmtool} send --again {self.item}",
            console="Say under Forum whether that will do.",
        )
        return Message("A post of yours in the thread is much like it, and is not one that gmtool knows of.", how)


class NeedsALook(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"To see it, and send it: {to.gmtool} send", console="Send it or withdraw it under Forum."
        )
        return Message("It quotes what you pasted, so it waits until you have seen whom it goes to.", how)


class BehindAPost(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("It follows a post that has yet to go out.")


def _called(kind: str, to: str) -> str:
    return f"the PM to {to} ({kind})" if to else KINDS.get(kind, kind)


class WentOut(Note):
    kind: str
    # Empty for a post.
    to: str

    def worded(self, to: Audience) -> str:
        return f"{'Sent' if self.to else 'Posted'} {_called(self.kind, self.to)}."


class WasThere(WentOut):
    def worded(self, to: Audience) -> str:
        return f"Found on the forum already: {_called(self.kind, self.to)}."


class StillWaits(Note):
    item: str
    kind: str
    to: str
    why: Refusal

    def worded(self, to: Audience) -> str:
        return f"Not sent: {_called(self.kind, self.to)}. {self.why.worded(to)}"


def waiting(match: Match, waivers: Waivers | None = None) -> list[Outgoing]:
    state, found = match.state, list[Outgoing]()
    posts = outbox.posts_waiting(state)
    for publication in posts:
        is_behind = any(each.kind != "tally" for each in found)
        hold = _hold_on(match, publication, waivers or Waivers())
        # Only the first close that came too soon is to be undone.
        if is_behind and not isinstance(hold, TooSoon):
            hold = BehindAPost()
        stage = Stage.HANDED if publication.id in state.delivery.handed else Stage.WAITING
        post = publication.post
        title = markup.as_read(post.text).partition("\n")[0]
        found.append(Outgoing((publication.id,), post.kind, "", "", title, match.for_the_forum(post.text), stage, hold))
    # A result must not reach its player before the morning post is out.
    first_post = min((each.serial for each in posts if each.post.kind != "tally"), default=state.serial)
    by_seat = groupby(outbox.pms(state), key=lambda pm: pm.seat)
    for pms in (sorted(theirs, key=lambda pm: pm.needs_a_look) for _, theirs in by_seat):
        for batch in _batches(match, [pm for pm in pms if pm.serial <= first_post]):
            is_unseen = batch[0].needs_a_look and waivers is not None and waivers.unattended
            found.append(_of_pms(match, batch, by_hand.for_pms(state) or (NeedsALook() if is_unseen else None)))
        for batch in _batches(match, [pm for pm in pms if pm.serial > first_post]):
            found.append(_of_pms(match, batch, BehindAPost()))
    return found


def _hold_on(match: Match, publication: Publication, waivers: Waivers) -> Refusal | None:
    not_before: datetime | None = publication.post.not_before
    if publication.checked and publication.checked.missed and not waivers.anyway:
        return CameMeanwhile(publication.post.kind != "morning", _undos_to_reopen(match, publication))
    if not_before and match.now < not_before and not waivers.now:
        return TooSoon(not_before, match.state.timezone)
    return by_hand.for_posts(match.state, publication.id)


def _undos_to_reopen(match: Match, publication: Publication) -> int:
    closes = [phase.closed_serial for phase in match.state.phases if phase.closed_serial]
    closes += [serial for phase in match.state.phases for serial, each in phase.narrowings.items() if each.deadline]
    close = match.journal.step_of(max(serial for serial in closes if serial < publication.serial))
    return len([step for step in match.journal.standing if step.move == "do" and close and step.id >= close.id])


def _batches(match: Match, pms: list[Pm]) -> list[list[Pm]]:
    """Forums limit how many PMs go in an hour, so those that fit in one go as one."""
    delivery, batches = match.state.delivery, list[list[Pm]]()
    for pm in pms:
        if batches and delivery.handed.get(pm.id) is delivery.handed.get(batches[-1][0].id):
            together = [*batches[-1], pm]
            if pm.id in delivery.handed or _can_go_as_one(match, together):
                batches[-1] = together
                continue
        batches.append([pm])
    return batches


def _can_go_as_one(match: Match, pms: list[Pm]) -> bool:
    if len(pms) > MOST_PMS_AS_ONE or any(pm.needs_a_look for pm in pms):
        return False
    return len(match.for_the_forum(outbox.text_to_send(match, pms), pm=True)) == 1


def _of_pms(match: Match, pms: list[Pm], hold: Refusal | None) -> Outgoing:
    state, first = match.state, pms[0]
    return Outgoing(
        items=tuple(pm.id for pm in pms),
        kind=", ".join(without_repeats(pm.kind for pm in pms)),
        seat=first.seat,
        to=first.to,
        title=outbox.subject(state, pms),
        parts=match.for_the_forum(outbox.text_to_send(match, pms), pm=True),
        stage=outbox.stage(state, first),
        hold=hold,
        needs_a_look=first.needs_a_look,
    )


def find(match: Match, typed: str) -> Outgoing:
    for message in waiting(match):
        if typed.strip().lower() in message.items:
            return message
    raise NoSuchItem(typed)


def mark_as_there(match: Match, typed: str) -> Done:
    """The GM has seen it on the forum, or has put it there. It is a fact, which no undo takes back."""
    message = find(match, typed)
    handed = match.state.delivery.handed.get(message.id)
    part = handed.part if handed else len(message.parts)
    match.move = "fact"
    match.record(e.Delivered(message.items, part, len(message.parts)))
    return match.done(f"Marked {message.id} as being on the forum.")


def mark_as_missing(match: Match, typed: str) -> Done:
    message = find(match, typed)
    match.move = "fact"
    match.record(e.Bounced(message.items))
    return match.done(f"Marked {message.id} as not being on the forum.")


def withdraw(match: Match, typed: str) -> Done:
    message = find(match, typed)
    if message.stage is Stage.HANDED:
        raise Unsure(message.id)
    match.record(*map(e.Withdrawn, message.items))
    return match.done(f"Withdrew {message.id}.")
