from datetime import timedelta

import pytest
from stand_in import server
from stand_in.board import PASSWORD, Board
from stand_in.engines import ENGINES
from table import TOWN


@pytest.fixture(autouse=True)
def waits(gm, monkeypatch):
    """Sleeping moves the test's clock. Gives the length of each sleep."""
    slept = []

    def sleep(seconds):
        slept.append(seconds)
        gm.now += timedelta(seconds=seconds)

    monkeypatch.setattr("time.sleep", sleep)
    # It would read the terminal of whoever runs the tests.
    monkeypatch.setattr("getpass.getpass", lambda prompt="": input())
    return slept


@pytest.fixture(params=ENGINES)
def forum(request, gm):
    with server.running(request.param, Board([*"Ann Bob Cora Dan Eli Fay Kurt Neo Zed".split()], lambda: gm.now)) as it:
        yield it


@pytest.fixture
def board(forum):
    return forum.board


@pytest.fixture
def connect(gm, forum):
    """Signs up a cast, and logs in by typing the password."""

    def sign_up(*settings, cast=TOWN, rules="classic"):
        names = [seat.partition(":")[0] for seat in (cast.split() if isinstance(cast, str) else cast)]
        forum.board.members += [name for name in names if name not in forum.board.members]
        gm.sign_up(rules, cast, f"thread={forum.thread}", *settings)
        return gm("connect", paste=f"{PASSWORD}\n", terminal=True)

    return sign_up


@pytest.fixture
def playing(gm, connect):
    """Day 1, with everything sent. Ann is the Cop."""
    connect(cast=TOWN.replace("Ann:townie", "Ann:cop"))
    gm("start")
    gm("send --yes")
