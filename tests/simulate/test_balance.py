"""Weighing a setup."""

import pytest

from gmtool.rules.finding import bundled
from gmtool.simulate import trials


@pytest.mark.parametrize(("setup", "odds"), [("1 Goon, 4 VT", 7 / 15), ("lovers", 0.6), ("nightless", 1 / 3)])
def test_random_play_gives_the_odds_that_can_be_worked_out(gm, setup, odds):
    found = gm.json("balance --play random --games 1000 --seed 1", setup)
    assert abs(found["wins"]["town"] - odds) < 2 * found["margin"]
    assert sum(found["wins"].values()) == pytest.approx(1)


def test_results_help_those_who_use_them(gm):
    random, informed = (
        gm.json("balance --games 500 --seed 1 --play", play, "2 Goons, Cop, 6 VT") for play in ("random", "informed")
    )
    assert informed["wins"]["town"] - random["wins"]["town"] > 2 * random["margin"]


def test_it_gives_the_length_and_the_earliest_loss(gm):
    found = gm.json("balance --play random --games 200 --seed 1", "1 Goon, 4 VT")
    assert (found["days"], found["earliest_loss"]) == (2, "Day 2")


def test_a_seed_repeats_on_any_number_of_cores(gm, monkeypatch):
    first = gm.json("balance matrix6 --games 300 --seed 4")
    monkeypatch.setattr(trials.os, "cpu_count", lambda: 1)
    assert gm.json("balance matrix6 --games 300 --seed 4") == first != gm.json("balance matrix6 --games 300 --seed 5")


@pytest.mark.parametrize("name", bundled())
def test_each_games_usual_deal_can_be_won_by_either_side(gm, name):
    wins = gm.json("balance 12 --games 150 --seed 1 --rules", name)["wins"]
    assert sorted(wins.values())[-2] > 0.1


@pytest.mark.parametrize(("setup", "said"), [("3 Goons, 2 VT", "won"), ("Goon, Wizard", "Wizard"), ("9999", "200")])
def test_a_setup_that_cannot_be_played_is_refused(gm, setup, said):
    assert said in gm.refused("balance", setup)
