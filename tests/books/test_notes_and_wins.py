"""Notes, third parties, secret votes, roles that are played by hand, and the GM's own story."""

import re

import pytest
import regatta


@pytest.fixture(autouse=True)
def day(gm):
    regatta.start(gm)
    gm.clear_outbox()


def test_a_note_comes_up_once_when_its_phase_opens(gm):
    gm("note 'Flood the boathouse.' --on 'day 2' --player Bob")
    gm.resolve()
    assert gm.state["requests"] == []
    assert "Flood the boathouse." in gm("next --force").err
    assert [each["text"] for each in gm.state["requests"]] == ["Your note for Day 2 about Bob: Flood the boathouse."]
    assert gm.json("note")["notes"] == [{"id": 1, "text": "Flood the boathouse.", "player": "Bob", "on": "Day 2"}]
    assert "is over" in gm.refused("note Late --on n1")
    gm("note --drop 1")
    assert gm.json("note")["notes"] == []


@pytest.mark.parametrize(
    ("typed", "team"),
    [
        ('Neutral "Lyncher"', "neutral"),
        ("3rd Party Doctor", "neutral"),
        ("Self-Aligned VT", "neutral"),
        ("Independent Serial Killer", "serial-killer"),
        ("Third Party Survivor", "survivor"),
    ],
)
def test_a_third_party_is_never_in_the_town(gm, typed, team):
    gm("override role Cora", typed)
    assert gm.player("Cora")["team"] == team


def test_a_third_party_stands_in_nobodys_way_and_wins_only_on_the_gms_word(gm):
    assert "[b]How you win:[/b] Outlast Cora." in gm("status --as Gil").out
    gm("player remove Kurt")
    gm("override win Kurt")
    gm("player remove Rex")
    assert {player["name"] for player in gm.state["players"] if not player["won"]} == {"Gil", "Rex"}
    assert gm.state["winners"] == ["town"]
    assert "[b]Kurt wins too[/b], as The Saboteur." in gm.post("ending")


def test_a_secret_vote_moves_drops_and_hammers_and_is_named_only_at_the_end(gm):
    gm("vote Ann Rex --secret")
    assert (gm.json("tally")["totals"], gm.votes) == ({"Rex": 1}, {})
    assert "Rex (1)" in gm("tally").out
    gm("vote Ann unvote --secret")
    gm("vote Cora Kurt --secret")
    gm("player remove Cora")
    assert gm.json("tally")["totals"] == {}
    gm.vote("Ann Bob Dan Eli", "Kurt")
    gm("vote Ann Kurt --secret")
    assert gm.json("tally")["majority"]["target"] == "Kurt"
    gm.resolve()
    assert "Kurt (5)" in gm.post("final")
    gm("override end draw")
    assert "Ann casts a secret vote: Kurt." in gm.post("ending")


def test_a_role_played_by_hand_is_heard_by_day_and_the_ending_has_no_word_for_the_gm(gm):
    assert "five tokens on Cora" in gm("act Gil", "I put five tokens on Cora").out
    assert [pm["text"] for pm in gm.json("review --secrets")["pms"]] == ["I put five tokens on Cora"]
    gm.resolve()
    gm.act("Gil act Cora", "Dan block Gil")
    gm.resolve()
    gm("override end draw")
    assert not re.search("by hand|Whatever you", gm.post("ending") + gm("report").out + gm("pm --all --history").out)


def test_a_new_role_keeps_the_orders_that_it_can_send(gm):
    gm.resolve()
    gm.act("Ann investigate Kurt", "Fay shoot Kurt")
    assert "dropped" not in gm("override role Ann '1-Shot Cop'").err
    assert 'no longer send "shoot Kurt"' in gm("override role Fay Doctor").err
    gm("override role Fay Vigilante")
    assert [each["order"] for each in gm.state["orders"]] == ["investigate Kurt"]


def test_the_gms_story_opens_and_ends_the_post_and_is_in_the_report(gm):
    post = gm("next --force --flavor 'Mist rises.' --epilogue '[i]An oar[/i] drifts by.'").out
    assert post.strip().endswith("[i]An oar[/i] drifts by.")
    assert all(words in gm("report").out for words in ("Mist rises.", "An oar drifts by."))


def test_how_the_votes_moved_is_a_post(gm):
    gm.thread("Ann: [b]Vote: Kurt[/b]", "Bob: [b]Vote: Kurt[/b]", "Ann: [b]Unvote[/b]")
    gm.resolve()
    assert gm.post("votes").splitlines()[2:] == [
        "• Ann → [b]Kurt[/b], who had 1 then (#1)",
        "• Bob → [b]Kurt[/b], who had 2 then (#2)",
        "• Ann unvoted (#3)",
    ]
