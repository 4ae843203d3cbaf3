"""Makes the manual's pictures, by playing its first game in Chromium: python tests/pictures.py"""

import contextlib
import re
import shutil
import sys
import tempfile
import threading
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parent / "support"))

from in_browser import Console
from playwright.sync_api import sync_playwright
from table import GM, NOON, ROOT

from gmtool.web.server import listen

WIDTH = 860
PLAYERS = "1. Ann\n2. Bob\n3. Cora\n4. Dan\n5. Eli\n6. Marcus\n7. Marcy"
SETUP = "2 Goons, Cop, Doctor, 3 Townies"
# With it, Marcus and Eli are the Goons.
SEED = "248"


def play(console, take):
    """`take` is given each picture's name, and how much of the page it shows."""
    page = console.page
    page.get_by_label("Name of the match").fill("harbour")
    page.get_by_label("Your name on the forum").fill("Saffron")
    page.get_by_label("The sign-up list").fill(PLAYERS)
    take("new-match", "#form-new")
    with mock.patch("gmtool.match.setup.new_match.secrets.token_hex", lambda size: SEED):
        console.press("Create the match")
    console.press("Show what will be dealt")
    page.get_by_label("The roles, in your own words").fill(SETUP)
    console.press("Use these roles")
    take("setup", "#setup")
    console.press("Deal the roles and start")
    take("post", 520)
    console.press("Open the outbox")
    take("outbox", 440)
    console.press("Mark all as sent")
    console.go_on()
    console.paste(
        ("Ann", "Marcus was very quick to look innocent. <b>Vote: Marcus</b>"),
        ("Marcus", "That is just my face. <b>Vote: Ann</b>"),
        ("Marcy", "<b>Vote: Marcus</b>"),
        ("Cora", "Nobody has a face like that by accident. <b>Vote: Marc</b>"),
    )
    take("doubt", 690)
    console.press("Count for Marcus")
    console.vote("Bob", "Marcus")
    console.press("Preview, and close")
    console.press(re.compile("^Close "))
    console.go_on()
    goon, cop = (
        page.locator(f"form.order:has([value={verb}]) b").first.inner_text() for verb in ("kill", "investigate")
    )
    page.get_by_label("PMs", exact=True).fill(f"{cop}: I would like to check {goon}, thanks!")
    console.press("Read the PMs")
    take("night", "#board")


def main(folder):
    with tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty), sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        server, address = listen(0, None)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with mock.patch("gmtool.match.clock.now", lambda: NOON):
            console = Console(browser, address)
            page = console.page
            page.set_viewport_size({"width": WIDTH, "height": 760})

            def take(name, part):
                page.evaluate("document.activeElement.blur(); window.scrollTo(0, 0)")
                if isinstance(part, str):
                    page.locator(part).first.screenshot(path=folder / f"{name}.png", caret="initial")
                else:
                    top = {"x": 0, "y": 0, "width": WIDTH, "height": part}
                    page.screenshot(path=folder / f"{name}.png", clip=top, caret="initial")

            play(console, take)
        GM()("report --output report.html --game", ROOT / "games" / "example.toml")
        page.goto(Path("report.html").resolve().as_uri())
        take("chart", "figure")
        server.shutdown()


if __name__ == "__main__":
    main(ROOT / "docs" / "pictures")
