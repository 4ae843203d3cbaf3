"""gmtool is killed, or the line is cut, at each step of a send in turn."""

import contextlib
import copy
import itertools
import re
import shutil

import httpx
import pytest
from sampling import sample
from stand_in.engines import ENGINES
from stand_in.server import Cut

from gmtool.store import disk


class Killed(BaseException):
    pass


class Fuse:
    def __init__(self, steps, fault):
        self.steps, self.fault = steps, fault

    def step(self, *_):
        self.steps -= 1
        if self.steps == -1:
            raise self.fault

    def before(self, function):
        def fused(*given, **named):
            self.step()
            return function(*given, **named)

        return fused


@pytest.mark.parametrize("mishap", ["killed", "cut"])
def test_nothing_is_missing_or_doubled(gm, connect, forum, board, mishap, monkeypatch):
    connect(cast="Ann:cop Bob:townie Cora:townie Dan:townie Kurt:goon")
    gm("start")
    gm("send --yes")
    gm("player replace Dan Neo")
    shutil.copytree("games", "before")
    before = copy.deepcopy((board.posts, board.pms))
    # In the sample, the engines take the steps in turn.
    for steps in sample(itertools.count(list(ENGINES).index(forum.name), len(ENGINES)), itertools.count()):
        shutil.copytree("before", "games", dirs_exist_ok=True)
        board.posts, board.pms = copy.deepcopy(before)
        fuse = Fuse(steps, Killed if mishap == "killed" else Cut)
        with monkeypatch.context() as patch:
            if mishap == "killed":
                patch.setattr(disk, "save", fuse.before(disk.save))
                patch.setattr(httpx.Client, "send", fuse.before(httpx.Client.send))
            else:
                forum.after = fuse.step
            with contextlib.suppress(Killed):
                gm.run("send --yes")
        forum.behave()
        # Killed just before the request, gmtool cannot know that it never left. The GM looks, and says.
        for item in re.findall(r"send --again (\w+)", gm.run("send --yes").err):
            assert mishap == "killed"
            gm("send --again", item)
            gm("send --yes")
        first, notice = board.posts_by()
        assert ("Neo" in first, "Neo" in notice, len(board.pms_to("Neo")), len(board.pms)) == (True, True, 1, 6), steps
        assert gm.json("send") == []
        if fuse.steps >= 0:
            break
    assert steps > 12


def test_a_request_that_the_forum_is_still_working_on_is_not_sent_again(gm, playing, forum, board, monkeypatch):
    def hang(request):
        if "message" in request.form:
            forum.behave()
            slow.append(request.form["message"])
            raise Cut

    slow, forum.before = [], hang
    gm("player remove Fay")
    assert gm.run("send --yes").status == 1
    monkeypatch.setattr("time.sleep", lambda seconds: slow and seconds > 10 and board.post("Saffron", slow.pop()))
    assert "Found on the forum already" in gm("send --yes").err
    assert len(board.posts_by()) == 2


def test_a_pm_that_was_taken_and_does_not_show_is_put_to_the_gm(gm, playing, forum, board):
    forum.after = lambda request: setattr(board.pms[-1], "is_kept", False)
    gm("override pm Ann Hello.")
    for _ in range(2):
        assert "may have it" in gm.run("send --yes").err
    assert len(board.pms_to("Ann")) == 2
