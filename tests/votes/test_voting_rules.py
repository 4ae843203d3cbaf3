"""Ties, the least votes, late majorities, limits on changes, and locking."""

from pathlib import Path

import pytest
from at_the_console import Console
from table import TOWN

PLURALITY = "deadline_vote=plurality"


def start(gm, *settings):
    return gm.start("classic", f"{TOWN} Moe:goon Gil:townie", *settings).out


def tie(gm):
    gm.vote("Ann Bob", "Kurt")
    gm.vote("Cora Dan", "Eli")


@pytest.mark.parametrize(
    ("rule", "out", "stated", "verdict"),
    [
        ("none", set(), "In a tie, nobody goes.", "Nobody is eliminated"),
        ("first", {"Kurt"}, "whoever reached that total first", "reached that total first"),
        ("all", {"Kurt", "Eli"}, "all of the tied go", "It falls on each of those players."),
    ],
)
def test_a_tie_goes_by_its_rule_which_the_opening_post_and_the_tally_state(gm, rule, out, stated, verdict):
    assert stated in start(gm, PLURALITY, f"tie={rule}")
    tie(gm)
    assert stated in gm("tally").out
    assert verdict in gm.resolve()
    assert gm.out == out


def test_a_wagon_that_falls_back_loses_its_place_in_a_tie(gm):
    start(gm, PLURALITY, "tie=first")
    tie(gm)
    gm.thread("Ann: [b]Unvote[/b]", "Fay: [b]Vote: Kurt[/b]")
    gm.resolve()
    assert gm.out == {"Eli"}


def test_a_rule_for_a_tie_that_cannot_come_is_warned_of(gm):
    gm.sign_up("classic", TOWN)
    assert "only where the most votes decide" in gm("settings tie all").err


def test_a_runoff_lasts_half_a_day_and_dice_settle_a_second_tie(gm):
    start(gm, PLURALITY, "tie=runoff")
    tie(gm)
    gm.wait(hours=48)
    assert "there is a run-off between Eli and Kurt" in gm("next --dry-run").out
    assert "6 March 2031, 12:00" in gm("next").out
    gm.thread("Fay: [b]Vote: Kurt[/b]", f"Saffron: {gm.post()}", "Gil: [b]Vote: Ann[/b]")
    assert (gm.phase, gm.votes) == ("day 1", {})
    assert "Only Eli and Kurt can be voted for." in gm("tally").out
    assert "only Eli and Kurt" in gm.refused("vote Ann Bob")
    tie(gm)
    assert "The dice settled it." in gm.resolve()
    assert gm.out in ({"Kurt"}, {"Eli"})
    assert "All the votes were dropped." in gm("post votes --day 1").out
    assert "Votes dropped" in gm("report").out


def test_a_first_round_that_is_read_late_makes_no_majority(gm):
    start(gm, PLURALITY, "tie=runoff")
    tie(gm)
    gm("next --force")
    read = gm.thread(*(f"{name}: [b]Vote: Kurt[/b]" for name in ("Fay", "Gil", "Eli")), f"Saffron: {gm.post()}")
    assert "came before the run-off" in read.err
    assert (gm.json("tally")["majority"], gm.votes) == (None, {})


@pytest.mark.parametrize(("voters", "out"), [("Ann Bob", set()), ("Ann Bob Cora", {"Kurt"})])
def test_too_few_votes_take_nobody(gm, voters, out):
    start(gm, PLURALITY, "least_votes=3")
    gm.vote(voters, "Kurt")
    assert ("It takes at least 3 votes." in gm("next --dry-run").out) == (not out)
    gm.resolve()
    assert gm.out == out


def test_before_its_day_a_majority_ends_nothing_and_still_decides(gm):
    assert "From Day 2" in start(gm, "majority_from=2")
    gm.vote("Ann Bob Cora Dan Eli", "Kurt")
    assert "Still to vote" in gm.refused("next")
    gm.resolve()
    gm.resolve()
    gm.vote("Ann Bob Cora Dan Eli", "Gil")
    assert (gm.out, gm.json("tally")["majority"]["target"]) == ({"Kurt"}, "Gil")


def test_a_further_change_is_ignored_in_any_order_of_reading(gm):
    start(gm, "vote_changes=1")
    posts = [
        "#1 Ann: [b]Vote: Bob[/b]",
        "#2 Ann: [b]Unvote[/b] [b]Vote: Cora[/b]",
        "#3 Ann: [b]Vote: the cook[/b]",
        "#4 Ann: [b]Unvote[/b]",
    ]
    for post in reversed(posts):
        gm("read -", paste=post)
    assert (gm.votes, gm.doubts) == ({"Ann": "Cora"}, [])
    assert "they had used the 1 change of vote" in gm("why 4").out
    assert "review --post 2" in gm.refused("vote Ann Dan")


@pytest.mark.parametrize("setting", ["vote_changes=often", "tie=office", "least_votes=-1", "majority_from=soon"])
def test_a_bad_rule_is_refused(gm, setting):
    assert setting.split("=")[0] in gm.refused("new match --rules classic --set", setting)


def test_a_lock_falls_at_its_notice_and_can_be_undone(gm):
    start(gm)
    gm.vote("Ann Bob", "Kurt")
    Console(gm)("lock_votes")
    gm.thread("Ann: [b]Vote: Eli[/b]", f"Saffron: {gm.post()}", "Bob: [b]Unvote[/b]", "Dan: [b]Vote: Eli[/b]")
    assert gm.votes == {"Ann": "Eli", "Bob": "Kurt", "Dan": "Eli"}
    assert "the votes were locked" in gm("why Bob").out
    assert "locked already" in gm.refused("override lock")
    gm.resolve()
    gm.resolve()
    gm.thread("Bob: [b]Vote: Ann[/b]", "Bob: [b]Unvote[/b]")
    assert gm.votes == {}


@pytest.mark.parametrize(
    ("game", "own", "expected"),
    [
        ("classic", 'day = { needs = "most", tie = "none" }', {"tie": "none", "majority_from": 0}),
        ("werewolf", 'day = { needs = "majority" }', {"tie": "office", "majority_from": 1}),
        ("werewolf", "day.vote_changes = 2", {"majority_from": 0, "vote_changes": "2"}),
    ],
)
def test_a_rulesets_own_rule_is_the_default(gm, game, own, expected):
    Path("my.toml").write_text(f'extends = "{game}"\n{own}')
    gm("new match --rules my.toml")
    assert {key: gm.json("settings")[key] for key in expected} == expected


@pytest.mark.parametrize("rule", ["first", "all"])
def test_a_verdict_names_the_player_whom_a_tie_fell_on_and_spared(gm, rule):
    gm.start("classic", f"{TOWN} Moe:goon Gil:unlynchable", PLURALITY, f"tie={rule}")
    gm.vote("Ann Bob", "Gil")
    gm.vote("Cora Dan", "Eli")
    assert "[b]Gil[/b] is spared" in gm.resolve()


def test_no_post_offers_a_change_that_is_not_allowed(gm):
    opening = start(gm, "vote_changes=0")
    assert "To change your vote" not in opening
    assert "To withdraw" not in opening


def test_a_lock_is_no_change_to_the_roster(gm):
    start(gm, "vote_changes=1")
    gm("player remove Gil")
    gm.thread(f"Saffron: {gm.post()}", "Gil: [b]Vote: Kurt[/b]")
    gm("override lock")
    tally = gm("tally")
    assert "change to the roster" not in tally.err
    assert "You may change" not in tally.out


@pytest.mark.parametrize("words", ["Challenge: Kurt", "I challenge Kurt", "Dayvig: Kurt"])
def test_a_day_order_in_the_thread_is_a_request_whoever_has_such_a_role(gm, words):
    start(gm)
    gm.thread(f"Ann: [b]{words}[/b]")
    assert [each["kind"] for each in gm.json("requests")["requests"]] == ["action"]
