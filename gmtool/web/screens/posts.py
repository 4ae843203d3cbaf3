"""The public posts."""

from flask import request

from gmtool.engine.journal.state import Phase
from gmtool.match.match import Match
from gmtool.match.outbox import outbox, published
from gmtool.web import this_request
from gmtool.web.cards import Paper, PostCard, paper, post_card
from gmtool.web.news import News
from gmtool.web.registry import View, action, public, screen


class Posts(View):
    # Those that were made just now.
    fresh: list[PostCard]
    posts: list[PostCard]
    roster: Paper
    first: Paper | None
    # Each ballot's, the latest first.
    vote_logs: list[Paper]
    can_be_unmarked: bool


@screen("posts")
def posts_screen(match: Match, secrets: bool) -> Posts:
    """Each has a card of its own, so that how they are published says nothing of a pause between them."""
    state, just_made = match.state, this_request.news().posts
    if not just_made and published.holds_up_the_pages(match):
        just_made = [each.id for each in published.unpublished(state)]
    return Posts(
        fresh=[post_card(match, each.post) for each in state.publications if each.id in just_made],
        posts=[post_card(match, post) for post in reversed(state.posts)],
        roster=paper(match, outbox.post(match, "players").text),
        first=paper(match, outbox.post(match, "first").text) if state.posts else None,
        vote_logs=[] if just_made else [_vote_log(match, phase) for phase in reversed(state.ballots())],
        can_be_unmarked=bool(published.last_marked(match)),
    )


def _vote_log(match: Match, phase: Phase) -> Paper:
    return paper(match, outbox.post(match, "votes", phase.number, phase.kind == "election").text)


@action
def mark_posted(match: Match) -> News:
    published.mark_posted(match, only=request.form.getlist("item"))
    return News(["The players' pages now show it."], screen="" if published.unpublished(match.state) else "phase")


@action
def mark_unposted(match: Match) -> News:
    return public(published.mark_unposted(match).notes)
