"""Commands that show a match in another form: the demo, the report and the browser console."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, app, chosen, looking
from gmtool.errors import Worded


class Form(StrEnum):
    html = "html"
    csv = "csv"


@app.command()
def demo(
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="The game to play.")] = "seven-seas",
    forum: Annotated[str, typer.Option(metavar="F", help="Whose markup to write.")] = "phpbb",
    keep: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the finished match here.", show_default=False)
    ] = None,
) -> None:
    """Play a whole match with invented players, in a temporary folder.

    \b
    Example: gmtool demo --rules werewolf
    """
    from gmtool.cli.demo import play

    if keep and keep.exists():
        raise Worded(f"{keep} already exists.", "Choose another name.")
    text = play(rules, forum)
    if keep:
        keep.write_text(text, encoding="utf-8", newline="\n")
    output.next_is("Run your own: gmtool new --help, or in a browser: gmtool web")


@app.command()
def report(
    form: Annotated[
        Form, typer.Option("--format", case_sensitive=False, help="A page, or the vote history.")
    ] = Form.html,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Include roles and nights before the match is over.")
    ] = False,
    file: Annotated[
        str,
        typer.Option("--output", "-o", metavar="FILE", help="Where to write it, or - for stdout.", show_default=False),
    ] = "",
    game: Game = "",
) -> None:
    """Write the story of the match as one web page, or its votes as CSV.

    Redirected or piped, it prints; at a terminal, it writes NAME-report.html or NAME-votes.csv.

    \b
    Example: gmtool report --output cruise.html
    """
    import sys

    from gmtool.publish.report import page, votes_csv

    match = looking(game)
    match.need_dealt()
    text = page(match.state, secrets) if form is Form.html else votes_csv(match.state)
    if file == "-" or not (file or sys.stdout.isatty()):
        print(text, end="")
    else:
        path = Path(file or match.path.stem + ("-report.html" if form is Form.html else "-votes.csv"))
        if path.suffix.lower() in (".toml", ".bak") or path.resolve() == match.path.resolve():
            raise Worded(f"{path} could be a match file.", f"Choose a name that ends in .{form}.")
        # Excel reads UTF-8 only after a byte-order mark.
        path.write_text(text, encoding="utf-8-sig" if form is Form.csv else "utf-8")
        output.note(f"Wrote {path}.")
    if secrets and not match.state.over and form is Form.html:
        output.next_is("Keep it to yourself: it holds secrets.")
    else:
        output.next_is("Open it, or share it with the players.")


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
