"""The address that people use for a shared server, and what the server keeps in mind about its visitors."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from flask import Blueprint, current_app, request

from gmtool import limits
from gmtool.errors import Worded
from gmtool.web.serving.rates import Rate

MINUTE = timedelta(minutes=1)
AN_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
USUAL_PORTS = {"http": ":80", "https": ":443"}
# One household or server has at least this much of an IPv6 address to itself.
IPV6_PREFIX = 64

routes = Blueprint("shared", __name__)


@dataclass
class Site:
    # The first is the one in links.
    origins: list[str]
    wrong_links: Rate = field(default_factory=lambda: Rate(limits.WRONG_LINKS_IN_TEN_MINUTES, 10 * MINUTE))
    forms: Rate = field(default_factory=lambda: Rate(limits.FORMS_A_MINUTE, MINUTE))
    orders_a_minute: Rate = field(default_factory=lambda: Rate(limits.ORDERS_A_MINUTE, MINUTE))
    orders_a_day: Rate = field(default_factory=lambda: Rate(limits.ORDERS_A_DAY, timedelta(days=1)))
    searches: Rate = field(default_factory=lambda: Rate(limits.PUBLIC_SEARCHES_A_MINUTE, MINUTE))

    @property
    def is_encrypted(self) -> bool:
        return self.origins[0].startswith("https:")

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports. Its prefix keeps any other host from setting it."""
        name = f"gmtool-session-{urlsplit(self.origins[0]).port or 0}"
        return f"__Host-{name}" if self.is_encrypted else name


def site() -> Site:
    found: Site = current_app.config["SITE"]
    return found


def sender() -> str:
    """By which a visitor who has not come in is told from another."""
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return ""
    return str(ip_network((address, IPV6_PREFIX), strict=False) if address.version == 6 else address)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def as_an_origin(typed: str) -> str:
    origin = typed.strip().lower().removesuffix("/")
    if not AN_ORIGIN.fullmatch(origin):
        raise Worded(f'"{typed}" cannot be the address.', "Write it like https://mafia.example.org, with no path.")
    return origin.removesuffix(USUAL_PORTS[origin.partition(":")[0]])


def check(host: str, url: str, allow_http: bool) -> None:
    """Before anything listens."""
    if not url and not is_loopback(host):
        raise Worded(
            "gmtool must know the address that people will use.",
            "Add it, such as --url http://192.168.1.20:8765 --allow-http",
        )
    used = urlsplit(as_an_origin(url)) if url else None
    is_plain_there = used is not None and used.scheme == "http" and not is_loopback(used.hostname or "")
    if (is_plain_there or not is_loopback(host)) and not allow_http:
        raise Worded(
            "That would send secrets and links beyond this computer unencrypted, for anyone on the way to read.",
            "Put Caddy in front, as the manual's page on sharing shows. On a network that you trust, add --allow-http.",
        )
