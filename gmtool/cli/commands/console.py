"""The command that opens the browser console."""

from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, app, chosen


@app.command()
def web(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 0,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Open it in your browser.")] = True,
    game: Game = "",
) -> None:
    """Run the match from a console in your browser, on this computer only.

    \b
    Example: gmtool web
    """
    import os
    import webbrowser

    from gmtool.store import games
    from gmtool.web.server import listen

    named = chosen(game) or os.environ.get("GMTOOL_GAME", "")
    server, address = listen(port, games.find(named) if named else None)
    output.say(address)
    output.next_is("Open that address, and keep it to yourself. Ctrl+C here closes the console.")
    if browser:
        webbrowser.open(address)
    server.serve_forever()
