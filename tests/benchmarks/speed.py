"""CPU time of whole commands on real posts, against floors measured in the same run. It needs Linux."""

import contextlib
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import days
import typer

GMTOOL = [sys.executable, "-m", "gmtool"]
EMPTY = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
PARSE = """
import json, typer
from selectolax.lexbor import LexborHTMLParser
for line in open("posts.jsonl"):
    LexborHTMLParser(json.loads(line)["html"]).text()
"""
# Parsing alone is much faster when glibc keeps freed memory, and by default it is chance whether it does.
HEAPS = {
    "memory returned": ["MALLOC_TRIM_THRESHOLD_=131072", "MALLOC_MMAP_THRESHOLD_=10000000"],
    "memory kept": ["MALLOC_TRIM_THRESHOLD_=100000000", "MALLOC_MMAP_THRESHOLD_=10000000"],
}
# So many that no majority ends the count early.
IDLE = [{"name": f"Idle{number}", "replaces": [], "out": False} for number in range(20)]


def usage(command):
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    return used


def seconds(command, runs=5):
    return median(used.ru_utime + used.ru_stime for used in (usage(command) for _ in range(runs)))


def ratio(command, floor, runs):
    """They take turns, because a shared machine's speed drifts."""
    return median(seconds(command, 1) / seconds(floor, 1) for _ in range(runs))


def thread(game, length):
    posts = itertools.cycle(post for day in game for post in day["posts"])
    numbered = (post | {"number": number} for number, post in zip(range(1, length + 1), posts, strict=False))
    return days.write(Path(), game[0]["players"] + IDLE, game[0]["gms"], numbered)


def one_more_page():
    posts = Path("posts.jsonl").read_text(encoding="utf-8").splitlines()[:25]
    return "\n".join(json.dumps(json.loads(post) | {"number": 5_001 + place}) for place, post in enumerate(posts))


def read_a_page():
    taken = seconds([*GMTOOL, "read", "page.jsonl"], 1)
    usage([*GMTOOL, "undo"])
    return taken


def main_screen():
    from gmtool.web.server import console

    browser, times = console("key", 80).test_client(), []
    browser.get("/?key=key")
    for _ in range(6):
        began = time.perf_counter()
        if browser.get("/match/big/").status_code != 200:
            sys.exit("The console failed.")
        times.append(time.perf_counter() - began)
    return median(times)


def measure(data: Path, game: str = typer.Option("", help="Days whose id starts so. The default is the first game.")):
    game = game or next(days.read(data))["id"].partition("-")[0]
    played = [day for day in days.read(data) if day["id"].startswith(f"{game}-")]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        count = [*GMTOOL, "count", "posts.jsonl", *thread(played, 50_000)]
        large = seconds(count, 3)
        print(f"count, 50,000 posts: {large:.2f} s, {usage(count).ru_maxrss / 1024:.0f} MB")
        for heap, variables in HEAPS.items():
            parsing = ["env", *variables, sys.executable, "-c", PARSE]
            print(f"against only parsing them, {heap}: {ratio(count, parsing, 5):.1f} times")
        flags = thread(played, 5_000)
        print(f"count, 50,000 against 5,000 posts: {large / seconds(count):.1f} times")
        for command in (["new", "big", "--rules", "classic", *flags], ["start"], ["read", "posts.jsonl"]):
            usage([*GMTOOL, *command])
        Path("page.jsonl").write_text(one_more_page(), encoding="utf-8")
        commands = (["tally"], ["vote", "Idle1", "Idle2"], ["why", "Idle1"], ["thread", "--search", "lighthouse"])
        for command in commands:
            taken, times = seconds([*GMTOOL, *command]), ratio([*GMTOOL, *command], EMPTY, 9)
            print(f"{command[0]}, 5,000 posts: {taken:.2f} s, {times:.1f} times an empty Typer program")
        times = median(read_a_page() / seconds(EMPTY, 1) for _ in range(5))
        print(f"reading one more page, 5,000 posts: {times:.1f} times an empty Typer program")
        taken, empty = main_screen(), seconds(EMPTY)
        print(f"the console's main screen: {taken:.2f} s, {taken / empty:.1f} times an empty Typer program")


if __name__ == "__main__":
    typer.run(measure)
