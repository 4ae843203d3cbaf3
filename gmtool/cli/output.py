"""Streams. What was asked for goes to stdout, and everything else to stderr beside it."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from gmtool.errors import Refusal, Worded
from gmtool.messages import Note
from gmtool.text import clean

if TYPE_CHECKING:
    from gmtool.match.match import Match
    from gmtool.match.notes import Done


def say(*lines: str) -> None:
    for line in lines:
        print(clean(line))


def note(*lines: str) -> None:
    for line in lines:
        typer.secho(clean(line), err=True)


def tell(notes: Iterable[Note]) -> None:
    from gmtool.cli.wording import worded

    note(*map(worded, notes))


def complain(refusal: Refusal) -> None:
    from gmtool.cli.wording import worded

    typer.secho(clean(worded(refusal)), err=True, fg="red")


def next_is(first: str, *then: str) -> None:
    typer.secho(f"Next: {clean(first)}", err=True, bold=True)
    note(*(f"Then: {step}" for step in then))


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


def write_or_print(text: str, file: str, match_file: Path, ending: str) -> None:
    """A page or a sheet. At a terminal, it goes to a file named after the match unless another is given."""
    if file == "-" or not (file or sys.stdout.isatty()):
        print(text, end="")
        return
    path, suffix = Path(file or match_file.stem + ending), Path(ending).suffix
    if path.suffix.lower() in (".toml", ".bak") or path.resolve() == match_file.resolve():
        raise Worded(f"{path} could be a match file.", f"Choose a name that ends in {suffix}.")
    # Excel reads UTF-8 only after a byte-order mark.
    path.write_text(text, encoding="utf-8-sig" if suffix == ".csv" else "utf-8")
    note(f"Wrote {path}.")


def paste(parts: Sequence[str], copy: bool = False, part: int = 0, again: str = "") -> None:
    """Prints a post or PM. `again` is the command that prints it, if that is not the one in hand."""
    if part > len(parts):
        raise Worded(f"There is no part {part}.", f"It has {len(parts)}.")
    shown = [parts[part - 1]] if part else parts
    if len(shown) == 1:
        print(shown[0])
    elif shown:
        for number, text in enumerate(shown, 1):
            note(f"──── part {number} of {len(shown)} ────")
            print(text if number == len(shown) else f"{text}\n")
        note(f"That is too long for one post here. For one part alone: {again or 'add'} --part N --copy")
    if copy and shown:
        from gmtool.forum.clipboard import clipboard

        clipboard.write(shown[0])
        note("Part 1 is on the clipboard." if len(shown) > 1 else "It is on the clipboard.")


def paste_saved(parts: Sequence[str], copy: bool, again: str = "") -> None:
    """The match is saved by now, so a clipboard that fails is no reason to report failure."""
    from gmtool.cli.wording import worded

    try:
        paste(parts, copy, again=again)
    except Refusal as refusal:
        note(f"It was not copied. {worded(refusal)}")


def _new_posts(match: "Match", copy: bool) -> list[str]:
    """Prints them, and gives the steps to publish them. Those that may go at once are one post, if they fit in one."""
    from gmtool.cli.wording import program, worded
    from gmtool.match.outbox import outbox, published

    posts, steps = match.new_posts, []
    groups = outbox.in_turn(posts)
    if len(groups) == 1 and len(together := match.for_the_forum(outbox.as_one(posts))) == 1:
        paste_saved(together, copy)
    else:
        for post in posts:
            again = f"{program()} post {post.kind}"
            note(f"──── {again} ────")
            paste_saved(match.for_the_forum(post.text), copy and post is posts[0], again)
            if post is not posts[-1]:
                print()
    if not groups[0][0].not_before:
        steps.append("Publish that post." if len(groups) == 1 else "Publish the first of those posts.")
    steps += [worded(each) for each in outbox.times_to_post(match, posts)]
    if published.holds_up_the_pages(match):
        steps.append(worded(published.PagesWait()))
    return [] if match.state.delivery.connection else steps


def finish(
    match: "Match", done: "Done | None" = None, copy: bool = False, secrets: bool = False, posts: bool = True
) -> None:
    """Prints the posts that a command made, its notes, and the next step."""
    steps = _next_steps(match, secrets)
    if posts and match.new_posts:
        steps = _new_posts(match, copy) + steps
    if done:
        tell(done.notes)
    next_is(*steps)


def finish_in_public(match: "Match", done: "Done | None" = None) -> None:
    """For a command whose output may be shown to the players, so that not even its next step rests on a secret."""
    from gmtool.cli.wording import steps
    from gmtool.match.next_steps import for_anyone

    if done:
        tell(done.notes)
    next_is(*(steps()[step] for step in for_anyone(match)))


def _next_steps(match: "Match", secrets: bool) -> list[str]:
    """Without `secrets`, they name no hidden role and no holder of one."""
    from gmtool.cli.wording import steps, worded
    from gmtool.match.next_steps import NextStep, next_steps

    coming = next_steps(match)
    state = match.state
    if secrets and NextStep.GET_AN_ANSWER in coming and (question := state.phase.question or state.open_offers()[0]):
        from gmtool.match.advancing import awaited

        return [worded(awaited(match.state, question))]
    return [steps()[step] for step in coming]
