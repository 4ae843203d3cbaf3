"""Whether a post that gmtool is about to send stands in the thread already."""

from gmtool.engine import deal
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.forum.posts import RawPost
from gmtool.language import boundaries
from gmtool.match.delivery import post_ids
from gmtool.match.delivery.outgoing import MayBeThere, Outgoing
from gmtool.match.delivery.post_ids import Place
from gmtool.match.delivery.sessions import Session
from gmtool.publish import labels, markup

# A word filter may change a few lines of what gmtool has just posted.
SHARE_OF_ITS_OWN = 0.6


def made_after(state: State, message: Outgoing) -> Place:
    """The place past which it may stand already: pasted by hand, or sent before an older match file was put back."""
    if message.kind == "opening":
        return Place()
    own = next(each for each in state.publications if each.id == message.id)
    delivered = _delivered_at(state)
    for line in boundaries.find(markup.as_read(own.post.text)):
        first = state.boundary_posts.get(line)
        if first and (place := post_ids.of(first.id)).post and place not in delivered:
            return Place(place.post, place.part - 1)
    # An earlier post of the same text is not it.
    read = next(
        (place for place, post in post_ids.from_the_last(state.ledger.items) if post.serial < own.serial), Place()
    )
    twins = [each.id for each in state.publications if each.post.text == own.post.text]
    return max([read, *(post_ids.of(each.post) for twin in twins for each in state.delivery.delivered.get(twin, ()))])


def _delivered_at(state: State) -> set[Place]:
    return {post_ids.of(each.post) for every in state.delivery.delivered.values() for each in every if each.post}


def already_there(
    session: Session, state: State, message: Outgoing, handed: e.Handed, posts: list[RawPost]
) -> Place | None:
    """One that is only much like it is put to the GM."""
    # An opening post that is made again stands where the first one did.
    known = set() if message.kind == "opening" else _delivered_at(state)
    own = post_ids.own_after(posts, session.forum.name, made_after(state, message), known)
    text = message.parts[handed.part - 1]
    shares = {place: session.forum.share_shown(text, shown) for place, shown in own.items()}
    seal = deal.seal(state.deal) if state.deal else ""
    for place, shown in own.items():
        # The opening post is edited as the match goes on, and keeps its seal.
        if shares[place] == 1 or (message.kind == "opening" and seal in text and seal in shown):
            return place
    publication = next(each for each in state.publications if each.id == message.id)
    lines = [labels.boundary_line(line) for line in boundaries.find(markup.as_read(publication.post.text))]
    for place in own:
        is_alike = shares[place] >= SHARE_OF_ITS_OWN and any(line in own[place] for line in lines)
        if is_alike and message.id not in state.delivery.bounced:
            raise MayBeThere(message.id)
    return None
