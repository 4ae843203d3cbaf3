"""The doubts that wait for the GM's ruling."""

from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count, Fate
from gmtool.engine.journal.entries import ABSTAIN, UNVOTE
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import Reason, UnsureName, UnsureVote, WasEdited
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.names.nicknames import nickname_in
from gmtool.match.thread import site_words
from gmtool.messages import Audience, Message
from gmtool.text import without_repeats
from gmtool.values import Value


class Doubt(Value):
    id: int
    post: int | str
    author: str
    text: str
    reason: Reason
    # Until the GM rules.
    counts_as: str | None
    suggested: list[str]
    # Every target that it could be counted for.
    allowed: list[str]
    # Its author holds no seat.
    needs_voter: bool
    # A word that could be remembered for its target.
    nickname: str
    # A word that could be remembered as the site's own for a vote.
    keyword: str
    excerpt: str
    url: str

    @property
    def could_remember(self) -> str:
        return self.author if self.needs_voter else self.keyword or self.nickname


class NoSuchDoubt(Refusal):
    id: int

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"{to.gmtool} review lists them, and --post N rules on any post.",
            console="It may have been settled already.",
        )
        return Message(f"There is no open doubt {self.id}.", how)


def open_fates(state: State) -> list[Fate]:
    phase = state.open_ballot()
    return ballot.count(state, phase).doubts if phase else []


def all_open(state: State) -> list[Doubt]:
    phase = state.open_ballot()
    return of_count(state, ballot.count(state, phase)) if phase else []


def of_count(state: State, count: Count) -> list[Doubt]:
    return [_doubt(state, count, fate) for fate in count.doubts]


def _doubt(state: State, count: Count, fate: Fate) -> Doubt:
    assert fate.doubt
    post, allowed = fate.post, _allowed(state, count, fate)
    return Doubt(
        id=post.doubt_id,
        post=post.label,
        author=post.author,
        text=fate.doubted_words,
        reason=fate.doubt,
        counts_as=state.name_of(fate.target) or None,
        suggested=[name for name in _suggested(state, fate) if name in allowed],
        allowed=allowed,
        needs_voter=not fate.seat,
        nickname=nickname(post),
        keyword=site_words.unknown_keyword(state, post),
        excerpt=post.edits[-1].excerpt if post.edit_unseen else post.excerpt,
        url=post.url,
    )


def _allowed(state: State, count: Count, fate: Fate) -> list[str]:
    every = [*state.living(), ABSTAIN, UNVOTE]
    return state.names_of(target for target in every if not count.bars_target(state, fate.seat, target))


def _suggested(state: State, fate: Fate) -> list[str]:
    """The targets that were read in it, and then any other player whom it may mean."""
    post = fate.post
    readings = post.readings + post.edits[-1].readings if post.edits else post.readings
    reasons = [reading.reason for reading in readings] if isinstance(fate.doubt, WasEdited) else [fate.doubt]
    candidates: set[str] = set()
    for reason in reasons:
        if isinstance(reason, UnsureName | UnsureVote):
            candidates.update(reason.candidates)
    others = [seat for seat in state.living() if seat != fate.seat and candidates & set(state.seats[seat].names)]
    return state.names_of(without_repeats([*(reading.target for reading in readings if reading.target), *others]))


def nickname(post: Post) -> str:
    for reading in reversed(post.readings):
        if isinstance(reading.reason, UnsureName):
            return nickname_in(reading.words, reading.reason.candidates)
    return ""
