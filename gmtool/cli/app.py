"""The Typer application, and the options that its commands share."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli.current_match import in_hand
from gmtool.cli.jobs import ByJob
from gmtool.errors import Worded

if TYPE_CHECKING:
    from gmtool.match.match import Match

# Rich's markup would swallow the [b] in the examples.
app = typer.Typer(
    cls=ByJob, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)

Game = Annotated[
    str, typer.Option("--game", metavar="NAME_OR_PATH", help="Which match, if there are several.", show_default=False)
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Secrets = Annotated[bool, typer.Option("--secrets", help="Show what only the GM may know.")]
Copy = Annotated[bool, typer.Option("--copy", help="Also put the text on the clipboard.")]
Part = Annotated[
    int, typer.Option(min=0, metavar="N", help="One part of a text that is too long for one post.", show_default=False)
]
Flavor = Annotated[
    str, typer.Option("--flavor", "--flavour", help="A paragraph of your own for the post.", show_default=False)
]
Author = Annotated[str, typer.Option(metavar="NAME", help="Who wrote it, if it is a single post.", show_default=False)]
Day = Annotated[int | None, typer.Option(metavar="N", help="An earlier day.", show_default=False)]
Election = Annotated[bool, typer.Option("--election", help="That day's election.")]
Sources = Annotated[
    list[str] | None,
    typer.Argument(metavar="[SOURCE]...", help="Files, folders, URLs, or - for a pipe.", show_default=False),
]
Clipboard = Annotated[bool, typer.Option("--clipboard", help="Read the clipboard even if there seems to be a pipe.")]
At = Annotated[str, typer.Option(metavar="POST", help="The post that it takes effect after.", show_default=False)]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting.", show_default=False)
]
Player = Annotated[str, typer.Argument(metavar="PLAYER", show_default=False)]


First = Annotated[
    str | None, typer.Option("--from", metavar="POST", help="The ballot's first post.", show_default=False)
]


Last = Annotated[str | None, typer.Option("--to", metavar="POST", help="The ballot's last post.", show_default=False)]


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"gmtool {version('gmtool')}")
        raise typer.Exit


@app.callback()
def _top(
    game: Game = "",
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Runs a play-by-post Mafia match on any forum.

    \b
    Work in a browser, with a practice game and the manual:  gmtool web
    Begin a match in this terminal:                          gmtool new --help
    """
    in_hand.game, in_hand.path = game, None


def pairs(typed: list[str] | None) -> dict[str, str]:
    """What was given with --set."""
    found = {}
    for pair in typed or []:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Worded(f'--set "{pair}" has no value.', "Write it like --set day_length=24h.")
        found[key] = value
    return found


def chosen(game: str) -> str:
    return game or in_hand.game


def match_path(game: str) -> Path:
    from gmtool.store import games

    in_hand.path = games.find(chosen(game))
    return in_hand.path


def looking(game: str) -> "Match":
    from gmtool.match import access

    return access.look(match_path(game))


@contextmanager
def changing(game: str) -> Iterator["Match"]:
    from gmtool.cli import output
    from gmtool.match import access

    with access.change(match_path(game)) as match:
        yield match
    output.tell(match.warnings)


def changing_if(changes: bool, game: str) -> AbstractContextManager["Match"]:
    """Looking needs no lock, and works on a read-only match."""
    return changing(game) if changes else nullcontext(looking(game))
