import re
from pathlib import Path

import pytest
from cruise import sail
from selectolax.lexbor import LexborHTMLParser

from gmtool.web.frame import SCREENS
from gmtool.web.server import console, listen

HOME, MATCH = "http://127.0.0.1:8123", "/match/match/"


class Browser:
    def __init__(self):
        self.app = console("the-key", 8123)
        self.client = self.app.test_client()

    def get(self, path, **headers):
        return self.client.get(path, base_url=HOME, headers=headers)

    def post(self, what, origin=HOME, **form):
        form = {"screen": "phase", "form": what, "stamp": self.get(MATCH + "stamp").text} | form
        return self.client.post(
            f"{MATCH}do/{what}", base_url=HOME, data=form, headers={"Origin": origin} if origin else {}
        )


@pytest.fixture
def browser(gm, monkeypatch):
    monkeypatch.setattr("gmtool.match.clock.now", lambda: gm.now)
    opened = Browser()
    assert re.search("HttpOnly.*SameSite=Strict", opened.get("/?key=the-key").headers["Set-Cookie"])
    return opened


def test_it_listens_on_the_loopback_with_a_new_key_each_time():
    (one, first), (other, second) = listen(0, None), listen(0, None)
    with one, other:
        assert one.socket.getsockname()[0] == "127.0.0.1"
    assert len({re.search(r"key=([\w-]{40,})$", address)[1] for address in (first, second)}) == 2


def test_without_the_key_every_address_is_forbidden(gm):
    gm.start()
    stranger = Browser()
    for rule in stranger.app.url_map.iter_rules():
        path = re.sub("<.*?>", "match", rule.rule)
        for method in rule.methods:
            answer = stranger.client.open(f"{path}?key=wrong", method=method, base_url=HOME, headers={"Origin": HOME})
            assert answer.status_code == 403, path


def test_a_foreign_host_gets_nowhere(gm, browser):
    gm.start()
    assert browser.get(MATCH).status_code == 200
    assert browser.get("/?key=the-key", Host="evil.example:8123").status_code == 403


@pytest.mark.parametrize("origin", ["", "null", "http://evil.example", "http://127.0.0.1:9999"])
def test_a_write_from_a_foreign_origin_gets_nowhere(gm, browser, origin):
    gm.start()
    assert browser.post("close", origin, force="1").status_code == 403
    assert gm.phase == "day 1"


def test_a_stale_tab_or_a_double_click_closes_one_phase(gm, browser):
    gm.start()
    stamp = browser.get(MATCH + "stamp").text
    assert [browser.post("close", force="1", stamp=stamp).status_code for _ in range(2)] == [303, 409]
    assert gm.phase == "night 1"


def screens(browser, ask=""):
    addresses = ["/matches", *(MATCH + screen.address + ask for screen in SCREENS.values())]
    pages = {address: browser.get(address) for address in addresses}
    assert all("default-src 'none'" in page.headers["Content-Security-Policy"] for page in pages.values())
    return {
        address: re.sub(r'[0-9a-f]{20}|(?<=name="seen" value=")\d+-[0-9a-f]{8}', "", page.text)
        for address, page in pages.items()
    }


@pytest.mark.parametrize(
    ("phase", "secret"),
    [
        ("night 1", ["act Lou watch Kurt"]),
        ("night 1", ["act pirates kidnap Bob", "next --force"]),
        ("night 1", ["override role Bob pirate"]),
        ("night 1", ["act Gil guard Bob", "undo"]),
        ("day 1", ["override pm Ann Hello."]),
        ("day 1", ["override spare Ann"]),
        ("day 1", ["act Pia photograph Kurt --standing"]),
        ("day 1", ["inbox pms.txt"]),
        ("night 1", ["inbox pms.txt"]),
    ],
)
def test_no_screen_changes_with_a_secret_until_asked(gm, browser, phase, secret):
    Path("pms.txt").write_text("Lou: Hmm, Kurt maybe?\nGil: Can I guard myself?\nKurt: kidnap Rex\n")
    sail(gm, phase)
    gm.clear_outbox()
    shown, hidden = screens(browser, "?secrets=1"), screens(browser)
    for command in secret:
        gm(command)
    assert screens(browser) == hidden
    assert screens(browser, "?secrets=1") != shown


@pytest.mark.parametrize(
    "secret",
    [
        "settings setup matrix6",
        "settings setup 'Cult Leader, Weak Doctor, 7 VT'",
        "player add Zed --role 'Werewolf Ninja Roleblocker'",
        """player add Zed --role 'Town "Lamplighter"'""",
    ],
)
def test_nor_does_one_at_sign_up(gm, browser, secret):
    def seen(command):
        gm.sign_up("classic", "Ann Bob Cora Dan Eli Fay Gil Hana Kurt")
        gm(command)
        pages = screens(browser)
        gm.restart()
        return pages

    assert seen(secret) == seen("player add Zed" if "Zed" in secret else "settings setup '2 Goons, 7 VT'")


def test_an_error_shows_beside_the_form_with_what_was_typed(gm, browser):
    gm.start()
    page = LexborHTMLParser(browser.post("deadline", when="<b>soonish").text)
    form = page.css_first("form:has(.error)")
    assert "<b>soonish" in form.css_first(".error").text()
    assert form.css_first("[name=when]").attributes["value"] == "<b>soonish"


def test_a_broken_file_can_be_restored_from_the_console(gm, browser):
    gm.start()
    gm.file.write_bytes(gm.file.read_bytes()[:5000])
    assert browser.get(MATCH).status_code == 409
    browser.client.post(MATCH + "restore", base_url=HOME, headers={"Origin": HOME})
    assert gm.phase == "day 1"


@pytest.mark.parametrize(("weight", "allowed"), [("1000", True), ("1001", False)])
def test_the_console_and_the_terminal_allow_the_same_numbers(gm, browser, weight, allowed):
    gm.start()
    assert (browser.post("override", kind="weight", player="Ann", value=weight).status_code == 303) == allowed
    assert (gm.run("override weight Bob", weight).status == 0) == allowed


def test_a_warning_beside_the_tally_names_a_control_and_not_a_command(gm, browser):
    gm.start()
    gm.thread("Saffron: Day 1 is closed.", "Ann: [b]Vote: Bob[/b]")
    assert "gmtool read --to none" in gm("tally").err
    page = browser.get(MATCH).text
    assert "set its last post to none" in page
    assert "gmtool read" not in page


def test_a_question_for_the_gm_is_not_queued_as_a_reply_to_the_player(gm, browser):
    gm.start("classic", "Ann:dayvig Bob:VT Cora:VT Dan:VT Eli:VT Fay:VT Kurt:goon")
    gm.clear_outbox()
    gm.vote("Bob Cora Dan Eli", "Fay")
    assert "may have come first" in browser.post("act", player="Ann", words="shoot Bob").text
    assert gm.json("pm --all") == []
