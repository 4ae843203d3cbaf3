import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import forum_pages
import pytest

from gmtool.forum.sources import fetch

VOTERS = ["Ann", "Bob", "Cora"]


def thread_page(number, next_page=""):
    link = f'<link rel="next" href="{next_page}">' * bool(next_page)
    return 200, {}, forum_pages.page([(VOTERS[number - 1], "<b>Vote: Kurt</b>")], "xenforo2", number, link)


@pytest.fixture
def forum(gm, monkeypatch):
    """A forum on the loopback. Each path has a list of answers, of which the last is given from then on."""
    site = SimpleNamespace(answers={}, asked=[], agents=set(), pauses=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            site.asked.append(self.path)
            site.agents.add(self.headers["User-Agent"])
            answers = site.answers[self.path]
            status, headers, body = answers.pop(0) if len(answers) > 1 else answers[0]
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    monkeypatch.setattr(fetch, "time", SimpleNamespace(sleep=site.pauses.append, monotonic=time.monotonic))
    gm.start()
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        site.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        server.shutdown()


def test_it_follows_the_pages_politely_and_later_fetches_only_what_is_new(gm, forum):
    forum.answers = {"/1": [thread_page(1, "/2")], "/2": [thread_page(2), thread_page(2, "/3")], "/3": [thread_page(3)]}
    gm("read", forum.url + "/1")
    gm("read --thread")
    assert list(gm.votes) == VOTERS
    assert (forum.asked, forum.pauses) == (["/1", "/2", "/2", "/3"], [1, 1])
    assert [agent.split("/")[0] for agent in forum.agents] == ["gmtool"]


def test_it_waits_as_long_as_it_is_asked(gm, forum):
    forum.answers = {"/1": [(429, {"Retry-After": "7"}, ""), thread_page(1)]}
    gm("read", forum.url + "/1")
    assert (forum.pauses, list(gm.votes)) == ([7], ["Ann"])


def test_a_failure_midway_keeps_the_pages_that_were_read(gm, forum):
    forum.answers = {"/1": [thread_page(1, "/2")], "/2": [(500, {}, "")]}
    assert "so far are kept" in gm("read", forum.url + "/1").err
    assert list(gm.votes) == ["Ann"]


@pytest.mark.parametrize(
    "answer",
    [(403, {}, ""), (503, {"Retry-After": "3600"}, ""), (200, {}, "<html><title>Log in</title><form></form></html>")],
)
def test_a_login_wall_or_a_bot_check_says_to_copy_the_page(gm, forum, answer):
    forum.answers = {"/1": [answer]}
    assert "copy it" in gm.refused("read", forum.url + "/1")


def test_it_stays_on_the_same_host(gm, forum):
    # The same server under another name, so that a request would be seen.
    elsewhere = forum.url.replace("127.0.0.1", "localhost") + "/2"
    forum.answers = {"/1": [thread_page(1, elsewhere)], "/moved": [(302, {"Location": elsewhere}, "")]}
    assert "another site" in gm("read", forum.url + "/1").err
    assert "another site" in gm.refused("read", forum.url + "/moved")
    assert forum.asked == ["/1", "/moved"]


def test_it_stops_at_the_page_limit_and_at_a_circle(gm, forum):
    forum.answers = {f"/{number}": [thread_page(1, f"/{number + 1}")] for number in range(300)}
    assert "page limit" in gm("read", forum.url + "/0").err
    assert len(forum.asked) == 200
    forum.answers["/200"] = [thread_page(1, "/199")]
    gm("read --thread")
    assert forum.asked[200:] == ["/199", "/200"]


@pytest.mark.parametrize(
    ("typed", "asked"),
    [("/t/game/12/34?u=saffron", "/t/game/12"), ("/s.php?tid=7&mode=threaded", "/s.php?tid=7&mode=linear")],
)
def test_the_address_of_one_post_fetches_the_thread(gm, forum, typed, asked):
    forum.answers = {asked: [thread_page(1)]}
    gm("read", forum.url + typed)
    assert list(gm.votes) == ["Ann"]


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ('<a rel="next" href="javascript:void(0)">Next</a>', ["/1"]),
        ('<link rel="next" href="/1;prev_next=next"><a rel="next" href="/2">2</a>', ["/1", "/2"]),
    ],
)
def test_a_link_that_leads_to_no_next_page_is_left_alone(gm, forum, links, expected):
    first = 200, {}, forum_pages.page([("Ann", "<b>Vote: Kurt</b>")], "xenforo2", 1, links)
    forum.answers = {"/1": [first], "/2": [thread_page(2)]}
    gm("read", forum.url + "/1")
    assert forum.asked == expected
