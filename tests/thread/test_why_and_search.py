"""`why`, `thread`, and the archive behind them."""

import shutil
import stat
import sys
from pathlib import Path

import pytest
from table import ROOT

ARCHIVE = Path("games/match.toml.thread")


def found(gm, flags):
    return [post["post"] for post in gm.json(f"thread {flags}")["posts"]]


@pytest.fixture
def talk(gm):
    gm.start()
    gm.thread(
        "Ann: The [b]lighthouse[/b] keeper was at the café.",
        "Bob: [quote]The lighthouse keeper[/quote] Nonsense.",
        "Ann: I stand by it.",
    )


@pytest.mark.usefixtures("talk")
@pytest.mark.parametrize(
    ("flags", "posts"),
    [
        ("", [1, 2, 3]),
        ("--by ann", [1, 3]),
        ("--search LIGHT", [1]),
        ("--search 'cafe keeper'", [1]),
        ("--by Bob --search keeper", []),
        ("--search 'stand OR \"Nonsense'", []),
        ("--search '*'", []),
        ("--search 'keeper - cafe'", [1]),
    ],
)
def test_the_thread_is_searched_in_each_posters_own_words(gm, flags, posts):
    assert found(gm, flags) == posts


@pytest.mark.parametrize(
    ("words", "posts"), [("灯台", [1]), ("狼", [1, 3]), ("狼 昨夜", [1]), ("kurt", [1, 3]), ("urt", []), ("港", [])]
)
def test_a_search_finds_words_in_writing_that_has_no_spaces(gm, words, posts):
    gm.start()
    gm.thread("Ann: 昨夜Kurtは灯台にいたから人狼です", "Bob: [quote]灯台の狼[/quote]違う", "Cora: 我觉得Kurt是狼人")
    assert found(gm, f"--search '{words}'") == posts


@pytest.mark.usefixtures("talk")
def test_each_version_is_kept_and_an_undone_read_is_not_shown(gm):
    gm("read -", paste="#3 Ann: I [b]never[/b] said so.\n#4 Cora: Hm.")
    post = gm.json("thread --search stand")["posts"][0]
    assert (post["text"], post["earlier"]) == ("I never said so.", ["I stand by it."])
    gm("undo")
    assert found(gm, "") == [1, 2, 3]


@pytest.mark.usefixtures("talk")
def test_one_days_posts(gm):
    gm.resolve()
    gm.thread("Cora: At night.")
    gm.resolve()
    gm.thread("Dan: By day.")
    assert (found(gm, "--day 1"), found(gm, "--day 2")) == ([1, 2, 3], [5])


@pytest.mark.usefixtures("talk")
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
def test_the_archive_is_as_secret_as_the_match_file(gm):
    assert stat.S_IMODE(ARCHIVE.stat().st_mode) == stat.S_IMODE(gm.file.stat().st_mode)


@pytest.mark.usefixtures("talk")
def test_a_damaged_archive_loses_no_count(gm):
    ARCHIVE.write_bytes(b"This is no database. " * 20)
    assert "delete it" in gm("read -", paste="#4 Ann: [b]Vote: Barnaby[/b]").err
    gm("player alias Kurt Barnaby")
    assert gm.votes == {"Ann": "Kurt"}
    assert "delete it" in gm.refused("thread")
    ARCHIVE.unlink()
    assert "no text for 4 posts" in gm("thread").err
    gm("read -", paste="#4 Ann: [b]Vote: Barnaby[/b]")
    assert "no text for 3 posts" in gm("thread").err


def test_a_match_of_format_1_says_which_posts_have_no_text(gm):
    gm.file.parent.mkdir()
    shutil.copy(ROOT / "tests" / "data" / "format-1.toml", gm.file)
    assert "gmtool has no text for" in gm("thread").err
    assert not ARCHIVE.exists()


def test_why_gives_each_fate_even_after_the_day(gm):
    gm.start()
    gm.thread("Ann: [quote][b]Vote: Bob[/b][/quote]", "Ann: Vote: Cora", "Ann: Chatter.", "Ann: [b]Vote: Krut[/b]")
    fates = [(post["post"], post["fate"], post["target"]) for post in gm.json("why Ann")["posts"]]
    assert fates == [(1, "ignored", None), (2, "doubt", None), (4, "counted", "Kurt")]
    assert "review --post" in gm("why 2").err
    gm("review 1 --ignore")
    gm.resolve()
    gm.thread("Ann: [b]Vote: Dan[/b]")
    gm.resolve()
    said = gm("why Ann")
    assert 'Post 1 by Ann (Day 1): "Vote: Bob" – ignored: it is in a quote.' in said.out
    assert "ignored: the GM struck it" in said.out
    assert 'Post 5 by Ann: "Vote: Dan" – ignored: it lies outside every ballot' in said.out
    assert "gmtool undo" in said.err


def test_why_of_what_was_never_read_or_never_voted(gm):
    gm.start()
    gm.thread("Ann: Chatter.")
    assert "Nothing there looked like a vote" in gm("why 1").err
    assert "9" in gm.refused("why 9")
