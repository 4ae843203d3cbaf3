"""Real game days, as docs/figures.md describes them."""

import csv
import json
import lzma


def read(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as source:
        yield from map(json.loads, source)


def write(folder, players, gms, posts):
    """Gives the flags that name the players and the GMs. The posts are in posts.jsonl."""
    with (folder / "players.csv").open("w", encoding="utf-8", newline="") as sink:
        table = csv.DictWriter(sink, ["name", "replaces", "out"])
        table.writeheader()
        table.writerows(player | {"replaces": "|".join(player["replaces"])} for player in players)
    with (folder / "posts.jsonl").open("w", encoding="utf-8") as sink:
        sink.writelines(json.dumps(post) + "\n" for post in posts)
    return ["--players", str(folder / "players.csv"), *(f"--gm={name}" for name in gms)]
