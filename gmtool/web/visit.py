"""One request: which match it is about, whether secrets were asked for, and what the last form left to say."""

import hashlib
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from flask import abort, current_app, g, request, url_for

from gmtool.match import store
from gmtool.publish.rulebook import View
from gmtool.text import clean

NEWS_KEPT = 50


@dataclass
class News:
    """What a form did. `notes` are safe in a screenshot; the rest waits until the GM asks for secrets."""

    notes: list[str] = field(default_factory=list)
    secret_notes: list[str] = field(default_factory=list)
    reading: View | None = None
    replies: list[View] = field(default_factory=list)


def matches() -> dict[str, Path]:
    named: Path | None = current_app.config["MATCH"]
    return {path.stem: path for path in (*store.matches(), *filter(None, [named]))}


def path_of(name: str) -> Path:
    return matches().get(name) or abort(404)


def stamp(text: str) -> str:
    """Differs whenever the match file does."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


def wants_secrets() -> bool:
    """Each screen must be asked anew, so that secrets never follow the GM to the next one."""
    return request.args.get("secrets") == "1"


def link(endpoint: str, secrets: bool = False, **more: Any) -> str:
    name = (request.view_args or {}).get("name")
    values: dict[str, Any] = {"name": name, "secrets": 1 if secrets else None} | more
    return url_for(endpoint, **values)


def sent(key: str) -> str:
    return clean(request.form.get(key, "").replace("\r\n", "\n")).strip()


def typed(form: str, key: str, default: object = "") -> object:
    """What the GM had put in a form that was refused."""
    return request.form.get(key, "") if "error" in g and request.form.get("form") == form else default


def keep(news: News) -> str:
    kept, token = current_app.config["NEWS"], secrets.token_hex(4)
    kept[token] = news
    for old in list(kept)[:-NEWS_KEPT]:
        kept.pop(old, None)
    return token


def news() -> News:
    found: News | None = current_app.config["NEWS"].get(request.args.get("news"))
    return found or News()
