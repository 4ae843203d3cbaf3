"""The command that writes the story of a match as a page."""

from enum import StrEnum
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, app, looking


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
    from gmtool.publish.report import page, votes_csv

    match = looking(game)
    match.need_dealt()
    text = page(match.state, secrets) if form is Form.html else votes_csv(match.state)
    output.write_or_print(text, file, match.path, "-report.html" if form is Form.html else "-votes.csv")
    if secrets and not match.state.over and form is Form.html:
        output.next_is("Keep it to yourself: it holds secrets.")
    else:
        output.next_is("Open it, or share it with the players.")
