"""Invitations, notifications and the export."""

from pathlib import Path

import segno
from markupsafe import Markup
from werkzeug import Response

from gmtool.errors import Worded
from gmtool.match import access
from gmtool.match.delivery import notifying
from gmtool.match.delivery.notifying import Listener
from gmtool.match.match import Match
from gmtool.match.sharing import handover, invitations, public_page
from gmtool.match.sharing.invitations import Guest, Invitation
from gmtool.store.server import database
from gmtool.store.server.people import Standing
from gmtool.web import permits, this_request
from gmtool.web.news import News
from gmtool.web.permits import Who, allow
from gmtool.web.registry import NO_SUCH_FORM, View, errand, in_public, public, routes, screen
from gmtool.web.this_request import chosen, sent, ticked

MAY_BE_INVITED = (Standing.GM, Standing.READER, Standing.PLAYER)


class Sharing(View):
    guests: list[Guest]
    listeners: list[Listener]
    # The one that was made just now.
    invitation: Invitation | None
    qr_code: Markup | None
    origin: str
    switches: dict[str, str]


@screen("sharing", who=Who.GMS)
def sharing_screen(match: Match, secrets: bool) -> Sharing:
    made = this_request.news().invitation
    code = segno.make(made.link, error="l") if made and made.origin else None
    keys = ("public_page", "public_posts", "player_links")
    return Sharing(
        guests=invitations.guests(match),
        listeners=notifying.listeners(match),
        invitation=made,
        qr_code=Markup(code.svg_inline(light="#fff", omitsize=True, title="The link, as a QR code")) if code else None,
        origin=database.url(match.path.parent),
        switches={key: "on" if public_page.is_on(match.state, key) else "off" for key in keys},
    )


@errand
@in_public
def invite(path: Path) -> News:
    if sent("standing") not in MAY_BE_INVITED:
        raise Worded(*NO_SUCH_FORM)
    made = invitations.invite(access.look(path), chosen("name"), Standing(sent("standing")), permits.asker().id)
    return News(invitation=made)


@errand
@in_public
def revoke(path: Path) -> News:
    match = access.look(path)
    done = invitations.revoke_the_players(match) if ticked("players") else invitations.revoke(match, chosen("name"))
    return public(done.notes)


@errand
@in_public
def notify(path: Path) -> News:
    permits.need_the_owner()
    match = access.look(path)
    if ticked("test"):
        return public(notifying.send_a_test(match, sent("co_gm")).notes)
    return public(notifying.set_address(match, "off" if ticked("off") else chosen("address"), sent("co_gm")).notes)


@routes.post("/match/<name>/export")
@allow(Who.GMS)
def export(name: str) -> Response:
    return this_request.download(handover.exported(this_request.path_of(name)), "application/zip", f"{name}.zip")
