"""Each screen, with every fold open: what axe-core finds on it, and whether the keyboard reaches all of it."""

from datetime import UTC, datetime
from urllib.parse import urljoin

import pytest
from in_browser import Console
from real_server import RealServer
from table import CRUISE

from gmtool.web import manual
from gmtool.web.registry import SCREENS

CAST = "Ann:cop Bob:doctor Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon Rex:goon"
UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((rule) => ["serious", "critical"].includes(rule.impact))
  .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 150)}`))"""
# Of a group of radio buttons, Tab stops only at the chosen one.
CONTROLS = """() => {
  const controls = "a[href], button, summary, select, textarea, input:not([type=radio]), input:checked";
  window.unreached = new Set([...document.querySelectorAll(controls)].filter((each) => each.checkVisibility() && !each.matches(":disabled")));
  document.addEventListener("focusin", ({ target }) => getComputedStyle(target).outlineStyle !== "none" && unreached.delete(target));
  return unreached.size;
}"""  # noqa: E501
SPARE_TABS = 15


def faults_of(page, axe, with_the_keyboard=True):
    page.evaluate(UNFOLD)
    page.evaluate(axe)
    found = []
    for scheme, width in (("light", 1100), ("dark", 380)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 760})
        found += page.evaluate(SERIOUS)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
    if with_the_keyboard:
        for _ in range(page.evaluate(CONTROLS) + SPARE_TABS):
            page.keyboard.press("Tab")
        found += page.evaluate("[...unreached].map((each) => `Tab misses ${each.outerHTML.slice(0, 150)}`)")
    return [f"{page.url} {fault}" for fault in found]


def test_a_fault_is_noticed(open_console, axe):
    page = open_console().page
    page.evaluate("""document.querySelector("main").innerHTML = '<button tabindex="-1"></button>'""")
    assert [fault.split()[1] for fault in faults_of(page, axe)] == ["button-name:", "button-name:", "Tab"]


def at_sign_up(gm):
    gm.sign_up("seven-seas", CRUISE)
    return ["", "cast", "forum", "books", "history"]


def while_confirming(gm):
    gm.sign_up("classic", CAST)
    gm("start --wait")
    return ["", "preview", "players"]


def by_day(gm):
    gm.start("classic", CAST)
    gm.thread("Ann: [b]Vote: Bob[/b]", "Bob: [b]Vote: Ann or Dan[/b]", "Zed: [b]Vote: Ann[/b]", "Dan: @mod replace me")
    gm("vote Eli Bob")
    return [screen.address for screen in SCREENS.values()]


def at_night(gm):
    gm.start("classic", CAST)
    gm("item give Ann coin")
    gm.vote_out("Fay")
    gm("inbox -", paste="Ann: investigate Bob or Dan\nBob: protect Fay")
    return ["", "preview", "books"]


def at_the_end(gm):
    gm.start()
    gm.vote_out("Kurt")
    return ["", "posts", "counts"]


@pytest.mark.parametrize("stage", [at_sign_up, while_confirming, by_day, at_night, at_the_end])
def test_the_screens_of_a_match(gm, open_console, axe, stage):
    screens, page, found = stage(gm), open_console().page, []
    found += faults_of(page, axe)
    for screen in screens:
        page.goto(urljoin(page.url, f"/match/match/{screen}?secrets=1"))
        found += faults_of(page, axe)
    assert found == []


def test_the_players_pages(gm, shared_chromium, axe):
    gm.now = datetime.now(UTC)
    gm.start("classic", CAST, "public_page=on", "public_posts=on")
    gm.vote_out("Fay")
    gm("post --mark-posted")
    gm.clear_outbox()
    with RealServer() as server:
        player = Console(shared_chromium, gm("invite Kurt --as player").out.strip())
        found = faults_of(player.page, axe)
        for button in ("Come in", "Show my role and orders"):
            player.press(button)
            found += faults_of(player.page, axe)
        player.page.goto(f"http://127.0.0.1:{server.port}/public/match")
        found += faults_of(player.page, axe)
        player.press("Ann")
        found += faults_of(player.page, axe)
        player.context.close()
    assert found == []


def test_the_screens_that_need_no_match(gm, open_console, axe):
    gm.start()
    gm("new old --rules classic")
    gm("put-away old")
    console, found = open_console(), []
    for address in ("/roles", "/count", "/nowhere", "/manual/README?search=vote", "/matches"):
        console.page.goto(urljoin(console.page.url, address))
        found += faults_of(console.page, axe)
    console.press("Play a practice game")
    found += faults_of(console.page, axe)
    for name in ("README", "first-game", "votes"):
        assert name in manual.names()
        console.page.goto(urljoin(console.page.url, f"/manual/{name}"))
        found += faults_of(console.page, axe, with_the_keyboard=False)
    assert found == []
