"""Which posts the players can be known to have seen."""

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Publication
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language import boundaries
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.messages import Audience, Message, PublicNote
from gmtool.publish import markup
from gmtool.text import listing, without_repeats


class NoneToMark(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("No post that is due is waiting to be published.", "Nothing was changed.")


class NoneMarked(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The latest post is not one that you only marked as posted.", "Nothing was changed.")


class PagesWait(PublicNote):
    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f"say so: {to.gmtool} post --mark-posted", console="press “I have posted it”.")
        return f"The players' pages show nothing new until the post is in the thread. Once it is, {how}"


def unpublished(state: State) -> list[Publication]:
    """In order. One is out once it was sent, read back, or marked so by the GM. So is any before one that is."""
    waiting: list[Publication] = []
    for each in reversed(state.publications):
        if each.post.kind == "tally" or each.withdrawn:
            continue
        if state.delivery.is_delivered(each.id) or _was_read_back(state, each):
            break
        waiting.insert(0, each)
    return waiting


def _was_read_back(state: State, publication: Publication) -> bool:
    """Since it was made, as an earlier one that was undone may have had the same lines."""
    said = markup.as_read(publication.post.text)
    if lines := boundaries.find(said):
        posts = [state.boundary_posts.get(line) for line in lines]
        return all(post and post.serial > publication.serial for post in posts)
    notices = {notice for post in state.ledger.posts() if post.serial > publication.serial for notice in post.notices}
    return any(notice in said for notice in notices)


def due(match: Match) -> list[Publication]:
    waiting = unpublished(match.state)
    held = [each for each in waiting if each.post.not_before and each.post.not_before > match.now]
    # With nothing before it, the GM may have chosen not to wait.
    return waiting[: waiting.index(held[0])] if held and held[0] is not waiting[0] else waiting


def mark_posted(match: Match, only: list[str] | None = None) -> Done:
    """`only` has the ids of those that the GM was shown. What has been seen cannot be unseen, so it is a fact."""
    marked = [each for each in due(match) if only is None or each.id in only]
    if not marked:
        raise NoneToMark()
    match.move = "fact"
    match.record(*(e.Delivered((each.id,)) for each in marked))
    return match.done(f"Marked as posted: {listing(without_repeats(each.post.kind for each in marked))}.")


def last_marked(match: Match) -> list[Publication]:
    """The latest posts, if only the GM's word says that they are out. Empty once gmtool has logged in."""
    state = match.state
    posts = [each for each in state.publications if each.post.kind != "tally" and not each.withdrawn]
    if state.delivery.last_connection or not posts:
        return []
    if not state.delivery.is_delivered(posts[-1].id) or _was_read_back(state, posts[-1]):
        return []
    for step in reversed(match.journal.steps):
        items = [item for entry in step.entries if isinstance(entry, e.Delivered) for item in entry.items]
        if posts[-1].id in items:
            return [each for each in posts if each.id in items]
    return []


def mark_unposted(match: Match) -> Done:
    if not (marked := last_marked(match)):
        raise NoneMarked()
    match.move = "fact"
    match.record(e.Unmarked(tuple(each.id for each in marked)))
    return match.done("The players' pages no longer show the latest post. Anyone who looked meanwhile has seen it.")


def holds_up_the_pages(match: Match) -> bool:
    """Whether anyone has a page that waits for the GM's word. A connected match sends its own posts."""
    if match.state.delivery.connection or not unpublished(match.state):
        return False
    if match.state.settings.get("public_page") == "on":
        return True
    from gmtool.store.server import people

    return any(each.seat for each in people.of(match.path.parent, match.path.stem))
