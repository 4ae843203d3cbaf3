"""Discourse, against a stand-in that refuses as its source says."""

import re

import pytest
from at_the_console import Console
from stand_in.board import GM
from stand_in.discourse import KEY
from stand_in.server import Cut
from table import TOWN

CAST = TOWN.replace("Ann:townie", "Ann:cop")


@pytest.fixture
def engine():
    return "discourse"


@pytest.fixture
def signed_up(gm, forum, monkeypatch):
    monkeypatch.setenv("GMTOOL_PASSWORD", KEY)
    gm.sign_up("classic", CAST, f"thread={forum.thread}")


@pytest.fixture
def night(gm, signed_up):
    for command in ("connect --rehearse", "start", "send --yes", "next --force", "send --yes"):
        gm(command)


def conversations(board, name):
    return {pm.conversation for pm in board.pms if name in (pm.to, pm.sender)}


def test_the_terminal_gets_a_key_and_gives_it_back(gm, forum, safe, monkeypatch):
    from gmtool.forum.discourse import keys

    request = keys.KeyRequest(forum.home)
    monkeypatch.setattr(keys, "KeyRequest", lambda base: request)
    gm.sign_up("classic", CAST, f"thread={forum.thread}")
    assert "not the code" in gm.refused("connect", paste="bm8=\n")
    said = gm("connect", paste=forum.engine.authorize(request.link)).all
    (key,) = safe.kept.values()
    assert (request.link in said, key in forum.engine.keys, key in said) == (True, True, False)
    gm("connect --rehearse")
    gm("disconnect")
    assert (forum.engine.keys, safe.kept) == ({KEY}, {})


def test_the_console_gets_a_key(gm, forum, board):
    gm.sign_up("classic", CAST, f"thread={forum.thread}")
    console = Console(gm)
    link = console.page("forum").css_first("a[href*=user-api-key]").attributes["href"]
    said = console.send("connect", "forum", code=forum.engine.authorize(link), rehearse="1").text
    assert ("Connected to" in said, [pm.to for pm in board.pms]) == (True, [GM])


def test_no_pm_goes_to_a_player_before_the_rehearsal(gm, signed_up, board):
    gm("connect")
    gm("start")
    assert "connect --rehearse" in gm.run("send --yes").err
    assert (len(board.posts_by()), board.pms) == (1, [])


def test_a_match_is_played_with_replies_in_each_role_pms_topic(gm, night, board, forum):
    board.pm("Ann", "investigate Kurt")
    board.pm("Kurt", "kill Bob")
    for command in ("sync", "send --yes", "next --force", "send --yes --now"):
        gm(command)
    assert "Kurt" in board.pms_to("Ann")[-1]
    assert (len(board.pms_to("Ann")), len(conversations(board, "Ann"))) == (3, 1)
    for name in ("Ann", "Cora", "Dan", "Eli"):
        board.post(name, "**Vote: Kurt**")
    for command in ("sync", "next", "send --yes --now"):
        gm(command)
    assert (gm.state["phase"], gm.json("send")) == ("over", [])
    assert "Final Vote" in board.posts_by()[0]


def test_two_equal_pms_both_arrive(gm, night, board):
    for name in ("Ann", "Bob", "Bob"):
        gm("override pm", name, "Hi.")
        gm("send --yes")
    assert [len([text for text in board.pms_to(name) if "Hi." in text]) for name in ("Ann", "Bob")] == [1, 2]


@pytest.mark.parametrize("is_taken", [True, False])
def test_a_reply_goes_once_when_the_line_is_cut(gm, night, board, forum, is_taken):
    def cut(request):
        if request.method == "POST":
            raise Cut

    gm("override pm Ann 'A word.'")
    setattr(forum, "after" if is_taken else "before", cut)
    assert gm.run("send --yes").status == 1
    forum.behave()
    if not is_taken:
        gm("send --again", re.search(r"--again (\w+)", gm.run("send --yes").err)[1])
    gm("send --yes")
    assert len([text for text in board.pms_to("Ann") if "A word" in text]) == 1


def test_an_older_copy_of_the_match_sends_no_reply_twice(gm, night, board):
    gm("override pm Ann 'A word.'")
    gm("override pm Bob 'Another.'")
    copy = gm.file.read_bytes()
    gm("send --yes")
    sent = len(board.pms)
    gm.file.write_bytes(copy)
    gm("override pm Ann 'A third.'")
    gm("send --yes")
    assert [pm.text.count("A word") for pm in board.pms[sent:]] == [0]


def test_no_secret_goes_to_a_topic_that_a_player_has_opened_to_others(gm, night, board, forum):
    (theirs,) = conversations(board, "Ann")
    forum.engine.invited[theirs] = ["Kurt"]
    board.pm("Ann", "investigate Kurt")
    gm("override pm Ann 'A word.'")
    assert "several of them read" in gm("send --yes").err
    assert (gm.state["orders"], board.pms[-1].conversation == theirs) == ([], False)


def test_no_pm_goes_to_a_group_that_has_a_players_name(gm, signed_up, board, forum):
    forum.engine.groups.add("Kurt")
    gm("connect --rehearse")
    gm("start")
    assert "a group of that name" in gm.run("send --yes").err
    assert not [pm for pm in board.pms if "Kurt" in pm.to]


def test_an_order_in_a_topic_that_was_read_a_moment_before_is_not_passed_over(gm, night, board, forum):
    def write_meanwhile(request):
        if re.match(r"/t/\d{7}", request.path):
            forum.behave()
            board.pm("Kurt", "kill Bob")
            board.pm("Ann", "investigate Kurt")

    board.pm("Ann", "investigate Bob")
    forum.before = write_meanwhile
    gm("sync")
    gm("sync")
    assert {each["order"] for each in gm.state["orders"]} == {"kill Bob", "investigate Kurt"}


def test_a_large_table_is_warned_of_and_its_last_role_pms_wait_a_day(gm, forum, board, monkeypatch):
    monkeypatch.setenv("GMTOOL_PASSWORD", KEY)
    names = [f"Guest{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"]
    board.members += names
    gm.sign_up("classic", names[:5], f"thread={forum.thread}")
    assert "only 20 PMs a day" in gm("player add", *names[5:]).err
    assert "only 20 PMs a day" in gm("connect --rehearse").err
    gm("start")
    assert "too many times" in gm.run("send --yes").err
    gm.wait(days=1)
    gm("send --yes")
    assert {len(board.pms_to(name)) for name in gm.living} == {1}


def test_a_new_users_account_is_not_put_at_risk(gm, signed_up, board, forum):
    forum.engine.trust_level = 0
    assert "may silence" in gm("connect --rehearse").err
    assert not [each for each in forum.requests if each.method != "GET"]


def test_a_post_that_waits_for_a_moderator_is_not_taken_as_sent(gm, night, board):
    board.holds_posts_for_approval = True
    gm("next --force")
    assert "waits for a moderator" in gm.run("send --yes --now").err
    assert (gm.json("send")[0]["state"], len(board.unapproved)) == ("handed", 1)


def test_a_revoked_key_is_not_tried_again(gm, night, forum):
    forum.engine.keys.clear()
    assert "revoked" in gm.run("sync").err
    assert "gmtool connect" in gm.refused("send")


def test_a_deleted_post_is_no_gap_and_a_deleted_vote_is_a_doubt(gm, night, board):
    gm("next --force")
    gm("send --yes --now")
    posts = [board.post(name, "**Vote: Kurt**") for name in ("Ann", "Bob", "Cora")]
    board.delete(board.post("Dan", "Oops, the wrong thread."))
    board.post("Eli", "Nothing to add.")
    gm("sync")
    board.delete(posts[1])
    gm("sync")
    assert (gm.json("tally")["gaps"], [doubt["author"] for doubt in gm.doubts]) == ([], ["Bob"])


def test_a_days_watch_on_a_busy_thread_keeps_within_the_keys_allowance(gm, signed_up, board, forum, monkeypatch):
    for command in ("connect --rehearse", "start", "send --yes"):
        gm(command)
    for number in range(600):
        board.post("Eli", f"Hm, {number}.")
    began, before = gm.now, len(forum.engine.asked)

    def sleep(seconds):
        gm.wait(seconds=seconds)
        board.post("Ann", f"[b]Mod: vote count please[/b] {gm.now}")
        if (gm.now - began).total_seconds() > 4 * 3600:
            raise KeyboardInterrupt

    monkeypatch.setattr("time.sleep", sleep)
    gm("watch --every 1m")
    a_day = (len(forum.engine.asked) - before) * 6
    assert 1000 < a_day < 2880


@pytest.mark.parametrize("how", ["archived", "lagging"])
def test_an_order_that_the_inbox_does_not_list_is_read(gm, night, board, forum, how):
    getattr(forum.engine, how).add(board.pm("Ann", "investigate Kurt").conversation)
    board.pm("Kurt", "kill Bob")
    gm("send --yes")
    assert (len(gm.state["orders"]), len(conversations(board, "Ann"))) == (2, 1)


def test_an_ignored_player_is_warned_of_and_hides_nobody_elses_order(gm, night, board, forum):
    forum.engine.ignored = ["Ann"]
    board.pm("Kurt", "kill Bob")
    board.pm("Ann", "investigate Kurt")
    assert "You ignore Ann" in gm("sync").err
    assert [each["order"] for each in gm.state["orders"]] == ["kill Bob"]
