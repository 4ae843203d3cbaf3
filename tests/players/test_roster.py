from pathlib import Path

import pytest
from cruise import sail
from table import TOWN


def test_a_substitute_takes_the_role_the_results_and_the_votes(gm):
    sail(gm, "night 1")
    gm.act("Lou watch Kurt")
    gm.resolve()
    gm.vote("Lou", "Kurt")
    gm.vote("Kurt", "Lou")
    gm("player replace Lou Neo")
    assert "Lookout" in gm.pm("Neo")
    assert "result on Kurt is [b]Pirate" in gm.pm("Neo")
    gm.thread("Lou: [b]Vote: Ann[/b]", "Bob: [b]Vote: Lou[/b]")
    assert gm.votes == {"Neo": "Kurt", "Kurt": "Neo", "Bob": "Neo"}


@pytest.mark.parametrize("new", ["Bob", "Eli", "Saffron", "B0b"])
def test_nobody_takes_a_second_seat(gm, new):
    sail(gm, "night 2")
    assert new in gm.refused("player replace Lou", new)


def test_a_removal_drops_votes_and_earlier_ones_do_not_return(gm):
    gm.start()
    gm.thread("Ann: [b]Vote: Cora[/b]", "Ann: [b]Vote: Bob[/b]", "Bob: [b]Vote: Dan[/b]", "Eli: [b]Vote: Dan[/b]")
    assert "Townie" in gm("player remove Bob").out
    assert gm.votes == {"Eli": "Dan"}


def test_rules_lock_at_the_start_and_nobody_joins(gm):
    gm.start()
    assert "lock" in gm.refused("settings day_length 24h")
    assert "replace" in gm.refused("player add Neo")
    gm("settings forum discourse")
    assert gm.post("opening").startswith("**Classic Mafia**")


def test_activity_warns_and_then_suggests_a_replacement(gm):
    gm.start()
    advice = []
    for _ in range(3):
        gm.vote("Ann", "Bob")
        gm.resolve()
        gm.resolve()
        rows = {row["name"]: row for row in gm.json("activity")}
        advice.append(rows["Bob"]["advice"])
    assert advice == ["", "warn", "replace or remove"]
    assert (rows["Ann"]["posts"], rows["Ann"]["last_post"], rows["Ann"]["missed"]) == (3, 3, 0)
    assert len(gm.living) == len(TOWN.split())


def test_reminders_go_once_to_those_who_owe_a_vote_or_an_order(gm):
    gm.start()
    gm.clear_outbox()
    for voter, target in zip(("Ann", "Bob", "Cora", "Dan", "Eli"), ("Bob", "Ann", "Ann", "Bob", "Dan"), strict=True):
        gm.vote(voter, target)
    gm("activity --remind")
    gm("activity --remind")
    assert [pm["to"] for pm in gm.json("pm")] == ["Fay", "Kurt"]
    gm.clear_outbox()
    gm.resolve()
    gm("activity --remind")
    assert [(pm["to"], "kill NAME" in pm["text"]) for pm in gm.json("pm")] == [("Kurt", True)]


def test_which_match_is_meant(gm, monkeypatch):
    assert "gmtool new" in gm.refused("status")
    gm.start()
    gm("new other --rules werewolf")
    assert "match, other" in gm.refused("status")
    assert gm.json("status --game other")["phase"] == "signup"
    with monkeypatch.context() as shell:
        shell.setenv("GMTOOL_GAME", "match")
        gm("override end draw")
    assert gm.json("status")["name"] == "other"
    assert "already exists" in gm.refused("new MATCH --rules classic")


def test_what_a_substitute_posted_as_a_spectator_is_not_the_seats_vote(gm):
    gm.start()
    gm.thread("Ann: [b]Vote: Kurt[/b]", "Zed: [b]Vote: Dan[/b]")
    gm("player replace Ann Zed")
    assert (gm.votes, len(gm.doubts)) == ({"Zed": "Kurt"}, 1)


def test_a_substitute_gets_the_gms_unsent_message_and_the_old_holder_nothing(gm):
    gm.start()
    gm("override pm Ann You find a key")
    gm("player replace Ann Zed")
    assert "You find a key" in gm.pm("Zed")
    assert "replaced" in gm.refused("pm Ann")


def test_a_near_miss_never_shows_a_players_secrets(gm):
    gm.start()
    assert "Did you mean Kurt?" in gm.refused("status --as Curt")


def test_a_nickname_is_no_account_unless_the_gm_says(gm):
    gm.start()
    gm("player alias Kurt Kay")
    gm.vote("Kay", "Bob")
    assert gm.votes == {}
    gm("player alias Kurt Kay --account")
    assert gm.votes == {"Kurt": "Bob"}
    gm("player replace Kurt Zed")
    gm.resolve()
    assert [(row["entered"], row["reply"]) for row in gm.json("inbox -", paste="Kay: kill Ann")] == [(False, "")]


def test_a_removal_does_not_lock_a_night_vote_that_had_moved(gm):
    gm.start("inquisition", "Ann Bob Cora Dan Kurt:shadowbound Max:shadowbound Eli", "first_phase=night", "roles=none")
    gm.act("Kurt vote Ann", "Kurt vote Bob")
    gm("player remove Max")
    gm.resolve()
    assert gm.out == {"Bob", "Max"}


def test_a_reminder_that_is_out_of_date_leaves_the_outbox(gm):
    gm.start()
    gm.clear_outbox()
    gm("activity --remind")
    gm.resolve()
    assert gm.json("pm") == []


def test_whoever_aimed_at_a_removed_player_is_asked_for_another_order(gm):
    gm.start(cast=f"{TOWN} Cy:cop Doc:doctor")
    gm.resolve()
    gm.act("Kurt kill Ann", "Cy investigate Ann", "Doc protect Bob")
    gm.clear_outbox()
    gm("player remove Ann")
    assert [pm["to"] for pm in gm.json("pm")] == ["Kurt", "Cy"]
    assert "no longer stands: investigate Ann.\nPlease send [b]investigate NAME[/b]" in gm.pm("Cy")
    gm.act("Kurt kill Cora")
    story = gm("next --dry-run").out
    assert "An order from Cy (Cop) does not count: investigate Ann." in story
    assert "kill Ann" not in story


def test_the_report_gives_no_post_for_a_vote_that_a_removal_dropped(gm):
    gm.start()
    gm.vote("Bob", "Ann")
    gm.vote("Cora", "Dan")
    gm("player remove Ann")
    assert "Day 1,3,,Bob,unvote,no," in gm("report --format csv").out
    gm("report --output page.html")
    assert "dropped, as a player left" in Path("page.html").read_text(encoding="utf-8")


def test_a_player_called_nobody_can_hold_an_office(gm):
    Path("my.toml").write_text('extends = "classic"\noffices.mayor = {}', encoding="utf-8")
    gm.start("my.toml", f"{TOWN} Nobody:townie")
    gm("override office mayor Nobody")
    assert gm.state["offices"] == {"mayor": "Nobody"}


def test_undoing_a_ruling_that_kept_a_nickname_names_both(gm):
    gm.start()
    gm.thread("Ann: [b]Vote: Zorblat[/b]")
    gm("review 1 --as Bob --remember")
    said = gm("undo").all
    assert "counts as Ann → Bob" in said
    assert '"Zorblat" now means Bob' in said


def test_with_several_matches_a_suggested_command_names_its_own(gm):
    gm.start()
    assert "gmtool tally" in gm("vote Ann Bob").err
    gm("new other --rules werewolf")
    gm("override end draw --game match")
    suggested = gm.refused("vote Cora Bob --game match").rpartition("gmtool ")[2].strip()
    assert suggested == "--game match undo"
    assert "Undone: Ended the match" in gm(suggested).err


def test_a_vote_that_a_removal_dropped_is_no_missed_ballot(gm):
    gm.start()
    gm.vote("Ann", "Cora")
    gm("player remove Cora")
    gm.resolve()
    assert [(row["name"], row["missed"]) for row in gm.json("activity")][:2] == [("Ann", 0), ("Bob", 1)]


def test_the_log_names_whoever_held_the_seat_at_the_time(gm):
    gm.start()
    gm("vote Ann Bob")
    gm("player replace Ann Zed")
    gm("player replace Zed Yves")
    lines = [line["text"] for line in gm.json("log")]
    assert lines[-3:] == [
        "Entered by hand: Ann → Bob.",
        "Zed took over the seat of Ann.",
        "Yves took over the seat of Zed.",
    ]
    assert gm.json("activity")[0]["earlier"] == ["Ann", "Zed"]
