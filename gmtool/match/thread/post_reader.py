"""What a post from the forum comes to in this match, before it is compared with those already read."""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gmtool.engine.abilities import abilities
from gmtool.engine.journal.entries import Heading, Reading
from gmtool.engine.journal.state import State
from gmtool.engine.phases import Boundary
from gmtool.forum.posts import Context, RawPost
from gmtool.language import boundaries
from gmtool.language.loose_text import LooseText
from gmtool.language.names.roster import Roster
from gmtool.language.requests import RequestReader
from gmtool.language.styled import Body
from gmtool.language.votes import vote_reader
from gmtool.language.votes.own_words import OwnWords
from gmtool.language.votes.targets import Targets
from gmtool.match.thread import post_times, site_words
from gmtool.publish import labels
from gmtool.text import account, shorten, tidy, without_repeats

LONGEST_AUTHOR = 100
EXCERPT_CHARS = 400
# A post is numbered as a doubt only if it has an excerpt, so one with no words gets this.
NO_WORDS = "…"
TALLY_HEADING = re.compile(
    r"(?im)^[^\w\n]*(?:[\w.]+ ){0,3}vote ?count\b(?: #?(?:\d+\.)?(?P<number>\d{1,3})\b)?[^\n]{0,40}$"
)


class Seen(NamedTuple):
    heading: Heading
    readings: tuple[Reading, ...] = ()
    url: str = ""
    excerpt: str = ""
    boundaries: Sequence[Boundary] = ()
    has_edit_notice: bool = False
    notices: Sequence[str] = ()
    # Only if its text is to be kept.
    raw: RawPost | None = None
    # If it gives a vote count: its number, or 0.
    tally: int | None = None
    is_deleted: bool = False


def context(state: State, author: str, of_pms: bool = False) -> Context:
    """What helps to tell where one post or PM ends and the next begins."""
    known = [name for seat in state.seats.values() for name in seat.names] + state.gms + list(state.bench)
    # In a sign-up thread, anyone may post.
    known = known if state.deal else []
    return Context(known, tidy(author), abilities.verbs(state.rules) if of_pms else ())


def targets(state: State, gone: Collection[str] | None = None) -> Targets:
    return Targets(state.known_as(), state.gone() if gone is None else set(gone), state.gms, state.rules.words.abstain)


def custom(state: State) -> vote_reader.Custom:
    rules = state.rules
    bare_names, style = rules.ballot(state.phase.kind).bare_names, vote_reader.VoteStyle(state.vote_style)
    own_words = OwnWords(
        vote=site_words.taught(state, site_words.VOTE_WORDS),
        unvote=site_words.taught(state, site_words.UNVOTE_WORDS),
        no_elimination=site_words.taught(state, site_words.NO_ELIMINATION_WORDS),
    )
    return vote_reader.Custom(
        bare_names, style, state.language, rules.commands.prefix, abilities.verbs(rules), own_words
    )


def request_reader(state: State) -> RequestReader:
    roster = Roster(state.known_as(), state.gone())
    return RequestReader(roster, state.gms, state.language, abilities.main_verbs(state.rules))


def gms_own_words(body: Body) -> str:
    """Without any player's message that the GM has passed on."""
    said = body.said()
    return "\n".join(line for line in said.split("\n") if labels.CRY not in line) if labels.CRY in said else said


def gives(state: State, said: str, notice: str) -> bool:
    """A notice about Dan is not given by one about Big Dan."""
    text, own = LooseText(said), LooseText(notice)
    found = text.spans(notice)
    others = [name for seat in state.seats.values() for name in seat.names if found and name not in own]
    longer = [span for name in others for span in text.spans(name)]
    return any(not any(first < edge < last for first, last in longer for edge in span) for span in found)


class PostReader:
    def __init__(self, state: State, gone: Collection[str] | None = None) -> None:
        """`gone` is who was out at the posts to be read, if that is not who is out now."""
        self.votes = vote_reader.VoteReader(targets(state, gone), custom(state))
        self.accounts = state.accounts()
        self.gms = {account(name) for name in state.gms}
        self.may_be_the_gm = cache(state.may_be_the_gm)
        self.state = state
        self.notices = [change.notice for change in state.ledger.changes if change.notice]

    def may_matter(self, author: str, text: str) -> bool:
        """Whether a post with no bold in it could hold a vote or a boundary."""
        return self.may_be_the_gm(author) or self.votes.may_hold_a_vote(text)

    def see(self, post: RawPost) -> Seen | None:
        """None for what is no post at all, such as a title above a transcript."""
        author = _author(post.author)
        sent, wall = post_times.time_of(self.state, post), post_times.on_the_wall(self.state, post)
        heading = Heading(author, post.number, post.id, sent, post.body.checksum(), post.plain, wall)
        if post.is_deleted:
            return Seen(heading, is_deleted=True)
        if self.may_be_the_gm(author) and not post.suspect:
            said = gms_own_words(post.body)
            found, notices = boundaries.find(said), self._notices_in(said)
            tally = TALLY_HEADING.search(said) if self.gms else None
            if found or notices or tally:
                return Seen(
                    heading, boundaries=found, notices=notices, tally=int(tally["number"] or 0) if tally else None
                )
        seat = self.accounts.get(account(author), "")
        readings = () if account(author) in self.gms else self._readings(post, seat)
        if not (author or readings or post.id or post.number):
            return None
        never_doubted = ("ignored", "sure") if seat else ("ignored",)
        may_be_doubted = any(reading.trust not in never_doubted for reading in readings)
        excerpt = _excerpt(post, readings[-1]) if may_be_doubted else ""
        return Seen(heading, readings, post.url, excerpt, has_edit_notice=bool(post.edit_notice))

    def _notices_in(self, said: str) -> list[str]:
        return without_repeats(notice for notice in self.notices if gives(self.state, said, notice))

    def _readings(self, post: RawPost, seat: str) -> tuple[Reading, ...]:
        if post.unread:
            return vote_reader.unread(post.unread)
        readings = self.votes.read(post.body, seat)
        return vote_reader.suspected(readings, post.suspect) if post.suspect else readings


@lru_cache(maxsize=1024)
def _author(written: str) -> str:
    """Cached, so that a long thread holds each name once."""
    return shorten(tidy(written), LONGEST_AUTHOR)


def _excerpt(post: RawPost, reading: Reading) -> str:
    """The words around a reading."""
    text = tidy(post.body.said())
    last_word = reading.words.rpartition(" ")[2].rstrip("…")
    start = min(text.rfind(last_word) - EXCERPT_CHARS // 2, len(text) - EXCERPT_CHARS)
    if start > 0:
        return "…" + shorten(text[start:], EXCERPT_CHARS)
    return shorten(text, EXCERPT_CHARS) or NO_WORDS
