import re
from collections import Counter

import pytest

ARENA = (
    "Sys:syssin Carn:carnifex Tem:templar Sen:sentaari Ann:sapient Bob:sapient Cora:sapient Dan:sapient "
    "Kurt:shadowbound Rex:shadowbound Ivo:infiltrator"
)
SIX = "Ann Bob Cora Dan Sys Tem"


@pytest.fixture
def day(gm):
    gm.start("inquisition", ARENA)
    gm.clear_outbox()
    return gm


@pytest.fixture
def night(day):
    day.resolve()
    return day


def test_a_quarter_are_shadowbound_and_know_one_another(gm):
    gm.start("inquisition", [f"Guest{letter}" for letter in "ABCDEFGHIJKL"])
    seats = gm.state["players"]
    once = dict.fromkeys(["syssin", "carnifex", "templar", "sentaari", "infiltrator"], 1)
    assert Counter(seat["role"] for seat in seats) == once | {"shadowbound": 2, "sapient": 5}
    first, *others = [seat["name"] for seat in seats if seat["team"] == "shadowbound"]
    assert all(name in gm.pm(first) for name in others)
    assert gm.phase == "day 1"


class TestTheDay:
    def test_a_majority_ends_it_at_that_post(self, day):
        day.vote(SIX, "Kurt")
        day.thread("Ann: INQUI UNVOTE")
        assert day.json("tally")["majority"] == {"target": "Kurt", "post": 6}
        day("next")
        assert day.out == {"Kurt"}

    def test_a_majority_may_abstain(self, day):
        day.thread(*(f"{name}: inqui abstain" for name in SIX.split()))
        day("next")
        assert (day.phase, day.out) == ("night 1", set())

    def test_at_the_deadline_nobody_goes_whatever_the_lead(self, day):
        day.vote("Ann Bob Cora Dan Sys", "Kurt")
        day.refused("next")
        day.wait(hours=48)
        day("next")
        assert day.out == set()

    def test_votes_in_the_games_words_and_the_usual_ones(self, day):
        day.thread(
            "Ann: I am sure.\nInqui Vote kurt",
            "Bob: [b]INQUI VOTE Bob[/b]",
            "Cora: [b]Rex[/b]",
            "Dan: [b]Vote: Rex[/b]",
            "Dan: INQUI UNVOTE",
            "Tem: [quote=Ann]INQUI VOTE Kurt[/quote] No.",
        )
        assert day.votes == {"Ann": "Kurt", "Bob": "Bob", "Cora": "Rex"}

    def test_an_order_in_the_thread_is_reported(self, day):
        assert "only by PM" in day.thread("Sys: INQUI HYPNOTISE Kurt").out

    @pytest.mark.parametrize(("reveal", "shown"), [("role", "Infiltrator"), ("team", "Shadowbound"), ("none", "")])
    def test_what_a_death_reveals(self, gm, reveal, shown):
        gm.start("inquisition", ARENA, f"reveal={reveal}")
        assert "".join(re.findall("Infiltrator|Shadowbound", gm.vote_out("Ivo"))) == shown


class TestTheNight:
    def test_a_majority_locks_the_choice_and_readies_the_night(self, night):
        night.act("Kurt vote Ann")
        night.refused("next")
        night.act("Rex INQUI VOTE Ann")
        night.refused("act Kurt vote Bob")
        night.act("Sys hypnotize Kurt")
        night("next")
        assert night.out == {"Ann"}
        assert "Shadowbound" in night.pm("Sys")

    def test_an_order_known_to_follow_the_majority_is_late(self, night):
        night.wait(hours=6)
        night.act("Kurt vote Ann --at 13:00", "Rex vote Ann --at 14:00")
        night.refused("act Tem defend Ann --at 15:00")
        night.act("Tem defend Ann --at 13:30")
        night.resolve()
        assert night.out == set()

    def test_the_setting_gives_the_others_the_whole_night(self, gm):
        gm.start("inquisition", ARENA, "night_end=deadline", "first_phase=night")
        gm.wait(hours=6)
        gm.act("Kurt vote Ann --at 13:00", "Rex vote Ann --at 14:00")
        gm.refused("next")
        gm.refused("act Kurt vote Bob")
        gm.act("Tem defend Ann --at 15:00")
        gm.resolve()
        assert gm.out == set()

    @pytest.mark.parametrize(
        ("orders", "outcomes"),
        [
            (["Kurt vote Ann"], ["Ann"]),
            (["Kurt vote Ann", "Rex abstain"], ["Ann"]),
            (["Kurt vote Ann", "Rex vote Bob"], ["Ann", "Bob"]),
            (["Kurt vote Ann", "Kurt unvote"], [""]),
            (["Kurt vote Ann", "Rex abstain", "Ivo abstain"], [""]),
        ],
    )
    def test_at_the_deadline_the_leader_dies(self, night, orders, outcomes):
        night.act(*orders)
        night.resolve()
        assert " ".join(night.out) in outcomes

    def test_posting_is_reported(self, night):
        assert "Ann (#2)" in night.thread("Saffron: [b]Night 1 is open.[/b]", "Ann: [b]Kurt[/b] did it").err

    def test_the_dying_act_but_get_no_result_and_then_act_no_more(self, night):
        night.act("Sys hypnotise Kurt", "Carn reave Sys", "Kurt vote Carn")
        morning = night.resolve()
        assert (night.out, night.pm("Sys")) == ({"Sys", "Carn"}, "")
        assert morning.index("Carn") < morning.index("Sys")
        night.resolve()
        assert "out of the game" in night.refused("act Sys hypnotise Kurt")


@pytest.mark.parametrize(("target", "told"), [("Kurt", "Shadowbound"), ("Ivo", "Sapient"), ("Tem", "Sapient")])
def test_the_syssin_learns_a_team(night, target, told):
    night.act(f"Sys hypnotise {target}")
    night.resolve()
    assert re.findall("Shadowbound|Sapient|Templar|Infiltrator", night.pm("Sys")) == [told]


@pytest.mark.parametrize(
    ("orders", "dead", "left"),
    [([], {"Ann"}, 0), (["Tem defend Ann"], set(), 1), (["Kurt vote Ann"], {"Ann"}, 0)],
)
def test_only_a_death_spends_the_reave(night, orders, dead, left):
    night.act("Carn reave Ann", *orders)
    night.resolve()
    assert (night.out, night.player("Carn")["uses"]["reave"]) == (dead, left)


def test_the_templar_repeats_but_never_on_themself_and_nobody_is_told(night):
    night.refused("act Tem defend Tem")
    for _ in range(2):
        night.act("Tem defend Ann", "Kurt vote Ann", "Carn reave Ann")
        night.resolve()
        night.resolve()
    assert (night.out, night.json("pm")) == (set(), [])


class TestTheSentaari:
    def test_kills_the_first_voter_even_if_the_vote_moved(self, day):
        day.thread("Sen: [b]Vote: Sen[/b]", "Kurt: [b]Vote: Sen[/b]", "Kurt: [b]Unvote[/b]")
        day.vote(SIX, "Sen")
        day("next")
        assert day.out == {"Sen", "Kurt"}

    @pytest.mark.parametrize(
        ("orders", "victim"),
        [
            (["Rex vote Sen", "Kurt vote Sen", "Tem defend Rex"], "Rex"),
            (["Carn reave Sen", "Kurt vote Sen"], "Carn"),
            (["Carn reave Sen --at 15:00", "Kurt vote Sen --at 14:00"], "Kurt"),
        ],
    )
    def test_at_night_it_goes_by_the_order_of_sending(self, night, orders, victim):
        night.wait(hours=6)
        night.act(*orders)
        night.resolve()
        assert night.out == {"Sen", victim}

    def test_a_removal_sets_nothing_off(self, day):
        day.vote("Kurt", "Sen")
        day("player remove Sen")
        assert day.out == {"Sen"}

    def test_victory_waits_for_the_retaliation(self, gm):
        gm.start("inquisition", "Sen:sentaari Ann:sapient Kurt:shadowbound")
        gm.vote("Kurt Ann", "Sen")
        gm("next")
        assert gm.state["winners"] == ["sapients"]


def test_if_everyone_dies_the_sapients_win(gm):
    gm.start("inquisition", "Sen:sentaari Carn:carnifex Kurt:shadowbound", "first_phase=night")
    gm.act("Carn reave Sen", "Kurt vote Sen")
    gm("override take Kurt")
    gm.resolve()
    assert (gm.living, gm.state["winners"]) == ([], ["sapients"])


def test_the_shadowbound_win_at_parity(gm):
    gm.start("inquisition", "Ann:sapient Bob:sapient Kurt:shadowbound")
    gm.vote_out("Ann")
    assert gm.state["winners"] == ["shadowbound"]


class TestCommands:
    def test_status_shows_the_shadowbound_their_team(self, day):
        day("inbox -", paste="Kurt: INQUI STATUS\nAnn: status")
        assert "Ivo and Rex" in day.pm("Kurt")
        assert day.pm("Ann") == day("status --as Ann").out
        assert "Ivo, Rex" not in day.pm("Ann")

    def test_chat_reaches_living_teammates_at_night(self, day):
        day.refused("act Kurt INQT hello")
        day.vote_out("Ivo")
        day.refused("act Ann INQT hello")
        day.act("Kurt inqt vote Ann with me")
        assert [(pm["to"], "vote Ann with me" in pm["text"]) for pm in day.json("pm")] == [("Rex", True)]
        assert day.state["orders"] == []

    def test_settings_are_sent_and_lock_at_the_start(self, gm):
        gm.start("inquisition", ARENA, "carnifex_uses=2", "day_length=1d")
        gm.act("Ann INQUI SETTINGS")
        assert "1d" in gm.pm("Ann")
        assert gm.player("Carn")["uses"] == {"reave": 2}
        assert "lock" in gm.refused("settings carnifex_uses 3")
        gm("settings forum discourse")

    def test_leaving(self, day):
        assert "player replace" in day.act("Ann LEAVE ARENA").err
        assert day.out == set()
        day.vote_out("Ann")
        day.act("Ann leave arena", "Ann INQUI STATUS")
        assert day.pm("Ann") == ""
