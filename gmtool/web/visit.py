"""One request: which match it is about, whether secrets were asked for, and what the last form left to say."""

import hashlib
import secrets
from pathlib import Path
from typing import Any

from flask import abort, current_app, g, request, url_for

from gmtool.store import games
from gmtool.text import clean
from gmtool.web.views import News

NEWS_KEPT = 50
STAMP_CHARS = 20
TOKEN_BYTES = 4


def matches() -> dict[str, Path]:
    found = {path.stem: path for path in games.matches()}
    named: Path | None = current_app.config["MATCH"]
    if named:
        found[named.stem] = named
    return found


def path_of(name: str) -> Path:
    return matches().get(name) or abort(404)


def stamp(text: str) -> str:
    """Differs whenever the match file does."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:STAMP_CHARS]


def wants_secrets() -> bool:
    """Each screen must be asked anew, so that secrets never follow the GM to the next one."""
    return request.args.get("secrets") == "1"


def link(endpoint: str, secrets: bool = False, **more: Any) -> str:
    more.setdefault("name", (request.view_args or {}).get("name"))
    return url_for(endpoint, secrets=1 if secrets else None, **more)


def sent(key: str) -> str:
    return clean(sent_as_it_is(key)).strip()


def sent_as_it_is(key: str) -> str:
    return request.form.get(key, "").replace("\r\n", "\n")


def ticked(key: str) -> bool:
    return bool(sent(key))


def typed(form: str, key: str, default: object = "") -> object:
    """What the GM had put in a form that was refused."""
    return request.form.get(key, "") if "error" in g and request.form.get("form") == form else default


def keep(news: News) -> str:
    """Gives the token by which the next screen finds it."""
    kept, token = current_app.config["NEWS"], secrets.token_hex(TOKEN_BYTES)
    kept[token] = news
    for old in list(kept)[:-NEWS_KEPT]:
        kept.pop(old, None)
    return token


def has_news() -> bool:
    return "news" in request.args


def news() -> News:
    found: News | None = current_app.config["NEWS"].get(request.args.get("news"))
    return found or News()
