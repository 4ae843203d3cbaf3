"""Finding the GM's own counts, and comparing them."""

import json
from pathlib import Path

import pytest

WAGONS = {"Ann": "Kurt", "Bob": "Kurt", "Cora": "abstain"}


def audited(gm, text, author="Saffron"):
    gm("read - --author", author, paste=text)
    return gm.json("audit")["counts"]


@pytest.mark.parametrize(
    "layout",
    [
        "Kurt (2): Ann, Bob\nNo lynch (1): Cora\nNot voting (4): Dan, Eli, Fay, Kurt",
        "[2] kurt - ann | bob (L-2)\n[1] No Elimination - Cora\n[0] Dan -",
        "Vote count 1.3\nKurt - 2 (Ann #4, Bob #7)\nabstain - 1 (Cora)\nWith 7 alive, 4 end it. Dan is away.",
        "[b]Kurt[/b] (2 votes)\nAnn\nBob\n[b]No lynch[/b] (1 vote)\nCora\nNot voting: Dan",
        "Ann -> Kurt\nBob is voting for Kurt\nCora → no lynch",
        "Kurt (2): Ann, [s]Dan[/s], Bob\nNo lynch (1): (Bob,) Cora",
        "[code]Kurt      2  Ann, Bob\nNo lynch  1  Cora[/code]",
        "Krut (2): Ann, Bob\nNo lynch (1): Cora",
    ],
)
def test_a_count_is_read_in_its_gms_own_layout(gm, layout):
    gm.start()
    assert [count["published"] for count in audited(gm, layout)] == [WAGONS]


def test_one_wagon_with_no_heading_and_a_voter_shortened_to_an_everyday_word(gm):
    gm.start()
    gm("player alias Dan Daybreaker")
    assert audited(gm, "Kurt(2): Ann (#1), Day (#2)")[0]["published"] == {"Ann": "Kurt", "Dan": "Kurt"}


@pytest.mark.parametrize(
    ("author", "text"),
    [
        ("Saffron", "Players:\n1. Ann\n2. Bob\n3. Cora\nDead:\nDan\nEli\nI post a vote count daily."),
        ("Saffron", "Prodding Ann, Bob and Cora.\nDan has asked Eli about the vote count."),
        ("Saffron", "[quote]Kurt (2): Ann, Bob\nNot voting: Cora[/quote] That is out of date."),
        ("Dan", "Kurt (2): Ann, Bob\nNot voting: Cora"),
    ],
)
def test_what_is_no_count_of_the_gms(gm, author, text):
    gm.start()
    assert audited(gm, text, author) == []


def test_gmtools_own_tally_agrees_with_it(gm):
    gm.start()
    gm.vote("Ann Bob", "Kurt")
    counts = audited(gm, gm("tally").out)
    assert [(count["published"], count["differences"]) for count in counts] == [({"Ann": "Kurt", "Bob": "Kurt"}, [])]


def test_each_difference_has_the_post_that_explains_it_even_with_no_match(gm):
    Path("players.txt").write_text("Ann\nBob\nCora\nDan\nEli\nKurt", encoding="utf-8")
    posts = [
        ("Ann", "[b]Vote: Kurt[/b]"),
        ("Bob", "[quote][b]Vote: Dan[/b][/quote]"),
        ("Ann", "[b]Vote: Dan[/b]"),
        ("Saffron", "Kurt (1): Ann\nDan (1): Bob"),
        ("Cora", "[b]Vote: Dan[/b]"),
    ]
    thread = "\n".join(
        json.dumps({"number": number, "author": author, "bbcode": text})
        for number, (author, text) in enumerate(posts, 1)
    )
    said = gm("audit - --players players.txt --gm Saffron", paste=thread).out
    assert said.splitlines() == [
        "Found 1 vote count, of which gmtool agrees with 0.",
        "The count in post 4:",
        "  It has Ann on Kurt, and gmtool on Dan. See post 3.",
        "  It has Bob on Dan, and gmtool as not voting. See post 2.",
    ]
    assert not Path("games").exists()
    assert "--players" in gm.refused("audit players.txt")
