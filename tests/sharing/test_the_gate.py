"""Who may make which request."""

import re
import stat
import sys
from pathlib import Path

import pytest
from on_the_server import HOME, words_on

from gmtool.web.permits import PERMITS
from gmtool.web.registry import ACTIONS, ERRANDS

EVERYONE = {"stranger", "outsider", "player", "reader", "gm", "owner"}
GMS = {"gm", "owner"}
# By the start of a route's address. One that is not here fails the test.
MAY_ASK = {
    "/static/": EVERYONE,
    "/manual/": {"outsider", "reader", *GMS},
    "/matches/quit": set(),
    "/public/": EVERYONE,
    "/log-out": EVERYONE,
    "GET /matches": EVERYONE,
    "/join/": set(),
    "/play/": {"player"},
    "/match/match/sharing": GMS,
    "GET /match/": {"reader", *GMS},
    "POST /match/": GMS,
    "POST /matches": {"owner"},
    "/roles": {"owner"},
    "/count": {"owner"},
    "/job": {"owner"},
}


def who_may(method, path):
    if path == "/":
        return EVERYONE
    return next(who for start, who in MAY_ASK.items() if path.startswith(start) or f"{method} {path}".startswith(start))


def requests(app):
    for rule in app.url_map.iter_rules():
        for what in [*ACTIONS, *ERRANDS] if "what" in rule.arguments else [""]:
            given = {"name": "match", "what": what, "key": "wrong", "page": "votes"}
            given["filename"] = "doubt.png" if "pictures" in rule.rule else "console.css"
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found, given=given: given[found[1]], rule.rule)
            yield from ((method, path + "?secrets=1&by=Ann") for method in rule.methods & {"GET", "POST"})


@pytest.fixture
def other(gm, night):
    gm("new other --rules classic --gm Saffron")
    gm("player add Zebulon --game other")


def test_every_route_says_who_may_ask_for_it(server):
    assert [name for name, view in server.app.view_functions.items() if view not in PERMITS] == []


def test_a_route_that_says_nothing_is_refused_even_to_the_owner(day, server):
    server.app.add_url_rule("/new", "new", lambda: "A secret")
    assert server.owner().get("/new").status_code == 404


@pytest.mark.parametrize("kind", sorted(EVERYONE))
def test_every_route_as_every_kind_of_visitor(gm, other, server, kind):
    gm("settings public_posts on --game match")
    visitor = {
        "stranger": server.stranger,
        "outsider": lambda: server.guest("Olive", "gm", "other"),
        "player": lambda: server.guest("Cora", "player"),
        "reader": lambda: server.guest("Quince", "reader"),
        "gm": lambda: server.guest("Juniper", "gm"),
        "owner": server.owner,
    }[kind]()
    before = gm.file.read_bytes()
    for method, path in sorted(requests(server.app), key=lambda each: "/log-out" in each[1]):
        answer = visitor.open(method, path)
        is_refused = answer.status_code in (403, 404)
        assert is_refused == (kind not in who_may(method, path.partition("?")[0])), (method, path)
        assert answer.status_code < 500
        if kind in ("stranger", "outsider", "player") and not path.startswith(("/static/", "/manual/")):
            assert not re.search("Goon|Doctor", answer.text), path
        if kind not in ("owner", "outsider"):
            assert b"Zebulon" not in answer.data
            assert b"/other" not in answer.data
    assert kind in GMS or gm.file.read_bytes() == before


def test_a_match_that_one_may_not_see_answers_as_none_does(other, server):
    visitor = server.guest("Juniper", "gm")
    for method, path in requests(server.app):
        if "/match/" in path or path.startswith(("/public/", "/play/")):
            one, none = (visitor.open(method, re.sub(r"(?<=\w/)match", name, path)) for name in ("other", "nonesuch"))
            assert (one.status_code, one.data, one.headers) == (404, none.data, none.headers), path


def test_a_link_is_previewed_freely_and_works_once_within_a_week(gm, day, server):
    link, previewer = server.link("Juniper", "gm"), server.stranger()
    preview = previewer.get(link)
    assert ("Set-Cookie" in preview.headers, "match" in words_on(preview)) == (False, False)
    assert preview.headers["Referrer-Policy"] == "strict-origin"
    cookie = server.stranger().open("POST", link).headers["Set-Cookie"]
    assert all(each in cookie for each in ("__Host-", "Secure", "HttpOnly", "SameSite=Lax"))
    assert previewer.open("POST", link).status_code == 404
    late = server.link("Quince", "reader")
    gm.wait(days=8)
    assert previewer.open("POST", late).status_code == 404


def test_a_players_link_outlasts_a_new_name_and_not_a_substitute(gm, day, server):
    link = server.link("Ann", "player")
    ann = server.stranger().come_in(link)
    gm("player rename Ann Anneka")
    assert (server.link("Anneka", "player"), "Cop" in ann.own_page().text) == (link, True)
    gm("player replace Anneka Neo")
    assert [each.status_code for each in (ann.own_page(), ann.get(link), ann.order("investigate", "Bob"))] == [404] * 3
    neo = server.guest("Neo", "player")
    gm("undo")
    gm("player replace Anneka Zed")
    assert neo.own_page().status_code == 404


def test_revoking_is_at_once_and_takes_their_unused_invitations(gm, day, server):
    juniper, old_link = server.guest("Juniper", "gm"), server.link("Ann", "player")
    theirs = re.search(r"/join/\w+", juniper.send("invite", screen="sharing", name="Ivy", standing="gm").text)[0]
    assert "revoke --players" in gm("revoke juniper").err
    assert (juniper.get("/match/match/").status_code, juniper.get(theirs).status_code) == (404, 404)
    gm("revoke --players")
    assert (juniper.get(old_link).status_code, server.link("Ann", "player") == old_link) == (404, False)


def test_a_session_ends_on_logging_out_or_after_a_month_unused(gm, day, server):
    busy, idle, leaver = (server.guest(name, "gm") for name in ("Juniper", "Ivy", "Olive"))
    name = server.app.config["SITE"].cookie
    stolen = leaver.client.get_cookie(name, "mafia.example").value
    leaver.open("POST", "/log-out")
    leaver.client.set_cookie(name, stolen, domain="mafia.example")
    assert leaver.get("/match/match/").status_code == 404
    for _ in range(2):
        gm.wait(days=20)
        assert busy.get("/match/match/").status_code == 200
    assert idle.get("/match/match/").status_code == 404


def test_one_browser_may_run_one_match_and_play_in_another(other, server):
    both = server.guest("Olive", "gm", "other").come_in(server.link("Ann", "player"))
    assert {"/match/other/", "/play/match"} <= set(re.findall(r'href="([^"]+)"', both.get("/").text))
    assert both.get("/match/match/").status_code == 404


def test_a_new_match_of_the_same_name_lets_nobody_in(gm, day, server):
    juniper = server.guest("Juniper", "gm")
    for file in Path("games").glob("match.*"):
        file.unlink()
    gm.start()
    assert juniper.get("/match/match/").status_code == 404


def test_a_living_player_is_not_invited_to_every_secret(gm, night):
    assert "is playing" in gm.refused("invite ann --as reader")
    gm("invite Fay --as reader")
    assert [each["as"] for each in gm.json("people")["people"]] == ["reader"]


def test_guessing_is_slowed(gm, day, server):
    link, guesser = server.link("Ann", "player"), server.stranger()
    assert [guesser.get(f"/join/{number}").status_code for number in range(21)][-2:] == [404, 429]
    assert guesser.get(link).status_code == 429
    gm.wait(minutes=11)
    assert guesser.get(link).status_code == 200


def test_no_key_is_kept_and_only_the_owner_can_read_what_is(gm, day, server):
    gm("settings player_links on")
    gm("player replace Ann Neo")
    keys = [re.search(r"/join/(\w+)", gm("pm Neo").out)[1], server.link("Juniper", "gm").rpartition("/")[2]]
    gm("export all.zip")
    assert not [
        file for file in Path().rglob("*") for key in keys if file.is_file() and key.encode() in file.read_bytes()
    ]
    assert sys.platform == "win32" or stat.S_IMODE(Path("games/.server/keys.sqlite").stat().st_mode) == 0o600


def test_a_reader_gets_no_players_link(gm, day, server):
    gm("settings player_links on")
    gm("player replace Ann Neo")
    gms, readers = (server.guest(kind * 2, kind).get("/match/match/outbox?secrets=1").text for kind in ("gm", "reader"))
    assert ("/join/" in gms, "/join/" in readers, "Cop" in readers) == (True, False, True)


@pytest.mark.parametrize("headers", [{"Origin": "https://evil.example"}, {}, {"Origin": HOME, "Host": "evil.example"}])
def test_another_sites_form_is_refused(day, server, headers):
    assert server.owner().open("POST", "/match/match/export", headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("form", "fields"),
    [
        ("configure", {"set-thread": "http://127.0.0.1:9/viewtopic.php?t=1"}),
        ("configure", {"set-templates": "games"}),
        ("set_thread", {"thread": "http://127.0.0.1:9/viewtopic.php?t=1"}),
        ("connect", {"thread": "http://127.0.0.1:9/viewtopic.php?t=1", "password": "x"}),
        ("read", {"text": "http://127.0.0.1:9/page"}),
        ("read", {"text": "https://forum.example@127.0.0.1:9/page"}),
        ("notify", {"address": "json://127.0.0.1:9"}),
    ],
)
def test_only_the_owner_names_a_folder_or_an_address(gm, day, server, form, fields):
    gm("settings thread https://forum.example/viewtopic.php?t=7")
    assert "Only the server's owner" in words_on(server.guest("Juniper", "gm").send(form, **fields))


def test_a_broken_match_file_is_not_quoted_to_a_player(gm, day, server):
    ann = server.guest("Ann", "player")
    gm.file.write_text(gm.file.read_text().replace('"goon"', '"gone"'))
    assert "tell your GM" in words_on(ann.own_page())
    assert ann.get("/public/match").status_code == 404


def test_a_players_requests_are_limited_in_size_and_number(night, server):
    ann = server.guest("Ann", "player")
    assert ann.order(text="x" * 30_000).status_code == 413
    assert [ann.order("investigate", "Bob").status_code for _ in range(20)][-2:] == [200, 429]


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--host 192.0.2.1", "--url"),
        ("--url http://192.0.2.1:8765", "--allow-http"),
        ("--host 192.0.2.1 --url https://mafia.example", "--allow-http"),
        ("--url https://mafia.example/games", "no path"),
    ],
)
def test_it_does_not_listen_unsafely(gm, options, remedy):
    assert remedy in gm.refused(f"serve {options}")


def test_images_in_a_post_do_not_use_up_its_readers_tries(day, server):
    link, reader = server.link("Ann", "player"), server.stranger()
    for number in range(30):
        reader.get(f"/join/{number}", headers={"Sec-Fetch-Dest": "image"})
    assert reader.get(link).status_code == 200


def test_a_co_gm_cannot_come_in_under_a_colleagues_name(gm, day, server):
    server.guest("Juniper", "gm")
    maple = server.guest("Maple", "gm")
    assert "Someone else has invited Juniper" in words_on(maple.send("invite", name="juniper", standing="gm"))
    maple.send("invite", name="Rowan", standing="gm")
    assert "Maple invited Rowan" in gm("revoke Maple").all
    assert "Revoke them first" in gm.refused("invite Juniper --as reader")


def test_a_link_does_not_pass_to_a_namesake(gm, server):
    gm.sign_up("classic", "Ann Bob Cora Dan Eli")
    first = server.guest("Ann", "player")
    assert "no longer works" in gm("player rename Ann Anne").all
    gm("player add Ann")
    gm("start")
    assert first.own_page().status_code == 404
