from pathlib import Path

import keyring
import pytest
from keyring.backends import fail
from stand_in import server
from stand_in.board import PASSWORD, Board
from stand_in.engines import Answer
from table import TOWN


def test_the_password_is_in_the_keyring_and_nowhere_else(gm, connect, safe):
    said = connect().all + gm("start").all + gm("send --yes").all + gm("log --secrets").all
    assert "Check that the forum's rules" in said
    assert list(safe.kept.values()) == [PASSWORD]
    assert PASSWORD not in said
    assert not [file for file in Path().rglob("*") if file.is_file() and PASSWORD.encode() in file.read_bytes()]
    gm("disconnect")
    assert safe.kept == {}
    assert "gmtool connect" in gm.refused("send")


def test_with_no_keyring_it_is_asked_for_each_time(gm, connect, monkeypatch):
    keyring.set_keyring(fail.Keyring())
    assert "no keyring" in connect().err
    gm("start")
    assert "no password" in gm.refused("sync")
    gm("sync", paste=f"{PASSWORD}\n", terminal=True)
    monkeypatch.setenv("GMTOOL_PASSWORD", PASSWORD)
    assert "Read 0 new posts" in gm("sync").out


def test_a_wrong_password_is_tried_once_and_not_kept(gm, forum, board, safe, monkeypatch):
    gm.sign_up("classic", TOWN, f"thread={forum.thread}")
    monkeypatch.setenv("GMTOOL_PASSWORD", "battery staple")
    refusal = gm.refused("connect")
    assert "That is not the right password." in refusal
    assert "battery" not in refusal
    assert (board.logins, safe.kept) == (["battery staple"], {})


def test_a_password_that_stops_working_is_never_tried_again(gm, playing, board):
    board.password, board.logins = "changed", []
    assert [gm.run(command).status for command in ("watch", "sync", "send --yes")] == [1, 0, 1]
    assert board.logins == [PASSWORD]


@pytest.fixture
def elsewhere():
    with server.running("phpbb", Board([])) as other:
        yield other


def test_no_redirect_or_form_draws_the_password_or_a_cookie_elsewhere(gm, playing, forum, elsewhere):
    login = forum.engine.login_form().replace('action="./', 'action="').replace('action="', f'action="{elsewhere.home}')
    for trap in (
        lambda request: Answer(location=elsewhere.thread),
        lambda request: Answer(location=elsewhere.thread) if request.form else None,
        lambda request: Answer(location=elsewhere.thread) if request.cookie else None,
        lambda request: Answer(login),
    ):
        forum.before = trap
        assert gm.run("sync").status == 1
    assert elsewhere.requests == []


def test_the_password_does_not_follow_the_thread_to_another_forum(gm, playing, elsewhere):
    gm("settings thread", elsewhere.thread)
    assert "not connected" in gm.refused("sync")
    assert elsewhere.requests == []


def test_plain_http_to_another_machine_is_refused_before_anything_is_sent(gm, monkeypatch):
    monkeypatch.setattr("socket.getaddrinfo", lambda *address: pytest.fail("it tried to connect"))
    gm.sign_up("classic", TOWN, "thread=http://forum.example/viewtopic.php?t=1")
    assert "--allow-http" in gm.refused("connect")


def test_it_says_what_it_needs_to_connect(gm):
    gm.sign_up("classic", TOWN)
    assert "settings thread" in gm.refused("connect")
    gm("settings thread https://forum.example/threads/game.12/")
    assert "phpBB, MyBB, SMF and Discourse" in gm.refused("connect")


def test_a_match_that_was_run_by_hand_posts_nothing_again(gm, forum, board, monkeypatch):
    board.post("Saffron", gm.start("classic", TOWN, f"thread={forum.thread}", f"forum={forum.name}").out.strip())
    board.pm("Kurt", "kill Bob")
    gm.clear_outbox()
    monkeypatch.setenv("GMTOOL_PASSWORD", PASSWORD)
    assert "left unread, such as from Kurt" in gm("connect").err
    assert "Found on the forum already: the opening post" in gm("send --yes").err
    assert (len(board.posts_by()), len(board.pms)) == (1, 1)


def test_the_sign_up_thread_is_read_and_a_spectator_gets_their_pm(gm, connect, board):
    board.members += ["Zed", "Neo"]
    connect("topic.out=https://forum.example/t/9")
    board.post("Zed", "/spectate")
    board.post("Neo", "/in")
    assert "Neo is in." in gm("sync").err
    gm("player remove Neo")
    gm("start")
    gm("send --yes")
    assert ["forum.example/t/9" in text for text in board.pms_to("Zed")] == [True]
