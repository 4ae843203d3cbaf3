"""The forms. Each hands what was typed to a use case, and has no rules of its own."""

from collections.abc import Callable
from http import HTTPStatus

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from gmtool import limits
from gmtool.engine.entries import Destiny, Does
from gmtool.errors import Refusal, Worded
from gmtool.files import within
from gmtool.forum import sources
from gmtool.forum.clipboard import Copied
from gmtool.forum.posts import Source
from gmtool.language import signups
from gmtool.match import (
    access,
    acting,
    activity,
    advancing,
    counting,
    creating,
    held,
    history,
    inbox,
    outbox,
    overriding,
    reading,
    requests,
    roster,
    ruling,
    seats,
    seeing,
    settings,
)
from gmtool.match.notes import CouldRemember, Done
from gmtool.match.open_match import Match
from gmtool.match.replies import Reply
from gmtool.store import disk
from gmtool.text import plural
from gmtool.values import Note
from gmtool.web import screens, views, visit
from gmtool.web.views import News, ReplyCard
from gmtool.web.visit import sent, ticked
from gmtool.web.wording import worded

routes = Blueprint("actions", __name__)
Action = Callable[[Match], News]
ACTIONS: dict[str, Action] = {}
# Reading a thread twice changes nothing, so an old page may do it.
ALWAYS_SAFE = ("read",)
NO_SUCH_FORM = ("The console has no such form.", "Go back, and reload the page.")
BUTTONS: dict[str, Does] = {"pass": "pass", "cancel": "cancel"}
DESTINIES: dict[str, Destiny] = {"spared": "spared", "taken": "taken"}


def action(does: Action) -> Action:
    ACTIONS[does.__name__] = does
    return does


@routes.post("/match/<name>/do/<what>")
def do(name: str, what: str) -> ResponseReturnValue:
    path, screen = visit.path_of(name), sent("screen")
    if what not in ACTIONS or screen not in screens.SCREENS:
        raise Worded(*NO_SUCH_FORM)
    try:
        with access.change(path) as match:
            if what not in ALWAYS_SAFE and sent("stamp") != visit.stamp(disk.text_of(path)):
                raise Worded("The match changed after that page was shown, so nothing was done.", "Look again first.")
            news = ACTIONS[what](match)
    except Refusal as refusal:
        g.error = refusal
        return screens.show(screen, name), HTTPStatus.CONFLICT
    news.notes.extend(map(worded, match.warnings))
    if match.new_posts:
        screen = "posts"
    elif screen == "preview":
        screen = "phase"
    return _go_to(screen, name, news, secrets=visit.wants_secrets() and screen != "posts")


@routes.post("/matches")
def create() -> ResponseReturnValue:
    chosen = {key: sent(key) for key in ("forum", "gm", "timezone") if sent(key)}
    try:
        match, done = creating.new(sent("name"), sent("own") or sent("rules"), _signups(), chosen, seed=None)
    except Refusal as refusal:
        g.error = refusal
        return screens.lobby(), HTTPStatus.CONFLICT
    return _go_to("phase", match.path.stem, _public(done.notes))


@routes.post("/match/<name>/restore")
def restore(name: str) -> ResponseReturnValue:
    return _go_to("phase", name, _public(access.restore(visit.path_of(name)).notes))


def _go_to(screen: str, name: str, news: News, secrets: bool = False) -> ResponseReturnValue:
    return redirect(visit.link(f"screens.{screen}", secrets, name=name, news=visit.keep(news)), HTTPStatus.SEE_OTHER)


def _public(notes: list[Note]) -> News:
    return News([worded(note) for note in notes])


def _secret(notes: list[Note], *in_public: str) -> News:
    return News(list(in_public), secret_notes=notes)


def _signups() -> signups.Signups:
    text = visit.sent_as_it_is("players")
    within(text.encode(errors="replace"), limits.SMALL_FILE_BYTES, "The list")
    return signups.read(text, "The list") if text.strip() else signups.Signups()


def _pasted(match: Match, of_pms: bool = False) -> list[Source]:
    context = seeing.context(match.state, sent("author"), of_pms)
    files = [file for file in request.files.getlist("files") if file.filename]
    files.sort(key=lambda file: sources.page_order(str(file.filename)))
    found = [sources.from_bytes(file.read(), str(file.filename), context) for file in files]
    copied = Copied(request.form.get("html", ""), visit.sent_as_it_is("text"))
    if not found or (copied.html + copied.text).strip():
        found.append(sources.from_copy(copied, "The paste", context))
    return found


@action
def add(match: Match) -> News:
    listed = _signups()
    if not listed.players:
        raise Worded("There is no name to add.", "Type one a line.")
    return _public(roster.add(match, listed).notes)


@action
def configure(match: Match) -> News:
    typed = {field.removeprefix("set-"): sent(field) for field in request.form if field.startswith("set-")}
    return _public(settings.change_all(match, typed).notes)


@action
def start(match: Match) -> News:
    return _public(creating.start(match, sent("flavor")).notes)


@action
def read(match: Match) -> News:
    match.need_play()
    report = reading.read(match, _pasted(match), new_thread=ticked("new_thread")).report
    return News([worded(note) for note in report.notes], reading=report)


@action
def bound(match: Match) -> News:
    return _public(reading.set_bounds(match, sent("from"), sent("to")).notes)


@action
def rule(match: Match) -> News:
    post = counting.find_post(match.state, sent("post"))
    if sent("ruling") in ("keep", "ignore"):
        chosen = ruling.Ruling(ignore=sent("ruling") == "ignore", remember=ticked("remember"))
    elif target := sent("pick") or sent("target"):
        chosen = ruling.Ruling(target, sent("voter"), remember=ticked("remember"))
    else:
        raise Worded("No target was chosen.", "Choose whom the vote is for.")
    # The form has already offered to remember.
    return _public([note for note in ruling.rule(match, post, chosen).notes if not isinstance(note, CouldRemember)])


@action
def vote(match: Match) -> News:
    return _public(ruling.vote(match, sent("voter"), sent("target")).notes)


@action
def pms(match: Match) -> News:
    found = inbox.read(match, _pasted(match, of_pms=True), late=ticked("late"))
    cards = []
    for pm in found.pms:
        reply = _reply(match, pm.seat, pm.replies) if pm.replies else None
        problem = pm.outcome if isinstance(pm.outcome, Refusal) else None
        cards.append(ReplyCard(pm.sender, pm.text, pm.entered, reply, problem))
    return News([f"Entered {found.entered} of {plural(len(cards), 'PM')}."], found.notes, replies=cards)


@action
def act(match: Match) -> News:
    if sent("verb"):
        does = BUTTONS.get(sent("does"), "order")
        acted = acting.pick(match, sent("player"), does, sent("verb"), request.form.getlist("target"))
    else:
        acted = acting.act(match, sent("player"), sent("words"), sent("at"), ticked("late"), ticked("standing"))
    card = ReplyCard(acted.name, acted.text, entered=True, paper=_reply(match, acted.seat, acted.replies))
    return News(secret_notes=acted.notes, replies=[card])


@action
def rule_on_pm(match: Match) -> News:
    if ticked("ignore"):
        return _secret(held.dismiss(match, _number()).notes)
    acted = held.enter_as(match, _number(), sent("pick") or sent("words"))
    card = ReplyCard(acted.name, acted.text, entered=True, paper=_reply(match, acted.seat, acted.replies))
    return News(secret_notes=acted.notes, replies=[card])


@action
def attend(match: Match) -> News:
    return _public(requests.mark_done(match, [_number()]).notes)


def _number() -> int:
    return request.form.get("number", 0, type=int)


def _reply(match: Match, seat: str, replies: list[Reply | Refusal]) -> views.Paper:
    return views.paper(match, acting.reply_pm(match, seat, worded(*replies)), pm=True)


@action
def answer(match: Match) -> News:
    return _secret(advancing.answer(match, sent("target")).notes)


@action
def close(match: Match) -> News:
    done = advancing.advance(match, ticked("force"), sent("flavor"))
    awaits_an_answer = match.state.phase.closed and not match.state.over
    return _secret(done.notes) if awaits_an_answer else _public(done.notes)


@action
def mark_sent(match: Match) -> News:
    seat = seats.named(match.state, sent("player")) if sent("player") else ""
    return _secret(outbox.mark_sent(match, seat).notes)


@action
def remind(match: Match) -> News:
    return _secret(activity.queue_reminders(match).notes, "Any reminders are in the outbox.")


@action
def replace(match: Match) -> News:
    return _public(roster.replace(match, sent("player"), sent("new"), sent("flavor")).notes)


@action
def remove(match: Match) -> News:
    return _public(roster.remove(match, sent("player"), sent("flavor")).notes)


@action
def alias(match: Match) -> News:
    return _public(roster.alias(match, sent("player"), sent("alias")).notes)


@action
def deadline(match: Match) -> News:
    return _public(overriding.deadline(match, sent("when")).notes)


@action
def override(match: Match) -> News:
    return _secret(_override(match, sent("kind"), sent("player"), sent("value")).notes)


def _override(match: Match, kind: str, player: str, value: str) -> Done:
    match kind:
        case "return":
            return overriding.bring_back(match, player)
        case "role":
            return overriding.role(match, player, value)
        case "uses":
            return overriding.uses(match, player, sent("verb"), value)
        case "weight":
            return overriding.weight(match, player, value)
        case "office":
            return overriding.office(match, value, player)
        case "pm":
            return overriding.message(match, player, value)
        case "result":
            return overriding.result(match, player, value)
        case "fate":
            return overriding.fate(match, player, DESTINIES.get(value, "rules"))
        case "end":
            return overriding.end(match, [value], sent("flavor"))
    raise Worded(*NO_SUCH_FORM)


@action
def undo(match: Match) -> News:
    done = history.undo(match)
    if visit.wants_secrets():
        return _secret(done.notes)
    return _secret(done.notes, "The last step is undone. Any post or PM of it that is already out cannot be unseen.")


@action
def redo(match: Match) -> News:
    return _secret(history.redo(match).notes, "The step is restored.")
