"""The opening post as it should read now. Public."""

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import Phase, State
from gmtool.forum import sites
from gmtool.match.match import Match
from gmtool.publish import labels, public
from gmtool.publish import public_views as views


def text(match: Match) -> str:
    match.need_dealt()
    state = match.state
    opening = next((post for post in state.posts if post.kind == views.Opening.template), None)
    view = views.First(
        **vars(public.opening(state)),
        earlier={seat.name: list(seat.earlier) for seat in state.seats.values() if seat.earlier},
        phases=[] if state.confirming else [_links(state, phase) for phase in state.phases],
    )
    return match.post_text(view, opening.flavor if opening else "")


def _links(state: State, phase: Phase) -> views.PhaseLinks:
    began, closed = (state.boundary_posts.get(phase.boundary(side)) for side in ("from", "to"))
    counts = []
    if phase.is_ballot:
        following = state.phases[phase.start.phase + 1 :]
        end = ballot.beginning(state, following[0]) if following else None
        during = state.ledger.items[ballot.beginning(state, phase) : end]
        counts = [_link(state, item) for item in during if isinstance(item, Post) and item in state.tallies]
    return views.PhaseLinks(
        labels.title(phase.id), _link(state, began) if began else None, counts, _link(state, closed) if closed else None
    )


def _link(state: State, post: Post) -> views.PostLink:
    return views.PostLink(labels.post_number(post.label), link_to(state, post))


def link_to(state: State, post: Post) -> str:
    """Empty if it is not known."""
    site, forums_id = sites.of(state.thread), str(post.id).partition(".")[0]
    return post.url or (site.post_link(int(forums_id)) if site and forums_id.isdecimal() else "")
