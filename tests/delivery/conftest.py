import contextlib
import copy
from datetime import timedelta

import pytest
from copies import Folder
from stand_in import server
from stand_in.board import PASSWORD, Board
from stand_in.discourse import Clock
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
    monkeypatch.setattr("gmtool.forum.discourse.api.time", Clock(lambda: gm))
    # It would read the terminal of whoever runs the tests.
    monkeypatch.setattr("getpass.getpass", lambda prompt="": input())
    return slept


@pytest.fixture(scope="session")
def forums():
    """Each keeps its address, so that a copy of a connected match finds it."""
    with contextlib.ExitStack() as stack:
        yield {name: stack.enter_context(server.Forum(name)) for name in server.EVERY_ENGINE}


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def forum(gm, forums, engine):
    with forums[engine].serving(Board([*"Ann Bob Cora Dan Eli Fay Kurt Neo Zed".split()], lambda: gm.now)) as it:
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


@pytest.fixture(scope="session")
def first_days():
    """What `playing` left on each forum: the files, the time, the keyring, the board and the requests."""
    return {}


@pytest.fixture
def playing(gm, connect, forum, safe, first_days):
    """Day 1, with everything sent. Ann is the Cop."""
    if forum.name in first_days:
        folder, gm.now, safe.kept, held, forum.requests = copy.deepcopy(first_days[forum.name])
        folder.restore()
        vars(forum.board).update(held, now=forum.board.now)
    else:
        connect(cast=TOWN.replace("Ann:townie", "Ann:cop"))
        gm("start")
        gm("send --yes")
        first_days[forum.name] = copy.deepcopy((Folder(), gm.now, safe.kept, vars(forum.board), forum.requests))
