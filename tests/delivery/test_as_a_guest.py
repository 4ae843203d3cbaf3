"""Reading and keeping watch with no login."""

import datetime
import ssl

import pytest
from at_the_console import Console
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from stand_in import server
from stand_in.board import Board
from stand_in.engines import Answer
from table import TOWN

ON_PHPBB = pytest.mark.parametrize("engine", ["phpbb"])


@pytest.fixture(params=server.EVERY_ENGINE)
def engine(request):
    return request.param


@pytest.fixture
def day(gm, forum, board):
    board.post("Saffron", gm.start("classic", TOWN, f"thread={forum.thread}").out.strip())
    gm.clear_outbox()


def chat(board, posts):
    for number in range(posts):
        board.post_alone("Eli", f"Hm, {number}.")


def rounds(gm, monkeypatch, *between):
    """Runs a watch, and does one of these in each of its rests. Gives what it said, and the rests in minutes."""
    rests, to_do = [], list(between)

    def sleep(seconds):
        gm.wait(seconds=seconds)
        if seconds >= 60:
            rests.append(round(seconds / 60))
            if not to_do:
                raise KeyboardInterrupt
            to_do.pop(0)()

    monkeypatch.setattr("time.sleep", sleep)
    return gm("watch").all, rests


def test_the_count_the_doubts_and_the_requests_are_kept_current(gm, day, board, forum):
    edited = board.post("Ann", "[b]Vote: Bob[/b]")
    chat(board, 45)
    board.post("Bob", "[b]Vote: Kurt[/b] [b]Mod: is it raining?[/b]")
    assert "only the thread is read" in gm("sync").err
    assert (gm.votes, len(gm.state["requests"])) == ({"Ann": "Bob", "Bob": "Kurt"}, 1)
    edited.text = "[b]Vote: Cora[/b]"
    gm("sync")
    assert len(gm.doubts) == 1
    assert {(each.method, each.headers["User-Agent"][:7]) for each in forum.requests} == {("GET", "gmtool/")}


def test_a_watch_reads_only_from_the_last_page_that_it_read(gm, day, board, forum, monkeypatch):
    chat(board, 65)

    def a_vote():
        forum.requests.clear()
        board.post("Ann", "[b]Vote: Bob[/b]")

    rounds(gm, monkeypatch, a_vote)
    assert gm.votes == {"Ann": "Bob"}
    assert len(forum.requests) <= 2


def test_a_vote_that_deletions_move_to_an_earlier_page_is_read(gm, day, board, monkeypatch):
    chat(board, 30)

    def shift():
        del board.posts[5:10]
        board.post("Ann", "[b]Vote: Bob[/b]")
        chat(board, 8)

    rounds(gm, monkeypatch, shift)
    assert (gm.votes, gm.doubts) == ({"Ann": "Bob"}, [])


@ON_PHPBB
def test_it_begins_at_the_first_page_whichever_the_setting_names(gm, day, board, forum):
    board.post("Ann", "[b]Vote: Bob[/b]")
    chat(board, 20)
    gm("settings thread", f"{forum.thread}&start=20")
    gm("sync")
    assert gm.votes == {"Ann": "Bob"}


@ON_PHPBB
def test_an_unchanged_page_is_not_sent_again_and_still_counts_after_an_undo(gm, day, board, forum):
    def with_a_tag(request):
        if request.headers.get("If-None-Match") == '"a"':
            return Answer(status=304)
        found = request.answered_by(forum.engine)
        found.headers["ETag"] = '"a"'
        return found

    board.post("Ann", "[b]Vote: Bob[/b]")
    forum.before, before = with_a_tag, gm.file.read_bytes()
    gm("sync")
    gm.file.write_bytes(before)
    gm("sync")
    assert (forum.requests[-1].headers["If-None-Match"], gm.votes) == ('"a"', {"Ann": "Bob"})


@pytest.mark.parametrize("command", ["sync", "watch"])
def test_a_login_is_not_got_around(gm, day, board, forum, command):
    board.is_public = False
    said = gm.refused(command)
    assert ("login" in said, "copy it" in said, len(forum.requests)) == (True, True, 1)


@ON_PHPBB
def test_a_watch_backs_off_and_waits_as_long_as_it_is_asked_to(gm, day, forum, monkeypatch):
    def fail(answer):
        return lambda: setattr(forum, "before", lambda request: answer)

    broken, busy = fail(Answer(status=500)), fail(Answer(status=429, headers={"Retry-After": "3600"}))
    said, rests = rounds(gm, monkeypatch, broken, broken, broken, busy, forum.behave)
    assert (rests, "the watch goes on" in said) == ([2, 2, 4, 8, 60, 2], True)


@ON_PHPBB
def test_what_is_to_go_out_waits_with_its_link(gm, day, board, forum):
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm.wait(hours=44)
    said = gm("watch --once").err
    assert f"{forum.home}posting.php?mode=reply&t=7" in said
    assert "A vote count is due" in said
    assert "The outbox has 6 PMs" in said


@ON_PHPBB
def test_a_watch_may_close_a_day_and_never_a_night(gm, day, board):
    for name in ("Ann", "Bob", "Cora", "Dan"):
        board.post(name, "[b]Vote: Fay[/b]")
    assert "Not in the thread yet: final and verdict" in gm("watch --once --close").err
    board.post("Saffron", gm.post("final") + gm.post("verdict"))
    gm.wait(days=3)
    said = gm("watch --once --close").err
    assert ("is left open" in said, "Not in the thread" in said, gm.state["phase"]) == (True, False, "night")


@ON_PHPBB
def test_a_pages_declared_charset_is_honoured(gm, forum, board):
    gm.start("classic", f"{TOWN} Żóć:townie", f"thread={forum.thread}")
    board.post("Ann", "[b]Vote: Żóć[/b]")
    forum.charset = "iso-8859-2"
    gm("sync")
    assert (gm.votes, gm.doubts) == ({"Ann": "Żóć"}, [])


@ON_PHPBB
def test_the_console_reads_as_a_guest_too(gm, day, board):
    board.post("Ann", "[b]Vote: Bob[/b]")
    console = Console(gm)
    assert "With no login" in console.page("forum").text()
    console.send("sync", "forum")
    assert gm.votes == {"Ann": "Bob"}


@pytest.fixture
def self_signed(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + datetime.timedelta(days=1))
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "own.pem").write_bytes(made.sign(key, hashes.SHA256()).public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "own.pem")
    with server.Forum("phpbb") as forum:
        forum.socket = context.wrap_socket(forum.socket, server_side=True)
        with forum.serving(Board([])):
            yield forum.thread.replace("http:", "https:")


@pytest.mark.parametrize("command", ["connect", "sync"])
def test_an_untrusted_certificate_is_named(gm, self_signed, monkeypatch, command):
    monkeypatch.setenv("GMTOOL_PASSWORD", "a secret")
    gm.start("classic", TOWN, f"thread={self_signed}")
    said = gm.refused(command)
    assert ("certificate that cannot be trusted" in said, "Try again later" in said) == (True, False)
