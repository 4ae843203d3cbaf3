"""Addresses on a forum."""

import re
from urllib.parse import urljoin

LOGIN_TOKEN = re.compile(r"(?i)(?<=[?&;])((sid|PHPSESSID|csrfKey)=[\w,:-]*|s=[\w,-]{16,})[&;]?")
NAME_AND_PASSWORD = re.compile(r"(?<=//)[^/]*@")
LOOSE_SEPARATOR = re.compile(r"[?&;](?=#|$)")
WEB_ADDRESS = re.compile(r"https?://[\w\-.~:/?#@!$&+,;=%]{1,500}")
ORIGIN = re.compile(r"(?i)https?://[\w.:\[\]-]+(?=/)")
THREADED_VIEW = re.compile(r"(?<=[?&]mode=)threaded\b")
ONE_POST_OF_A_TOPIC = re.compile(r"^(https?://[^?#]*/t/[^/?#]+/\d+)/\d+/?(?:[?#].*)?$")
TOPIC = re.compile(
    r"(?:[?&;](?:t|tid|topic)=|showthread\.php[?/]|/threads/(?:[^/?#]*\.)?|/topic[/,]|(?:/|^)thread-|/t/[^/?#]+/)(\d{1,15})\b"
)
LATER_PAGE = re.compile(
    r"[?&;](?:start|page)=\d+(?=$|[&;])|/page[-/]?\d+/?(?=$|\?)|-page-\d+(?=\.html)|/(?:post-\d+|unread|latest)/?$"
)
LATER_START = re.compile(r"(topic[=,]\d+)\.(?:\d+|msg\d+|new)")
PLACE_IN_A_TOPIC = re.compile(r"(/topic/\d+/[^/?]+)/\d+$")


def topic_of(url: str) -> str:
    """The forum's id for the thread, if the address holds one."""
    found = TOPIC.search(url)
    return found[1] if found else ""


def whole_thread(url: str) -> str:
    """MyBB's threaded view, and a Discourse address that ends in a post's number, give a program one post alone."""
    return ONE_POST_OF_A_TOPIC.sub(r"\1", THREADED_VIEW.sub("linear", url))


def first_page(url: str) -> str:
    """From the address of any page of a thread."""
    url = LATER_PAGE.sub("", whole_thread(url).partition("#")[0])
    if "?" not in url:
        url = url.replace("&", "?", 1)
    return PLACE_IN_A_TOPIC.sub(r"\1", LATER_START.sub(r"\1.0", url))


def is_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def join(base: str, link: str) -> str:
    try:
        return urljoin(base, link)
    except ValueError:
        return ""


def public_link(url: str) -> str:
    """A link that is safe to publish: a web address, without the GM's login token or password."""
    url = LOGIN_TOKEN.sub("", url)
    url = NAME_AND_PASSWORD.sub("", url, count=1)
    url = LOOSE_SEPARATOR.sub("", url)
    return url if WEB_ADDRESS.fullmatch(url) else ""


def is_on_the_same_site(url: str, other: str) -> bool:
    """Judged by the plainest reading, so that no parser can take either for another site."""
    ours, theirs = ORIGIN.match(url), ORIGIN.match(other)
    return ours is not None and theirs is not None and ours[0].lower() == theirs[0].lower()
