"""The command for what players have asked of the GM."""

from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, Json, Secrets, app, changing_if


@app.command()
def requests(
    numbers: Annotated[
        list[int] | None, typer.Argument(metavar="[ID]...", help="Those to mark as done.", show_default=False)
    ] = None,
    done: Annotated[bool, typer.Option("--done", help="Mark them as done.")] = False,
    every: Annotated[bool, typer.Option("--all", help="With --done: all that would be listed.")] = False,
    secrets: Secrets = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """List the players' questions, absences and requests, and any breaches. Those by PM need --secrets.

    \b
    Example: gmtool requests
             gmtool requests 3 --done
    """
    from gmtool.cli import json_shapes, lines
    from gmtool.cli.wording import program
    from gmtool.match.requests import mark_all_done, mark_done, waiting

    if done != bool(numbers or every):
        raise typer.BadParameter("give one or more IDs, or --all, together with --done")
    with changing_if(done, game) as match:
        marked = None
        if done:
            marked = mark_done(match, numbers) if numbers else mark_all_done(match, secrets)
    listed = waiting(match.state, secrets)
    if json:
        output.as_json({"requests": json_shapes.requests(listed)})
    else:
        output.say(*map(lines.request, listed))
        how = f"When you have dealt with one: {program()} requests ID --done"
        output.note(how if listed else "No request is waiting.")
    if not secrets:
        output.note(f"Any that came by PM are secret: {program()} requests --secrets")
    if secrets:
        output.finish(match, marked)
    else:
        output.finish_in_public(match, marked)
