"""What gmtool knows that it has not read of the open ballot: from the posts' numbers, and from the pages' links."""

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.entries import Paged
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import State
from gmtool.messages import Audience, PublicNote, some
from gmtool.values import Value

# Only the opening post stands before it.
FIRST_REPLY = 2


class Numbers(Value):
    first: int
    last: int

    @property
    def text(self) -> str:
        return f"#{self.first}" if self.first == self.last else f"#{self.first} to #{self.last}"


class Pages(Value):
    first: int
    last: int

    @property
    def text(self) -> str:
        return f"page {self.first}" if self.first == self.last else f"pages {self.first} to {self.last}"


class RestOfPage(Value):
    page: int

    @property
    def text(self) -> str:
        return f"the end of page {self.page}"


Gap = Numbers | Pages | RestOfPage


class PostsUnread(PublicNote):
    # The first and last number of each.
    gaps: list[Gap]

    def worded(self, to: Audience) -> str:
        missing = some(gap.text for gap in self.gaps)
        return (
            f"There is a gap in the thread: {missing} not read. Any votes there are missing until you read that part."
        )


def gaps(state: State) -> list[Gap]:
    start = ballot.beginning(state, state.phase)
    numbers = _before_the_first(state, start) + state.ledger.gaps(since=start + 1)
    return [*(Numbers(*gap) for gap in numbers), *_in_pages(state, start)]


def _before_the_first(state: State, start: int) -> list[tuple[int, int]]:
    """If nothing shows where the ballot began, it may have begun with the thread."""
    is_dealt_here = state.deal is not None and bool(state.deal.salt)
    if not is_dealt_here or state.pages or ballot.bound(state, state.phase, "from") is not None:
        return []
    first = next((item for item in state.ledger.items if isinstance(item, Post) and not item.by_hand), None)
    if not first or first.number is None or first.number <= FIRST_REPLY or first.thread != state.ledger.thread:
        return []
    is_from_before = state.ledger.items.index(first) < start or (first.sent and first.sent < state.phase.opened)
    return [] if is_from_before else [(1, first.number - 1)]


def _in_pages(state: State, start: int) -> list[Gap]:
    """`start` is the ballot's place in the ledger."""
    if not state.pages:
        return []
    read = _of_the_latest_thread(state)
    lowest = max((page.page for page, place in read.items() if place <= start), default=1)
    highest = max(page.pages for page in read)
    if (last := ballot.bound(state, state.phase, "to")) is not None:
        highest = max((page.page for page, place in read.items() if place <= last), default=0)
    known = sorted(page.page for page in read)
    # Between two pages that were read, numbers say more exactly what is missing.
    has_numbers = all(state.ledger.by_key[page.first].number is not None for page in read)
    found: list[Gap] = []
    for before, after in zip([0, *known], [*known, highest + 1], strict=True):
        first_missing, last_missing = max(before + 1, lowest), min(after - 1, highest)
        is_between_two = before in known and after in known
        if first_missing <= last_missing and not (has_numbers and is_between_two):
            found.append(Pages(first_missing, last_missing))
    if not has_numbers:
        found += [RestOfPage(page.page) for page in _short(list(read)) if lowest <= page.page < highest]
    return found


def _short(read: list[Paged]) -> list[Paged]:
    """Those that were still the last page when they were read, and were not yet full."""
    full = [page.posts for page in read if page.page < page.pages]
    return [page for page in read if page.page == page.pages and (not full or page.posts < min(full))]


def _of_the_latest_thread(state: State) -> dict[Paged, int]:
    """Each page with the place of its first post. Where the page numbers start again, so has a thread."""
    places = {item: place for place, item in enumerate(state.ledger.items) if isinstance(item, Post)}
    placed = {page: places[state.ledger.by_key[page.first]] for page in state.pages.values()}
    latest: dict[Paged, int] = {}
    for page in sorted(placed, key=placed.__getitem__):
        if any(earlier.page > page.page for earlier in latest):
            latest = {}
        latest[page] = placed[page]
    return latest


def read_ahead(state: State) -> list[Post]:
    """Votes from before the ballot opened here that follow a post by the GM, which may be what opened it there."""
    phase, earlier = state.phase, state.ballots()[:-1]
    if not earlier or ballot.bound(state, phase, "from") is not None:
        return []
    items = state.ledger.items
    counted = [fate.post for fate in ballot.count(state, earlier[-1]).fates if fate.counted]
    since = items.index(counted[-1] if counted else earlier[-1].start) + 1
    posts = [item for item in items[since : items.index(phase.start)] if isinstance(item, Post)]
    own = set(state.posts_by_the_gm())
    by_the_gm = [place for place, post in enumerate(posts) if post in own]
    if not by_the_gm:
        return []
    return [post for post in posts[by_the_gm[0] :] if any(reading.target for reading in post.readings)]
