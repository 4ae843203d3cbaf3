"""One request and its answer, for everything that talks to a forum."""

import ssl
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from ipaddress import ip_address
from urllib.request import getproxies

import httpx
from socksio import SOCKSError

from gmtool import limits
from gmtool.files import encoding_of, within
from gmtool.forum import refusals

# In seconds.
TIMEOUT = 20
LONGEST_DOWNLOAD = 60


def is_local(url: httpx.URL) -> bool:
    try:
        return url.host == "localhost" or ip_address(url.host).is_loopback
    except ValueError:
        return False


def address(typed: str) -> httpx.URL:
    try:
        return httpx.URL(typed)
    except (httpx.InvalidURL, UnicodeError) as fault:
        raise refusals.NoAnswer(typed, str(fault), never_left=True) from None


def client(uses_a_proxy: bool, is_ever_encrypted: bool = True) -> httpx.Client:
    try:
        return httpx.Client(
            # phpBB ties a session to this.
            headers={"User-Agent": f"gmtool/{version('gmtool')} (a Mafia game master's assistant)"},
            timeout=TIMEOUT,
            # A transport of its own takes no proxy from the environment, and still takes its certificates.
            transport=None if uses_a_proxy else httpx.HTTPTransport(verify=is_ever_encrypted),
        )
    except (ValueError, httpx.InvalidURL):
        raise refusals.BadProxy() from None
    except OSError as fault:
        raise refusals.CertificatesUnread(str(fault.strerror)) from None


def exchange(client: httpx.Client, request: httpx.Request, forum: str) -> tuple[httpx.Response, str]:
    """The answer and its text. It follows no redirect."""
    try:
        reply = client.send(request, stream=True)
        try:
            data = _download(reply, forum)
        finally:
            reply.close()
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, SOCKSError) as fault:
        raise _no_answer(fault, request, forum) from None
    declared = {"Content-Type": reply.headers.get("Content-Type", "")}
    return reply, httpx.Response(reply.status_code, headers=declared, content=data, default_encoding=encoding_of).text


def _download(reply: httpx.Response, forum: str) -> bytes:
    data, began = bytearray(), time.monotonic()
    for chunk in reply.iter_bytes():
        data += chunk
        if time.monotonic() - began > LONGEST_DOWNLOAD:
            raise refusals.NoAnswer(forum, "it is too slow")
        if len(data) > limits.PAGE_CHARS:
            break
    return within(bytes(data), limits.PAGE_CHARS, forum)


def _no_answer(fault: Exception, request: httpx.Request, forum: str) -> refusals.NoAnswer:
    cause: BaseException | None = fault
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if isinstance(cause, ssl.SSLCertVerificationError):
        return refusals.Untrusted(forum, cause.verify_message, never_left=True)
    never_left = isinstance(fault, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError | SOCKSError)
    has_a_proxy = not {"all", request.url.scheme}.isdisjoint(getproxies()) and not is_local(request.url)
    return refusals.NoAnswer(forum, str(fault), never_left, proxy_may_be_why=never_left and has_a_proxy)


def retry_after(reply: httpx.Response) -> float | None:
    """In seconds. The header gives either those or a date."""
    said = reply.headers.get("Retry-After", "").strip()
    if said.isdecimal():
        return min(float(said), limits.WAIT_SECONDS)
    moment = time_in(reply, "Retry-After")
    return min((moment - datetime.now(UTC)).total_seconds(), limits.WAIT_SECONDS) if moment else None


def time_in(reply: httpx.Response, header: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(reply.headers.get(header, ""))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
