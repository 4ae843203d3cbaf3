"""Which posts the players can be known to have seen."""

from gmtool.engine.journal.mail import Publication
from gmtool.engine.journal.state import State
from gmtool.language import boundaries
from gmtool.publish import markup


def unpublished(state: State) -> list[Publication]:
    """In order. One is out once it was sent, read back, or marked so by the GM. So is any before one that is."""
    posts = [each for each in state.publications if each.post.kind != "tally" and not each.withdrawn]
    if state.delivery.connection:
        return [each for each in posts if not state.delivery.is_delivered(each.id)]
    waiting: list[Publication] = []
    for each in reversed(posts):
        if state.delivery.is_delivered(each.id) or _was_read_back(state, each):
            break
        waiting.insert(0, each)
    return waiting


def _was_read_back(state: State, publication: Publication) -> bool:
    said = markup.as_read(publication.post.text)
    if lines := boundaries.find(said):
        return all(line in state.boundary_posts for line in lines)
    notices = {notice for post in state.ledger.posts() if post.serial > publication.serial for notice in post.notices}
    return any(notice in said for notice in notices)
