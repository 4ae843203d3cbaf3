import re
from collections import Counter

import pytest
from cruise import kidnap, sail


def guests(count):
    return [f"Guest{number}" for number in range(count)]


class TestTheDeal:
    @pytest.mark.parametrize(("players", "pirates", "crew"), [(8, 2, 2), (12, 3, 3), (20, 5, 5), (28, 7, 5)])
    def test_a_quarter_are_pirates_and_a_quarter_crew(self, gm, players, pirates, crew):
        gm.start("seven-seas", guests(players))
        seats = gm.state["players"]
        roles = Counter(seat["role"] for seat in seats)
        assert sum(seat["team"] == "pirates" for seat in seats) == pirates
        assert players - pirates - roles.pop("vacationer") == crew
        assert {count for role, count in roles.items() if role != "pirate"} == {1}

    def test_the_roles_setting_limits_the_special_roles(self, gm):
        gm.start("seven-seas", guests(20), "roles=lookout, Rebel")
        assert {seat["role"] for seat in gm.state["players"]} == {"vacationer", "pirate", "lookout", "rebel"}
        assert "Photographer:" not in gm.post("opening")

    @pytest.mark.parametrize(
        ("cast", "cause"),
        [
            ("Ann,vacationer\nKurt,pirate", "already won"),
            ("Ann,vacationer\nBob,vacationer\nCora,lookout", "already won"),
            ("Ann,lookout\nBob,lookout\nKurt,pirate", "only one Lookout"),
        ],
    )
    def test_an_unplayable_setup_is_refused(self, gm, cast, cause):
        assert cause in gm.refused("new match --rules seven-seas --players -", paste=f"name,role\n{cast}")

    @pytest.mark.parametrize("early", [True, False])
    def test_only_the_rebel_knows_the_pirates_before_the_election(self, gm, early):
        sail(gm, "election", f"rebel_knows_early={early}")
        assert ("Kurt and Moe" in gm.pm("Rex")) is early
        assert not re.search("Rex|Moe", gm.pm("Kurt"))
        gm.vote_out("Ann")
        assert "Moe and Rex" in gm.pm("Kurt")
        assert "Kurt and Moe" in gm.pm("Rex")

    def test_a_role_pm_says_what_to_send(self, gm):
        sail(gm, "election")
        for words in ("Security Officer", "Vacationers", "no Pirate is left", "arrest NAME", "Not before Night 2"):
            assert words in gm.pm("Sam")

    def test_the_opening_post_has_the_house_rules(self, gm):
        sail(gm, "election")
        for words in ("quote PMs", "copy the GM", "online", "strong player", "Roleplay", "Vote early", "Never edit"):
            assert words in gm.post("opening")

    def test_nobody_joins_after_the_start(self, gm):
        sail(gm, "election")
        assert "player replace" in gm.refused("player add Uma")


class TestVoting:
    def test_the_election_is_by_plurality_and_night_follows(self, gm):
        sail(gm, "election")
        gm.thread("Bob: [b]Kurt[/b]", "Cora: for me it is [b]Kurt[/b] today", "Dan: [b]Vote: Lou[/b]")
        gm.resolve()
        assert (gm.state["offices"], gm.phase, gm.out) == ({"captain": "Kurt"}, "night 1", set())

    def test_a_tied_election_goes_to_dice_that_undo_cannot_roll_again(self, gm):
        sail(gm, "election")
        gm.thread("Cora: [b]Ann[/b]", "Dan: [b]Bob[/b]")
        verdict = gm.resolve()
        assert "dice" in verdict
        assert gm.state["offices"]["captain"] in ("Ann", "Bob")
        for _ in range(6):
            gm("undo")
            assert gm.resolve() == verdict

    @pytest.mark.parametrize("phase", ["election", "day 1"])
    @pytest.mark.parametrize("words", ["Unvote", "Vote: no lynch", "Vote: Bob", "Bob"])
    def test_an_invalid_vote_leaves_the_earlier_one(self, gm, phase, words):
        sail(gm, phase)
        said = gm.thread("Bob: [b]Kurt[/b]", f"Bob: [b]{words}[/b]")
        assert "ignored" in said.out
        assert gm.votes == {"Bob": "Kurt"}

    def test_a_majority_ends_nothing(self, gm):
        sail(gm, "day 1")
        gm.vote("Ann Bob Cora Dan Eli Lou Gil", "Kurt")
        gm.vote("Ann Bob Cora Dan", "Rex")
        assert gm.json("tally")["majority"] is None
        gm.resolve()
        assert gm.out == {"Rex"}

    def test_a_ballot_with_no_votes_cannot_close(self, gm):
        sail(gm, "day 1")
        assert "no votes" in gm.refused("next --force")

    def test_votes_count_until_the_final_vote(self, gm):
        sail(gm, "day 1")
        gm.wait(days=3)
        gm("read -", paste=f'{{"author": "Bob", "bbcode": "[b]Kurt[/b]", "number": 90, "time": "{gm.now}"}}')
        assert gm.votes == {"Bob": "Kurt"}
        gm("next")
        gm("read -", paste="#91 Bob: [b]Rex[/b]")
        assert gm.votes == {"Bob": "Kurt"}

    def test_those_who_are_out_neither_vote_nor_get_votes(self, gm):
        sail(gm, "night 2")
        gm.resolve()
        gm.thread("Eli: [b]Kurt[/b]", "Bob: [b]Dan[/b]", "Bob: [b]Eli[/b]")
        assert gm.votes == {"Bob": "Dan"}


class TestTheCaptain:
    def tie(self, gm, one, other):
        gm.vote("Dan Cora", one)
        gm.vote("Rex Moe", other)

    def test_a_standing_vote_breaks_a_tie(self, gm):
        sail(gm, "day 1")
        gm.vote("Ann Cora", "Kurt")
        gm.vote("Rex Moe", "Bob")
        gm.resolve()
        assert gm.out == {"Kurt"}

    def test_the_setting_has_the_captain_asked_all_the_same(self, gm):
        sail(gm, "day 1", "captain_tie=ask")
        gm.vote("Ann Cora", "Kurt")
        gm.vote("Rex Moe", "Bob")
        gm("next --force")
        assert gm.asked == "Ann"

    def test_one_who_voted_elsewhere_chooses_among_the_tied(self, gm):
        sail(gm, "day 1")
        self.tie(gm, "Kurt", "Bob")
        gm.vote("Ann", "Lou")
        assert "Final Vote" in gm("next --force").out
        assert "not one of the choices" in gm.refused("act Ann choose Lou")
        gm.act("Ann choose Bob")
        gm.resolve()
        assert gm.out == {"Bob"}

    def test_silence_goes_to_dice(self, gm):
        sail(gm, "day 1")
        self.tie(gm, "Kurt", "Bob")
        assert "dice" in gm.resolve()
        assert gm.out in ({"Kurt"}, {"Bob"})

    def test_in_a_two_way_tie_with_the_captain_the_other_goes(self, gm):
        sail(gm, "day 1")
        self.tie(gm, "Ann", "Bob")
        gm("next --force")
        assert gm.asked == "Pia"
        gm.resolve()
        assert gm.out == {"Bob"}

    def test_the_captain_never_chooses_themself(self, gm):
        sail(gm, "day 1")
        self.tie(gm, "Ann", "Bob")
        gm.vote("Lou Gil", "Kurt")
        gm("next --force")
        assert "Bob or Kurt" in gm.refused("act Ann choose Ann")

    def test_with_no_captain_dice_decide(self, gm):
        sail(gm, "day 1")
        gm("override office captain nobody")
        self.tie(gm, "Kurt", "Bob")
        assert "dice" in gm.resolve()

    def test_a_lost_captain_is_replaced_before_the_arrest(self, gm):
        sail(gm, "night 2")
        kidnap(gm, "Ann")
        gm.resolve()
        assert gm.phase == "election 2"
        gm.vote_out("Bob")
        assert (gm.phase, gm.state["offices"], gm.votes) == ("day 2", {"captain": "Bob"}, {})

    def test_a_converted_captain_keeps_the_office(self, gm):
        sail(gm, "night 2")
        gm.act("Moe convert Ann")
        gm.resolve()
        assert (gm.player("Ann")["role"], gm.state["offices"]) == ("pirate", {"captain": "Ann"})
