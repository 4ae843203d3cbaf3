"""Nothing is lost or doubled when the GM logs out or puts an old file back, or when the forum is slow or shut."""

import httpx
import pytest
from at_the_console import Console
from stand_in.board import PASSWORD
from stand_in.engines import Answer
from stand_in.server import Cut

from gmtool import limits
from gmtool.cli.progress import Terminal
from gmtool.match.delivery import sessions, syncing, watch_chores, watching

ON_PHPBB = pytest.mark.parametrize("engine", ["phpbb"])


def log_in(gm):
    return gm("connect", paste=f"{PASSWORD}\n", terminal=True)


@pytest.mark.parametrize("how", ["logs out", "is refused"])
def test_a_post_that_waits_is_still_sent_after_a_new_login(gm, playing, board, how):
    gm("player remove Fay")
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm("sync")
    if how == "logs out":
        gm("disconnect")
    else:
        board.password = "another"
        assert gm.run("send --yes").status == 1
        board.password = PASSWORD
    log_in(gm)
    gm("send --yes")
    assert len([text for text in board.posts_by() if "has been removed" in text]) == 1


@ON_PHPBB
def test_one_that_the_gm_pasted_with_changes_is_put_to_them(gm, playing, board):
    gm("disconnect")
    gm("next --force")
    board.post("Saffron", gm.post("final"))
    board.post("Saffron", gm.post("verdict").replace("Night falls.", "The lamps go out."))
    log_in(gm)
    assert "is much like it" in gm.run("send --yes").err
    gm("send --done", gm.json("send")[0]["id"])
    assert (gm.json("send"), len(board.posts_by())) == ([], 3)


def test_nothing_goes_twice_after_an_old_copy_is_put_back(gm, connect, board):
    connect()
    gm("start")
    copy = gm.file.read_bytes()
    for _ in range(2):
        gm.file.write_bytes(copy)
        gm("send --yes")
        gm("override pm Ann One.")
        gm("override pm Ann Two.")
        gm("next --force")
        gm("send --yes")
    assert (len(board.posts_by()), len(board.pms), gm.json("send")) == (3, 8, [])


@ON_PHPBB
def test_a_notice_about_dan_is_not_found_in_one_about_jordan(gm, connect, board):
    connect(cast="Ann:cop Bob:townie Jordan:townie Dan:townie Eli:townie Fay:townie Kurt:goon")
    gm("start")
    gm("player remove Jordan")
    gm("player remove Dan")
    gm("send --yes")
    assert len(board.posts_by()) == 3


@pytest.mark.parametrize("step", ["override pm Ann Hello.", "player remove Fay"])
def test_what_the_forum_finishes_long_after_a_timeout_goes_once(gm, playing, forum, board, step):
    def hang(request):
        if "message" in request.form:
            forum.behave()
            slow.append(request)
            raise Cut

    slow, forum.before, before = [], hang, len(board.posts_by()) + len(board.pms)
    gm(step)
    assert gm.run("send --yes").status == 1
    gm.wait(minutes=10)
    assert "send --again" in gm.run("send --yes").err
    slow[0].answered_by(forum.engine)
    assert "Found on the forum already" in gm("send --yes").err
    assert len(board.posts_by()) + len(board.pms) == before + 1


@ON_PHPBB
def test_what_surely_never_left_is_sent_again_unasked(gm, playing, board, monkeypatch):
    def refuse(client, request, sending=httpx.Client.send, **how):
        if b"Hello" in request.content:
            raise httpx.ConnectError("Connection refused")
        return sending(client, request, **how)

    gm("override pm Ann Hello.")
    with monkeypatch.context() as patch:
        patch.setattr(httpx.Client, "send", refuse)
        assert gm.run("send --yes").status == 1
    gm("send --yes")
    assert len(board.pms_to("Ann")) == 2


@pytest.mark.parametrize("shut", ["every page", "all but the login"])
def test_a_maintenance_page_is_waited_out(gm, playing, forum, shut):
    def close(request):
        if shut == "every page" or request.form or "login" not in request.path:
            return Answer("<p>Back soon.</p>")
        return None

    forum.before = close
    said = gm("watch --once").err
    assert "maintenance" in said
    assert "password" not in said
    forum.behave()
    gm("sync")


@ON_PHPBB
def test_the_screens_say_when_a_watch_is_failing_and_when_it_has_ended(gm, playing, forum, monkeypatch):
    monkeypatch.setattr("gmtool.match.clock.now", lambda: gm.now)
    console = Console(gm)

    def shown():
        return console.page("forum").text() + console.open("GET", "/match/match/stamp").headers["X-Watch"]

    with watching.alone(gm.file), sessions.opened(gm.file, Terminal()) as session:
        watch = watching.Watch(session, watch_chores.plan("2m", "off", "off", close=False))
        watch.round()
        read_at = f"{gm.now:%H:%M}"
        assert ("cannot read" in shown(), shown().endswith("well")) == (False, True)
        forum.before = lambda request: Answer(status=503)
        gm.wait(hours=1)
        watch.round()
        assert (f"at {read_at}." in shown(), shown().endswith("failing")) == (True, True)
        assert "cannot read the forum" in console.page().text()
    assert ("being watched" in console.page().text(), shown().endswith("none")) == (False, True)


@ON_PHPBB
def test_each_reading_of_a_very_long_day_gets_further(gm, playing, board, monkeypatch):
    monkeypatch.setattr(limits, "PAGES_FETCHED", 4)
    monkeypatch.setattr(syncing, "PAGES_READ_AGAIN", 2)
    for _ in range(60):
        board.post("Bob", "Hm.")
    board.post("Ann", "[b]Vote: Bob[/b]")
    assert "Read on: gmtool sync" in gm("sync").err
    for _ in range(3):
        gm("sync")
    assert gm.votes == {"Ann": "Bob"}


@pytest.mark.parametrize("engine", ["mybb"])
def test_a_deletion_that_leaves_a_stub_is_a_doubt_and_no_gap(gm, playing, board):
    read = board.post("Ann", "[b]Vote: Bob[/b]")
    gm("sync")
    unread = board.post("Bob", "[b]Vote: Ann[/b]")
    board.post("Cora", "Hm.")
    for post in (read, unread):
        board.delete(post, leaves_a_stub=True)
    gm("sync")
    assert [(doubt["author"], "deleted" in doubt["reason"]) for doubt in gm.doubts] == [("Ann", True)]
    assert gm.json("tally")["gaps"] == []


@ON_PHPBB
def test_a_vote_that_is_edited_back_shows_as_it_now_reads(gm, playing, board):
    post = board.post("Ann", "")
    for target in ("Dan", "Eli", "Dan"):
        post.text = f"[b]Vote: {target}[/b]"
        gm("sync")
    assert [(doubt["text"], doubt["reason"]) for doubt in gm.doubts] == [
        ("Vote: Dan", "it was edited, and then edited back")
    ]
    shown = gm.json("thread --by Ann")["posts"][0]
    assert (shown["text"], shown["earlier"]) == ("Vote: Dan", ["Vote: Dan", "Vote: Eli"])


def test_a_renamed_player_is_known_by_their_id(gm, playing, board):
    gm("next --force")
    gm("send --yes")
    board.rename("Ann", "Anneka")
    board.pm("Anneka", "investigate Kurt")
    gm("sync")
    gm("player rename Ann Anneka")
    gm("send --yes")
    assert "is in: investigate Kurt" in board.pms_to("Anneka")[-1]


@ON_PHPBB
def test_nothing_that_the_gm_typed_or_pasted_is_sent_unseen(gm, playing, board):
    gm("next --force")
    gm("send --yes")
    console = Console(gm)
    assert console.send("act", player="Ann", words="investigate Ann").status_code == 409
    console("pms", text="investigate Ann", author="Ann")
    board.pm("Ann", "investigate Kurt or Bob")
    assert "waits until you have seen" in gm("watch --once").err
    assert ["You cannot" in text for text in board.pms_to("Ann")] == [False, False]
    assert '"investigate Ann" was not entered' in gm("send --list").out


@ON_PHPBB
@pytest.mark.parametrize("phases", [1, 2])
def test_an_old_copy_tells_no_player_that_their_order_came_at_the_wrong_time(gm, playing, board, phases):
    copy = gm.file.read_bytes()
    gm("next --force")
    gm("send --yes")
    board.pm("Ann", "investigate Kurt")
    if phases == 2:
        gm("send --yes")
        gm("next --force")
        gm("send --yes")
    gm.file.write_bytes(copy)
    assert ("The thread has reached Day 2" in gm("sync").err) == (phases == 2)
    assert gm.json("pm") == []
    assert ["investigate Kurt" in each["text"] for each in gm.state["requests"]] == [True]


@ON_PHPBB
def test_logging_out_names_the_posts_that_are_left_to_publish(gm, playing):
    gm("next --force")
    assert "gmtool post final" in gm("disconnect").err
