"""JSON Lines are read as they come, and `count` skips the posts that cannot hold a vote."""

import json
import tracemalloc
from pathlib import Path

import pytest

TALK = "<p>It has been a long day, and I have not made up my mind.</p>"


def write(posts, encoding="utf-8"):
    rows = [{"number": number, "author": author, "html": html} for number, (author, html) in enumerate(posts, 1)]
    Path("posts.jsonl").write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding)
    Path("players.txt").write_text("Ann\nBob\nZoë Müller\nDan\nEli\n", "utf-8")


def count(gm, source="posts.jsonl", *more, **how):
    return gm.json("count --players players.txt --gm Saffron", source, *more, **how)


@pytest.mark.parametrize(
    "html",
    [
        "<B>Bob</B>",
        '<span style="FONT-WEIGHT: 700">Bob</span>',
        '<span class="mycode_b">Bob</span>',
        "<b\nclass=x>abstain</b>",
        "<i>V</i>ote: Bob",
        "&#86;ote: Bob",
        "Vo\u200bte: Bob",
        "[b]Bob",
        "**Bob",
        "INQUI ABSTAIN",
    ],
)
def test_no_post_that_could_hold_a_vote_is_skipped(gm, html):
    write([("Dan", TALK), ("Ann", html)])
    skimmed = count(gm, "posts.jsonl", "--rules", "inquisition")
    assert skimmed["votes"] or skimmed["doubts"]
    assert skimmed == count(gm, "-", "--rules", "inquisition", paste=Path("posts.jsonl").read_bytes())


def test_a_boundary_in_plain_text_is_not_skipped(gm):
    write([("Ann", "<b>Vote: Bob</b>"), ("Saffron", "<p>Day 1 is open.</p>"), ("Dan", "<b>Vote: Bob</b>")])
    assert count(gm)["votes"] == {"Dan": "Bob"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_first_accent_may_come_late_in_any_encoding(gm, encoding):
    write([*[("Dan", TALK)] * 3000, ("Zoë Müller", "Très bien, à vous de jouer. <b>Vote: Bob</b>")], encoding)
    assert count(gm)["votes"] == {"Zoë Müller": "Bob"}


def test_the_file_is_never_held_whole(gm):
    write([("Ann", "<b>Vote: Bob</b>")])
    count(gm)  # The first run also pays for late imports.
    write([("Dan", TALK * 200)] * 1000 + [("Ann", "<b>Vote: Bob</b>")])
    tracemalloc.start()
    try:
        assert count(gm)["votes"] == {"Ann": "Bob"}
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < Path("posts.jsonl").stat().st_size / 4
