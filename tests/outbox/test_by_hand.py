"""The outbox and the chores of a match that is connected to nothing."""

from urllib.parse import parse_qs, urlsplit

import pytest
from table import TOWN

PHPBB = "thread=https://forum.example/viewtopic.php?t=5"
TWO_GOONS = f"{TOWN} Rex:goon"


@pytest.fixture
def desk(monkeypatch):
    """What was opened in the browser, and what was copied."""
    opened, copied = [], []
    monkeypatch.setattr("webbrowser.open", lambda address: not opened.append(address))
    monkeypatch.setattr("gmtool.forum.clipboard.clipboard.write", copied.append)
    return opened, copied


def test_a_link_fills_in_the_form_and_a_name_adds_nothing_to_it(gm, desk):
    gm.start("classic", [*TOWN.split(), "x&u=3#:townie"], PHPBB)
    gm("override pm", "x&u=3#", "Hello.")
    text = gm("pm --open", "x&u=3#").out.strip()
    filled = parse_qs(urlsplit(desk[0][0]).query)
    assert (filled["username_list"], filled["message"], "u" in filled) == (["x&u=3#"], [text], False)
    assert "message=" not in gm("pm").all + gm("log").all + gm("status").all


def test_a_link_that_is_too_long_names_the_reader_and_the_text_is_copied(gm, desk):
    gm.start("classic", TOWN, PHPBB)
    gm("override pm Ann", "Very long. " * 300)
    assert "on the clipboard" in gm("pm Ann --open").err
    (link,), (copied,) = desk
    assert ("username_list=Ann" in link, "message=" in link, "Very long." in copied) == (True, False, True)


def test_a_comma_in_a_name_is_left_out_of_a_link_that_would_split_it(gm):
    gm.start("classic", [*TOWN.split(), "Lee, Jr:townie"], "thread=https://forum.example/showthread.php?tid=5")
    assert "to=" not in gm.json("pm", "Lee, Jr")[0]["link"]


def test_a_pm_of_several_parts_is_sent_as_the_hints_say(gm, desk):
    gm.start("classic", TOWN, "max_length=200")
    command = "pm Kurt --copy --mark-sent"
    while command.startswith("pm Kurt"):
        assert gm.json("pm Kurt")
        command = gm(command).err.strip().rpartition("gmtool ")[2]
    assert (len(desk[1]) > 1, gm.json("pm Kurt")) == (True, [])
    gm("pm Kurt --mark-unsent")
    assert [pm["state"] for pm in gm.json("pm Kurt")] == ["waiting"]


def test_a_reminder_that_is_overtaken_is_withdrawn(gm):
    gm.start()
    gm.clear_outbox()
    gm("activity --remind")
    gm.vote("Ann", "Bob")
    assert "Ann" not in [pm["to"] for pm in gm.json("pm")]
    gm("next --force")
    assert gm.json("pm") == []


def test_an_unsent_pm_names_the_substitute(gm):
    gm.start("classic", TWO_GOONS)
    gm("player replace Rex Neo")
    assert ("Neo" in gm.pm("Kurt"), "Rex" in gm.pm("Kurt")) == (True, False)


def test_the_clock_starts_when_the_roles_are_confirmed(gm):
    gm.sign_up("classic", TOWN)
    assert gm("start --wait").out == ""
    gm("inbox -", paste="".join(f"{name}: confirm\n" for name in gm.living[1:]))
    assert "Ann" in gm.refused("next")
    gm.wait(days=30)
    gm("act Ann got it")
    assert "Day 1 is open" in gm("next").out
    assert not gm.state["deadline_passed"]


def test_a_teams_topic_and_a_pm_to_the_team_reach_its_members_alone(gm):
    gm.start("classic", TWO_GOONS, "topic.mafia=https://forum.example/den")
    gm("override pm mafia Lie low.")
    for secret in ("forum.example/den", "Lie low."):
        assert [name for name in gm.living if secret in gm.pm(name)] == ["Kurt", "Rex"]
        assert secret not in gm.post("first") + gm.post("opening") + gm("log").all


def test_prods_spare_whoever_is_away_and_end_in_advice(gm):
    gm.start("classic", TOWN, "prod_after=24h")
    gm("deadline 20d")
    gm.thread("Ann: V/LA for the next 10 days.")
    for _ in range(3):
        gm.clear_outbox()
        gm.wait(hours=25)
        said = gm("activity --remind").all
        prodded = {pm["to"] for pm in gm.json("pm") if pm["kind"] == "prod"}
        assert prodded == set(gm.living) - {"Ann"}
    assert "player replace" in said


def test_the_first_post_shows_who_is_out_and_no_secret(gm):
    gm.start()
    gm.vote_out("Fay")
    gm.act("Kurt kill Bob")
    before = gm.post("first")
    gm.act("Kurt kill Ann")
    assert gm.post("first") == before
    assert "Fay: Townie (Day 1)" in before
