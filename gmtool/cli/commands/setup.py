"""Commands for setting a match up."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import At, Copy, Flavor, Game, Json, Player, Settings, app, changing, changing_if, pairs
from gmtool.cli.current_match import in_hand
from gmtool.errors import Worded

player = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@app.command()
def rules(
    name: Annotated[
        str, typer.Argument(metavar="[NAME]", help="A bundled ruleset or a file.", show_default=False)
    ] = "",
    export: Annotated[bool, typer.Option("--export", help="Print its TOML, to copy and change.")] = False,
    role: Annotated[str, typer.Option(metavar="WORDS", help="Print the PM of that role.", show_default=False)] = "",
    forum: Annotated[str, typer.Option(metavar="F", help="Whose markup to write that PM in.")] = "phpbb",
    json: Json = False,
) -> None:
    """List the rulesets, or describe one.

    \b
    Example: gmtool rules seven-seas
             gmtool rules classic --export > my.toml
             gmtool rules classic --role "Town 2-Shot Cop"
    """
    from gmtool.cli import tables
    from gmtool.forum.markup import dialects
    from gmtool.match.setup import glossary, rulesets
    from gmtool.rules.finding import bundled

    if (export or role) and not name:
        raise Worded(f"{'--export' if export else '--role'} needs a ruleset.", f"Choose from: {', '.join(bundled())}.")
    if export:
        output.say(rulesets.exported(name).rstrip("\n"))
    elif role:
        parts, notes = glossary.role_pm(name, role, dialects.find(forum))
        if json:
            output.as_json({"text": "\n\n".join(parts)})
        else:
            output.paste(parts)
        output.tell(notes)
    elif name and json:
        output.as_json(asdict(rulesets.described(name)) | {"vocabulary": asdict(glossary.of(name))})
    elif name:
        tables.show_game(rulesets.described(name), glossary.of(name))
    elif json:
        output.as_json([asdict(game) for game in rulesets.all_bundled()])
    else:
        rows = [(game.name, f"{game.title}. {game.about}") for game in rulesets.all_bundled()]
        output.table(["Ruleset", "Game"], rows)
    ruleset = "FILE" if export else name or "RULESET"
    output.next_is(f"gmtool new NAME --rules {ruleset} --players players.txt --gm YOU")


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", show_default=False)],
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="See gmtool rules.", show_default=False)] = "",
    like: Annotated[
        str, typer.Option(metavar="MATCH", help="Take that match's rules, cast and settings.", show_default=False)
    ] = "",
    cast: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A theme game's roles; see gmtool cast.", show_default=False)
    ] = None,
    players: Annotated[
        Path | None, typer.Option(metavar="FILE", help="One name a line, or a CSV.", show_default=False)
    ] = None,
    gm: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Your forum name. Repeat it for co-GMs.", show_default=False),
    ] = None,
    forum: Annotated[
        str, typer.Option(metavar="F", help="Whose markup to write, if not phpbb's.", show_default=False)
    ] = "",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the deal and the dice, for tests.", show_default=False)
    ] = None,
    set_: Settings = None,
) -> None:
    """Create a match in ./games.

    \b
    Example: gmtool new cruise --rules seven-seas --players players.txt --gm Saffron
    """
    from gmtool.cli.gather import cast_in, player_list
    from gmtool.engine.journal.state import GM_SEPARATOR
    from gmtool.language.setup.signups import Signups
    from gmtool.match.setup import new_match
    from gmtool.store import games

    if bool(rules) == bool(like):
        raise typer.BadParameter("give --rules, such as --rules classic, or else --like")
    chosen = {"forum": forum} if forum else {}
    if gm:
        chosen["gm"] = GM_SEPARATOR.join(gm)
    chosen |= pairs(set_)
    signups = player_list(players) if players else Signups()
    plan = new_match.Plan(rules, signups, chosen, cast_in(cast) if cast else None, games.find(like) if like else None)
    match, done = new_match.new(name, plan, seed)
    in_hand.path = match.path
    output.tell(done.notes)
    if any(path != match.path and not games.is_over(path) for path in games.matches()):
        output.note(f"Another match here is unfinished, so add --game {match.path.stem} to each command.")
    output.finish(match)


@app.command()
def settings(
    key: Annotated[str, typer.Argument(metavar="[KEY]", show_default=False)] = "",
    value: Annotated[str | None, typer.Argument(metavar="[VALUE]", show_default=False)] = None,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show the settings, or change one. Rules lock at the start.

    \b
    Example: gmtool settings timezone Europe/Paris
    """
    from gmtool.cli import tables
    from gmtool.match.setup.settings import change, find, listed

    with changing_if(value is not None, game) as match:
        done = None if value is None else change(match, key, value)
    shown = [find(match.state, key)] if key else listed(match.state)
    if json:
        output.as_json({setting.key: setting.value for setting in shown})
    elif not done:
        tables.show_settings(shown)
    output.finish(match, done)


@app.command()
def change_game(
    ruleset: Annotated[str, typer.Argument(metavar="NAME_OR_FILE", show_default=False)], game: Game = ""
) -> None:
    """Play another game with the same players, before the start.

    \b
    Example: gmtool change-game werewolf
    """
    from gmtool.match.setup import other_game

    with changing(game) as match:
        done = other_game.change_to(match, ruleset)
    output.finish(match, done)


@app.command()
def start(
    phase: Annotated[
        str, typer.Option("--phase", metavar="PHASE", help="Take over a running match there.", show_default=False)
    ] = "",
    wait: Annotated[
        bool, typer.Option("--wait", help="Send the roles first, and begin once they are confirmed.")
    ] = False,
    flavor: Flavor = "",
    copy: Copy = False,
    game: Game = "",
) -> None:
    """Deal the roles, print the opening post, and queue the role PMs.

    \b
    Example: gmtool start --flavor "Welcome to our spring cruise!" --copy
             gmtool start --phase "day 3"
    """
    from gmtool.match.setup import new_match, takeover

    if phase and wait:
        raise typer.BadParameter("give --phase or --wait, not both")
    with changing(game) as match:
        done = takeover.adopt(match, phase) if phase else new_match.start(match, flavor, wait)
    output.finish(match, done, copy)


@player.callback()
def _player() -> None:
    """Add, remove, replace, rename or nickname a player.

    \b
    Example: gmtool player replace Lou Neo
    """


@player.command()
def add(
    joining: Annotated[list[str], typer.Argument(metavar="NAME...", show_default=False)],
    role: Annotated[str, typer.Option(help='Fix their role, such as "Town 2-Shot Cop".', show_default=False)] = "",
    character: Annotated[str, typer.Option(metavar="NAME", help="Whom they play.", show_default=False)] = "",
    note: Annotated[
        str, typer.Option(help="What a third party, an informed role or one in quotes is told.", show_default=False)
    ] = "",
    spectator: Annotated[bool, typer.Option("--spectator", help="They only watch.")] = False,
    reserve: Annotated[bool, typer.Option("--reserve", help="They would come in as a substitute.")] = False,
    game: Game = "",
) -> None:
    """Sign players up, before the start. A spectator or a reserve can be added at any time.

    \b
    Example: gmtool player add Ann "Autumn Rain"
    """
    from gmtool.language.setup.signups import Signup, Signups
    from gmtool.match.players import bench
    from gmtool.match.setup import signup

    if (spectator and reserve) or ((spectator or reserve) and (role or character or note)):
        raise typer.BadParameter("give --spectator or --reserve with no other flag")
    with changing(game) as match:
        if spectator or reserve:
            done = bench.add(match, joining, "spectator" if spectator else "reserve")
        else:
            done = signup.add(match, Signups([Signup(name, role, character=character, note=note) for name in joining]))
    output.finish(match, done)


@player.command()
def remove(name: Player, at: At = "", flavor: Flavor = "", copy: Copy = False, game: Game = "") -> None:
    """Take a player out. Votes by and for them are dropped.

    \b
    Example: gmtool player remove Dan
    """
    from gmtool.match.players import roster_changes

    with changing(game) as match:
        done = roster_changes.remove(match, name, flavor, at)
    output.finish(match, done, copy)


@player.command()
def replace(
    old: Annotated[str, typer.Argument(metavar="OLD", show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", show_default=False)],
    at: At = "",
    flavor: Flavor = "",
    copy: Copy = False,
    game: Game = "",
) -> None:
    """Give a seat to a substitute, with its role, uses, office and votes.

    \b
    Example: gmtool player replace Lou Neo
    """
    from gmtool.match.players import roster_changes

    with changing(game) as match:
        done = roster_changes.replace(match, old, new, flavor, at)
    output.finish(match, done, copy)


@player.command()
def rename(
    old: Annotated[str, typer.Argument(metavar="OLD", show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", show_default=False)],
    game: Game = "",
) -> None:
    """Change a player's name. Once the match has started, posts under the old one are still theirs.

    \b
    Example: gmtool player rename Lou Louise
    """
    from gmtool.match.players import names

    with changing(game) as match:
        done = names.rename(match, old, new)
    output.finish(match, done)


@player.command()
def alias(
    name: Player,
    alias: Annotated[str, typer.Argument(metavar="ALIAS", show_default=False)],
    account: Annotated[bool, typer.Option("--account", help="Posts and PMs from that name are theirs too.")] = False,
    character: Annotated[bool, typer.Option("--character", help="It is whom they play, and shows in posts.")] = False,
    drop: Annotated[bool, typer.Option("--drop", help="Forget it.")] = False,
    game: Game = "",
) -> None:
    """Remember a nickname, or another account, of a player.

    \b
    Example: gmtool player alias Cordelia Dee
    """
    from gmtool.match.players import names

    with changing(game) as match:
        if drop:
            done = names.drop_alias(match, name, alias)
        elif character:
            done = names.cast_as(match, name, alias)
        else:
            done = names.alias(match, name, alias, account)
    output.finish(match, done)


app.add_typer(player, name="player")
