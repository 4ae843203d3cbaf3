"""Takes a match's form to its action, and the GM on to the next screen."""

from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from flask import g, redirect, request
from flask.typing import ResponseReturnValue

from gmtool.errors import Refusal, Worded
from gmtool.match import access, meanwhile
from gmtool.messages import PublicNote
from gmtool.web import frame, this_request
from gmtool.web.news import News
from gmtool.web.permits import Who, allow
from gmtool.web.registry import ACTIONS, ERRANDS, IN_PUBLIC, NO_SUCH_FORM, SCREENS, SUBJECTS
from gmtool.web.this_request import sent
from gmtool.web.wording import worded

STEPS_BACK_OR_FORTH = ("undo", "redo")


@allow(Who.GMS)
def do(name: str, what: str) -> ResponseReturnValue:
    path, screen, console = this_request.path_of(name), sent("screen"), this_request.console_state()
    if (what not in ACTIONS and what not in ERRANDS) or screen not in SCREENS:
        raise Worded(*NO_SUCH_FORM)
    if what not in IN_PUBLIC:
        console.line.clear_at = None
    try:
        news = ERRANDS[what](path) if what in ERRANDS else _act(path, what)
    except Refusal as refusal:
        news = News(refusal=refusal)
    console.unseen.extend(map(worded, news.secret_notes))
    if news.refusal:
        g.error = news.refusal
        return frame.show(screen, name), HTTPStatus.CONFLICT
    if news.keeps_the_form:
        g.keeps_what_was_typed = True
        return frame.show(screen, name)
    going_to = news.screen or ("phase" if screen == "preview" else screen)
    kept = this_request.what_is_asked() if going_to == screen else {}
    address = this_request.link(
        f"screens.{going_to}",
        this_request.wants_secrets() and going_to != "posts",
        news=this_request.keep(news),
        **kept,
    )
    return redirect(address, HTTPStatus.SEE_OTHER)


def _act(path: Path, what: str) -> News:
    with access.change(path) as match:
        is_current = _says_what_it_was_shown(what) or sent("stamp") == this_request.stamp(match.data)
        since = [] if is_current else meanwhile.since(match, sent("seen"))
        if what in STEPS_BACK_OR_FORTH:
            meanwhile.need_no_decision(since)
        meanwhile.need_untouched(match, since, SUBJECTS[what]() if what in SUBJECTS else meanwhile.the_phase)
        news = ACTIONS[what](match)
        meanwhile.need_to_be_new(match, since)
    news.notes.extend(worded(note) for note in match.warnings if isinstance(note, PublicNote))
    news.secret_notes.extend(note for note in match.warnings if not isinstance(note, PublicNote))
    if not match.new_posts:
        return news
    made = [each.id for each in match.state.publications[-len(match.new_posts) :]]
    return replace(news, posts=made, screen="forum" if match.state.delivery.connection else "posts")


def _says_what_it_was_shown(what: str) -> bool:
    """Such a form can come from an old page, as it touches nothing else."""
    if what == "configure":
        return any(field.startswith("was-") for field in request.form)
    return what in ("mark_sent", "mark_posted") and "item" in request.form
