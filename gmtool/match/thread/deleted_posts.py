"""Where each page that is read lies in the thread, and the votes that are no longer on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.posts import Post
from gmtool.forum.posts import Source
from gmtool.match.match import Match


@dataclass
class Pager:
    match: Match
    # Its pages are known to leave no post out.
    is_live: bool = False
    # By number, the posts of each full page that this command has read.
    full_pages: dict[int, list[Post]] = field(default_factory=dict)

    def note(self, source: Source, headings: list[e.Heading]) -> list[Post]:
        """For a page whose posts are in the ledger. Returns those whose votes have gone from it."""
        state = self.match.state
        here = [post for heading in headings if (post := state.ledger.same_as(heading)) and isinstance(post.id, int)]
        if not here:
            return []
        paged = e.Paged(source.page, source.pages, here[0].key, len(here))
        if source.page and _is_news(state.pages, paged):
            self.match.record(paged)
        if not (self.is_live or _is_unfiltered(headings)):
            return []
        if 0 < source.page < source.pages:
            self.full_pages[source.page] = here
        # A post that is missing from the top of a page may only have moved to the page before.
        return self._gone_from(self.full_pages.get(source.page - 1, [])[-1:] + here)

    def _gone_from(self, run: list[Post]) -> list[Post]:
        known, present = self.match.state.ledger.posts(), set(run)
        return self.have_gone(post for post in known[known.index(run[0]) : known.index(run[-1])] if post not in present)

    def have_gone(self, missing: Iterable[Post]) -> list[Post]:
        gone = []
        for post in missing:
            has_a_vote = any(reading.trust != "ignored" for reading in post.readings)
            was_reported = any(edit.gone for edit in post.edits)
            if has_a_vote and isinstance(post.id, int) and not was_reported:
                self.match.record(e.Edited(post.key, excerpt=post.excerpt, gone=True))
                gone.append(post)
        return gone


def _is_unfiltered(headings: list[e.Heading]) -> bool:
    """Some forums can show the posts of one or two members alone, and then a missing post means nothing."""
    numbers = [heading.number for heading in headings if heading.number is not None]
    if numbers:
        return numbers[-1] - numbers[0] < len(headings)
    return len({heading.author for heading in headings}) > 1


def _is_news(known: dict[int, e.Paged], paged: e.Paged) -> bool:
    """That the thread has grown need be recorded only once, and not for each of its pages."""
    earlier = known.get(paged.page)
    if not earlier or (earlier.first, earlier.posts) != (paged.first, paged.posts):
        return True
    was_the_last, is_the_last = earlier.page == earlier.pages, paged.page == paged.pages
    has_grown = paged.pages > max(each.pages for each in known.values())
    return was_the_last != is_the_last or has_grown or paged.pages < earlier.pages
