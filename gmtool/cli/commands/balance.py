"""The command that weighs a setup."""

import sys
from enum import StrEnum, auto
from typing import Annotated

import typer

from gmtool import limits
from gmtool.cli import output
from gmtool.cli.app import Json, Settings, app, pairs


class Play(StrEnum):
    RANDOM = auto()
    INFORMED = auto()


@app.command()
def balance(
    setup: Annotated[
        list[str],
        typer.Argument(metavar="SETUP", help="Roles, a setup's name, or a number of players.", show_default=False),
    ],
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE")] = "classic",
    games: Annotated[int, typer.Option(min=1, max=limits.GAMES, metavar="N", help="How many to play.")] = 5000,
    play: Annotated[
        Play, typer.Option(case_sensitive=False, help="Whether the bots use their results.")
    ] = Play.INFORMED,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeats an earlier run.", show_default=False)] = None,
    set_: Settings = None,
    json: Json = False,
) -> None:
    """Play a setup many times with bots, and show how often each team wins. Needs no match.

    \b
    Example: gmtool balance "2 Goons, Cop, Doctor, 5 VT"
             gmtool balance "3 Pirates, Lookout, 10 Vacationers" --rules seven-seas
    """
    from rich.console import Console
    from rich.progress import Progress

    from gmtool.publish import labels
    from gmtool.simulate import balance
    from gmtool.wording.views import balance as worded

    how: balance.Play = "random" if play is Play.RANDOM else "informed"
    trial, notes = balance.prepare(" ".join(setup), rules, pairs(set_), how, seed)
    # With no thread of its own, as the matches are played in processes that may be forked.
    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, disable=not sys.stderr.isatty()
    ) as progress:
        task = progress.add_task("Playing", total=games)
        found = balance.weigh(trial, games, notes, lambda played: progress.update(task, advance=played, refresh=True))
    if json:
        output.as_json(
            {
                "games": found.games,
                "play": found.play,
                "seed": int(found.seed),
                "players": found.players,
                "roles": found.roles,
                "wins": {each.team: each.share for each in found.shares},
                "margin": max(each.margin for each in found.shares),
                "margins": {each.team: each.margin for each in found.shares},
                "draws": found.draws,
                "endless": found.endless,
                "days": found.usual_days,
                "earliest_loss": labels.title(found.earliest_loss) if found.earliest_loss else None,
            }
        )
    else:
        output.say(*worded(found))
    output.tell(found.notes)
    output.next_is("Change a role and weigh it again, or deal it: gmtool new --help")
