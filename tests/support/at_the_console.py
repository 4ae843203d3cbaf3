"""A game master who sends the console's forms without a browser."""

from unittest import mock

import jinja2
from selectolax.lexbor import LexborHTMLParser

from gmtool.web.server import console

HOME = "http://127.0.0.1:8123"


class Compiled(jinja2.BytecodeCache):
    """Each console would otherwise compile every page again."""

    kept = {}  # noqa: RUF012

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get(bucket.checksum)

    def dump_bytecode(self, bucket):
        self.kept[bucket.checksum] = bucket.code


class Console:
    def __init__(self, gm, match="match"):
        self.gm, self.match = gm, f"/match/{match}/"
        self.app = console("the-key", 8123)
        self.app.jinja_env.bytecode_cache = Compiled()
        self.client = self.app.test_client()
        self.open("GET", "/?key=the-key")

    def open(self, method, path, **more):
        with mock.patch("gmtool.match.clock.now", lambda: self.gm.now):
            return self.client.open(path, method=method, base_url=HOME, headers={"Origin": HOME}, **more)

    def page(self, screen="", secrets=False):
        return LexborHTMLParser(self.open("GET", self.match + screen, query_string={"secrets": int(secrets)}).text)

    def send(self, what, screen="phase", **fields):
        """Gives the page that follows, whether or not the form was refused."""
        form = {"screen": screen, "form": what, "stamp": self.open("GET", self.match + "stamp").text} | fields
        return self.open("POST", f"{self.match}do/{what}?secrets=1", data=form, follow_redirects=True)

    def __call__(self, what, screen="phase", **fields):
        answer = self.send(what, screen, **fields)
        page = LexborHTMLParser(answer.text)
        assert answer.status_code == 200, [error.text() for error in page.css(".error")]
        return page
