"""Commands that talk to the forum."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, Json, app, changing, looking, match_path
from gmtool.errors import Worded

if TYPE_CHECKING:
    from gmtool.forum.discourse.keys import KeyRequest
    from gmtool.match.delivery.outgoing import Outgoing


@app.command()
def connect(
    account: Annotated[
        str, typer.Option(metavar="NAME", help="Which GM, if there are several.", show_default=False)
    ] = "",
    login_name: Annotated[
        str,
        typer.Option("--login", metavar="NAME", help="The name or e-mail address you log in with.", show_default=False),
    ] = "",
    rehearse: Annotated[
        bool | None, typer.Option(help="Send yourself a PM, and read it back.", show_default=False)
    ] = None,
    allow_http: Annotated[bool, typer.Option("--allow-http", help="Let the password go unencrypted.")] = False,
    game: Game = "",
) -> None:
    """Log in to the forum of the thread setting, as the GM.

    \b
    Example: gmtool connect
    """
    from gmtool.cli.progress import Terminal
    from gmtool.forum import passwords
    from gmtool.match.delivery import login

    match = looking(game)
    terminal, chosen = Terminal(), login.prepare(match.state, account, login_name, allow_http)
    password = login.kept_key(match.state, chosen) or passwords.from_the_environment()
    if not password:
        request = login.key_request(match.state)
        password = _key(request) if request else terminal.ask_for_the_password(chosen.name or chosen.account)
    with_a_pm = _offer_a_rehearsal() if rehearse is None and password else bool(rehearse)
    done = login.connect(match.path, chosen, password, terminal, with_a_pm)
    output.finish(looking(game), done)


def _key(request: "KeyRequest") -> str:
    from gmtool.forum.discourse.keys import CODE_CHARS

    output.note("Open this link in the browser where you are logged in, and press Authorize:")
    print(request.link, file=sys.stderr)
    output.note("Then paste the code that it shows here, and press Enter:")
    code = ""
    # It comes in several lines.
    while len(code) < CODE_CHARS and (line := "".join(sys.stdin.readline().split()) if sys.stdin else ""):
        code += line
    return request.key_in(code)


def _offer_a_rehearsal() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return typer.confirm("Send yourself a test PM, to see that PMs work on this forum?", default=True, err=True)
    except typer.Abort as abort:
        if isinstance(abort.__context__, KeyboardInterrupt):
            raise
        return False


@app.command()
def disconnect(game: Game = "") -> None:
    """Forget the forum's password, and go back to copying and pasting.

    \b
    Example: gmtool disconnect
    """
    from gmtool.match.delivery import login

    done = login.disconnect(match_path(game))
    output.finish(looking(game), done)


@app.command()
def sync(json: Json = False, game: Game = "") -> None:
    """Read the thread's new posts on the forum, and your new PMs if you are connected. It shows secrets.

    \b
    Example: gmtool sync
    """
    from gmtool.cli import json_shapes
    from gmtool.cli.progress import Terminal
    from gmtool.match.delivery import by_hand, sessions, syncing

    terminal = Terminal()
    looking(game).need_not_over()
    with sessions.to_read(match_path(game), terminal) as forum, terminal.busy("Reading the forum"):
        synced = syncing.sync(forum)
    synced.inbox.notes.extend(by_hand.unread(looking(game).state))
    if json and synced.report:
        output.as_json(
            json_shapes.read_report(synced.report) | {"pms": [json_shapes.pm_read(pm) for pm in synced.inbox.pms]}
        )
        output.tell(synced.inbox.notes)
    else:
        terminal.read(synced, even_nothing=True)
    output.finish(looking(game), secrets=True)


@app.command()
def send(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    count: Annotated[bool, typer.Option("--count", help="Post a vote count too.")] = False,
    now: Annotated[bool, typer.Option("--now", help="Do not hold a post until its advised time.")] = False,
    anyway: Annotated[bool, typer.Option("--anyway", help="Post it although a vote or a PM was missed.")] = False,
    listed: Annotated[bool, typer.Option("--list", help="Only show what waits.")] = False,
    done: Annotated[str, typer.Option(metavar="ID", help="Say that it is on the forum.", show_default=False)] = "",
    again: Annotated[str, typer.Option(metavar="ID", help="Say that it is not.", show_default=False)] = "",
    skip: Annotated[str, typer.Option(metavar="ID", help="Withdraw it.", show_default=False)] = "",
    json: Json = False,
    game: Game = "",
) -> None:
    """Show what waits to go out, and for whom. Then ask, and post and send it.

    \b
    Example: gmtool send
             gmtool send --count --yes
    """
    from gmtool.cli import json_shapes
    from gmtool.match.delivery import outgoing, sessions

    match, waivers = looking(game), outgoing.Waivers(now, anyway)
    sessions.connection_of(match.state)
    if done or again or skip:
        _rule(game, done, again, skip)
    elif json:
        output.as_json([json_shapes.message(each) for each in outgoing.waiting(match, waivers)])
    elif listed:
        _show(outgoing.waiting(match, waivers))
    elif not _send(match.path, yes, count, now, anyway):
        raise typer.Exit(1)
    output.finish(looking(game))


def _rule(game: str, done: str, again: str, skip: str) -> None:
    from gmtool.match.delivery import outgoing

    for typed, ruling in ((done, outgoing.mark_as_there), (again, outgoing.mark_as_missing), (skip, outgoing.withdraw)):
        if typed:
            with changing(game) as match:
                output.tell(ruling(match, typed).notes)


def _show(waiting: list["Outgoing"]) -> None:
    from gmtool.cli.wording import cause
    from gmtool.wording.views import stage

    if not waiting:
        output.say("Nothing waits to go out.")
        return
    rows = [
        (
            each.id,
            each.to or "the thread",
            each.kind if each.to else each.title,
            cause(each.hold) if each.hold else stage(each.stage),
        )
        for each in waiting
    ]
    output.table(["Id", "To", "What", "State"], rows)
    for each in waiting:
        if each.needs_a_look:
            output.say(f"{each.id} quotes what you pasted. Check that it is for {each.to}:", *each.parts)


def _send(path: Path, yes: bool, count: bool, now: bool, anyway: bool) -> bool:
    """False if the forum refused something."""
    from gmtool.cli.progress import Terminal
    from gmtool.cli.wording import program
    from gmtool.match import access
    from gmtool.match.delivery import first_post, outgoing, sending, sessions
    from gmtool.match.delivery.by_hand import ByHand, Unrehearsed
    from gmtool.match.delivery.outgoing import CameMeanwhile

    terminal, waivers = Terminal(), outgoing.Waivers(now, anyway)
    with sessions.opened(path, terminal) as forum, sending.alone(forum):
        with terminal.busy("Reading the forum"):
            synced = sending.catch_up(forum, count)
        terminal.read(synced)
        match = access.look(path)
        waiting = outgoing.waiting(match, waivers)
        _show(waiting)
        if first_post.is_behind(match):
            output.say("The first post will be brought up to date.")
        elif not waiting:
            return True
        if not yes and not (sys.stdin and sys.stdin.isatty() and typer.confirm("Send it?", err=True)):
            raise Worded("Nothing was sent.", f"To send it without being asked: {program()} send --yes")
        run = sending.Run(forum, waivers, [item for each in waiting for item in each.items])
        left = run.send()
    output.tell(left)
    return not run.stuck and not any(isinstance(each.why, CameMeanwhile | ByHand | Unrehearsed) for each in left)


@app.command()
def watch(
    every: Annotated[str, typer.Option(metavar="LENGTH", help="How often to look.")] = "2m",
    counts: Annotated[str, typer.Option(metavar="LENGTH", help="The time between vote counts, or off.")] = "12h",
    remind: Annotated[str, typer.Option(metavar="LENGTH", help="How long before a deadline, or off.")] = "6h",
    close: Annotated[
        bool, typer.Option("--close", help="Close each phase when it is due, and nothing is open.")
    ] = False,
    once: Annotated[bool, typer.Option("--once", help="Look once, and stop.")] = False,
    game: Game = "",
) -> None:
    """Keep reading, and sending if you are connected, until Ctrl+C. It shows secrets.

    \b
    Example: gmtool watch --counts 8h --close
    """
    import time

    from gmtool.cli.progress import Terminal
    from gmtool.match.delivery import by_hand, sessions, watch_chores, watching

    plan = watch_chores.plan(every, counts, remind, close)
    match = looking(game)
    match.need_dealt()
    with watching.alone(match.path), sessions.to_read(match.path, Terminal(zone=match.zone)) as forum:
        if not once:
            output.note("Watching. Other commands work beside this one, and Ctrl+C stops it.")
        output.tell(by_hand.unread(match.state))
        on_watch = watching.Watch(forum, plan)
        try:
            rest = on_watch.round()
            while not (once or on_watch.is_over):
                time.sleep(rest.total_seconds())
                rest = on_watch.round()
        except KeyboardInterrupt:
            output.note("Stopped watching.")
    output.finish(looking(game))
