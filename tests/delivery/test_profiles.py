"""What a member's own settings, and a forum's, must not change."""

import pytest
from stand_in.board import GM, PASSWORD
from table import TOWN

from gmtool.forum.markup.dialects import all_dialects

PAGES_OF_CHAT = 35


def on(*engines):
    return pytest.mark.parametrize("engine", engines)


def chat(board, posts=PAGES_OF_CHAT):
    for number in range(posts):
        board.post_alone("Eli", f"Hm, {number}.")


@on("phpbb", "smf")
@pytest.mark.parametrize("posts", [12, 13, 14, PAGES_OF_CHAT])
def test_the_newest_post_may_come_first(gm, playing, board, posts):
    board.newest_first = True
    board.post("Ann", "[b]Vote: Bob[/b]")
    chat(board, posts)
    gm("sync")
    board.post("Ann", "[b]Vote: Kurt[/b]")
    board.post("Bob", "[b]Vote: Kurt[/b]")
    gm("sync")
    assert (gm.votes, gm.doubts, gm.json("tally")["gaps"]) == ({"Ann": "Kurt", "Bob": "Kurt"}, [], [])
    gm("next --force")
    gm("send --yes")
    assert len([post for post in board.posts_by() if "Day 1 is closed" in post]) == 1


@on("phpbb")
def test_older_posts_are_read_though_the_profile_hides_them(gm, playing, board):
    board.last_day_only = True
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm.wait(hours=30)
    board.post("Bob", "[b]Vote: Kurt[/b]")
    gm("sync")
    assert gm.votes == {"Ann": "Bob", "Bob": "Kurt"}


@on("smf")
def test_a_conversation_is_opened_by_its_own_link(gm, playing, board):
    board.conversation_view = True
    gm("next --force")
    board.pm("Ann", "investigate Kurt")
    gm("sync")
    assert [each["order"] for each in gm.state["orders"]] == ["investigate Kurt"]


def test_a_player_who_is_renamed_only_on_the_forum_still_gets_their_pms(gm, playing, board):
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm("sync")
    board.rename("Ann", "Anneka")
    board.members.append("Ann")
    gm("override pm Ann 'A word with you.'")
    gm("send --yes")
    assert ("A word with you" in board.pms_to("Anneka")[-1], board.pms_to("Ann")) == (True, [])
    board.pm("Anneka", "Thanks.")
    assert "Ann has been renamed Anneka" in gm("sync").err


def test_a_rename_raises_no_doubt_about_earlier_votes(gm, playing, board):
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm("sync")
    board.rename("Ann", "Anneka")
    gm("player rename Ann Anneka")
    gm("sync")
    assert (gm.votes, gm.doubts) == ({"Anneka": "Bob"}, [])


@pytest.mark.parametrize(("named", "option"), [(GM, "--login s@example.org"), ("s@example.org", "")])
def test_the_gm_may_log_in_by_another_name(gm, forum, board, monkeypatch, named, option):
    board.login_name = "s@example.org"
    monkeypatch.setenv("GMTOOL_PASSWORD", PASSWORD)
    gm.sign_up("classic", TOWN, f"thread={forum.thread}")
    gm("settings gm", named)
    assert f"as {GM}" in gm(f"connect {option}").err
    for command in ("start", "send --yes", "next --force", "send --yes"):
        gm(command)
    assert (gm.json("send"), len([post for post in board.posts_by() if "Day 1 is closed" in post])) == ([], 1)


@on("phpbb")
def test_a_pm_is_measured_as_the_forum_will(gm, playing, board):
    gm("override pm Ann", '"&<> ' * 4000)
    gm("send --yes")
    assert "".join(board.pms_to("Ann")[1:]).count("&") == 4000


@on("phpbb")
def test_a_refusal_with_a_large_number_is_no_flood_limit(gm, playing, board, waits, monkeypatch):
    monkeypatch.setattr("stand_in.engines.PHPBB_LONGEST", 1000)
    gm("override pm Ann", "word " * 400)
    waits.clear()
    assert "may have 1000" in gm.run("send --yes").err
    assert max(waits, default=0) < 2


@pytest.mark.parametrize("line", ["word " * 16_000, "x" * 80_000, "⟦" + "[b] " * 20_000 + "⟧"])
def test_one_very_long_line_is_cut_into_parts_that_fit(line):
    parts = all_dialects()["smf"].parts(line, pm=True)
    assert max(map(len, parts)) <= 20_000
    assert sum(part.count(line[1]) for part in parts) >= line.count(line[1])


@on("smf")
def test_a_censored_opening_post_is_not_taken_for_an_edited_one(gm, connect, board):
    board.censored = {"Goon": "G**n"}
    connect()
    for command in ("start", "send --yes", "next --force", "send --yes", "next --force"):
        assert "may have edited it" not in gm(command).err
    assert "Brought the first post up to date" in gm("send --yes --now").err
    board.posts[1].text += " My own words."
    gm("next --force")
    assert "may have edited it" in gm("send --yes --now").err


@pytest.mark.parametrize("logs_in", [True, False])
def test_a_posts_address_is_followed_to_its_thread(gm, forum, board, monkeypatch, logs_in):
    post = {"phpbb": "viewtopic.php?p=101#p101", "mybb": "showthread.php?pid=101", "smf": "index.php?msg=101"}
    board.is_public = not logs_in
    monkeypatch.setenv("GMTOOL_PASSWORD", PASSWORD)
    gm.start("classic", TOWN, f"thread={forum.home}{post[forum.name]}")
    assert forum.thread in gm("connect" if logs_in else "sync").err
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm("sync")
    assert gm.votes == {"Ann": "Bob"}


@pytest.mark.parametrize("command", ["connect", "sync"])
def test_a_proxy_that_cannot_be_used_is_named(gm, monkeypatch, command):
    monkeypatch.setenv("GMTOOL_PASSWORD", PASSWORD)
    monkeypatch.setenv("ALL_PROXY", "socks4://127.0.0.1:9")
    gm.start("classic", TOWN, "thread=https://forum.example/viewtopic.php?t=7")
    assert "ALL_PROXY" in gm.refused(command)


def test_a_short_post_is_found_though_a_word_of_it_is_censored(gm, playing, board):
    board.censored = {"Goon": "G**n"}
    for name in ("Ann", "Bob", "Cora", "Dan"):
        board.post(name, "[b]Vote: Kurt[/b]")
    gm("sync")
    gm("next")
    gm("send --yes --now")
    assert gm.json("send") == []
