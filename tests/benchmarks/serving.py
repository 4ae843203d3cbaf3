"""One server with many live matches: its memory, and a GM's screen while a crowd refreshes a page. Linux only."""

import argparse
import contextlib
import json
import multiprocessing
import re
import shutil
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from real_server import RealServer, send
from stand_in import server as stand_in
from stand_in.board import Board
from table import GM

NAMES = [f"{first}{last}" for first in ("Al", "Bo", "Cy", "Di", "Ed") for last in ("man", "wick", "ford", "ley", "son")]
TALK = "I have read the whole thread again, and I do not like how that wagon came together so quickly. " * 3
POSTS_TO_A_VOTE = 10
LOOKS = 40
# In seconds.
PATIENCE = 120


def make_a_match(gm, board, thread, posts):
    gm.start("classic", [f"{name}:{'goon' if place < 5 else 'townie'}" for place, name in enumerate(NAMES)])
    gm("settings public_page on")
    gm("settings thread", thread)
    gm("post --mark-posted")
    dice, rows = Random(1), []
    for number in range(posts):
        author, target = dice.sample(NAMES, 2)
        post = board.post_alone(author, TALK + ("" if number % POSTS_TO_A_VOTE else f"[b]Vote: {target}[/b]"))
        rows.append(json.dumps({"author": author, "id": post.id, "number": post.number, "bbcode": post.text}))
    gm("read -", paste="\n".join(rows))
    # So that a watch begins with the last pages.
    gm("read", f"{thread}&page={posts // 10 + 1}")
    gm("next --force")
    gm("next --force")
    gm("post --mark-posted")
    board.post_alone("Saffron", gm.post("morning"))
    gm("sync")


def crowd(port, people, every, stop):
    """Each has a connection of their own, and asks for the whole page."""
    connections = [HTTPConnection("127.0.0.1", port) for _ in range(people)]
    while not stop.is_set():
        for connection in connections:
            began = time.monotonic()
            connection.request("GET", "/public/match-0")
            assert connection.getresponse().read()
            time.sleep(max(every / people - (time.monotonic() - began), 0))


def a_screen_takes(gm):
    times = []
    for _ in range(LOOKS):
        began = time.monotonic()
        assert gm.get("/match/match-0/").status_code == 200
        times.append(time.monotonic() - began)
        time.sleep(0.1)
    return statistics.median(times)


def wait_for_its_watch(gm, name):
    for _ in range(PATIENCE):
        if "It last read the forum" in gm.get(f"/match/{name}/forum").text:
            return
        time.sleep(1)
    sys.exit(f"The watch on {name} has read nothing.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--posts", type=int, default=5000)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--every", type=float, default=2, help="the seconds between one person's refreshes")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        stand_in.running("mybb", Board(NAMES)) as forum,
    ):
        gm = GM()
        gm.now = datetime.now(UTC)
        make_a_match(gm, forum.board, forum.thread, given.posts)
        names = [f"match-{number}" for number in range(given.matches)]
        for name in names:
            for suffix in (".toml", ".toml.thread"):
                shutil.copy(f"games/match{suffix}", f"games/{name}{suffix}")
        gm.file.unlink()
        with RealServer() as server:
            owner = server.visitor(server.owners_link)
            for name in names:
                send(owner, "watch", name, every="2m")
                for page in (f"/match/{name}/", f"/match/{name}/thread", f"/public/{name}"):
                    assert owner.get(page).status_code == 200
            for name in names:
                wait_for_its_watch(owner, name)
            alone, stop = a_screen_takes(owner), multiprocessing.Event()
            people = multiprocessing.Process(target=crowd, args=[server.port, given.people, given.every, stop])
            people.start()
            time.sleep(given.every)
            crowded = a_screen_takes(owner)
            assert people.is_alive()
            stop.set()
            people.join()
            peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.program.pid}/status").read_text())[1]) // 1024
    print(f"{given.matches} watched matches of {given.posts:,} posts: at most {peak} MB")
    print(
        f"A GM's screen: {alone * 1000:.0f} ms alone, and {crowded / alone:.2f} times that beside {given.people} people"
    )


if __name__ == "__main__":
    main()
