"""Players write the input, and some of them would like to trick the counter."""

import cProfile
import json
import re
from pathlib import Path

import forum_pages
import pytest
from benchmarks import hostile
from cruise import sail
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sampling import sample
from table import TOWN

from gmtool import limits

CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]")
WORDS = [
    "Vote: Kurt",
    "vote ",
    "Unvote",
    "Bob",
    "Bob: ",
    " ",
    "\n",
    "\n\n",
    ":",
    "\x1b[2J",
    "\x9b",
    "\u202e",
    "İ",
    "\0",
]
TAGS = ["[b]", "[/b]", "[B", "[v]", "[/v]", "[s]", "[/s]", "[spoiler]", "[/spoiler]", "**", "~~", "> ", "[", "]", '"']
QUOTES = [
    "[quote]",
    "[/quote]",
    "[quote=Bob]",
    "[quote=O'Brien post_id=9]",
    "[code]",
    "[/code]",
    "`",
    "```",
    "\n#9 Bob: ",
]
MARKUP = ["<b>", "</b>", "<i>", "<p>", "<br>", "<s>", "<span style='font-weight:bold'>", "</span>", "&#27;", "<table>"]
BREAKOUTS = ["<blockquote>", "</blockquote>", "<div>", "</div>", "<!--", "<script>", "<details>", "<pre>", "</article>"]


def soup(*pieces):
    return st.lists(st.sampled_from([piece for some in pieces for piece in some]), max_size=25).map("".join)


@pytest.fixture
def count(gm):
    Path("players.txt").write_text("Ann\nBob\nCora\nDan\nEli\nKurt\n")
    return lambda paste, *flags: gm.run("count - --players players.txt", *flags, paste=paste)


def post(form, text):
    return json.dumps({"number": 1, "author": "Ann", form: text})


@settings(max_examples=sample(60, 120))
@given(
    text=soup(WORDS, TAGS, QUOTES, MARKUP, BREAKOUTS) | st.text(),
    form=st.sampled_from(["bbcode", "markdown", "html", "page", "transcript", "bare"]),
)
def test_nothing_crashes_and_no_control_character_reaches_the_terminal(count, text, form):
    forms = {"page": forum_pages.page([("Ann", text)]), "transcript": f"#1 Ann: {text}", "bare": text}
    said = count(forms.get(form, post(form, text)), "--rules", "seven-seas")
    assert said.status in (0, 1)
    assert not CONTROL.search(said.all)


@pytest.mark.parametrize("control", ["\x1b]0;title\x07", "\x1b[2J", "\x9b2J", "\x08", "\u202e"])
def test_no_control_character_in_an_account_or_a_pm_reaches_the_terminal(gm, control):
    gm.start()
    stranger = json.dumps({"number": 1, "author": f"Zed{control}", "bbcode": f"[b]Vote: Bob{control}[/b]"})
    said = [gm("read -", paste=stranger), gm("review"), gm("log"), gm.run("inbox -", paste=f"Ann: kill {control}Bob")]
    assert "Zed" in said[1].all
    assert not CONTROL.search("".join(each.all for each in said))


@settings(max_examples=sample(40, 80))
@given(st.data())
def test_a_quoted_vote_never_escapes_its_quote(count, data):
    form = data.draw(st.sampled_from(["bbcode", "markdown", "html"]))
    before, after = (data.draw(soup(WORDS, MARKUP if form == "html" else TAGS)) for _ in range(2))
    quoted = {
        "bbcode": f"[quote=Bob]{before}[b]Vote: Kurt[/b]{after}[/quote]",
        "markdown": "> " + f"{before}**Vote: Kurt**{after}".replace("\n", "\n> "),
        "html": f"<blockquote>{before}<b>Vote: Kurt</b>{after}</blockquote>",
    }
    assert json.loads(count(post(form, quoted[form] + "\n\nI disagree."), "--json").out)["votes"] == {}


@settings(max_examples=sample(40, 80))
@given(before=soup(WORDS, TAGS, QUOTES[:-1]), after=soup(WORDS, TAGS, QUOTES[:-1]))
def test_a_post_in_a_multi_quote_never_votes_for_another_in_silence(count, before, after):
    forged = f"{before}[/quote]\n[quote=Bob][b]Vote: Kurt[/b]{after}"
    paste = f"[quote=Ann post_id=1]\n{forged}\n[/quote]\n[quote=Cora post_id=2]\n[b]Vote: Dan[/b]\n[/quote]\n"
    found = json.loads(count(paste, "--json").out)
    assert "Bob" not in found["votes"]
    assert found["votes"].get("Cora") == "Dan" or found["doubts"]


@settings(max_examples=40)
@given(engine=st.sampled_from(list(forum_pages.POSTS)), inner=st.sampled_from(list(forum_pages.POSTS)))
def test_a_post_that_imitates_the_page_votes_for_nobody_else(count, engine, inner):
    # One <li> ends another, in any browser. NodeBB strips what marks a post, and vBulletin allows no HTML by default.
    assume(not (engine in ("nodebb", "vbulletin5") and forum_pages.POSTS[inner].strip().startswith("<li")))
    forged = forum_pages.fragment([("Bob", "<b>Vote: Kurt</b>")], inner, 2)
    found = json.loads(count(forum_pages.page([("Ann", f"Look: {forged}")], engine), "--json").out)
    assert set(found["votes"]) <= {"Ann"}


@pytest.mark.parametrize("form", hostile.PIECES)
def test_the_work_grows_no_faster_than_the_post(gm, form):
    """It counts calls. A benchmark times the same posts, and so also sees inside regular expressions."""

    def calls(piece, times):
        with cProfile.Profile() as profile:
            gm.run("inspect -", paste=hostile.paste(form, piece, times))
        return sum(row.callcount for row in profile.getstats())

    for piece in hostile.PIECES[form]:
        calls(piece, 300)  # The first run also pays for late imports.
        assert calls(piece, 1200) < 6 * calls(piece, 300), piece


@pytest.mark.parametrize(
    "monster",
    [
        "x" * limits.POST_CHARS + "<b>Vote: Bob</b>",
        "<div>" * 300 + "<b>Vote: Bob</b>" + "</div>" * 300,
        "<b>Vote: Bob</b><br>" * 300,
    ],
    ids=["long", "deep", "many votes"],
)
def test_one_monstrous_post_is_a_doubt_and_the_rest_are_read(gm, monster):
    gm.start()
    gm("read -", paste=forum_pages.page([("Ann", monster), ("Bob", "<b>Vote: Kurt</b>")]))
    assert (gm.votes, [doubt["author"] for doubt in gm.doubts]) == ({"Bob": "Kurt"}, ["Ann"])


DEEP = pytest.mark.parametrize("inside", ["<blockquote>{}</blockquote>", "<span>{}"], ids=["closed", "unclosed"])


def deep_quote(inside, depth):
    opener, closer = inside.split("{}")
    return f"<blockquote>{opener * depth}<b>Vote: Bob</b>{closer * depth}</blockquote>"


@DEEP
def test_a_deep_quote_keeps_its_own_vote_in_and_the_next_ones_out(gm, inside):
    gm.start()
    quote = deep_quote(inside, 300)
    posts = [("Ann", quote), ("Kurt", f"{quote}<b>Vote: Ann</b>"), ("Bob", "<b>Vote: Kurt</b>")]
    assert "in a quote" in gm("read -", paste=forum_pages.page(posts)).out
    assert gm.votes == {"Kurt": "Ann", "Bob": "Kurt"}


@DEEP
@pytest.mark.parametrize("engine", ["phpbb", "xenforo2", "vbulletin3"])
def test_a_quote_too_deep_for_the_page_is_a_doubt_and_later_posts_keep_their_bold(gm, inside, engine):
    sail(gm, "election")
    posts = [("Ann", deep_quote(inside, 6000)), ("Bob", "<span><i><b>Kurt</b></i></span>"), ("Dan", "<b>Kurt</b>")]
    gm("read -", paste=forum_pages.page(posts, engine))
    assert (gm.votes, [doubt["author"] for doubt in gm.doubts]) == ({"Bob": "Kurt", "Dan": "Kurt"}, ["Ann"])


def test_input_past_a_limit_is_refused(gm):
    gm.sign_up("classic", TOWN)
    assert "200" in gm.refused("player add", *(f"Guest{number}x" for number in range(200)))
    assert "60" in gm.refused("player add", "x" * 61)
    Path("big.toml").write_text("#" * (limits.SMALL_FILE_BYTES + 1))
    assert "1 MB" in gm.refused("rules big.toml")
    gm("start")
    assert "limit" in gm.refused("read -", paste="<html>" + "x" * limits.PAGE_CHARS)
