"""The command that plays a whole match with invented players."""

from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import app
from gmtool.errors import Worded

THEMES_RULES = "classic"


@app.command()
def demo(
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="The game to play.")] = "seven-seas",
    theme: Annotated[bool, typer.Option("--theme", help="Play the example theme game, with a cast and items.")] = False,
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
    text = play(THEMES_RULES if theme else rules, forum, theme)
    if keep:
        keep.write_text(text, encoding="utf-8", newline="\n")
    output.next_is("Run your own: gmtool new --help, or in a browser: gmtool web")
