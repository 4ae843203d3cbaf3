"""One request: which match it is about, whether secrets were asked for, and what the last form left to say."""

import hashlib
import secrets
from pathlib import Path
from typing import Any

from flask import abort, current_app, g, request, url_for
from werkzeug import Response

from gmtool.errors import Worded
from gmtool.store import games
from gmtool.text import clean
from gmtool.web import permits
from gmtool.web.console_state import ConsoleState, Memory
from gmtool.web.news import News
from gmtool.web.permits import Who

NEWS_KEPT = 50
STAMP_CHARS = 20
TOKEN_BYTES = 4
# What a screen may be asked for, beside secrets.
QUESTIONS = ("by", "search", "day", "page", "post", "ballot", "until", "knows")


def matches() -> dict[str, Path]:
    found = {path.stem: path for path in games.matches()}
    if games.PRACTICE.is_file():
        found[games.PRACTICE.stem] = games.PRACTICE
    named: Path | None = current_app.config["MATCH"]
    if named:
        found[named.stem] = named
    return found


def path_of(name: str) -> Path:
    return matches().get(name) or abort(404)


def stamp(data: bytes) -> str:
    """Differs whenever the match file does."""
    return hashlib.sha256(data).hexdigest()[:STAMP_CHARS]


def wants_secrets() -> bool:
    """Each screen must be asked anew, so that secrets never follow the GM to the next one."""
    return request.args.get("secrets") == "1"


def link(endpoint: str, secrets: bool = False, **more: Any) -> str:
    more.setdefault("name", (request.view_args or {}).get("name"))
    return url_for(endpoint, secrets=1 if secrets else None, **more)


def asked(key: str) -> str:
    return clean(request.args.get(key, "")).strip()


def what_is_asked() -> dict[str, Any]:
    return {key: asked(key) for key in QUESTIONS if asked(key)}


def memory() -> Memory:
    found: Memory = current_app.config["MEMORY"]
    return found


def console_state(name: str | None = None) -> ConsoleState:
    """The pages that have no match share one."""
    match = (request.view_args or {}).get("name", "") if name is None else name
    person = permits.asker() if name is None else permits.pass_for(Who.READERS, name)
    return memory().state(match, person.id if person else 0)


def is_shared() -> bool:
    return bool(current_app.config["IS_SHARED"])


def sent(key: str) -> str:
    return clean(sent_as_it_is(key)).strip()


def sent_as_it_is(key: str) -> str:
    return request.form.get(key, "").replace("\r\n", "\n")


def chosen(key: str) -> str:
    """No list falls back on a default."""
    if not sent(key):
        raise Worded("Something was left empty, so nothing was done.", "Fill in or choose what is missing.")
    return sent(key)


def number() -> int:
    return request.form.get("number", 0, type=int)


def ticked(key: str) -> bool:
    return bool(sent(key))


def typed(form: str, key: str, default: object = "") -> object:
    """What the GM had put in a form that was refused."""
    is_shown_again = "error" in g or "keeps_what_was_typed" in g
    return request.form.get(key, "") if is_shown_again and request.form.get("form") == form else default


def keep(news: News, name: str | None = None) -> str:
    """Gives the token by which the next screen finds it."""
    kept, token = console_state(name).news, secrets.token_hex(TOKEN_BYTES)
    kept[token] = news
    for old in list(kept)[:-NEWS_KEPT]:
        kept.pop(old, None)
    return token


def news(name: str | None = None) -> News:
    return console_state(name).news.get(request.args.get("news", "")) or News()


def download(text: str | bytes, kind: str, name: str) -> Response:
    response = Response(text, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
