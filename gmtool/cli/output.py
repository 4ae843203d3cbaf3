"""Streams. What was asked for goes to stdout, and everything else to stderr beside it."""

import json
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

from gmtool.errors import Refusal
from gmtool.text import clean

if TYPE_CHECKING:
    from gmtool.match.sitting import Sitting


def say(*lines: str) -> None:
    for line in lines:
        print(clean(line))


def note(*lines: str) -> None:
    for line in lines:
        typer.secho(clean(line), err=True)


def complain(text: str) -> None:
    typer.secho(clean(text), err=True, fg="red")


def next_is(*steps: str) -> None:
    for at, step in enumerate(steps):
        typer.secho(f"{'Then' if at else 'Next'}: {clean(step)}", err=True, bold=not at)


def as_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [[clean(str(cell)) for cell in row] for row in rows]
    if sys.stdout.isatty():
        from rich import box
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        grid = Table(*header, box=box.SIMPLE_HEAD, pad_edge=False)
        for row in cells:
            grid.add_row(*map(Text, row))
        Console().print(grid)
        return
    widths = [max(map(len, column)) for column in zip(header, *cells, strict=True)]
    for each in (header, *cells):
        print("  ".join(cell.ljust(width) for cell, width in zip(each, widths, strict=True)).rstrip())


def paste(parts: Sequence[str], copy: bool = False, part: int = 0, again: str = "") -> None:
    """Prints a post or PM. `again` is the command that prints it, if that is not the one in hand."""
    if part > len(parts):
        raise Refusal(f"There is no part {part}.", f"It has {len(parts)}.")
    shown = parts[part - 1 : part] if part else parts
    for at, text in enumerate(shown, 1):
        if len(shown) > 1:
            note(f"──── part {at} of {len(shown)} ────")
        print(text + "\n" * (at < len(shown)))
    if len(shown) > 1:
        note(f"That is too long for one post here. For one part alone: {again or 'add'} --part N --copy")
    if copy and shown:
        from gmtool.forum import clipboard

        clipboard.write(shown[0])
        note("Part 1 is on the clipboard." if len(shown) > 1 else "It is on the clipboard.")


def finish(sitting: "Sitting", copy: bool = False, secrets: bool = False, quiet: bool = False) -> None:
    """Prints the posts that a command made, its notes, and the next step."""
    from gmtool.match.steps import next_steps

    posted = [] if quiet else sitting.posted
    together = sitting.written("\n\n".join(post.text for post in posted)) if posted else []
    try:
        if len(together) == 1:
            paste(together, copy)
        for post in posted if len(together) > 1 else ():
            note(f"──── gmtool post {post.kind} ────")
            paste(sitting.written(post.text), copy and post is posted[0], again=f"gmtool post {post.kind}")
    except Refusal as refusal:
        # The match is saved by now, so a clipboard that fails is no reason to report failure.
        note(f"It was not copied. {refusal}")
    note(*sitting.notes)
    next_is(*["Publish that post."] * bool(posted), *next_steps(sitting, secrets))
