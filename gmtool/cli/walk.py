"""Walks a GM at a terminal through the doubts, saving each ruling as it is made."""

import typer

from gmtool.cli import output
from gmtool.cli.app import changing, looking
from gmtool.errors import Refusal
from gmtool.match import doubts
from gmtool.match.sitting import Sitting


def walk(game: str) -> Sitting:
    skipped: set[int] = set()
    while True:
        sitting = looking(game)
        row = next((row for row in doubts.open_rows(sitting.state) if row["id"] not in skipped), None)
        if not row:
            sitting.tell("The rest can wait." if skipped else "There are no doubts.")
            return sitting
        output.note("", doubts.line(row), f"    {row['excerpt']}")
        answer = typer.prompt("A player's name, or ignore, keep or later", default="later", err=True).strip()
        word = answer.lower()
        if word == "later":
            skipped.add(row["id"])
            continue
        target = "" if word in ("ignore", "keep") else answer
        voter = typer.prompt("Whose vote is it?", err=True) if target and row["needs_voter"] else ""
        nickname = row["author"] if voter else row["nickname"]
        remember = bool(target and nickname) and typer.confirm(f'Remember "{nickname}" for them?', err=True)
        try:
            with changing(game) as sitting:
                post = doubts.by_id(sitting, row["id"])
                doubts.rule(sitting, post, target, word == "ignore", voter)
                if remember:
                    doubts.offer(sitting, post, remember)
            output.note(*sitting.notes)
        except Refusal as refusal:
            output.complain(str(refusal))
