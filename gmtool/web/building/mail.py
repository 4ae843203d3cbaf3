"""The posts, the outbox, and what waits to go to the forum."""

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Pm
from gmtool.errors import Refusal
from gmtool.forum import sites
from gmtool.forum.login import browser, passwords
from gmtool.match import seats
from gmtool.match.delivery import first_post, outgoing, refusals
from gmtool.match.match import Match
from gmtool.match.outbox import outbox, pm_links
from gmtool.publish import private
from gmtool.publish.times import stated
from gmtool.text import without_repeats
from gmtool.web import views, visit
from gmtool.web.building import steps
from gmtool.web.views import paper


def post_card(match: Match, post: e.Posted) -> views.PostCard:
    when = stated(post.not_before, match.state.timezone) if post.not_before and match.now < post.not_before else ""
    return views.PostCard(paper(match, post.text), when)


def posts(match: Match, secrets: bool) -> views.Posts:
    """Each has a card of its own, so that how they are published says nothing of a pause between them."""
    state, just_made = match.state, visit.news().posts
    return views.Posts(
        fresh=[post_card(match, each.post) for each in state.publications if each.id in just_made],
        posts=[post_card(match, post) for post in reversed(state.posts)],
        roster=paper(match, outbox.post(match, "players").text),
        first=paper(match, outbox.post(match, "first").text) if state.posts else None,
    )


def pm_card(match: Match, pms: list[Pm]) -> views.PmCard:
    """They are all to one player."""
    text = paper(match, outbox.as_one(pms), pm=True)
    links = [pm_links.for_pms(match, pms, part) for part in range(1, len(text.parts) + 1)]
    return views.PmCard(
        to=match.state.name_of(pms[0].seat),
        sent=all(pm.sent for pm in pms),
        kinds=without_repeats(pm.kind for pm in pms),
        paper=text,
        items=[pm.id for pm in pms],
        links=[link for link in links if link],
    )


def outbox_screen(match: Match, secrets: bool) -> views.Outbox:
    """A card that is ticked off stays where it is, so that a second click finds no other."""
    if not secrets:
        return views.Outbox([], [])
    state, just_sent = match.state, outbox.just_marked(match)
    cards, earlier = [], []
    for seat in state.seats:
        every = outbox.pms(state, seat, history=True)
        on_the_desk = outbox.pms(state, seat) or [pm for pm in every if pm.id in just_sent]
        if on_the_desk:
            cards.append(pm_card(match, on_the_desk))
        if rest := [pm for pm in every if pm not in on_the_desk]:
            earlier.append(pm_card(match, rest))
    return views.Outbox(cards, earlier, _what_they_know(match), steps.awaits_a_ruling(state))


def _what_they_know(match: Match) -> views.Knowledge | None:
    try:
        match.need_dealt()
        seat = seats.named(match.state, visit.asked("knows")) if visit.asked("knows") else ""
    except Refusal:
        return None
    if not seat:
        return None
    text = match.pm_text(private.status(match.state, seat))
    return views.Knowledge(match.state.name_of(seat), paper(match, text, pm=True))


def forum(match: Match, secrets: bool) -> views.Forum:
    state, desk = match.state, visit.desk()
    site, connection = sites.of(state.thread), state.wire.connection
    if not (site and connection and site.base == connection.forum):
        is_plain = site is not None and not browser.is_encrypted_or_local(site.base)
        return views.Forum(state.thread, state.gms, None, needs_a_password=True, is_plain_http=is_plain)
    has_a_password = desk.password or passwords.recall(connection.forum, connection.account)
    watch = desk.watch if desk.is_watching else None
    return views.Forum(
        thread=state.thread,
        accounts=state.gms,
        connection=connection,
        needs_a_password=not has_a_password,
        is_plain_http=connection.plain_http,
        plan=watch.plan if watch else None,
        is_watched_here=desk.is_watching,
        looked_at=desk.looked_at,
        dispatch=_dispatch(match) if secrets and state.deal else None,
    )


def _dispatch(match: Match) -> views.Dispatch:
    desk, waiting = visit.desk(), outgoing.waiting(match)
    return views.Dispatch(
        parcels=waiting,
        has_one_too_soon=any(isinstance(each.hold, refusals.TooSoon) for each in waiting),
        has_one_overtaken=any(isinstance(each.hold, refusals.CameMeanwhile) for each in waiting),
        first_post_is_behind=first_post.is_behind(match),
        standing=list(desk.watch.standing) if desk.watch and desk.is_watching else [],
        log=list(desk.log)[::-1],
        awaits_a_ruling=steps.awaits_a_ruling(match.state),
    )
