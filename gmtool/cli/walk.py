"""Walks a GM at a terminal through the doubts, saving each ruling as it is made."""

import typer

from gmtool.cli import lines, output
from gmtool.cli.app import changing, looking
from gmtool.errors import Refusal
from gmtool.match import doubts, ruling
from gmtool.match.doubts import Doubt
from gmtool.match.notes import CouldRemember
from gmtool.match.ruling import Ruling


def walk(game: str) -> None:
    put_off: set[int] = set()
    while waiting := [doubt for doubt in doubts.all_open(looking(game).state) if doubt.id not in put_off]:
        doubt = waiting[0]
        output.note("", lines.doubt(doubt), f"    {doubt.excerpt}")
        chosen = _ask(doubt)
        if not chosen:
            put_off.add(doubt.id)
            continue
        try:
            with changing(game) as match:
                done = ruling.rule(match, ruling.doubted_post(match, doubt.id), chosen)
            output.tell(note for note in done.notes if not isinstance(note, CouldRemember))
        except Refusal as refusal:
            output.complain(refusal)
    output.note("The rest can wait." if put_off else "There are no doubts.")


def _ask(doubt: Doubt) -> Ruling | None:
    answer = typer.prompt("A player's name, or ignore, keep or later", default="later", err=True).strip()
    if answer.lower() == "later":
        return None
    if answer.lower() in ("", "ignore", "keep"):
        return Ruling(ignore=answer.lower() == "ignore")
    voter = typer.prompt("Whose vote is it?", err=True) if doubt.needs_voter else ""
    nickname = doubt.author if voter else doubt.nickname
    remember = bool(nickname) and typer.confirm(f'Remember "{nickname}" for them?', err=True)
    return Ruling(answer, voter, remember=remember)
