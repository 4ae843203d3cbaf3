"""The manual in the console."""

import pytest
from at_the_console import Console
from selectolax.lexbor import LexborHTMLParser

from gmtool.web import help_pages, manual
from gmtool.web.registry import SCREENS


def leads_somewhere(console, address):
    path, _, anchor = address.partition("#")
    answer = console.open("GET", path)
    answer.close()
    return answer.status_code == 200 and (not anchor or f'id="{anchor}"' in answer.text)


def test_every_screens_help_leads_to_its_own_part(gm):
    console = Console(gm)
    assert set(SCREENS) - {"phase"} <= set(help_pages.PARTS)
    assert all(leads_somewhere(console, f"/manual/{part}") for part in help_pages.PARTS.values())
    gm.start()
    gm.resolve()
    assert console.page().css_first("header a[target]").attributes["href"] == "/manual/first-game#run-the-night"


@pytest.mark.parametrize("name", manual.names())
def test_every_link_and_picture_works_with_no_network(gm, name):
    console = Console(gm)
    page = LexborHTMLParser(console.open("GET", f"/manual/{name}").text)
    links = [each.attributes.get("href") or each.attributes["src"] for each in page.css("main :is(a, img)")]
    own = {f"{name}{link}" if link[0] == "#" else link for link in links if not link.startswith("https:")}
    assert [link for link in own if not leads_somewhere(console, f"/manual/{link}")] == []
    assert not page.css("main img[src^=http]")


def test_it_can_be_searched_and_shows_no_other_file(gm):
    console = Console(gm)
    assert "replace-a-player" in console.open("GET", "/manual/README?search=Substitute").text
    assert "<b>x" not in console.open("GET", "/manual/README?search=<b>x").text
    for path in ("/manual/..%2FREADME", "/manual/pictures/..%2Ftrouble.md"):
        assert console.open("GET", path).status_code == 404
