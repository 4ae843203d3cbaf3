"""The shared server and its visitors, with no browser."""

from unittest import mock

from at_the_console import Compiled
from selectolax.lexbor import LexborHTMLParser

from gmtool.web.serving.shared_server import shared

HOME = "https://mafia.example"


class Server:
    def __init__(self, gm):
        self.gm, self.app = gm, shared([HOME])
        self.app.jinja_env.bytecode_cache = Compiled()

    def stranger(self):
        return Visitor(self)

    def link(self, name, standing, match="match"):
        return self.gm.json(f"invite --game {match} --as {standing}", name)["path"]

    def guest(self, name, standing, match="match"):
        return Visitor(self, match).come_in(self.link(name, standing, match))

    def owner(self):
        return Visitor(self).come_in(self.gm("owner").out.strip().removeprefix(HOME))


class Visitor:
    def __init__(self, server, match="match"):
        self.server, self.match, self.client = server, match, server.app.test_client()

    def open(self, method, path, **more):
        with mock.patch("gmtool.match.clock.now", lambda: self.server.gm.now):
            return self.client.open(path, **{"method": method, "base_url": HOME, "headers": {"Origin": HOME}} | more)

    def get(self, path, **more):
        return self.open("GET", path, follow_redirects=True, **more)

    def come_in(self, link):
        assert self.open("POST", link).status_code == 303
        return self

    def look(self, screen=""):
        """Gives what a form on that screen would send of how the match stands."""
        page = LexborHTMLParser(self.get(f"/match/{self.match}/{screen}?secrets=1").text)
        return {key: page.css_first(f"input[name={key}]").attributes["value"] for key in ("stamp", "seen")}

    def send(self, what, seen=None, **fields):
        """Gives the page that follows. `seen` is from an earlier look."""
        form = {"screen": "phase", "form": what, **(seen or self.look("settings")), **fields}
        return self.open("POST", f"/match/{self.match}/do/{what}?secrets=1", data=form, follow_redirects=True)

    def own_page(self):
        return self.get(f"/play/{self.match}?secrets=1")

    def order(self, verb="", *targets, **fields):
        shown = LexborHTMLParser(self.own_page().text).css_first("input[name=phase]")
        form = {"phase": shown.attributes["value"] if shown else "", "verb": verb, "target": list(targets)} | fields
        return self.open("POST", f"/play/{self.match}", data=form, follow_redirects=True)


def words_on(answer):
    return " ".join(LexborHTMLParser(answer.text).css_first("main").text(separator=" ").split())
