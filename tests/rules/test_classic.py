import re
from pathlib import Path

import pytest
from table import TOWN

PLAIN = "Ann:townie Bob:townie Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon Max:goon"
HOME_MADE = """
extends = "classic"
roles.tank = { team = "town", immune_to = ["kill"] }
roles.macho = { team = "town", protectable = false }
roles.strongman = { team = "mafia", unstoppable = true }
roles.ninja = { team = "mafia", unseen = true }
roles.lure = { team = "town", abilities.steer = { effects = ["redirect"] } }
roles.recruiter = { team = "mafia", abilities.recruit = { effects = ["convert"], becomes = "goon", tag = "recruit" } }
roles.odd = { like = "vigilante", abilities.shoot = { uses = 2, nights = "odd" } }
roles.even = { like = "doctor", abilities.protect = { nights = "even" } }
roles.novice = { like = "cop", abilities.investigate = { first_night = 2, repeat = false } }
"""
ROLES = {
    "Cop": "cop", "Doc": "doctor", "Nurse": "doctor", "Guard": "bodyguard", "Rob": "roleblocker",
    "Hook": "mafia-roleblocker", "Jail": "jailkeeper", "Vig": "vigilante", "Tracy": "tracker", "Walt": "watcher",
    "Bus": "bus-driver", "Van": "bus-driver", "Mill": "miller", "Don": "godfather", "Spy": "role-cop",
    "Sid": "serial-killer", "Tank": "tank", "Macho": "macho", "Hulk": "strongman", "Ninja": "ninja", "Lure": "lure",
    "Cult": "recruiter", "Odd": "odd", "Even": "even", "Novice": "novice",
}  # fmt: skip


def dusk(gm, names):
    Path("my.toml").write_text(HOME_MADE)
    gm.start("my.toml", PLAIN.split() + [f"{name}:{role}" for name, role in ROLES.items() if name in names.split()])
    gm.clear_outbox()
    gm.resolve()


def night(gm, orders):
    dusk(gm, orders.replace(",", " "))
    gm.act(*orders.split(", "))
    gm("next --force")


@pytest.mark.parametrize(
    ("orders", "dead"),
    [
        ("Kurt kill Ann", "Ann"),
        ("Kurt kill Ann, Max kill Bob", "Bob"),
        ("Kurt kill Ann, Doc protect Ann", ""),
        ("Kurt kill Ann, Vig shoot Ann, Doc protect Ann", "Ann"),
        ("Kurt kill Ann, Vig shoot Ann, Doc protect Ann, Nurse protect Ann", ""),
        ("Kurt kill Ann, Guard guard Ann", "Guard"),
        ("Kurt kill Ann, Sid stab Ann, Guard guard Ann", "Guard Ann"),
        ("Kurt kill Ann, Guard guard Ann, Doc protect Guard", ""),
        ("Kurt kill Ann, Rob block Kurt", ""),
        ("Kurt kill Ann, Rob block Max", "Ann"),
        ("Kurt kill Ann, Rob block Kurt, Hook block Rob", "Ann"),
        ("Hook kill Ann, Hook block Doc, Doc protect Ann", "Ann"),
        ("Kurt kill Ann, Vig shoot Ann, Jail jail Ann", ""),
        ("Kurt kill Ann, Jail jail Kurt, Vig shoot Kurt", ""),
        ("Kurt kill Ann, Jail jail Ann, Hook block Jail", "Ann"),
        ("Kurt kill Vig, Vig shoot Kurt", "Kurt Vig"),
        ("Kurt kill Doc, Doc protect Ann, Sid stab Ann", "Doc"),
        ("Kurt kill Ann, Bus swap Ann Bob", "Bob"),
        ("Kurt kill Ann, Bus swap Ann Kurt", "Kurt"),
        ("Kurt kill Ann, Bus swap Ann Bob, Hook block Bus", "Ann"),
        ("Kurt kill Ann, Bus swap Kurt Bob, Rob block Bob", ""),
        ("Kurt kill Ann, Lure steer Kurt Bob", "Bob"),
        ("Kurt kill Tank", ""),
        ("Kurt kill Macho, Doc protect Macho", "Macho"),
        ("Hulk kill Ann, Doc protect Ann, Rob block Hulk", "Ann"),
    ],
)
def test_who_dies(gm, orders, dead):
    night(gm, orders)
    assert (gm.phase, gm.out) == ("day 2", set(dead.split()))


@pytest.mark.parametrize(
    ("orders", "told", "untold"),
    [
        ("Cop investigate Ann", "Town", "not"),
        ("Cop investigate Kurt", "not Town", "Goon"),
        ("Cop investigate Mill", "not Town", "Miller"),
        ("Cop investigate Don", "Town", "not"),
        ("Cop investigate Sid", "not Town", "Serial"),
        ("Cop investigate Ann, Hook block Cop", "no result", "Town"),
        ("Cop investigate Ann, Bus swap Ann Kurt", "Ann.*not Town", "Kurt"),
        ("Spy investigate Mill", "Miller", "Town"),
        ("Tracy track Kurt, Kurt kill Ann", "Ann", "nobody"),
        ("Tracy track Kurt, Kurt kill Ann, Rob block Kurt", "nobody", "Ann"),
        ("Tracy track Ninja, Ninja kill Ann", "nobody", "Ann"),
        ("Walt watch Ann, Kurt kill Ann, Doc protect Ann", "Doc and Kurt", "Max"),
    ],
)
def test_what_the_first_player_learns(gm, orders, told, untold):
    night(gm, orders)
    result = gm.pm(orders.split()[0])
    assert re.search(told, result, re.IGNORECASE)
    assert untold not in result


def test_in_a_loop_a_swap_goes_before_a_block(gm):
    night(gm, "Bus swap Bus Ann, Rob block Bus, Kurt kill Ann")
    assert gm.out == {"Bus"}


@pytest.mark.parametrize(("first", "dead"), [("Bus", "Bob"), ("Van", "Cora")])
def test_a_loop_that_the_rules_cannot_settle_is_put_to_the_gm(gm, first, dead):
    night(gm, "Bus swap Ann Bob, Van swap Bob Cora, Kurt kill Ann")
    assert gm.state["question"]["player"] is None
    assert "gmtool answer" in gm.refused("answer Ann")
    gm("answer", first)
    gm("next")
    assert gm.out == {dead}


def test_a_recruit_changes_sides(gm):
    night(gm, "Cult recruit Ann, Cop investigate Ann")
    assert gm.player("Ann")["team"] == "mafia"
    assert "not Town" in gm.pm("Cop")


def test_a_blocked_use_is_spent(gm):
    night(gm, "Odd shoot Ann, Hook block Odd")
    assert (gm.out, gm.player("Odd")["uses"]) == (set(), {"shoot": 1})


def test_nights_and_repeats_can_be_limited(gm):
    dusk(gm, "Odd Even Novice")
    legal = []
    for _ in range(5):
        orders = (f"Odd shoot {gm.living[0]}", "Even protect Fay", "Novice investigate Fay")
        legal.append([gm.run(f"act {order}").status == 0 for order in orders])
        gm.resolve()
        gm.resolve()
    assert legal == [[1, 0, 0], [0, 1, 1], [1, 0, 0], [0, 1, 1], [0, 0, 0]]


def test_the_preview_says_what_changed_each_action_and_changes_nothing(gm):
    dusk(gm, "Doc Hook")
    gm.act("Kurt kill Ann", "Doc protect Ann", "Hook block Doc")
    before = gm.saved()
    preview = gm("next --dry-run").out
    assert re.search(r"Doc \(Doctor\): protect Ann.*Hook", preview)
    assert "Rule: Cancels one kill" in preview
    assert gm.saved() == before


class TestTheDay:
    @pytest.mark.parametrize("words", ["no lynch", "No Elim", "NL", "sleep", "abstain"])
    def test_a_vote_for_nobody(self, gm, words):
        gm.start()
        gm.vote("Ann Bob Cora Dan", words)
        assert gm.json("tally")["majority"]["target"] == "abstain"
        gm("next")
        assert gm.out == set()

    def test_a_vote_needs_a_keyword_and_may_be_for_oneself(self, gm):
        gm.start()
        gm.thread("Ann: [b]Kurt[/b]", "Bob: [b]Vote: Bob[/b]", "Cora: [v]Kurt[/v]", "Cora: [b]Unvote[/b]")
        assert gm.votes == {"Bob": "Bob"}

    @pytest.mark.parametrize(("rule", "dead"), [("none", set()), ("plurality", {"Ann"})])
    def test_at_the_deadline(self, gm, rule, dead):
        gm.start("classic", TOWN, f"deadline_vote={rule}")
        gm.vote("Bob", "Ann")
        gm.resolve()
        assert gm.out == dead

    def test_a_double_voter_counts_twice_against_half_of_the_living(self, gm):
        gm.start("classic", TOWN.replace("Ann:townie", "Ann:double-voter"))
        gm.vote("Ann Bob Cora", "Dan")
        assert gm.json("tally")["majority"] == {"target": "Dan", "post": 3}


def test_who_knows_whom(gm):
    gm.start("classic", f"{PLAIN} Mae:mason Mort:mason Romeo:lover Juliet:lover")
    for one, other in (("Kurt", "Max"), ("Mae", "Mort"), ("Romeo", "Juliet")):
        assert other in gm.pm(one)
        assert one in gm.pm(other)
        assert one not in gm.pm("Ann")
    gm.vote_out("Romeo")
    assert gm.out == {"Romeo", "Juliet"}


class TestVictory:
    @pytest.mark.parametrize(
        ("cast", "voted_out", "winners"),
        [
            ("Ann:townie Bob:townie Kurt:goon", "Kurt", ["town"]),
            ("Ann:townie Bob:townie Kurt:goon", "Ann", ["mafia"]),
            ("Ann:townie Bob:townie Kurt:goon Max:goon Sid:serial-killer", "Ann", []),
            ("Ann:townie Bob:townie Kurt:goon Sid:serial-killer", "Kurt", []),
            ("Ann:townie Kurt:goon Sid:serial-killer", "Ann", ["serial-killer"]),
        ],
    )
    def test_who_wins(self, gm, cast, voted_out, winners):
        gm.start("classic", cast)
        gm.vote_out(voted_out)
        assert gm.state["winners"] == winners

    def test_the_jester_wins_by_the_vote_and_play_goes_on(self, gm):
        gm.start("classic", f"{TOWN} Jo:jester")
        gm.vote_out("Jo")
        assert (gm.phase, gm.state["winners"]) == ("night 1", ["jester"])

    def test_with_nobody_left_it_is_a_draw(self, gm):
        gm.start("classic", "Vig:vigilante Kurt:goon Sid:serial-killer")
        gm.resolve()
        gm.act("Vig shoot Kurt", "Kurt kill Sid", "Sid stab Vig")
        gm.resolve()
        assert (gm.state["phase"], gm.state["winners"]) == ("over", [])


@pytest.mark.parametrize("players", [5, 6, 7, 9, 13, 21, 40])
def test_the_default_setup_survives_one_wrong_vote(gm, players):
    gm.start("classic", [f"Guest{number}" for number in range(players)])
    mafia = sum(seat["team"] == "mafia" for seat in gm.state["players"])
    assert 1 <= mafia < players - mafia - 2


def test_the_setup_setting_is_dealt_exactly_and_kept_secret(gm):
    gm.start("classic", "Ann Bob Cora Dan Eli Fay", "setup=goon*2, Cop, townie*3")
    assert sorted(seat["role"] for seat in gm.state["players"]) == ["cop", "goon", "goon", *["townie"] * 3]
    assert "goon*2" not in gm.post("opening") + gm("log").out
