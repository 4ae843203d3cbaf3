"""The server itself, with many people at once, and killed."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import httpx
from real_server import RealServer, send, until
from stand_in import server as stand_in
from stand_in.board import PASSWORD, Board

COPS = [f"Cop{letter}" for letter in "ABCDEFGHIJKL"]


def test_nothing_is_lost_or_done_twice_when_it_is_killed_and_its_watch_comes_back(gm):
    gm.now = datetime.now(UTC)
    with stand_in.running("mybb", Board([*COPS, "Kurt"])) as forum:
        board, server = forum.board, RealServer()
        gm.start("classic", [*(f"{name}:cop" for name in COPS), "Kurt:goon"], f"thread={forum.thread}", "forum=mybb")
        gm("next --force")
        gm("post --mark-posted")
        gm.clear_outbox()
        with server:
            links = {name: gm.json("invite --as player", name)["path"] for name in (*COPS, "Kurt")}
            gms = [server.visitor(server.owners_link), server.visitor(gm.json("invite Juniper --as gm")["path"])]
            send(gms[0], "connect", password=PASSWORD, keep="1")
            send(gms[0], "watch", every="1m")
            entered, noted = [], []

            players = {name: server.visitor(link) for name, link in links.items()}

            def play(name):
                verb, target = ("kill", "CopA") if name == "Kurt" else ("investigate", "Kurt")
                with contextlib.suppress(httpx.TransportError):
                    answer = players[name].post(
                        "/play/match", data={"phase": "Night 1", "verb": verb, "target": target}
                    )
                    entered.extend([name] * (answer.status_code == 303))
                if len(entered) >= len(players) // 2:
                    server.program.kill()

            def keep_notes(place):
                with contextlib.suppress(httpx.TransportError):
                    for number in range(5):
                        text = f"Memo {place}-{number}"
                        noted.extend([text] * (send(gms[place], "keep_note", text=text).status_code == 303))

            with ThreadPoolExecutor(len(players) + len(gms)) as everyone:
                for each in [
                    *(everyone.submit(keep_notes, n) for n in (0, 1)),
                    *(everyone.submit(play, n) for n in players),
                ]:
                    each.result()
        gm("check")
        notes = [note["text"] for note in gm.json("note")["notes"]]
        assert set(entered) <= {each["player"] for each in gm.state["orders"]}
        assert (set(noted) <= set(notes), len(notes)) == (True, len(set(notes)))

        board.pm("CopL", "investigate CopB")
        with server:
            until(lambda: any("investigate CopB" in text for text in board.pms_to("CopL")))
            assert gms[1].get("/match/match/").status_code == 200
            assert "Watching" in gms[1].get("/match/match/forum").text
        assert len(board.pms_to("CopL")) == 1
