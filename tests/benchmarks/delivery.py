"""CPU time of `send` and `watch` on the ninth morning of a large match, against the stand-in forum. It needs Linux."""

import contextlib
import itertools
import os
import shutil
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from speed import EMPTY, GMTOOL, seconds
from stand_in import server
from stand_in.board import PASSWORD, Board
from table import GM

from gmtool.cli.progress import Terminal
from gmtool.match.delivery import sessions, watch_chores, watching

COPS = [f"Cop{letter}" for letter in "ABCDEFGHIJKLM"]
CAST = [f"{name}:cop" for name in COPS] + [f"Townie{c}:townie" for c in "ABCDEFG"] + [f"Goon{c}:goon" for c in "ABCDE"]
NAMES = [seat.partition(":")[0] for seat in CAST]
DAYS = 9
POSTS_A_DAY = 1_112
POSTS_A_VOTE = 8
RUNS = 5


def play_a_day(gm, board):
    """Everyone votes for the next player along, so nobody is ever removed."""
    for number, (voter, target) in zip(range(POSTS_A_DAY), itertools.cycle(itertools.pairwise([*NAMES, NAMES[0]]))):
        vote = f" [b]Vote: {target}[/b]" if number % POSTS_A_VOTE == 0 else ""
        board.post(voter, f"I have read it all again, and post {number} still sounds odd to me.{vote}")
    gm("sync")


def play_a_night(gm, board):
    gm("next --force")
    gm("send --yes --now")
    for cop in COPS:
        board.pm(cop, "investigate GoonA")
    gm("sync")
    gm("next --force")


def time_the_send(board):
    shutil.copytree("games", "before")
    posts, pms, first_post = len(board.posts), len(board.pms), board.posts[1].text
    ratios = []
    for _ in range(RUNS):
        shutil.copytree("before", "games", dirs_exist_ok=True)
        del board.posts[posts:], board.pms[pms:]
        board.posts[1].text = first_post
        ratios.append(seconds([*GMTOOL, "send", "--yes", "--now"], 1) / seconds(EMPTY, 1))
    print(f"send, a post and {len(board.pms) - pms} PMs: {median(ratios):.1f} times an empty Typer program")


def time_a_round(gm):
    with sessions.opened(gm.file, Terminal()) as session, mock.patch("gmtool.match.clock.now", lambda: gm.now):
        watch = watching.Watch(session, watch_chores.plan("2m", "12h", "6h", close=True))
        watch.round()
        size, ratios = gm.file.stat().st_size, []
        for _ in range(RUNS):
            began = time.thread_time()
            watch.round()
            ratios.append((time.thread_time() - began) / seconds(EMPTY, 1))
    grown = gm.file.stat().st_size - size
    print(f"a round of watch that finds nothing: {median(ratios):.2f} times, and the file grows by {grown} bytes")


def measure():
    os.environ |= {"GMTOOL_PASSWORD": PASSWORD, "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
    gm = GM()
    gm.now = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=1)
    board = Board(NAMES, lambda: gm.now)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), server.running("mybb", board) as forum:
        with mock.patch("time.sleep"):
            gm.sign_up("classic", CAST, f"thread={forum.thread}")
            gm("connect")
            gm("start")
            for _ in range(DAYS):
                gm("send --yes --now")
                play_a_day(gm, board)
                play_a_night(gm, board)
        print(f"{len(NAMES)} players, {len(board.posts):,} posts, a file of {gm.file.stat().st_size / 1e6:.1f} MB")
        time_the_send(board)
        with mock.patch("time.sleep"):
            play_a_day(gm, board)
            time_a_round(gm)


if __name__ == "__main__":
    measure()
