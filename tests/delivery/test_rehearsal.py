"""`connect` tries each chore before any secret goes, and leaves to the GM what fails."""

import pytest
from stand_in.board import GM, PASSWORD
from stand_in.engines import Answer
from table import TOWN

ON_PHPBB = pytest.mark.parametrize("engine", ["phpbb"])


@pytest.fixture
def signed_up(gm, forum, monkeypatch):
    monkeypatch.setenv("GMTOOL_PASSWORD", PASSWORD)
    gm.sign_up("classic", TOWN, f"thread={forum.thread}")


def break_pages(forum, *marks):
    """As a theme that gmtool has never seen would."""
    strange = Answer('<a href="ucp.php?mode=logout">Log out</a><p>Something new</p>')
    forum.before = lambda request: strange if any(mark in request.path for mark in marks) else None


def test_it_is_offered_and_sends_one_pm_to_the_gm(gm, signed_up, board):
    assert "PMs have not been tried" in gm("connect", paste="n\n", terminal=True).err
    assert board.pms == []
    said = gm("connect", paste="y\n", terminal=True).err
    assert "reading the thread, opening the form for a reply, sending a PM and reading a PM" in said
    assert ([pm.to for pm in board.pms], board.posts_by()) == ([GM], [])
    gm("start")
    assert "You also have PMs" not in gm("send --yes").err


@ON_PHPBB
def test_pms_that_cannot_be_sent_fall_back_to_the_outbox(gm, signed_up, forum, board):
    break_pages(forum, "compose&u=")
    assert "sending a PM does not work" in gm("connect --rehearse").err
    gm("start")
    said = gm.run("send --yes").err
    assert (len(board.posts_by()), board.pms, "gmtool pm" in said.rpartition("Next:")[2]) == (1, [], True)
    forum.behave()
    gm("connect --rehearse")
    gm("send --yes")
    assert len(board.pms_to("Ann")) == 1


@ON_PHPBB
def test_a_post_that_cannot_be_made_is_left_to_the_gm_and_its_pms_follow_it(gm, signed_up, forum, board):
    break_pages(forum, "posting.php")
    assert "posting does not work" in gm("connect").err
    gm("start")
    opening = gm.json("send")[0]["id"]
    assert f"send --done {opening}" in gm.run("send --yes").err
    gm("send --done", opening)
    gm("send --yes")
    assert len(board.pms_to("Ann")) == 1


@ON_PHPBB
def test_an_inbox_that_cannot_be_read_stops_nothing_else_and_is_not_read_twice(gm, signed_up, forum, board):
    break_pages(forum, "folder=inbox")
    gm("connect")
    for command in ("start", "send --yes", "next --force", "send --yes"):
        gm(command)
    board.pm("Kurt", "kill Bob")
    assert "gmtool inbox" in gm("sync").err
    gm.act("Kurt kill Ann")
    forum.behave()
    assert "from now on" in gm("connect --rehearse").err
    gm("sync")
    assert [each["order"] for each in gm.state["orders"]] == ["kill Ann"]
