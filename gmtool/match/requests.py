"""What players have asked of the GM, and the breaches that the GM should see. Each waits until it is marked done."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from gmtool.engine.ballot.ballot import CLOCK_SLACK
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.posts import Event, Post
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.styled import Body
from gmtool.match.match import Match
from gmtool.match.notes import Done, PostBy
from gmtool.messages import Audience, Message
from gmtool.text import account, is_among, plural, shorten, tidy
from gmtool.values import Value

if TYPE_CHECKING:
    from gmtool.language.requests import RequestReader

LONGEST_SHOWN = 200
OF_LEAVING = ("replace", "away")


class Request(Value):
    id: int
    # None for a PM, which is secret.
    post: int | str | None
    author: str
    kind: e.RequestKind
    text: str
    url: str
    breach: e.Breach | None


class NoSuchRequest(Refusal):
    id: int

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"{to.gmtool} requests lists them.", console="It may have been marked as done already."
        )
        return Message(f"No request {self.id} is waiting.", how)


def waiting(state: State, secrets: bool) -> list[Request]:
    found = []
    for number, request in state.requests.items():
        post = state.ledger.by_key[request.post] if request.post else None
        if post or secrets:
            label, url = (post.label, post.url) if post else (None, "")
            found.append(Request(number, label, request.author, request.kind, request.text, url, request.breach))
    return found


def mark_done(match: Match, numbers: Sequence[int]) -> Done:
    for number in numbers:
        if number not in match.state.requests:
            raise NoSuchRequest(number)
        match.record(e.Attended(number))
    return match.done(f"Marked {plural(len(numbers), 'request')} as done.")


def mark_all_done(match: Match, secrets: bool) -> Done:
    """Only those that the GM is shown."""
    return mark_done(match, [request.id for request in waiting(match.state, secrets)])


def close_those_of_a_leaver(match: Match, seat: str) -> None:
    """They have been replaced or removed."""
    accounts = match.state.accounts()
    for number, request in list(match.state.requests.items()):
        if request.kind in OF_LEAVING and accounts.get(account(request.author)) == seat:
            match.record(e.Attended(number))


def close_the_question_in(match: Match, seat: str, pm: str) -> None:
    """Its one question was how it put an order, which the GM has now ruled on."""
    accounts = match.state.accounts()
    for number, request in list(match.state.requests.items()):
        is_that_pm = not request.post and accounts.get(account(request.author)) == seat and request.text == tidy(pm)
        if request.kind == "question" and is_that_pm and pm.count("?") <= 1:
            match.record(e.Attended(number))


def close_those_for_a_count(match: Match) -> None:
    """One has been made."""
    for number, request in list(match.state.requests.items()):
        if request.kind == "count":
            _close_one_for_a_count(match, number)


def _close_one_for_a_count(match: Match, number: int) -> None:
    """Whatever else its line asks is still to be answered."""
    from gmtool.language.requests import may_ask_more

    request = match.state.requests[number]
    match.record(e.Attended(number))
    if may_ask_more(request.text):
        match.record(e.Requested("question", request.author, request.text, request.post))


def close_those_that_a_count_follows(match: Match) -> None:
    state = match.state
    for number, request in list(state.requests.items()):
        asked_in = state.ledger.by_key.get(request.post)
        if (
            request.kind == "count"
            and asked_in
            and any(state.ledger.precedes(asked_in, post) for post in state.tallies)
        ):
            _close_one_for_a_count(match, number)


def gather(match: Match, reader: "RequestReader", bodies: Mapping[Post, Body], at_night: Collection[PostBy]) -> None:
    """From the posts that were just read."""
    state, accounts = match.state, match.state.accounts()
    for post, body in bodies.items():
        seat = accounts.get(account(post.author), "")
        if not seat:
            continue
        breach: e.Breach | None = None
        if _is_after_going_out(state, seat, post) and not state.may_post_when_out(seat):
            breach = "out"
        elif _breaks_a_silence(state, seat, post):
            breach = "silenced"
        elif PostBy(post.label, post.author) in at_night:
            breach = "night"
        if breach:
            match.record(
                e.Requested("breach", post.author, shorten(tidy(body.said()), LONGEST_SHOWN), post.key, breach)
            )
        held = state.seats[seat]
        has_left = is_among(post.author, [*held.earlier, *held.old_accounts])
        for kind, text in reader.in_post(body, seat):
            if not (has_left and kind in OF_LEAVING):
                match.record(e.Requested(kind, post.author, text, post.key))


def _breaks_a_silence(state: State, seat: str, post: Post) -> bool:
    days = [place for place, phase in enumerate(state.phases) if seat in phase.silenced]
    if not days or any(reading.trust != "ignored" for reading in post.readings):
        return False
    return any(_is_during(state, place, post) for place in days)


def _is_during(state: State, place: int, post: Post) -> bool:
    """By the GM's own lines in the thread, or else by its time, or else by when it was read."""
    phase, following = state.phases[place], state.phases[place + 1 : place + 2]
    first, last = (state.boundary_posts.get(phase.boundary(side)) for side in ("from", "to"))
    if first:
        has_begun = state.ledger.precedes(first, post)
    else:
        has_begun = post.sent > phase.opened - CLOCK_SLACK if post.sent else post.phase >= place
    if last:
        return has_begun and state.ledger.precedes(post, last)
    return has_begun and (not following or (post.sent is not None and post.sent < following[0].opened))


def _is_after_going_out(state: State, seat: str, post: Post) -> bool:
    """A GM who is behind on the thread reads many posts late that were written in good time."""
    held, items = state.seats[seat], state.ledger.items
    if not held.out:
        return False
    leavings = [item for item in items if isinstance(item, Event) and (item.kind, item.name) == ("out", seat)]
    if leavings and items.index(post) < items.index(leavings[-1]):
        return False
    was_placed = any(leavings[-1] in change.events for change in state.ledger.changes) if leavings else False
    if was_placed or not leavings or leavings[-1].phase + 1 >= len(state.phases):
        return True
    following = state.phases[leavings[-1].phase + 1]
    if announcement := state.boundary_posts.get(following.boundary("from")):
        return state.ledger.precedes(announcement, post)
    return not post.sent or post.sent > following.opened - CLOCK_SLACK
