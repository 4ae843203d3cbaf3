"""Which forums gmtool can log in to, and by what means."""

from gmtool.forum.login import browser
from gmtool.forum.login.member import Member
from gmtool.forum.protocol import Forum
from gmtool.forum.sites import Site


def can_log_in(site: Site) -> bool:
    return site.engine.forms is not None or site.engine.has_keys


def is_encrypted_or_local(site: Site) -> bool:
    return browser.is_encrypted_or_local(site.base)


def to(site: Site, account: str, login: str, password: str, plain_http: bool) -> Forum:
    """Nothing is sent until it is used. Where there are keys, the key is the password."""
    if site.engine.has_keys:
        from gmtool.forum.discourse.key_holder import KeyHolder

        return KeyHolder(site, account, password, plain_http)
    return Member(site, account, login or account, password, plain_http)
