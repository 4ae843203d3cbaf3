"""Takes a match's form to its action, and the GM on to the next screen."""

from dataclasses import replace
from http import HTTPStatus
from pathlib import Path

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from gmtool.errors import Refusal, Worded
from gmtool.match import access, notes
from gmtool.match.setup import new_match
from gmtool.store import disk
from gmtool.web import screens, visit
from gmtool.web.actions import day, delivery, last_word, mail, night, pastes, setting_up
from gmtool.web.actions.table import ACTIONS, ERRANDS, NO_SUCH_FORM, public
from gmtool.web.views import News
from gmtool.web.visit import sent
from gmtool.web.wording import worded

routes = Blueprint("actions", __name__)

# Importing them fills the table.
TOPICS = (day, delivery, last_word, mail, night, setting_up)
# After any other, something secret may be waiting.
ALL_IN_PUBLIC = ("read", "bound", "rule", "accept_all", "vote", "deadline", "alias", "attend", "confirm")
PUBLIC_WARNINGS = (
    notes.PostsUnread,
    notes.NewerBackupKept,
    notes.ArchiveUnusable,
    notes.Deadlocked,
    notes.LeavesAMajority,
)


@routes.post("/match/<name>/do/<what>")
def do(name: str, what: str) -> ResponseReturnValue:
    path, screen, desk = visit.path_of(name), sent("screen"), visit.desk()
    if (what not in ACTIONS and what not in ERRANDS) or screen not in screens.SCREENS:
        raise Worded(*NO_SUCH_FORM)
    if what not in ALL_IN_PUBLIC:
        desk.clear_at = None
    try:
        news = ERRANDS[what](path) if what in ERRANDS else _act(path, what)
    except Refusal as refusal:
        news = News(refusal=refusal)
    desk.unseen.extend(map(worded, news.secret_notes))
    if news.refusal:
        g.error = news.refusal
        return screens.show(screen, name), HTTPStatus.CONFLICT
    going_to = news.screen or ("phase" if screen == "preview" else screen)
    kept = visit.what_is_asked() if going_to == screen else {}
    address = visit.link(
        f"screens.{going_to}", visit.wants_secrets() and going_to != "posts", news=visit.keep(news), **kept
    )
    return redirect(address, HTTPStatus.SEE_OTHER)


def _act(path: Path, what: str) -> News:
    with access.change(path) as match:
        if not _says_what_it_was_shown(what) and sent("stamp") != visit.stamp(disk.text_of(path)):
            raise Worded("The match changed after that page was shown, so nothing was done.", "Look again first.")
        news = ACTIONS[what](match)
    news.notes.extend(worded(note) for note in match.warnings if isinstance(note, PUBLIC_WARNINGS))
    news.secret_notes.extend(note for note in match.warnings if not isinstance(note, PUBLIC_WARNINGS))
    if not match.new_posts:
        return news
    made = [each.id for each in match.state.publications[-len(match.new_posts) :]]
    return replace(news, posts=made, screen="forum" if match.state.wire.connection else "posts")


def _says_what_it_was_shown(what: str) -> bool:
    """Such a form can come from an old page, as it touches nothing else."""
    if what == "configure":
        return any(field.startswith("was-") for field in request.form)
    return what == "mark_sent" and "item" in request.form


@routes.post("/matches")
def create() -> ResponseReturnValue:
    chosen = {key: sent(key) for key in ("forum", "gm", "timezone", "thread") if sent(key)}
    try:
        listed = pastes.players()
        match, done = new_match.new(sent("name"), sent("own") or sent("rules"), listed, chosen, seed=None)
    except Refusal as refusal:
        g.error = refusal
        return screens.lobby(), HTTPStatus.CONFLICT
    news = setting_up.of_a_list(done.notes, listed)
    visit.desk(match.path.stem).unseen.extend(map(worded, news.secret_notes))
    return _to_the_phase(match.path.stem, news)


@routes.post("/match/<name>/restore")
def restore(name: str) -> ResponseReturnValue:
    return _to_the_phase(name, public(access.restore(visit.path_of(name)).notes))


def _to_the_phase(name: str, news: News) -> ResponseReturnValue:
    return redirect(visit.link("screens.phase", name=name, news=visit.keep(news)), HTTPStatus.SEE_OTHER)
