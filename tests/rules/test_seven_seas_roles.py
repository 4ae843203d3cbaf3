import re

import pytest
from cruise import PIRATES, kidnap, sail

TAKE_BOB = [f"{pirate} kidnap Bob" for pirate in PIRATES]


@pytest.mark.parametrize(
    ("orders", "gone", "spent"),
    [
        pytest.param(TAKE_BOB, "Bob", "", id="the Pirates agree"),
        pytest.param(TAKE_BOB[:2], "", "", id="one is silent"),
        pytest.param([*TAKE_BOB, "Rex kidnap Cora"], "", "", id="the last order stands, and splits them"),
        pytest.param([*TAKE_BOB, "Rex cancel"], "", "", id="one takes it back"),
        pytest.param([*TAKE_BOB, "Gil guard Bob"], "", "", id="a guard stops a kidnap"),
        pytest.param(["Sam arrest Kurt"], "Kurt", "Sam", id="an arrest"),
        pytest.param(["Sam arrest Bob", "Gil guard Bob"], "", "Sam", id="a guard wastes an arrest"),
        pytest.param([*TAKE_BOB, "Sam arrest Bob", "Gil guard Bob"], "", "Sam", id="a guard stops two at once"),
        pytest.param([*TAKE_BOB, "Sam arrest Kurt"], "Bob Kurt", "Sam", id="an arrested Pirate still kidnaps"),
        pytest.param([*TAKE_BOB, "Wes save"], "", "Wes", id="a standing save"),
        pytest.param([*TAKE_BOB, "Sam arrest Bob", "Wes save"], "", "Sam Wes", id="a save wastes the same arrest"),
        pytest.param(["Sam arrest Bob", "Wes save"], "Bob", "Sam", id="the Watchman never sees an arrest"),
        pytest.param([*TAKE_BOB, "Moe convert Cora"], "", "Moe", id="no kidnap on the night of a conversion"),
        pytest.param([*TAKE_BOB, "Moe convert Cora", "Gil guard Cora"], "", "Moe", id="nor of a failed one"),
        pytest.param(["Moe convert Sam", "Sam arrest Kurt"], "Kurt", "Moe", id="a converted Officer still arrests"),
        pytest.param(
            [order.replace("Bob", "Sam") for order in TAKE_BOB] + ["Sam arrest Kurt"],
            "Sam Kurt",
            "Sam",
            id="a kidnapped Officer still arrests",
        ),
    ],
)
def test_the_night(gm, orders, gone, spent):
    sail(gm, "night 2")
    gm.act(*orders)
    gm.resolve()
    assert gm.out == {"Eli", *gone.split()}
    assert {seat["name"] for seat in gm.state["players"] if 0 in seat["uses"].values()} == set(spent.split())


@pytest.mark.parametrize(
    "order",
    ["Sam arrest Kurt", "Moe convert Bob", "Kurt kidnap Rex", "Lou watch Lou", "Ann guard Bob", "Gil guard Zed"],
)
def test_an_illegal_order_is_refused_and_costs_nothing(gm, order):
    sail(gm, "night 1")
    assert gm.refused(f"act {order}")


def test_the_setting_lets_split_pirates_take_the_leader(gm):
    sail(gm, "night 1", "pirate_split=plurality")
    gm.act(*TAKE_BOB, "Rex kidnap Cora")
    assert gm.state["teams"][0]["agree"] is False
    gm.resolve()
    assert gm.out == {"Bob"}


def test_the_morning_is_alphabetical_and_gives_no_cause(gm):
    mornings = set()
    for hostage, arrested in (("Cora", "Bob"), ("Bob", "Cora")):
        sail(gm, "night 2")
        kidnap(gm, hostage)
        gm.act(f"Sam arrest {arrested}")
        mornings.add(gm.resolve())
        gm.restart()
    (morning,) = mornings
    assert morning.index("Bob") < morning.index("Cora")
    assert not re.search("(?i)kidnap|arrest|kill|lynch|pirate", morning)


def test_the_greenhorn_guards_anyone_but_not_twice_running_and_not_by_day(gm):
    sail(gm, "night 1")
    gm.act("Gil guard Gil")
    kidnap(gm, "Gil")
    gm.clear_outbox()
    gm.resolve()
    assert (gm.out, gm.json("pm")) == (set(), [])
    gm.vote_out("Eli")
    assert "two nights running" in gm.refused("act Gil guard Gil")
    gm.act("Gil guard Bob")
    gm.resolve()
    gm.vote_out("Bob")
    assert gm.out == {"Eli", "Bob"}
    gm.act("Gil guard Gil")


@pytest.mark.parametrize(
    ("orders", "told"),
    [
        (["Lou watch Moe"], "Mutineer"),
        (["Lou watch Rex"], "Vacationer"),
        (["Lou watch Pia", "Moe convert Pia"], "Pirate"),
        (["Lou watch Pia", "Moe convert Lou"], None),
        (["Lou watch Pia", "Sam arrest Lou"], None),
    ],
)
def test_the_lookout(gm, orders, told):
    sail(gm, "night 2")
    gm.act(*orders)
    gm.resolve()
    results = [pm["text"] for pm in gm.json("pm Lou") if pm["kind"] == "result"]
    assert [f"[b]{told}[/b]" in text for text in results] == [True] * bool(told)


class TestTheWatchman:
    def ask(self, gm, victim):
        kidnap(gm, victim)
        gm.clear_outbox()
        assert gm("next --force").out == ""
        assert gm.asked == "Wes"
        assert victim in gm.pm("Wes")

    @pytest.mark.parametrize("victim", ["Bob", "Wes"])
    def test_saves_once_and_after_that_is_only_told(self, gm, victim):
        sail(gm, "night 1")
        self.ask(gm, victim)
        gm.refused("next")
        gm.refused("act Kurt kidnap Cora")
        gm.act("Wes save")
        gm("next")
        assert (gm.out, gm.pm("Bob")) == (set(), "")
        gm.vote_out("Eli")
        kidnap(gm, "Cora")
        gm("next --force")
        assert gm.out == {"Eli", "Cora"}
        assert "Cora" in gm.pm("Wes")

    def test_declining_is_free(self, gm):
        sail(gm, "night 1", "watchman_saves=2")
        self.ask(gm, "Bob")
        gm.act("Wes pass")
        gm("next")
        assert (gm.out, gm.player("Wes")["uses"]) == ({"Bob"}, {"save": 2})

    @pytest.mark.parametrize("orders", [[*TAKE_BOB, "Gil guard Bob"], ["Moe convert Bob"], ["Sam arrest Bob"]])
    def test_hears_of_nothing_but_an_unguarded_kidnap(self, gm, orders):
        sail(gm, "night 2")
        gm.act(*orders)
        gm("next --force")
        assert (gm.phase, gm.pm("Wes")) == ("day 2", "")

    def test_a_standing_answer_lasts(self, gm):
        sail(gm, "election")
        gm.act("Wes pass --standing")
        gm.vote_out("Ann")
        kidnap(gm, "Bob")
        gm("next --force")
        assert gm.out == {"Bob"}


class TestThePhotographer:
    @pytest.mark.parametrize(("accused", "arrested"), [("Kurt", True), ("Rex", False), ("Lou", False), ("Pia", False)])
    def test_the_film_is_spent_either_way(self, gm, accused, arrested):
        sail(gm, "day 1")
        gm.vote("Ann Bob", accused)
        gm("next --force")
        gm.act("Pia photograph")
        verdict = gm("next").out
        assert gm.out == ({accused} if arrested else set())
        assert ("cleared" in verdict) is not arrested
        assert not re.search("Photographer|Lookout|Rebel|Vacationer", verdict)
        assert (gm.phase, gm.player("Pia")["uses"]) == ("night 2", {"photograph": 0})

    def test_has_no_power_at_night(self, gm):
        sail(gm, "night 1")
        kidnap(gm, "Bob")
        gm.run("act Pia photograph Bob")
        gm.resolve()
        assert (gm.out, gm.player("Pia")["uses"]) == ({"Bob"}, {"photograph": 1})


@pytest.mark.parametrize(
    ("other", "role"),
    [("Sam arrest Moe", "pirate"), ("Gil guard Pia", "photographer"), ("Sam arrest Pia", "photographer")],
)
def test_the_mutineer(gm, other, role):
    sail(gm, "night 2")
    gm.refused("act Moe convert Kurt")
    gm.act("Moe convert Pia", other)
    gm.resolve()
    assert gm.player("Pia")["role"] == role
    assert ("Pia" in gm.pm("Kurt"), "Kurt" in gm.pm("Pia")) == (role == "pirate",) * 2


def test_the_rebel_leaves_as_a_vacationer_and_the_ending_tells_the_truth(gm):
    sail(gm, "day 1")
    assert "[b]Vacationer[/b]" in gm.vote_out("Rex")
    gm.act("Sam arrest Kurt")
    gm.resolve()
    assert gm.state["winners"] == []
    gm.vote_out("Moe")
    assert gm.state["winners"] == ["vacationers"]
    assert re.search("Rex.*Rebel", gm.post("ending"))
    assert "arrest Kurt" in gm.post("ending")


class TestVictory:
    def test_the_pirates_win_at_parity(self, gm):
        sail(gm, "night 1", cast="Ann:vacationer Bob:vacationer Cora:vacationer Kurt:pirate Rex:rebel")
        gm.act("Kurt kidnap Bob", "Rex kidnap Bob")
        gm.resolve()
        assert gm.state["winners"] == ["pirates"]

    def test_it_is_checked_after_the_whole_night_and_no_pirates_comes_first(self, gm):
        sail(gm, "night 2", cast="Ann:vacationer Eli:vacationer Sam:security-officer Kurt:pirate")
        gm.act("Kurt kidnap Ann", "Sam arrest Kurt")
        gm.resolve()
        assert gm.state["winners"] == ["vacationers"]

    def test_a_removal_can_end_the_match(self, gm):
        sail(gm, "election", cast="Ann:vacationer Bob:vacationer Kurt:pirate")
        assert "black flag" in gm("player remove Bob").out
