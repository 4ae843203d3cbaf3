"""The command that weighs a setup."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool import limits
from gmtool.cli import output
from gmtool.cli.app import Json, Settings, app, pairs

if TYPE_CHECKING:
    from gmtool.simulate.trials import Play as HowTheyPlay


class Play(StrEnum):
    RANDOM = auto()
    INFORMED = auto()


@app.command()
def balance(
    setup: Annotated[
        list[str] | None,
        typer.Argument(metavar="SETUP", help="Roles, a setup's name, or a number of players.", show_default=False),
    ] = None,
    suggest: Annotated[
        int | None, typer.Option(metavar="PLAYERS", help="Search for fair setups for that many.", show_default=False)
    ] = None,
    allow: Annotated[str, typer.Option(metavar="ROLES", help="The roles that --suggest may use.")] = "",
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE")] = "classic",
    games: Annotated[
        int, typer.Option(min=1, max=limits.GAMES, metavar="N", help="How many to play of a SETUP.")
    ] = 5000,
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
             gmtool balance --suggest 13 --allow "Cop, Doctor, 2 Masons, Mafia Poisoner"
    """
    from gmtool.publish import labels
    from gmtool.simulate import balance
    from gmtool.wording.views import balance as worded

    how: balance.Play = "random" if play is Play.RANDOM else "informed"
    if suggest is not None and not setup:
        _suggest(suggest, allow, rules, pairs(set_), how, seed, json)
        return
    if suggest is not None or allow or not setup:
        raise typer.BadParameter("give either a SETUP to weigh, or --suggest PLAYERS with any --allow.")
    trial, notes = balance.prepare(" ".join(setup), rules, pairs(set_), how, seed)
    with _progress(games) as on_progress:
        found = balance.weigh(trial, games, notes, on_progress)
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


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    # With no thread of its own, as the matches are played in processes that may be forked.
    with Progress(
        console=Console(stderr=True), transient=True, auto_refresh=False, disable=not sys.stderr.isatty()
    ) as progress:
        task = progress.add_task("Playing", total=games)
        yield lambda played: progress.update(task, advance=played, refresh=True)


def _suggest(
    players: int, allow: str, rules: str, chosen: dict[str, str], play: "HowTheyPlay", seed: int | None, json: bool
) -> None:
    from gmtool.simulate import fair_setups
    from gmtool.wording import views

    search = fair_setups.prepare(players, allow, rules, chosen, play, seed)
    with _progress(fair_setups.MOST_GAMES) as on_progress:
        suggested = fair_setups.suggest(search, on_progress)
    if json:
        found = [
            {
                "setup": each.setup,
                "games": each.balance.games,
                "wins": {share.team: share.share for share in each.balance.shares},
                "margin": max(share.margin for share in each.balance.shares),
            }
            for each in suggested.found
        ]
        output.as_json({"players": players, "play": play, "seed": int(search.trial.seed), "suggestions": found})
    else:
        for each in suggested.found:
            output.say(each.setup, f"    {views.shares(each.balance)}")
        output.say(views.how_suggested(suggested.found[0].balance))
    output.tell(suggested.notes)
    output.next_is('Deal one with gmtool settings setup "ROLES", or give those roles in your player list.')
