"""How often `gmtool count` names the player who was eliminated, with no ruling by a GM."""

import contextlib
import io
import json
import tempfile
from pathlib import Path

import days
import typer

from gmtool.cli import main


def count(day):
    with tempfile.TemporaryDirectory() as name:
        flags = days.write(Path(name), day["players"], day["gms"], day["posts"])
        with (
            contextlib.redirect_stdout(io.StringIO()) as printed,
            contextlib.redirect_stderr(io.StringIO()),
            contextlib.suppress(SystemExit),
        ):
            main(["count", str(Path(name, "posts.jsonl")), "--json", *flags])
    return json.loads(printed.getvalue() or '{"majority": {"target": "(refused)"}, "doubts": []}')


def measure(data: Path):
    total = right = silent = doubts = 0
    for day in days.read(data):
        found = count(day)
        named = (found["majority"] or {}).get("target", "abstain")
        total, doubts = total + 1, doubts + len(found["doubts"])
        if named == (day["eliminated"] or "abstain"):
            right += 1
        else:
            silent += not found["doubts"]
            print(f"{day['id']}: {named}, not {day['eliminated']}, with {len(found['doubts'])} doubts")
    print(f"{right} of {total} days right, {silent} wrong with no doubt raised, {doubts / total:.2f} doubts a day")


if __name__ == "__main__":
    typer.run(measure)
