"""A game master at the console, in a real browser. Set GMTOOL_SHOTS to a folder to keep a picture of each screen."""

import os
import re

import forum_pages
from playwright.sync_api import expect

PATIENCE_MS = 30_000
CHECKS_FOR_CHANGES = "**/stamp"
LOOKS = ((380, "dark"), (380, "light"), (1100, "dark"), (1100, "light"))
COMMAND = re.compile(r"`|\bgmtool [a-z]+ (--|[A-Z]{3})|\s--[a-z]{2}")


class Console:
    def __init__(self, browser, address):
        self.context = browser.new_context(viewport={"width": 1100, "height": 760}, timezone_id="Europe/Paris")
        self.context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        # A page that shows itself afresh would race with a test's next click.
        self.context.route(CHECKS_FOR_CHANGES, lambda route: route.abort())
        self.page, self.posts, self.faults = self.context.new_page(), 0, []
        self.page.on("pageerror", lambda fault: self.faults.append(fault))
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        self.page.on("console", lambda said: "Security" in said.text and self.faults.append(said.text))
        self.page.goto(address)

    def notice_changes(self):
        self.context.unroute(CHECKS_FOR_CHANGES)

    def press(self, name, within=None):
        """Presses a button or link that leads to another page."""
        area = within or self.page
        self.click(area.get_by_role("button", name=name).or_(area.get_by_role("link", name=name)).first)

    def click(self, control):
        # A test is quicker than any hand, so the console would take some of its clicks for the second of two.
        with self.page.expect_navigation():
            control.press("Enter")

    def tab(self, name):
        self.press(name, self.page.get_by_role("navigation", name="Screens"))

    def unfold(self, title):
        self.page.locator("details:not([open]) > summary").filter(has_text=title).first.click()

    def form(self, name):
        return self.page.locator(f"#form-{name}")

    def paste(self, *posts):
        self.paste_page(forum_pages.page(posts, "xenforo2", self.posts + 1))
        self.posts += len(posts)

    def paste_page(self, html):
        """Copies a page in another tab, and pastes it here."""
        forum = self.context.new_page()
        forum.set_content(html)
        forum.keyboard.press("ControlOrMeta+A")
        forum.keyboard.press("ControlOrMeta+C")
        forum.close()
        with self.page.expect_navigation():
            self.page.keyboard.press("ControlOrMeta+V")

    def vote(self, voters, target):
        self.paste(*((voter, f"It has to be. <b>Vote: {target}</b>") for voter in voters.split()))

    def order(self, player, verb, target):
        row = self.page.locator("form.order").filter(has=self.page.get_by_label(f"{player}: {verb}"))
        row.get_by_role("combobox").select_option(target)
        self.press(verb, row)

    def close_phase(self, shot=""):
        if not self.page.locator("a.main[href*=preview]").count():
            self.page.get_by_text("Move the deadline, or close early").click()
        self.click(self.page.locator("a.button[href*=preview]").first)
        for tick in self.page.get_by_label("Do not wait").all():
            tick.check()
        self.shoot(shot)
        self.press(re.compile("^(Close|Resolve) "))

    def go_on(self):
        """Follows the main button through the post and the outbox, back to the phase."""
        while button := re.match("Go on|Open the outbox|Show the night", self.page.locator(".main").inner_text()):
            self.press(button[0])
            while self.page.locator(".letter").count():
                self.press("Mark all as sent" if self.page.locator(".letter").count() > 1 else "Mark as sent")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def lacks(self, text):
        assert text not in self.page.content()

    def shoot(self, name):
        """Also checks that the screen fits a phone's, and names no command."""
        folder = os.environ.get("GMTOOL_SHOTS")
        assert not COMMAND.findall(self.page.locator("body").text_content()), name
        size = self.page.viewport_size
        for width, scheme in LOOKS if name else ():
            self.page.set_viewport_size({"width": width, "height": 760})
            self.page.emulate_media(color_scheme=scheme)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width, name
            if folder:
                self.page.screenshot(path=f"{folder}/{name}-{width}-{scheme}.png", full_page=True, caret="initial")
        self.page.set_viewport_size(size)
