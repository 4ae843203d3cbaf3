import json
import quopri
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from forum_pages import POSTS, bold, fragment, page, quote

ENGINES = list(POSTS)


def thread(engine):
    return [
        ("Ann", "Hello. " + bold(engine, "Vote: Bob")),
        ("Bob", quote(engine, quote(engine, bold(engine, "Vote: Ann")) + bold(engine, "Vote: Dan")) + "Why me?"),
        ("Zoë & co", bold(engine, "Vote: Cora")),
    ]


@pytest.mark.parametrize("form", [page, fragment])
@pytest.mark.parametrize("engine", ENGINES)
def test_each_post_has_its_author_and_only_its_own_bold(gm, engine, form):
    posts = gm.json("inspect -", paste=form(thread(engine), engine, 11))["posts"]
    assert [(post["author"], post["bold"]) for post in posts] == [
        ("Ann", ["Vote: Bob"]),
        ("Bob", []),
        ("Zoë & co", ["Vote: Cora"]),
    ]
    for number, post in enumerate(posts, 11):
        assert (post["number"], post["id"]) in [(number, 7000 + number), (None, 7000 + number), (number, None)]


def test_a_tally_links_to_posts_without_the_gms_session(gm):
    gm.start()
    saved = page(thread("phpbb")[:1], head='<link rel="canonical" href="https://forum.example/viewtopic.php?t=1">')
    gm("read -", paste=saved.replace("?p=7001", "?sid=0123456789abcdef&amp;p=7001"))
    assert "[url=https://forum.example/viewtopic.php?p=7001#p7001]" in gm("tally").out


def test_a_discourse_topic_as_json(gm):
    rows = [{"id": 90, "post_number": 4, "username": "Ann", "cooked": "<p><strong>Vote: Bob</strong></p>"}]
    said = gm("inspect -", paste=json.dumps({"post_stream": {"posts": rows, "stream": [90, 91]}}))
    assert said.out == "#4 Ann: Vote: Bob\n"
    assert "1 post that this file lacks" in said.err


def test_a_single_file_save(gm):
    head = (
        b'From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="x"\r\n\r\n--x\r\n'
    )
    part = b"Content-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
    saved = page(thread("xenforo2"), "xenforo2")
    Path("day.mhtml").write_bytes(head + part + quopri.encodestring(saved.encode()) + b"\r\n--x--\r\n")
    assert gm.json("inspect day.mhtml") == gm.json("inspect -", paste=saved)


def test_a_folder_of_pages(gm):
    gm.start()
    Path("day/page2_files").mkdir(parents=True)
    for number, target in ((2, "Bob"), (10, "Dan")):
        saved = page([("Ann", f"<b>Vote: {target}</b>")], "proboards", number)
        Path(f"day/page{number}.html").write_text(saved, encoding="utf-8")
    gm("read day")
    assert gm.votes == {"Ann": "Dan"}


def test_an_unknown_layout_is_refused_and_never_read_as_empty(gm):
    assert "forums.toml" in gm.refused("inspect -", paste="<!doctype html><title>Game</title><p><b>Vote: Bob</b>")


@pytest.mark.parametrize(("keys", "said"), [('post = "p"', "body"), ('post = "p["\nbody = "b"\nauthor = "i"', "CSS")])
def test_a_faulty_forum_file_is_named(gm, keys, said):
    Path("forums.toml").write_text(f"[forums.mine]\n{keys}")
    message = gm.refused("inspect -", paste=page(thread("phpbb")))
    assert "forums.toml" in message
    assert said in message


def test_a_shut_spoiler_is_pointed_out(gm):
    assert "Open it" in gm("inspect -", paste=page([("Ann", "<details><summary>Spoiler</summary></details>")])).err


@pytest.mark.parametrize("before", ["Vote", "Vote "])
def test_a_smiley_that_swallowed_the_start_of_a_name(gm, before):
    gm.start()
    grin = '<img src="biggrin.png" alt="Big Grin" class="smilie smilie_4">'
    posts = [("Ann", f"<b>{before}{grin}an</b>"), ("Bob", f"<b>Vote: Eli {grin}</b>")]
    gm("read -", paste=page(posts, "mybb"))
    assert (gm.votes, gm.doubts) == ({"Ann": "Dan", "Bob": "Eli"}, [])


PRINT_VIEWS = {
    "phpbb": (
        "page-body",
        '<div class="post"><h3>Re: Game</h3><div class="author">by <strong>{}</strong></div>'
        '<div class="content">{}</div></div><hr>',
    ),
    "smf": (
        "posts",
        '<div class="postheader">Title: <strong>Re: Game</strong><br> Post by: <strong>{}</strong> on '
        '<strong>Mar 03, 2031</strong></div> <div class="postbody">{}</div><!-- .postbody -->',
    ),
}


@pytest.mark.parametrize("engine", PRINT_VIEWS)
def test_a_print_view(gm, engine):
    gm.start()
    box, post = PRINT_VIEWS[engine]
    posts = post.format("Ann", "<b>Vote: Bob</b>") + post.format("Cora", "Hm.<br><strong>Vote: Dan</strong>")
    gm("read -", paste=f'<!DOCTYPE html><body><div id="{box}">{posts}</div>')
    assert gm.votes == {"Ann": "Bob", "Cora": "Dan"}


def test_an_older_discourse_page_has_numbers_and_no_ids(gm):
    gm.start()
    gm(
        "read -",
        paste='<div class="topic-body crawler-post"><span class="creator"><span itemprop="name">Ann</span></span>'
        '<span itemprop="position">#7</span><div class="post"><p><strong>Vote: Bob</strong></p></div></div>',
    )
    assert "Ann (#7)" in gm("tally").out


@pytest.mark.parametrize("form", [lambda posts: page(posts, "phpbb"), lambda posts: "\n".join(map(": ".join, posts))])
def test_an_account_with_a_space_for_an_underscore_may_be_someone_else(gm, form):
    gm.start(cast="a_b:townie Bob:townie Cora:townie Dan:townie Kurt:goon")
    bolded = "<b>Vote: {}</b>" if form([("x", "y")]).startswith("<") else "[b]Vote: {}[/b]"
    gm("read -", paste=form([("a_b", bolded.format("Bob")), ("a b", bolded.format("Cora"))]))
    assert (gm.votes, len(gm.doubts)) == ({"a_b": "Bob"}, 1)
    gm("review 1 --voter a_b --remember")
    assert gm.votes == {"a_b": "Cora"}


def test_posts_that_mybb_joined_are_read_one_by_one(gm):
    gm.start()
    first = [("Ann", "<b>Vote: Bob</b>")]
    gm("read -", paste=page(first, "mybb"))
    gm("read -", paste=page([("Cora", "<b>Vote: Kurt</b>")], "mybb", first=2))
    joined = '<b>Vote: Bob</b><br><hr class="mycode_hr">On second thoughts, <b>Vote: Dan</b>'
    gm("read -", paste=page([("Ann", joined)], "mybb"))
    assert (gm.votes, gm.doubts) == ({"Ann": "Dan", "Cora": "Kurt"}, [])
    assert [post["post"] for post in gm.json("thread")["posts"]] == [1, "7001.2", 2]


def test_a_page_of_another_thread_is_held_back_until_the_gm_says(gm):
    gm.start()
    ours, other = (f'<link rel="canonical" href="https://forum.example/viewtopic.php?t={topic}">' for topic in (7, 9))
    gm("read -", paste=page([("Ann", "Hm.")], head=ours))
    strange = page([("Ann", "<b>Vote: Bob</b>")], first=2, head=other)
    assert "--new-thread" in gm("read -", paste=strange).err
    assert gm.votes == {}
    gm("read - --new-thread", paste=strange)
    assert gm.votes == {"Ann": "Bob"}


def test_mybbs_print_view(gm):
    gm.start()
    post = (
        '<strong>RE: Game</strong> - <a href="member.php?uid=3">{}</a> - <strong>03-03-2031</strong><br>{}<hr size="1">'
    )
    forged = '<hr class="mycode_hr"><strong>RE</strong> - <a href="member.php">Eli</a><br>'
    posts = post.format("Ann", "<b>Vote: Bob</b>") + post.format("Cora", f"Hm.{forged}<b>Vote: Dan</b>")
    gm("read -", paste=f'<!DOCTYPE html><body><table><tr><td><br><hr size="1">{posts}</td></tr></table>')
    assert gm.votes == {"Ann": "Bob", "Cora": "Dan"}


def test_the_forums_zone_may_be_set_or_corrected_after_reading(gm):
    gm.start()
    deadline = datetime.fromisoformat(gm.state["deadline"])
    gm.wait(days=9)
    shown = f"{deadline + timedelta(minutes=30):%Y-%m-%d, %H:%M}"
    gm("read -", paste=page([("Ann", "<b>Vote: Bob</b>")], "vbulletin4").replace("Today", shown))
    counts = []
    for zone in ("UTC", "Paris", "UTC", "''"):
        gm(f"settings forum_timezone {zone}")
        counts.append(len(gm.votes))
    assert counts == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("shown", "time"),
    [
        ("Wed Mar 05, 2031 1:10 pm", "2031-03-05T12:10:00+00:00"),
        ("March 05, 2031, 12:10:00 AM", "2031-03-04T23:10:00+00:00"),
        ("5th March 2031, 13:10", "2031-03-05T12:10:00+00:00"),
        ("2031-03-05, 13:10", "2031-03-05T12:10:00+00:00"),
        ("Yesterday at 01:10 PM", "2031-03-05T12:10:00+00:00"),
        ("02-25-2031, 01:10 PM", "2031-02-25T12:10:00+00:00"),
        ("03-05-2031, 01:10 PM", None),
        ("Today at 11:00 PM", None),
        ("Feb 31, 2031 1:10 pm", None),
    ],
)
def test_a_time_with_no_zone_needs_the_forums(gm, shown, time):
    gm.start()
    gm.wait(days=3)
    dated = page([("Ann", "<b>Vote: Bob</b>")], "vbulletin4").replace("Today", shown)
    assert "settings forum_timezone" in gm("read -", paste=dated).err
    gm("settings forum_timezone Paris")
    assert ("deadline was not checked" in gm("read -", paste=dated).err) == (time is None)
    assert gm.json("thread")["posts"][0]["time"] == time


def test_an_edited_discourse_post_is_dated_by_when_it_was_written(gm):
    times = (
        '<meta itemprop="datePublished" content="2031-03-03T13:00:00Z">'
        '<time class="post-time" itemprop="dateModified" datetime="2031-03-09T13:00:00Z"></time>'
    )
    markup = page([("Ann", "Hello")], "discourse-server").replace('<div class="post">', f'{times}<div class="post">')
    assert gm.json("inspect -", paste=markup)["posts"][0]["time"].startswith("2031-03-03")


@pytest.mark.parametrize(
    ("engine", "links"),
    [
        ("phpbb", '<div class="pagination"><a onclick="jumpto()">Page <b>1</b> of <b>3</b></a></div>'),
        (
            "smf",
            '<div class="pagelinks">[<strong>1</strong>] <a class="navPages">2</a> <a class="navPages">3</a></div>',
        ),
        ("vbulletin3", '<table class="pagenav"><tr><td class="vbmenu_control">Page 1 of 3</td></tr></table>'),
        ("vbulletin5", '<input class="js-pagenum" value="1"> of <span class="pagetotal">3</span>'),
    ],
)
def test_older_page_links_show_that_more_is_unread(gm, engine, links):
    gm.start()
    gm("read -", paste=page([("Ann", "<b>Vote: Bob</b>")], engine).replace("<h1>", f"{links}<h1>"))
    assert gm.json("tally")["gaps"] == ["pages 2 to 3"]
