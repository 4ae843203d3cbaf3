"""Giving the forum one post or PM, exactly once.

That it is being handed over is saved first. Whatever happens then, it is sent again only once it is seen to be missing.
"""

import re
from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.forum.login.forms import Form
from gmtool.forum.login.member import Answer
from gmtool.forum.refusals import Captcha, ForumRefuses
from gmtool.match import access, clock
from gmtool.match.delivery import accounts, notes, outgoing, post_ids, refusals
from gmtool.match.delivery.outgoing import Leave, Parcel
from gmtool.match.delivery.post_ids import Place
from gmtool.match.delivery.sessions import Line
from gmtool.text import is_among

# A forum may still be at work on a request for this long after the line was cut.
GRACE = timedelta(seconds=45)
# A word filter may change a few lines of what gmtool has just posted.
SHARE_OF_ITS_OWN = 0.6
# In seconds. No forum is taken to ask for more between two posts.
LONGEST_FLOOD = 300
FLOOD_MARGIN = 1
MOST_TRIES = 4


class Outcome(Enum):
    DELIVERED = auto()
    # The match or the thread has moved on, and nothing was sent.
    OVERTAKEN = auto()


class Refused(Exception):
    """The forum took nothing."""

    def __init__(self, said: str) -> None:
        self.said = said


def settle(line: Line, parcel: Parcel) -> None:
    """Finds out what became of one that was handed over before."""
    state = access.look(line.path).state
    handed = state.wire.handed[parcel.id]
    found = _look(line, state, parcel, handed)
    if found is None and not handed.taken and (early := handed.at + GRACE - clock.now()) > timedelta():
        line.onlooker.wait(min(early, GRACE).total_seconds())
        found = _look(line, state, parcel, handed)
    if found is not None:
        _delivered(line, parcel, handed, found, notes.WasThere)
    elif handed.taken or (not parcel.seat and _own_posts_since(line, state, post_ids.of(handed.mark))):
        raise refusals.Unsure(parcel.id)
    else:
        access.note_down(line.path, f"Found that {parcel.id} had not reached the forum.", e.Bounced(parcel.items))


def hand_over(line: Line, parcel: Parcel, leave: Leave) -> Outcome:
    """Its next part."""
    state = access.look(line.path).state
    handed = e.Handed(parcel.items, clock.now(), state.wire.parts_out(parcel.id) + 1, len(parcel.parts))
    if handed.part > handed.parts:
        raise refusals.Unsure(parcel.id)
    if parcel.seat:
        name, member = accounts.of(line.path, line.member, state, parcel.seat)
        return _submit(line, parcel, leave, line.member.pm_form(member, name), handed)

    since = _made_after(state, parcel)
    posts = post_ids.to_the_end(line.member, _landmarks(state, since))
    if parcel.kind != "tally":
        for place, letters in post_ids.own_after(posts, line.member.name, since).items():
            if post_ids.share_shown(parcel.parts[handed.part - 1], letters) == 1:
                _delivered(line, parcel, handed, str(place), notes.WasThere)
                return Outcome.DELIVERED
    else:
        last_read = max((post_ids.of(post.id) for post in state.ledger.posts()), default=Place())
        if any(post_ids.of(post.id) > last_read and not is_among(post.author, state.gms) for post in posts):
            return Outcome.OVERTAKEN
    mark = max((post_ids.of(post.id) for post in posts), default=since)
    form = line.member.reply_form()
    latest = form.fields.get(line.member.known.latest)
    if parcel.kind == "tally" and latest and post_ids.of(latest).post > mark.post:
        return Outcome.OVERTAKEN
    return _submit(line, parcel, leave, form, replace(handed, mark=str(mark)))


def _made_after(state: State, parcel: Parcel) -> Place:
    """The place past which the GM may have pasted it by hand. An earlier post of the same text is not it."""
    own = next(each for each in state.publications if each.id == parcel.id)
    read = [post_ids.of(post.id) for post in state.ledger.posts() if post.serial < own.serial]
    twins = [each.id for each in state.publications if each.post.text == own.post.text]
    shown = [post_ids.of(each.post) for twin in twins for each in state.wire.delivered.get(twin, ())]
    return max([*read, *shown], default=Place())


def _landmarks(state: State, mark: Place) -> list[int]:
    earlier = post_ids.landmarks(post for post in state.ledger.posts() if post_ids.of(post.id).post < mark.post)
    return [mark.post, *earlier] if mark.post else []


def _submit(line: Line, parcel: Parcel, leave: Leave, form: Form, handed: e.Handed) -> Outcome:
    line.member.let_age(form)
    with access.change(line.path, "fact") as match:
        # Another command may have undone it, or given its seat to a substitute.
        if parcel not in outgoing.waiting(match, leave):
            return Outcome.OVERTAKEN
        handed = replace(handed, at=match.now)
        match.record(handed)
        match.did = f"Handed {parcel.id} to the forum."
    subject = f"{parcel.title} {_tag(handed)}" if parcel.seat else ""
    answer = line.member.submit(form, parcel.parts[handed.part - 1], subject)
    if answer.taken:
        line.last_taken = clock.now()
        access.note_down(line.path, f"The forum took {parcel.id}.", replace(handed, taken=True))
    found = _look(line, match.state, parcel, handed, thorough=answer.taken)
    if found is not None:
        _delivered(line, parcel, handed, found, notes.WentOut)
        return Outcome.DELIVERED
    if answer.taken:
        raise refusals.Unsure(parcel.id, answer.said)
    access.note_down(line.path, f"The forum did not take {parcel.id}.", e.Bounced(parcel.items))
    return _not_taken(answer)


def _not_taken(answer: Answer) -> Outcome:
    if answer.has_a_captcha:
        raise Captcha()
    if answer.said:
        raise Refused(answer.said)
    # It shows the form again if someone has posted meanwhile, and the login if the session has ended.
    return Outcome.OVERTAKEN


def _tag(handed: e.Handed) -> str:
    """In a PM's subject, so that it can be found among those sent."""
    return f"[{handed.items[0]}]" if handed.parts == 1 else f"[{handed.items[0]} {handed.part}/{handed.parts}]"


def _own_posts_since(line: Line, state: State, mark: Place) -> dict[Place, str]:
    return post_ids.own_after(post_ids.to_the_end(line.member, _landmarks(state, mark)), line.member.name, mark)


def _look(line: Line, state: State, parcel: Parcel, handed: e.Handed, thorough: bool = True) -> str | None:
    """The place of a post, or nothing for a PM. None if the forum does not show it."""
    if parcel.seat:
        return "" if line.member.has_sent(_tag(handed), thorough) else None
    text = parcel.parts[min(handed.part, len(parcel.parts)) - 1]
    for place, letters in _own_posts_since(line, state, post_ids.of(handed.mark)).items():
        if post_ids.share_shown(text, letters) >= SHARE_OF_ITS_OWN:
            return str(place)
    return None


def _delivered(line: Line, parcel: Parcel, handed: e.Handed, post: str, told: type[notes.WentOut]) -> None:
    fact = e.Delivered(parcel.items, handed.part, handed.parts, post)
    access.note_down(line.path, f"Saw {parcel.id} on the forum: {parcel.kind}, to {parcel.to or 'the thread'}.", fact)
    if handed.part == handed.parts:
        line.onlooker.tell(told(parcel.kind, parcel.to))


def keep_pace(line: Line) -> None:
    if line.last_taken and (early := line.flood - (clock.now() - line.last_taken).total_seconds()) > 0:
        line.onlooker.wait(min(early, line.flood))


def wait_out(line: Line, refused: Refused, to: str, times_refused: int) -> None:
    """A flood limit is told from other refusals by waiting, as the words may be in any language."""
    is_about_the_reader = bool(to) and re.search(rf"(?<!\w){re.escape(to)}(?!\w)", refused.said) is not None
    since = (clock.now() - line.last_taken).total_seconds() if line.last_taken else LONGEST_FLOOD
    if is_about_the_reader or (times_refused > 1 and since >= LONGEST_FLOOD):
        raise ForumRefuses(refused.said)
    stated = [int(number) for number in re.findall(r"\b\d{1,3}\b", refused.said) if int(number) <= LONGEST_FLOOD]
    seconds = max(stated, default=line.member.known.flood) * times_refused + FLOOD_MARGIN
    line.onlooker.wait(min(seconds, LONGEST_FLOOD))
