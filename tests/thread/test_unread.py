"""gmtool knows what it has not read, and what has gone."""

from pathlib import Path

import forum_pages
import pytest

AUTHORS = ["Ann", "Bob", "Cora"]


def page(number, pages, posts=3, without=()):
    """A page of phpBB, which shows no post numbers. Each post is a vote for Kurt or an unvote."""
    links = [f'<li class="active"><span>{number}</span></li>', f"<li><a>{pages}</a></li>"]
    first = (number - 1) * len(AUTHORS) + 1
    body = "<b>Vote: Kurt</b>" if number % 2 else "<b>Unvote</b>"
    shown = [
        forum_pages.fragment([(author, body)], "phpbb", first + place)
        for place, author in enumerate(AUTHORS[:posts])
        if author not in without
    ]
    return f'<!doctype html><body><div class="pagination"><ul>{"".join(links)}</ul></div>{"".join(shown)}'


def gaps(gm, *pages):
    for each in pages:
        gm("read -", paste=each)
    return gm.json("tally")["gaps"]


@pytest.mark.parametrize(
    ("read", "missing"),
    [([1, 3], ["page 2", "pages 4 to 5"]), ([5], ["pages 1 to 4"]), ([5, 3, 1, 2, 4], [])],
)
def test_skipped_first_and_last_pages(gm, read, missing):
    gm.start()
    assert gaps(gm, *(page(number, 5) for number in read)) == missing


def test_a_page_that_was_not_yet_full(gm):
    gm.start()
    assert gaps(gm, page(1, 2), page(2, 2, posts=1), page(3, 3)) == ["the end of page 2"]
    assert gaps(gm, page(2, 3)) == []


def test_an_earlier_days_pages_are_no_gap(gm):
    gm.start()
    assert gaps(gm, page(3, 3)) == ["pages 1 to 2"]
    assert "pages 1 to 2 not read" in gm("next --force").err
    gm.resolve()
    assert gaps(gm, page(3, 4), page(4, 4)) == []


def test_a_player_cannot_type_page_links(gm):
    gm.start()
    links = '<div class="pagination"><ul><li class="active">9</li></ul></div>'
    assert gaps(gm, forum_pages.page([("Ann", links)])) == []


@pytest.mark.parametrize(("answer", "status", "phase"), [("n", 1, "day 1"), ("y", 0, "night 1")])
def test_at_a_terminal_next_asks_before_closing_over_a_gap(gm, answer, status, phase):
    gm.start()
    gaps(gm, page(1, 2))
    gm.wait(days=3)
    said = gm.run("next", paste=f"{answer}\n", terminal=True)
    assert "page 2 not read" in said.err
    assert (said.status, gm.phase) == (status, phase)


def test_a_vote_that_has_gone_from_its_page_is_a_doubt_once(gm):
    gm.start()
    gaps(gm, page(1, 1), page(1, 1, without=["Bob"]))
    assert [(doubt["author"], doubt["counts_as"]) for doubt in gm.doubts] == [("Bob", "Kurt")]
    gm("review 1 --ignore")
    gaps(gm, page(1, 1, without=["Bob"]))
    assert (list(gm.votes), gm.doubts) == (["Ann", "Cora"], [])


def test_a_view_of_one_members_posts_has_lost_nothing(gm):
    gm.start()
    posts = [("Ann", "Hello."), ("Bob", "<b>Vote: Kurt</b>"), ("Ann", "Well.")]
    gm("read -", paste=forum_pages.page(posts))
    gm("read -", paste=forum_pages.fragment(posts[:1]) + forum_pages.fragment(posts[2:], first=3))
    assert gm.doubts == []


def test_votes_read_ahead_of_their_day_are_pointed_out(gm):
    gm.start()
    gm.vote("Ann Bob Cora Dan", "Eli")
    gm.thread("Fay: [b]Vote: Eli[/b]", "Saffron: Eli is out, and now it is morning.", "Ann: [b]Vote: Kurt[/b]")
    gm.resolve()
    gm.resolve()
    assert "gmtool read --from 7" in gm("tally").err
    gm("read - --from 7", paste="#8 Bob: Hm.")
    assert (gm.votes, "--from" in gm("tally").err) == ({"Ann": "Kurt"}, False)


def test_a_repeated_opening_line_moves_nothing_in_any_order(gm):
    gm.start()
    gm("read -", paste="#3 Saffron: Reminder. Day 1 is open.\n#4 Bob: [b]Vote: Kurt[/b]")
    gm("read -", paste="#1 Saffron: Day 1 is open.\n#2 Ann: [b]Vote: Kurt[/b]")
    assert list(gm.votes) == ["Ann", "Bob"]


def test_nor_does_one_that_repeats_a_line_that_was_read_ahead(gm):
    gm.start()
    gm.thread("Saffron: Day 1 is closed.", "Saffron: Day 2 is open.", "Ann: [b]Vote: Kurt[/b]")
    gm.resolve()
    gm.resolve()
    gm.thread("Saffron: Day 2 is open.", "Bob: [b]Vote: Kurt[/b]")
    assert list(gm.votes) == ["Ann", "Bob"]


def test_a_vote_that_has_gone_from_between_two_pages(gm):
    gm.start()
    gaps(gm, page(1, 2), page(2, 2))
    Path("1.html").write_text(page(1, 2), encoding="utf-8")
    Path("2.html").write_text(page(2, 2, without=["Ann"]), encoding="utf-8")
    gm("read 1.html 2.html")
    assert [doubt["author"] for doubt in gm.doubts] == ["Ann"]


def test_a_first_post_past_all_that_was_read(gm):
    gm.start()
    gm.vote("Ann", "Kurt")
    assert "past all that was read" in gm("read - --from 777", paste="#2 Bob: Hm.").err


def test_why_says_that_a_vote_read_ahead_will_count(gm):
    gm.start()
    gm.thread("Saffron: Day 1 is closed.", "Saffron: Day 2 is open.", "Ann: [b]Vote: Kurt[/b]")
    assert "once you open" in gm("why Ann").out
