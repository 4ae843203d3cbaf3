"""The command that writes the story of a match as a page."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, app, looking
from gmtool.errors import Worded


class Form(StrEnum):
    html = "html"
    csv = "csv"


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
