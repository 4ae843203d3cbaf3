"""Commands for setting a match up."""

from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Copy, Flavor, Game, Json, Player, app, changing, looking
from gmtool.errors import Refusal

player = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@app.command()
def rules(
    name: Annotated[
        str, typer.Argument(metavar="[NAME]", help="A bundled ruleset or a file.", show_default=False)
    ] = "",
    export: Annotated[bool, typer.Option("--export", help="Print its TOML, to copy and change.")] = False,
    json: Json = False,
) -> None:
    """List the rulesets, or describe one.

    \b
    Example: gmtool rules seven-seas
             gmtool rules classic --export > my.toml
    """
    from gmtool.publish import rulebook
    from gmtool.rules import load

    if export and not name:
        raise Refusal("--export needs a ruleset.", f"Choose from: {', '.join(load.bundled())}.")
    found = {key: load.compile_rules(load.load(key), {}) for key in ([name] if name else load.bundled())}
    listed = [rulebook.described(key, each) for key, each in found.items()]
    if export:
        output.say(load.source_text(load.locate(name)).rstrip("\n"))
    elif json:
        output.as_json(listed[0] if name else listed)
    elif not name:
        output.table(["Ruleset", "Game"], [(row["name"], f"{row['title']}. {row['about']}") for row in listed])
    else:
        output.say(f"{listed[0]['title']}. {listed[0]['about']}")
        for team in listed[0]["teams"]:
            output.say("", f"{team['name']}: " + " ".join([team["goal"], *(a["about"] for a in team["abilities"])]))
            for role in team["roles"]:
                powers = [
                    " ".join([a["about"], *a["limits"], f"({a['order']})" * bool(a["order"])])
                    for a in role["abilities"]
                ]
                output.say(f"  {role['id']}: " + " ".join(filter(None, [role["about"], *powers])))
        output.say("")
        rows = [
            (s["key"], rulebook.shown(s["default"]), f"{s['about']} {' | '.join(s['choices'])}")
            for s in listed[0]["settings"]
        ]
        output.table(["Setting", "Default", ""], rows)
    output.next_is(f"gmtool new NAME --rules {'FILE' if export else name or 'RULESET'} --players players.txt --gm YOU")


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", show_default=False)],
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="See gmtool rules.", show_default=False)],
    players: Annotated[
        Path | None, typer.Option(metavar="FILE", help="One name a line, or a CSV.", show_default=False)
    ] = None,
    gm: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Your forum name. Repeat it for co-GMs.", show_default=False),
    ] = None,
    forum: Annotated[str, typer.Option(metavar="F", help="Whose markup to write; see gmtool settings.")] = "phpbb",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fixes the deal and the dice, for tests.", show_default=False)
    ] = None,
    set_: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting.", show_default=False)
    ] = None,
) -> None:
    """Create a match in ./games.

    \b
    Example: gmtool new cruise --rules seven-seas --players players.txt --gm Saffron
    """
    from gmtool.cli.gather import player_list
    from gmtool.language.signups import Signups
    from gmtool.match import creating, store

    chosen = [("forum", forum), *[("gm", "|".join(gm or []))] * bool(gm)]
    for pair in set_ or []:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f'--set "{pair}" has no value.', "Write it like --set day_length=24h.")
        chosen.append((key, value))
    sitting = creating.new(name, rules, player_list(players) if players else Signups(), chosen, seed)
    if any(path != sitting.path and not store.is_over(path) for path in store.matches()):
        sitting.tell(f"Another match here is unfinished, so add --game {sitting.path.stem} to each command.")
    output.finish(sitting)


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
    from gmtool.errors import suggest
    from gmtool.match import settings as use
    from gmtool.publish.rulebook import shown

    if value is not None:
        with changing(game) as sitting:
            use.change(sitting, key, value)
            sitting.tell(sitting.did)
    else:
        sitting = looking(game)
    every = use.listed(sitting.state)
    rows = [row for row in every if key.lower().replace("-", "_") in ("", row["key"].lower())]
    if not rows:
        raise Refusal(f'There is no setting "{key}".', suggest(key, [row["key"] for row in every]))
    if json:
        output.as_json({row["key"]: row["value"] for row in rows})
    elif value is None:
        about = [f"{row['about']} {' | '.join(row['choices'])}".strip() + " (locked)" * row["locked"] for row in rows]
        output.table(
            ["Setting", "Value", ""], [(r["key"], shown(r["value"]), a) for r, a in zip(rows, about, strict=True)]
        )
    output.finish(sitting)


@app.command()
def start(flavor: Flavor = "", copy: Copy = False, game: Game = "") -> None:
    """Deal the roles, print the opening post, and queue the role PMs.

    \b
    Example: gmtool start --flavor "Welcome to our spring cruise!" --copy
    """
    from gmtool.match import creating

    with changing(game) as sitting:
        creating.start(sitting, flavor)
    output.finish(sitting, copy)


@player.callback()
def _player() -> None:
    """Add, remove, replace or nickname a player.

    \b
    Example: gmtool player replace Lou Neo
    """


@player.command()
def add(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", show_default=False)],
    role: Annotated[str, typer.Option(help="Fix their role.", show_default=False)] = "",
    game: Game = "",
) -> None:
    """Sign players up, before the start.

    \b
    Example: gmtool player add Ann "Autumn Rain"
    """
    from gmtool.language.signups import Signup
    from gmtool.match import players

    with changing(game) as sitting:
        players.add(sitting, [Signup(name, role) for name in names])
        sitting.tell(sitting.did)
    output.finish(sitting)


@player.command()
def remove(name: Player, flavor: Flavor = "", copy: Copy = False, game: Game = "") -> None:
    """Take a player out. Votes by and for them are dropped.

    \b
    Example: gmtool player remove Dan
    """
    from gmtool.match import players

    with changing(game) as sitting:
        players.remove(sitting, name, flavor)
    output.finish(sitting, copy)


@player.command()
def replace(
    old: Annotated[str, typer.Argument(metavar="OLD", show_default=False)],
    new: Annotated[str, typer.Argument(metavar="NEW", show_default=False)],
    flavor: Flavor = "",
    copy: Copy = False,
    game: Game = "",
) -> None:
    """Give a seat to a substitute, with its role, uses, office and votes.

    \b
    Example: gmtool player replace Lou Neo
    """
    from gmtool.match import players

    with changing(game) as sitting:
        players.replace(sitting, old, new, flavor)
    output.finish(sitting, copy)


@player.command()
def alias(
    name: Player,
    alias: Annotated[str, typer.Argument(metavar="ALIAS", show_default=False)],
    account: Annotated[bool, typer.Option("--account", help="Posts and PMs from that name are theirs too.")] = False,
    game: Game = "",
) -> None:
    """Remember a nickname, or another account, of a player.

    \b
    Example: gmtool player alias Cordelia Dee
    """
    from gmtool.match import players

    with changing(game) as sitting:
        players.alias(sitting, name, alias, account)
    output.finish(sitting)


app.add_typer(player, name="player")
