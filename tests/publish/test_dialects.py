import re

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser
from table import TOWN

from gmtool.forum.markup.dialects import all_dialects

AWKWARD = ["[b]x", "*star*", "hi @everyone", "<i>hi", "{{ 7*7 }}", "a_b_c", "[/plain]z"]
STOCK = {"b", "i", "url"}
TAGS = dict.fromkeys(["phpbb", "mybb", "bbcode"], STOCK) | {
    "mafiascum": STOCK | {"spoiler"},
    "proboards": STOCK | {"spoiler"},
    "xenforo": STOCK | {"spoiler", "plain"},
    "vbulletin": STOCK | {"noparse"},
    "smf": STOCK | {"nobbc"},
    "discourse": {"details"},
}


def opening(gm, forum, names=()):
    gm.sign_up("classic", TOWN, f"forum={forum}")
    for name in names:
        gm("player add --role townie", name)
    gm("start")
    return gm.post("opening")


@pytest.mark.parametrize("forum", all_dialects())
def test_a_post_uses_only_tags_that_the_forum_has(gm, forum):
    post = opening(gm, forum)
    assert set(re.findall(r"\[/?(\w+)[=\]]", post)) <= TAGS.get(forum, set())
    assert "Classic Mafia" in post


@pytest.mark.parametrize("forum", [name for name, dialect in all_dialects().items() if dialect.family == "bbcode"])
def test_names_stay_text_in_bbcode(gm, forum):
    listed = re.search(r"(?s)7\. Kurt\n(.*?)\n\n", opening(gm, forum, AWKWARD))[1]
    shown = re.sub(r"\[(plain|noparse|nobbc)\](.*?)\[/\1\]", r"\2", listed)
    # SMF's literal tag has to do alone. The others are safe even where a board lacks theirs.
    parsed = re.sub(r"\[nobbc\].*?\[/nobbc\]", "", listed) if forum == "smf" else shown
    assert not re.search(r"\[/?\w+\]|@\w", parsed)
    assert [line.split(". ")[1] for line in shown.replace("\u200b", "").split("\n")] == AWKWARD


@pytest.mark.parametrize("forum", ["discourse", "markdown", "html"])
def test_names_stay_text_in_markdown_and_html(gm, forum):
    post = opening(gm, forum, AWKWARD)
    page = LexborHTMLParser(post if forum == "html" else MarkdownIt().render(post))
    for name in AWKWARD:
        assert name in page.text()
    assert forum == "html" or page.css_first("code").text() == "@everyone"


def test_a_long_post_is_split_between_lines_with_its_tags_whole(gm):
    whole = opening(gm, "xenforo")
    gm("settings max_length 900")
    parts = gm.json("post opening")["parts"]
    assert len(parts) > 3
    for part in parts:
        assert len(part) <= 900
        assert (part.count("[b]"), part.count("[spoiler")) == (part.count("[/b]"), part.count("[/spoiler]"))

    def lines(text):
        return [line for line in text.splitlines() if line and "spoiler" not in line]

    assert lines("\n".join(parts)) == lines(whole)
    assert gm.post("opening --part 2") == parts[1] + "\n"


def test_the_tally_lists_wagons_by_size_and_voters_in_order(gm):
    gm.start()
    gm.thread("Ann: [b]Vote: Bob[/b]", "Eli: [b]Vote: Kurt[/b]", "Dan: [b]Vote: Kurt[/b]")
    assert gm("tally --flavor 'Half time!'").out == (
        "[b]Vote count 1: Day 1[/b]\n\nHalf time!\n\n"
        "[b]Kurt (2):[/b] Eli (#2), Dan (#3)\n[b]Bob (1):[/b] Ann (#1)\n\n"
        "[b]Not voting (4):[/b] Bob, Cora, Fay, Kurt\n\n"
        "It takes 4 votes to end the day. Kurt needs 2 more.\n"
        "[b]Deadline:[/b] Wednesday 5 March 2031, 12:00 UTC (48 hours from this count)\n"
    )


def test_smf_gets_no_zero_width_space_and_no_smiley_in_a_count(gm):
    cast = [*(f"{name}:townie" for name in ("Ann", "Bob", "Cora", "Dan", "Eli", "Kit ;P", "[/NoBBC][b]x")), "Kurt:goon"]
    gm.start("classic", cast, "forum=smf")
    tally = gm("tally").out
    assert "Not voting ([nobbc]8)[/nobbc]:" in tally
    assert "Kit ;P" in tally
    assert "[[/nobbc][nobbc]/NoBBC][b]x" in tally
    assert "\u200b" not in tally
