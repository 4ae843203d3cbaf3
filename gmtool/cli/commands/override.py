"""Commands for the GM's last word."""

from typing import Annotated

import typer

from gmtool import limits
from gmtool.cli import output
from gmtool.cli.app import At, Copy, Flavor, Game, Player, app, changing

override = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
Number = Annotated[int, typer.Argument(metavar="N", min=0, max=limits.COUNT, show_default=False)]
Text = Annotated[list[str], typer.Argument(metavar="TEXT", show_default=False)]


@override.callback()
def _override() -> None:
    """Overrule the engine. Every override is logged, and can be undone.

    \b
    Example: gmtool override spare Bob
    """


@override.command("return")
def return_(player: Player, at: At = "", copy: Copy = False, game: Game = "") -> None:
    """Bring a player back.

    \b
    Example: gmtool override return Bob
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.bring_back(match, player, at)
    output.finish(match, done, copy)


@override.command()
def role(
    player: Player, role: Annotated[str, typer.Argument(metavar="ROLE", show_default=False)], game: Game = ""
) -> None:
    """Change a player's role, and queue the PMs about it.

    \b
    Example: gmtool override role Bob doctor
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.role(match, player, role)
    output.finish(match, done)


@override.command()
def uses(
    player: Player,
    verb: Annotated[str, typer.Argument(metavar="VERB", show_default=False)],
    left: Number,
    game: Game = "",
) -> None:
    """Set how many uses are left.

    \b
    Example: gmtool override uses Wes save 2
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.uses(match, player, verb, str(left))
    output.finish(match, done)


@override.command()
def weight(player: Player, votes: Number, at: At = "", game: Game = "") -> None:
    """Set what a player's vote counts as. The tally's totals will show it.

    \b
    Example: gmtool override weight Ann 2
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.weight(match, player, str(votes), at)
    output.finish(match, done)


@override.command()
def lock(at: At = "", copy: Copy = False, game: Game = "") -> None:
    """Make every vote final for the rest of the day, and print the notice.

    \b
    Example: gmtool override lock --at 212
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.lock(match, at)
    output.finish(match, done, copy)


@override.command()
def office(
    office: Annotated[str, typer.Argument(metavar="OFFICE", show_default=False)],
    player: Player,
    copy: Copy = False,
    game: Game = "",
) -> None:
    """Give an office to a player, or to nobody.

    \b
    Example: gmtool override office captain Ann
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.office(match, office, player)
    output.finish(match, done, copy)


@override.command()
def pm(
    player: Annotated[str, typer.Argument(metavar="PLAYER_OR_TEAM", show_default=False)], text: Text, game: Game = ""
) -> None:
    """Queue a PM in your own words, to a player, a spectator, or each member of a team.

    \b
    Example: gmtool override pm Ann "You find a [b]key[/b] under your pillow."
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.message(match, player, " ".join(text))
    output.finish(match, done)


@override.command()
def spare(player: Player, game: Game = "") -> None:
    """Keep a player in when this phase is resolved, whatever happens.

    \b
    Example: gmtool override spare Bob
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.fate(match, player, "spared")
    output.finish(match, done)


@override.command()
def take(player: Player, game: Game = "") -> None:
    """Remove a player when this phase is resolved. At night it reads like any other loss.

    \b
    Example: gmtool override take Bob
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.fate(match, player, "taken")
    output.finish(match, done)


@override.command()
def release(player: Player, game: Game = "") -> None:
    """Leave a spared or taken player to the rules again.

    \b
    Example: gmtool override release Bob
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.fate(match, player, "rules")
    output.finish(match, done)


@override.command()
def result(player: Player, text: Text, game: Game = "") -> None:
    """Say what a player learns at dawn, in place of their own result.

    \b
    Example: gmtool override result Lou "Kurt never left his cabin."
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.result(match, player, " ".join(text))
    output.finish(match, done)


@override.command()
def win(player: Player, game: Game = "") -> None:
    """Say that one player has won. Play goes on, and nobody is told until the ending.

    \b
    Example: gmtool override win Nell
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.win(match, player)
    output.finish(match, done)


@override.command()
def end(
    winners: Annotated[list[str], typer.Argument(metavar="TEAM...", help="The winners, or draw.", show_default=False)],
    flavor: Flavor = "",
    copy: Copy = False,
    game: Game = "",
) -> None:
    """End the match, and print the ending post.

    \b
    Example: gmtool override end draw
    """
    from gmtool.match import overrides

    with changing(game) as match:
        done = overrides.end(match, winners, flavor)
    output.finish(match, done, copy)


app.add_typer(override, name="override")
