"""Putting an old night right."""

import pytest
import regatta
from regatta import holds


@pytest.fixture(autouse=True)
def night(gm):
    regatta.start(gm)
    regatta.to_night(gm)


def two_days_on(gm):
    gm.resolve()
    gm.resolve()
    gm.resolve()
    gm.clear_outbox()


def test_a_result_is_corrected_everywhere_and_one_undo_takes_it_back(gm):
    gm.act("Ann investigate Cora")
    two_days_on(gm)
    gm.vote("Dan", "Rex")
    was, posts = gm("status --as Ann").out, gm.post("morning --day 1")
    gm("amend Ann investigate Kurt --night 1")
    assert [(pm["to"], "Kurt is [b]not Town" in pm["text"]) for pm in gm.json("pm")] == [("Ann", True)]
    assert "result on Cora" not in gm("status --as Ann").out
    assert (gm.votes, gm.post("morning --day 1")) == ({"Dan": "Rex"}, posts)
    gm("override end draw")
    assert "investigate Kurt" in gm.post("ending")
    assert "investigate Cora" not in gm.post("ending")
    gm("undo")
    gm("undo")
    assert (gm("status --as Ann").out, gm.json("pm")) == (was, [])


def test_one_players_order_changes_anothers_result_and_amendments_add_up(gm):
    gm.act("Ann investigate Cora")
    two_days_on(gm)
    assert [each["player"] for each in gm.json("amend Dan block Ann --night 1")["private"]] == ["Ann"]
    assert "no result" in gm.pm("Ann")
    gm("amend Ann investigate Kurt --night 1")
    assert "tried to investigate Kurt" in gm("status --as Ann").out
    gm("amend Dan pass --night 1")
    assert "Kurt is [b]not Town" in gm("status --as Ann").out


def test_a_death_is_only_listed_and_the_use_comes_back(gm):
    gm.act("Bob shoot Cora", "Bob give flare to Eli")
    two_days_on(gm)
    found = gm.json("amend Bob pass --night 1")
    assert [(each["player"], each["override"]) for each in found["public"]] == [("Cora", "override return Cora")]
    assert (gm.out, gm.player("Eli")["uses"]) == ({"Cora"}, {"shoot": 1})


def test_a_gift_goes_to_the_right_player_unless_it_has_moved_on(gm):
    gm.act("Bob give 2 token to Cora")
    two_days_on(gm)
    gm("amend Bob give 2 token to Dan --night 1")
    assert (holds(gm, "Cora"), holds(gm, "Dan")) == ({}, {"token": 2})
    assert [pm["to"] for pm in gm.json("pm")] == ["Cora", "Dan"]
    gm("item take Dan token")
    assert "no longer has that" in gm("amend Bob keep token --night 1").err


def test_an_order_keeps_its_rank_in_its_team(gm):
    gm.act("Kurt kill Cora")
    gm.wait(hours=1)
    gm.act("Rex kill Dan")
    two_days_on(gm)
    assert gm.json("amend Kurt kill Eli --night 1") == {"private": [], "public": []}


def test_a_substitute_goes_by_todays_name_and_a_dry_run_changes_nothing(gm):
    two_days_on(gm)
    gm("player replace Kurt Neo")
    before = gm.saved()
    assert "not Town" in gm("amend Ann investigate Neo --night 1 --dry-run").out
    assert gm.saved() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Ann investigate Kurt --night 3", "Choose Night 1 or 2"),
        ("Ann investigate Cora --night 2", "Cora is out"),
        ("Cora pass --night 2", "was out of the game"),
        ("Ann kill Kurt --night 1", "would have been refused"),
    ],
)
def test_what_could_not_have_been_sent_is_refused(gm, words, cause):
    gm.act("Kurt kill Cora")
    two_days_on(gm)
    assert cause in gm.refused(f"amend {words}")


def test_a_last_chance_that_was_missed(gm):
    gm.restart()
    gm.start(
        "seven-seas", "Wes:night-watchman Ann:vacationer Bob:vacationer Cora:vacationer Dan:vacationer Kurt:pirate"
    )
    gm.vote("Bob", "Ann")
    gm.resolve()
    gm.act("Kurt kidnap Bob")
    gm.resolve()
    assert [each["player"] for each in gm.json("amend Wes save --night 1")["public"]] == ["Bob"]


def test_what_a_killer_took_stays_while_the_death_does(gm):
    gm("item define token --on-leaving killer")
    gm.act("Fay shoot Bob")
    two_days_on(gm)
    gm("amend Fay pass --night 1")
    assert holds(gm, "Fay") == {"token": 3}
