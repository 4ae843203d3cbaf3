"""The forms. Each hands what was typed to a use case, and has no rules of its own."""

from collections.abc import Callable

from flask import Blueprint, g, redirect, request
from flask.typing import ResponseReturnValue

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import sources
from gmtool.forum.clipboard import Copied
from gmtool.forum.posts import Source
from gmtool.language import signups
from gmtool.match import (
    acting,
    activity,
    advancing,
    clock,
    counting,
    creating,
    digest,
    doubts,
    history,
    inbox,
    outbox,
    overriding,
    players,
    reading,
    settings,
    store,
)
from gmtool.match.sitting import Sitting
from gmtool.publish.rulebook import View, shown
from gmtool.publish.times import zone
from gmtool.text import account, plural, tidy, within
from gmtool.web import screens, views, visit, wording
from gmtool.web.visit import News, sent

routes = Blueprint("actions", __name__)
Action = Callable[[Sitting], News | None]
ACTIONS: dict[str, Action] = {}
# Reading a thread twice changes nothing, so an old page may do it.
ALWAYS_SAFE = ("read",)


def action(does: Action) -> Action:
    ACTIONS[does.__name__] = does
    return does


@routes.post("/match/<name>/do/<what>")
def do(name: str, what: str) -> ResponseReturnValue:
    path, screen = visit.path_of(name), sent("screen")
    if what not in ACTIONS or screen not in screens.SCREENS:
        raise Refusal("The console has no such form.", "Go back, and reload the page.")
    try:
        with store.change(path) as sitting:
            if what not in ALWAYS_SAFE and sent("stamp") != visit.stamp(store.text_of(path)):
                raise Refusal("The match changed after that page was shown, so nothing was done.", "Look again first.")
            news = ACTIONS[what](sitting) or News(sitting.notes)
    except Refusal as refusal:
        g.error = str(refusal)
        return screens.SCREENS[screen](name), 409
    screen = "posts" if sitting.posted else "phase" if screen == "preview" else screen
    secrets = visit.wants_secrets() and screen != "posts"
    return redirect(visit.link(f"screens.{screen}", secrets, news=visit.keep(news)), 303)


@routes.post("/matches")
def create() -> ResponseReturnValue:
    chosen = [(key, sent(key)) for key in ("forum", "gm", "timezone") if sent(key)]
    try:
        sitting = creating.new(sent("name"), sent("own") or sent("rules"), _signups(), chosen)
    except Refusal as refusal:
        g.error = str(refusal)
        return screens.lobby(), 409
    return redirect(visit.link("screens.phase", name=sitting.path.stem, news=visit.keep(News(sitting.notes))), 303)


@routes.post("/match/<name>/restore")
def restore(name: str) -> ResponseReturnValue:
    kept = store.restore(visit.path_of(name))
    notes = ["Restored the last good copy." + f" The file that it replaced is kept as {kept}." * bool(kept)]
    return redirect(visit.link("screens.phase", news=visit.keep(News(notes))), 303)


def _signups() -> signups.Signups:
    text = request.form.get("players", "").replace("\r\n", "\n")
    within(text.encode(errors="replace"), limits.SMALL_FILE_BYTES, "The list")
    return signups.read(text, "The list") if text.strip() else signups.Signups()


def _pasted(sitting: Sitting) -> list[Source]:
    known, author = reading.known_names(sitting.state), tidy(sent("author"))
    files = [file for file in request.files.getlist("files") if file.filename]
    files.sort(key=lambda file: sources.page_order(str(file.filename)))
    found = [sources.from_bytes(file.read(), str(file.filename), known, author) for file in files]
    copied = Copied(request.form.get("html", ""), request.form.get("text", "").replace("\r\n", "\n"))
    if not found or (copied.html + copied.text).strip():
        found.append(sources.from_copy(copied, "The paste", known, author))
    return found


@action
def add(sitting: Sitting) -> News:
    listed = _signups()
    if not listed.players:
        raise Refusal("There is no name to add.", "Type one a line.")
    players.add(sitting, listed.players)
    return News([sitting.did, *listed.notes])


@action
def configure(sitting: Sitting) -> News:
    changed = []
    for row in settings.listed(sitting.state):
        key = f"set-{row['key']}"
        if key in request.form and sent(key) != shown(row["value"]):
            settings.change(sitting, row["key"], sent(key))
            changed.append(row["key"])
    sitting.did = f"Changed the settings: {', '.join(changed) or 'none'}."
    return News([sitting.did])


@action
def start(sitting: Sitting) -> None:
    creating.start(sitting, sent("flavor"))


@action
def read(sitting: Sitting) -> News:
    sitting.need_play()
    report = digest.report(sitting.state, reading.read(sitting, _pasted(sitting)))
    return News(report["notes"], reading=report)


@action
def bound(sitting: Sitting) -> None:
    doubts.need_ballot(sitting)
    reading.bound(sitting, sent("from"), sent("to"))
    sitting.done("Set the ballot's first and last posts.")


@action
def rule(sitting: Sitting) -> None:
    ruling = sent("ruling")
    post = counting.find_post(sitting.state, sent("post"))
    target = "" if ruling in ("keep", "ignore") else sent("pick") or sent("target")
    if not target and ruling not in ("keep", "ignore"):
        raise Refusal("No target was chosen.", "Choose whom the vote is for.")
    doubts.rule(sitting, post, target, ruling == "ignore", sent("voter") if target else "")
    if sent("remember"):
        doubts.offer(sitting, post, remember=True)


@action
def vote(sitting: Sitting) -> None:
    doubts.vote(sitting, sent("voter"), sent("target"))


@action
def pms(sitting: Sitting) -> News:
    rows = inbox.read(sitting, _pasted(sitting), late=bool(sent("late")))
    entered = f"Entered {sum(row['entered'] for row in rows)} of {plural(len(rows), 'PM')}."
    for row in rows:
        row["paper"] = row["reply"] and _reply(sitting, sitting.state.accounts()[account(row["from"])], row["reply"])
    return News([entered], sitting.notes, replies=rows)


@action
def act(sitting: Sitting) -> News:
    sitting.need_play()
    state, seat, words = sitting.state, sitting.seat(sent("player")), sent("words")
    at = clock.read_time(sent("at"), zone(state), sitting.now, ahead=False) if sent("at") else None
    if not sent("verb"):
        message = acting.typed_message(state, words, at, bool(sent("late")), bool(sent("standing")))
    else:
        message = acting.picked_message(sitting, seat, sent("does"), sent("verb"), request.form.getlist("target"))
    reply = acting.act(sitting, seat, message)
    row = {"from": state.name_of(seat), "text": message.text, "entered": True, "problem": ""}
    return News([], sitting.notes, replies=[row | {"paper": _reply(sitting, seat, reply)}])


def _reply(sitting: Sitting, seat: str, reply: str) -> View:
    return views.paper(sitting, sitting.compose(seat, "reply", {"reply": wording.worded(reply)}), pm=True)


@action
def answer(sitting: Sitting) -> News:
    advancing.answer(sitting, sent("target"))
    return News([], sitting.notes)


@action
def close(sitting: Sitting) -> News:
    advancing.advance(sitting, bool(sent("force")), sent("flavor"))
    return News([], sitting.notes) if sitting.state.phase.closed and not sitting.state.over else News(sitting.notes)


@action
def mark_sent(sitting: Sitting) -> News:
    outbox.mark_sent(sitting, sitting.seat(sent("player")) if sent("player") else "")
    return News([], sitting.notes)


@action
def remind(sitting: Sitting) -> News:
    activity.remind(sitting)
    return News(["Any reminders are in the outbox."], sitting.notes)


@action
def replace(sitting: Sitting) -> None:
    players.replace(sitting, sent("player"), sent("new"), sent("flavor"))


@action
def remove(sitting: Sitting) -> None:
    players.remove(sitting, sent("player"), sent("flavor"))


@action
def alias(sitting: Sitting) -> None:
    players.alias(sitting, sent("player"), sent("alias"))


@action
def deadline(sitting: Sitting) -> None:
    overriding.deadline(sitting, sent("when"))


@action
def override(sitting: Sitting) -> News:
    player, value = sent("player"), sent("value")
    match sent("kind"):
        case "return":
            overriding.bring_back(sitting, player)
        case "role":
            overriding.role(sitting, player, value)
        case "uses":
            overriding.uses(sitting, player, sent("verb"), _number(value))
        case "weight":
            overriding.weight(sitting, player, _number(value))
        case "office":
            overriding.office(sitting, value, player)
        case "pm":
            overriding.message(sitting, player, value)
        case "result":
            overriding.result(sitting, player, value)
        case "fate":
            overriding.fate(
                sitting, player, "spared" if value == "spared" else "taken" if value == "taken" else "rules"
            )
        case "end":
            overriding.end(sitting, [value], sent("flavor"))
    return News([], sitting.notes)


def _number(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 4):
        raise Refusal(f'"{typed}" is not a count.', "Use a whole number from 0 to 999.")
    return int(typed)


@action
def undo(sitting: Sitting) -> News:
    history.undo(sitting)
    if visit.wants_secrets():
        return News([], sitting.notes)
    return News(["The last step is undone. Any post or PM of it that is already out cannot be unseen."], sitting.notes)


@action
def redo(sitting: Sitting) -> News:
    history.redo(sitting)
    return News(["The step is restored."], sitting.notes)
