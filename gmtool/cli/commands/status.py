"""Commands for how the match stands, and for its history."""

from dataclasses import asdict
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Copy, Game, Json, Secrets, app, changing, changing_if, looking, match_path

STORY_INDENT = " " * 20


@app.command()
def status(
    player: Annotated[
        str, typer.Option("--as", metavar="PLAYER", help="What that player knows, as a PM.", show_default=False)
    ] = "",
    secrets: Secrets = False,
    copy: Copy = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show the phase, the deadline, who is in, and the next step.

    \b
    Example: gmtool status --secrets
    """
    from gmtool.cli import json_shapes, lines, tables
    from gmtool.cli.wording import program
    from gmtool.match import requests, seats, secret_status
    from gmtool.match.status import status_of
    from gmtool.publish import private

    if player and secrets:
        raise typer.BadParameter("give --as or --secrets, not both")
    match = looking(game)
    facts = status_of(match)
    hidden = secret_status.secrets_of(match.state) if secrets else None
    if player:
        match.need_dealt()
        own = private.status(match.state, seats.named(match.state, player))
        if json:
            output.as_json(
                json_shapes.status(facts) | asdict(private.player(match.state, own.to)) | {"orders": own.orders}
            )
        else:
            output.paste(match.for_the_forum(match.pm_text(own), pm=True), copy)
    elif json:
        shape = json_shapes.secret_status(facts, hidden) if hidden else json_shapes.status(facts)
        output.as_json(shape | {"requests": json_shapes.requests(requests.waiting(match.state, secrets))})
    else:
        tables.show_status(facts, hidden, match.state.rules)
        output.say(*lines.requests(requests.waiting(match.state, secrets)))
    if secrets or player:
        output.finish(match, secrets=secrets)
        return
    output.finish_in_public(match)
    if match.state.open_ballot():
        output.note(f"Then: Whether any PM waits is a secret. To see: {program()} status --secrets")


@app.command(context_settings={"ignore_unknown_options": True})
def deadline(
    when: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WHEN]", help="36h, +12h, fri 20:00, or an ISO time.", show_default=False),
    ] = None,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show or move the deadline.

    \b
    Example: gmtool deadline fri 20:00
    """
    from gmtool.cli import json_shapes
    from gmtool.match import overrides
    from gmtool.match.status import status_of

    with changing_if(bool(when), game) as match:
        match.need_play()
        done = overrides.deadline(match, " ".join(when)) if when else None
    facts = status_of(match)
    if json:
        output.as_json(json_shapes.deadline(facts))
    else:
        passed = " It has passed." if facts.deadline_passed else ""
        output.say(f"The deadline for {facts.title} is {facts.deadline_text}.{passed}")
    output.finish_in_public(match, done)


@app.command()
def activity(
    remind: Annotated[bool, typer.Option("--remind", help="Queue a PM to each who has yet to vote or act.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show who has gone quiet.

    \b
    Example: gmtool activity --remind
    """
    from gmtool.cli import json_shapes, tables
    from gmtool.match.players.activity import of_the_living, queue_reminders

    with changing_if(remind, game) as match:
        players = of_the_living(match)
        done = queue_reminders(match) if remind else None
    if json:
        output.as_json([json_shapes.activity(player) for player in players])
    else:
        tables.show_activity(players)
    if remind:
        output.finish(match, done)
    else:
        output.finish_in_public(match)


@app.command()
def undo(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask, even if the step is another GM's.")] = False,
    game: Game = "",
) -> None:
    """Take back the last command that changed the match. Repeat it to go further back.

    \b
    Example: gmtool undo
    """
    from gmtool.match import history

    with changing(game) as match:
        done = history.undo(match, even_anothers=yes)
    output.finish(match, done)


@app.command()
def redo(game: Game = "") -> None:
    """Restore what undo took back.

    \b
    Example: gmtool redo
    """
    from gmtool.match import history

    with changing(game) as match:
        done = history.redo(match)
    output.finish(match, done)


@app.command()
def log(secrets: Secrets = False, json: Json = False, game: Game = "") -> None:
    """Show the history.

    \b
    Example: gmtool log --secrets
    """
    from gmtool.match import history

    match = looking(game)
    lines = history.secret_log(match) if secrets else history.public_log(match)
    if json:
        output.as_json([vars(line) for line in lines])
    else:
        for line in lines:
            output.say(f"{line.at}  {line.text}{' (undone)' if line.undone else ''}")
            output.say(*(STORY_INDENT + sentence for sentence in line.story))
    if secrets:
        output.finish(match)
    else:
        output.finish_in_public(match)


@app.command()
def check(
    restore: Annotated[bool, typer.Option("--restore", help="Go back to the last good copy.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Validate the match file, after an edit by hand or a mishap.

    \b
    Example: gmtool check --restore
    """
    from gmtool.match import access

    path = match_path(game)
    if restore:
        output.tell(access.restore(path).notes)
    match = access.check(path)
    if json:
        output.as_json({"file": str(path), "sound": True})
    else:
        output.say(f"{path} can be read." if match.warnings else f"{path} is sound.")
    output.tell(match.warnings)
    output.finish_in_public(match)
