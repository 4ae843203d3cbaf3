"""Commands for a theme game's cast, and for its reviewer."""

from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, Json, app, changing_if, looking


@app.command()
def cast(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A spreadsheet, saved as CSV.", show_default=False)
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Have no cast after all.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Set or show the cast: roles with secret characters, which are dealt onto the players. It shows secrets.

    Its columns are role, character, story, safeclaim, flip, holds, note and player. Only role is needed.

    \b
    Example: gmtool cast cast.csv
    """
    from gmtool.cli.gather import cast_in
    from gmtool.language.setup.casts import Cast
    from gmtool.match.setup import cast as casting

    if file and drop:
        raise typer.BadParameter("give a file or --drop, not both")
    written = cast_in(file) if file else Cast("")
    with changing_if(bool(file) or drop, game) as match:
        done = casting.change(match, written) if file or drop else None
    rows = casting.as_written(match.state)
    if json:
        output.as_json({"cast": rows})
    elif rows:
        columns = ["role", "character", "safeclaim", "holds", "player"]
        output.table([column.title() for column in columns], [[row[column] for column in columns] for row in rows])
    elif not done:
        output.note("This match has no cast.")
    output.finish(match, done)


@app.command()
def pack(
    file: Annotated[
        str,
        typer.Option("--output", "-o", metavar="FILE", help="Where to write it, or - for stdout.", show_default=False),
    ] = "",
    json: Json = False,
    game: Game = "",
) -> None:
    """Write one web page with all that a reviewer reads: every PM and flip, the night's order, and the balance.

    It deals nothing. Redirected or piped, it prints; at a terminal, it writes NAME-pack.html.

    \b
    Example: gmtool pack --output review.html
    """
    from gmtool.cli import json_shapes
    from gmtool.match.setup import pack as packing
    from gmtool.wording import pack_page

    match = looking(game)
    packed = packing.of(match)
    if json:
        output.as_json(json_shapes.pack(match, packed))
    else:
        output.write_or_print(pack_page.page(match, packed), file, match.path, "-pack.html")
        output.tell(packed.warnings)
    output.next_is("Send it to your reviewer, and to no player: it holds the whole setup.")
