"""Commands for the GM's own books: items, notes, and putting an old night right."""

from enum import StrEnum
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, Json, Player, app, changing, changing_if, looking

item = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
Name = Annotated[str, typer.Argument(metavar="NAME", show_default=False)]
Count = Annotated[int, typer.Option(metavar="N", help="How many.")]


class OnLeaving(StrEnum):
    gone = "gone"
    killer = "killer"


@item.callback()
def _item() -> None:
    """Keep track of items and money. All of it is secret.

    \b
    Example: gmtool item give Ann coin --count 3
    """


@item.command()
def define(
    name: Name,
    role: Annotated[
        str | None, typer.Option(metavar="WORDS", help="The role whose abilities it lends.", show_default=False)
    ] = None,
    about: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What its holder is told of it.", show_default=False)
    ] = None,
    fixed: Annotated[
        bool | None, typer.Option("--fixed/--not-fixed", help="Its holder cannot give it away.", show_default=False)
    ] = None,
    hidden: Annotated[
        bool | None, typer.Option("--hidden/--not-hidden", help="Only you know who has it.", show_default=False)
    ] = None,
    on_leaving: Annotated[
        OnLeaving | None,
        typer.Option(case_sensitive=False, help="What becomes of it when its holder leaves.", show_default=False),
    ] = None,
    game: Game = "",
) -> None:
    """Say what an item is, or change that. Whatever you leave out stays as it was.

    \b
    Example: gmtool item define revolver --role "1-Shot Vigilante" --on-leaving killer
    """
    from gmtool.match.setup import item_kinds

    fate: item_kinds.OnLeaving | None = None
    if on_leaving:
        fate = "killer" if on_leaving is OnLeaving.killer else "gone"
    with changing(game) as match:
        done = item_kinds.define(match, name, item_kinds.Kind(role, about, fixed, hidden, fate))
    output.finish(match, done)


@item.command()
def give(player: Player, name: Name, count: Count = 1, game: Game = "") -> None:
    """Give a player an item, and queue the PM about it. A new name is a plain count.

    \b
    Example: gmtool item give Ann coin --count 3
    """
    from gmtool.match.books import items

    with changing(game) as match:
        done = items.give(match, player, name, str(count))
    output.finish(match, done)


@item.command()
def take(player: Player, name: Name, count: Count = 1, game: Game = "") -> None:
    """Take an item from a player.

    \b
    Example: gmtool item take Ann coin --count 2
    """
    from gmtool.match.books import items

    with changing(game) as match:
        done = items.take(match, player, name, str(count))
    output.finish(match, done)


@item.command()
def move(
    source: Annotated[str, typer.Argument(metavar="FROM", show_default=False)],
    target: Annotated[str, typer.Argument(metavar="TO", show_default=False)],
    name: Name,
    count: Count = 1,
    game: Game = "",
) -> None:
    """Move an item from one player to another, with the uses that it has left.

    \b
    Example: gmtool item move Ann Bob revolver
    """
    from gmtool.match.books import items

    with changing(game) as match:
        done = items.move(match, source, target, name, str(count))
    output.finish(match, done)


@item.command("list")
def list_(json: Json = False, game: Game = "") -> None:
    """Show each item, and who holds it.

    \b
    Example: gmtool item list
    """
    from gmtool.match.books import items

    match = looking(game)
    rows = items.listed(match.state)
    if json:
        output.as_json({"items": [vars(row) for row in rows]})
    elif rows:
        output.table(["Item", "Held by", ""], [(row.name, row.held_by, row.described) for row in rows])
    else:
        output.note("There are no items.")
    output.finish(match)


@app.command()
def note(
    text: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]", show_default=False)] = None,
    player: Annotated[str, typer.Option(metavar="NAME", help="Whom it is about.", show_default=False)] = "",
    on: Annotated[
        str, typer.Option(metavar="PHASE", help='When it comes up, such as "night 3".', show_default=False)
    ] = "",
    drop: Annotated[int | None, typer.Option(metavar="ID", help="Delete that note.", show_default=False)] = None,
    json: Json = False,
    game: Game = "",
) -> None:
    """Keep a private note, or list your notes.

    \b
    Example: gmtool note "The chandelier falls." --on "night 3"
    """
    from gmtool.match.setup import gm_notes
    from gmtool.wording import views

    if (text and drop is not None) or (on and not text):
        raise typer.BadParameter("give a text, with or without --on, or else --drop")
    with changing_if(bool(text) or drop is not None, game) as match:
        done = gm_notes.keep(match, " ".join(text), player, on) if text else None
        if drop is not None:
            done = gm_notes.erase(match, drop)
    notes = gm_notes.listed(match.state, player)
    if json:
        output.as_json({"notes": [vars(each) for each in notes]})
    elif not done:
        output.say(*(f"Note {each.id}{views.about_a_note(each)}: {each.text}" for each in notes))
        output.note(*([] if notes else ["There are no notes."]))
    output.finish(match, done)


@app.command()
def amend(
    player: Player,
    words: Annotated[list[str], typer.Argument(metavar="WORDS...", help="The right order.", show_default=False)],
    night: Annotated[int, typer.Option(metavar="N", help="Which night it was for.", show_default=False)],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would differ.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Correct an order of a night that is over. Results, uses and items are put right; no post is rewritten.

    \b
    Example: gmtool amend Faye investigate Ivan --night 1 --dry-run
    """
    from gmtool.cli import json_shapes
    from gmtool.cli.wording import worded
    from gmtool.match.books import amend as amending
    from gmtool.wording import views

    with changing_if(not dry_run, game) as match:
        found = (amending.preview if dry_run else amending.amend)(match, player, " ".join(words), night)
    if json:
        output.as_json(json_shapes.amendment(found))
    else:
        for heading, lines in views.differences(found, is_applied=not dry_run):
            output.say(heading, *(f"  {worded(line)}" for line in lines))
    output.tell(found.notes)
    if dry_run:
        output.next_is("That was a preview, and nothing has changed. To make it so, leave out --dry-run.")
    else:
        output.finish(match)


app.add_typer(item, name="item")
