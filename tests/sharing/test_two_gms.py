"""Two GMs at once, and what they are told."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock

import pytest
from on_the_server import HOME, words_on

from gmtool.web.serving.keeper import Notifier


@pytest.fixture
def gms(day, server):
    return server.guest("Juniper", "gm"), server.owner()


@pytest.fixture
def two_doubts(gm, day):
    gm.thread("Ann: [b]Vote: Marmalade[/b]", "Bob: [b]Vote: Custard[/b]")
    return [doubt["post"] for doubt in gm.doubts]


def test_a_colleagues_ruling_spoils_only_a_form_about_the_same_post(gm, gms, two_doubts):
    (juniper, owner), (first, second) = gms, two_doubts
    seen = juniper.look()
    owner.send("rule", post=first, target="Kurt")
    gm.thread("Cora: [b]Vote: Dan[/b]")
    assert juniper.send("rule", seen, post=second, target="Eli").status_code == 200
    assert "GM changed the match" in words_on(juniper.send("rule", seen, post=first, target="Eli"))
    assert gm.votes == {"Ann": "Kurt", "Bob": "Eli", "Cora": "Dan"}


def test_a_phase_is_not_closed_twice_or_past_a_vote_that_was_not_seen(gm, gms):
    juniper, owner = gms
    seen = juniper.look()
    gm.thread("Ann: [b]Vote: Bob[/b]")
    assert juniper.send("close", seen, force="1").status_code == 409
    seen = juniper.look()
    gm.thread("Ann: Only talk.")
    assert [each.send("close", seen, force="1").status_code for each in (juniper, owner)] == [200, 409]
    assert (gm.state["phase"], gm.state["number"]) == ("night", 1)


@pytest.mark.parametrize(
    ("form", "fields"), [("pass_item", {"name": "coin", "to": "Ann"}), ("deadline", {"when": "+1h"})]
)
def test_a_form_that_is_sent_twice_is_done_once(gms, form, fields):
    seen = gms[0].look()
    assert [gms[0].send(form, seen, **fields).status_code for _ in range(2)] == [200, 409]


def test_each_step_names_its_author_and_undoing_anothers_asks_first(gm, gms):
    juniper, owner = gms
    juniper.send("vote", voter="Ann", target="Bob")
    assert "by Juniper" in words_on(owner.get("/match/match/history?secrets=1"))
    assert "undo --yes" in gm.refused("undo")
    assert (owner.send("undo").status_code, owner.send("undo", anyway="1").status_code, gm.votes) == (409, 200, {})
    juniper.send("vote", voter="Ann", target="Cora")
    assert juniper.send("undo").status_code == 200


def test_what_a_form_had_to_say_is_shown_to_its_sender_alone(gm, gms, server):
    juniper, owner = gms
    form = {"screen": "books", "text": "Mind the lamp.", **juniper.look()}
    juniper.open("POST", "/match/match/do/keep_note", data=form)
    for other in (owner, server.guest("Quince", "reader")):
        assert "notice told" not in other.get("/match/match/players?secrets=1").text
    assert "notice told" in juniper.get("/match/match/players?secrets=1").text


@pytest.fixture
def phone():
    """Takes notifications, as a service would."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            told = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.server.told += [(self.path, f"{told['title']} {told['message']}")] * (self.server.status == 200)
            self.send_response(self.server.status)
            self.end_headers()

        def log_message(self, *line):
            """The test has `told`."""

    with HTTPServer(("127.0.0.1", 0), Handler) as it:
        it.told, it.status, it.address = [], 200, f"json://127.0.0.1:{it.server_port}"
        threading.Thread(target=it.serve_forever, args=[0.01], daemon=True).start()
        yield it
        it.shutdown()


@pytest.fixture
def look(gm, server, phone):
    """Gives what is told when the server next looks."""

    def once():
        phone.told.clear()
        with mock.patch("gmtool.match.clock.now", lambda: gm.now):
            Notifier(server.app.config["MEMORY"]).look()
        return phone.told

    return once


def test_each_gm_is_told_once_and_of_nothing_secret(gm, gms, phone, look, two_doubts):
    gm(f"notify {phone.address}/owner")
    gm(f"notify {phone.address}/juniper --for juniper")
    told = f"gmtool: match A vote needs your ruling.\n{HOME}/match/match/"
    assert (list(look()), look()) == ([("/owner", told), ("/juniper", told)], [])
    gm("revoke Juniper")
    for doubt in two_doubts:
        gm("review", doubt, "--ignore")
    gm.vote("Ann Bob Cora Dan", "Fay")
    assert ["There is a majority" in text for _, text in look()] == [True]
    gm("next")
    gm("inbox -", paste="Ann: investigate Marmalade")
    assert [text for _, text in look()] == [
        told.replace("A vote needs your ruling", "A PM or a question waits for you")
    ]
    gm.wait(hours=23, minutes=30)
    assert ["within the hour" in text for _, text in look()] == [True]
    gm.wait(hours=1)
    assert ["has passed" in text for _, text in look()] == [True]
    assert phone.address not in gm.file.read_text() + gm("notify").all


def test_one_that_does_not_go_out_is_tried_again(gm, phone, look, two_doubts):
    gm(f"notify {phone.address}")
    phone.status = 500
    assert (look(), "did not go out" in gm.refused("notify --test")) == ([], True)
    phone.status = 200
    assert len(look()) == 1


def test_a_watch_that_has_ended_is_on_every_screen_and_is_told(gm, gms, phone, look):
    gm(f"notify {phone.address}")
    gm("settings thread", phone.address.replace("json", "http") + "/threads/1")
    phone.RequestHandlerClass.do_GET = lambda request: request.send_error(403)
    gms[0].send("watch", every="2m")
    for screen in ("", "players", "history"):
        assert "has not read the forum since Monday at 12:00" in words_on(gms[1].get(f"/match/match/{screen}"))
    assert ["The watch has failed" in text for _, text in look()] == [True]
    gms[1].send("stop_watching")
    assert "has not read the forum" not in words_on(gms[0].get("/match/match/"))


def test_an_address_that_is_none_is_refused(gm, day):
    assert "ntfy" in gm.refused("notify 'my phone'")
    assert "invite NAME --as gm" in gm.refused("notify json://127.0.0.1:9 --for Nobody")
