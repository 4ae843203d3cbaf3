"""What gmtool has read on the forum outlasts the undoing of anything else."""

import pytest
from table import TOWN

pytestmark = pytest.mark.parametrize("engine", ["phpbb"])


@pytest.fixture
def night(gm, playing):
    gm("next --force")
    gm("send --yes")


def orders(gm):
    return [(each["player"], each["order"]) for each in gm.state["orders"]]


@pytest.mark.parametrize("step", ["deadline +2h", "override pm Bob Hello.", "player replace Dan Neo", "act Kurt pass"])
@pytest.mark.parametrize("reading", ["sync", "watch --once", "send --yes"])
def test_an_order_stays_in_though_its_pm_is_deleted(gm, night, board, step, reading):
    gm(step)
    pm = board.pm("Ann", "investigate Kurt")
    gm(reading)
    gm("send --yes")
    board.pms.remove(pm)
    assert "is kept" in gm("undo").err
    gm("send --yes")
    assert orders(gm) == [("Ann", "investigate Kurt")]
    assert len([text for text in board.pms_to("Ann") if "is in" in text]) == 1


def test_one_that_the_undo_makes_late_goes_to_the_gm(gm, night, board):
    gm("player replace Ann Neo")
    board.pm("Neo", "investigate Kurt")
    gm("send --yes")
    assert "Neo was told that an order is in, and it no longer is" in gm("undo").err
    assert [each["author"] for each in gm.state["requests"]] == ["Neo"]
    gm("redo")
    assert (orders(gm), gm.state["requests"]) == ([("Neo", "investigate Kurt")], [])


def test_one_whose_night_is_undone_waits_for_that_night(gm, night, board):
    pm = board.pm("Ann", "investigate Kurt")
    gm("sync")
    board.pms.remove(pm)
    assert "keeps 1 PM" in gm("undo").err
    gm.wait(hours=1)
    gm("next --force")
    assert orders(gm) == [("Ann", "investigate Kurt")]


def test_a_held_pm_and_a_request_keep_their_numbers(gm, night, board):
    gm("deadline +2h")
    board.pm("Ann", "investigate Kurt or Bob")
    board.pm("Bob", "Am I allowed to edit?")
    gm("sync")
    before = gm.json("review --secrets"), gm.state["requests"]
    gm("undo")
    assert (gm.json("review --secrets"), gm.state["requests"]) == before


def test_a_reading_leaves_redo_open(gm, playing, board):
    gm("vote Ann Bob")
    gm("undo")
    board.post("Cora", "[b]Vote: Dan[/b]")
    gm("watch --once")
    gm("redo")
    assert gm.votes == {"Ann": "Bob", "Cora": "Dan"}


def test_but_no_redo_closes_a_phase_over_what_came_since(gm, playing, board):
    gm("next --force")
    gm("undo")
    board.post("Cora", "[b]Vote: Dan[/b]")
    gm("sync")
    assert "has come in since" in gm.refused("redo")


@pytest.mark.parametrize("steps", [0, 2])
def test_the_advice_after_closing_too_soon_works(gm, night, board, steps):
    board.pm("Ann", "investigate Kurt")
    gm("next --force")
    for _ in range(steps):
        gm("deadline +1h")
    gm("sync")
    advice = gm.run("send --yes").err
    assert ("gmtool undo, 3 times" if steps else "gmtool undo, and close") in advice
    for _ in range(steps + 1):
        gm("undo")
    gm("next --force")
    gm("send --yes")
    assert "Kurt is" in board.pms_to("Ann")[-1]


def test_a_vote_is_read_again_by_the_names_that_then_hold(gm, playing, board):
    gm("player alias Dan Sparrow")
    board.post("Ann", "[b]Vote: Sparrow[/b]")
    gm("sync")
    gm("undo")
    assert (gm.votes, [doubt["author"] for doubt in gm.doubts]) == ({}, ["Ann"])


def test_undoing_a_kill_by_day_does_not_enter_it_again(gm, connect, board):
    connect(cast=[*TOWN.split()[1:], "Ann:Day Vigilante"])
    gm("start")
    board.pm("Ann", "shoot Bob")
    gm("sync")
    assert gm.out == {"Bob"}
    gm("undo")
    gm("sync")
    assert (gm.out, [each["author"] for each in gm.state["requests"]]) == (set(), ["Ann"])


def test_what_was_read_goes_with_the_deal(gm, playing, board):
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm("sync")
    assert "will be read again" in gm("undo").err
    gm("redo")
    assert gm.votes == {"Ann": "Bob"}
