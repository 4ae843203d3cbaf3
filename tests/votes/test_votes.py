import json
from pathlib import Path

import pytest
from cruise import sail

NAMES = ["Ann", "Bob", "Cordelia", "Marcus", "Marcy", "Autumn Rain", "xX_Zoë_Xx", "DarkStar99", "Maybe", "Владимир"]


@pytest.fixture
def day(gm):
    gm.start("classic", [*(f"{name}:townie" for name in NAMES), "Kurt:goon"])
    return gm


@pytest.mark.parametrize(
    ("post", "target"),
    [
        ("[b]Vote: Bob[/b]", "Bob"),
        ("[B]VOTE FOR @bob[/B]", "Bob"),
        ("**##vote Bob**", "Bob"),
        ("[b]Unvote; Vote Bob[/b]", "Bob"),
        ("[b]Vtoe: Bob[/b]", "Bob"),
        ("[v]Bob[/v]", "Bob"),
        ("[b]Vote:[/b] Bob", "Bob"),
        ("[b]Vote[/b]\nBob", "Bob"),
        ("[b]Voted: Bob[/b]", "Bob"),
        ("[b]Voting for Zoey[/b]", "xX_Zoë_Xx"),
        ("[color=red][b]Vote: [i]Bob[/i] for lurking[/b][/color]", "Bob"),
        ("[b]Vote:\xa0B\u200bob[/b]", "Bob"),
        ("[b]Vote: Kurt[/b] no, wait. [b]Vote: Bob[/b]", "Bob"),
        ("[quote=O'Brien][quote][b]Vote: Kurt[/b][/quote][b]Vote: Marcy[/b][/quote] [b]Vote: Bob[/b]", "Bob"),
        ("[b]Vote: Cordeila[/b]", "Cordelia"),
        ("[b]Vote: Cord[/b]", "Cordelia"),
        ("[b]Vote: Rain[/b]", "Autumn Rain"),
        ("[b]Vote: AR[/b]", "Autumn Rain"),
        ("[b]Vote: zoe[/b]", "xX_Zoë_Xx"),
        ("[b]Vote: dark star[/b]", "DarkStar99"),
        ("[b]Vote: Maybe[/b]", "Maybe"),
        ("[b]Vote: владимир[/b]", "Владимир"),
        ("[b]Vote: no lynch[/b]", "abstain"),
        ("[b]Vote: Bob[/b] [b]Unvote[/b]", None),
        ("[b]Bob[/b] is being odd. [b]Vote count[/b], please?", None),
    ],
)
def test_a_sure_reading(day, post, target):
    day.thread(f"Ann: {post}")
    assert (day.votes.get("Ann"), day.doubts) == (target, [])


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        ("Ann: [quote=Kurt][b]Vote: Bob[/b][/quote] Why?", "in a quote"),
        ("Ann: Look:\n> **Vote: Bob**\n\nWhy?", "in a quote"),
        ("Ann: [code][b]Vote: Bob[/b][/code]", "code"),
        ("Ann: [s][b]Vote: Bob[/b][/s]", "struck out"),
        ("Ann: [b]Vote: Saffron[/b]", "GM"),
    ],
)
def test_an_ignored_vote_has_its_reason_and_leaves_the_earlier_one(day, post, reason):
    day.vote("Ann", "Kurt")
    assert reason in day.thread(post).out
    assert (day.votes, day.doubts) == ({"Ann": "Kurt"}, [])


@pytest.mark.parametrize(
    ("post", "counts_as"),
    [
        ("Ann: [b]Vote: Marc[/b]", None),
        ("Ann: [b]Vote: the butler[/b]", None),
        ("Ann: [b]Vote: Bob or Kurt[/b]", None),
        ("Ann: Vote: Bob", None),
        ("Ann: Fine. Vote Bob", None),
        ("Ann: Enough talk, vote Bob", None),
        ("Ann: [b]Lynch Bob[/b]", None),
        ("Ann: [b]Changing my vote to Marc[/b]", None),
        ("Ann: [b]I now vote Marc[/b]", None),
        ("Ann: [spoiler][b]Vote: Bob[/b][/spoiler]", None),
        ("Ann: I will not [b]vote Bob[/b]", None),
        ("Stranger: [b]Vote: Bob[/b]", None),
        ("Ann: [b]Vote: Bob[/b", "Bob"),
    ],
)
def test_a_doubt_holds_up_the_ballot_until_it_is_ruled_on(day, post, counts_as):
    day.thread(post)
    assert (day.votes.get("Ann"), len(day.doubts)) == (counts_as, 1)
    assert "gmtool review" in day.refused("next --force")
    day("review --accept-all")
    assert (day.votes.get("Ann"), day.doubts) == (counts_as, [])


def test_a_vote_for_one_who_is_out_never_slides_to_a_look_alike(day):
    day("player remove Marcus")
    day.thread("Ann: [b]Vote: Marcus[/b]", "Bob: [b]Vote: Marcsu[/b]", "Marcus: [b]Vote: Ann[/b]")
    assert day.votes == {}


@pytest.mark.parametrize(
    "post",
    [
        "ok then. INQUI VOTE Bob",
        "**Unvote** INQUI VOTE Bob",
        "[b]Unvote and vote Marc[/b]",
        "INQUI VOTE NL",
        "[b]Vote: No One[/b]",
        "[b]Crunchy[/b]",
    ],
)
def test_near_misses_where_bare_names_and_commands_count(gm, post):
    others = ["Ann", "Bob", "Marcy", "Marco", "NL Hammer", "No One Special", "Captain Crunch", "Will"]
    gm.start("inquisition", others)
    gm.thread(f"Ann: {post}")
    assert (gm.votes, len(gm.doubts)) == ({}, 1)


def test_a_guess_is_shown_with_the_words_that_it_came_from(day):
    assert 'Ann → Cordelia (from "Vote: Cord")' in day.vote("Ann", "Cord").out


def test_a_nickname_is_remembered(day):
    day.vote("Ann Bob", "Skipper")
    day("review 1 --as Kurt --remember")
    day.vote("Marcy", "skipper")
    assert (day.votes, day.doubts) == (dict.fromkeys(["Ann", "Bob", "Marcy"], "Kurt"), [])


def test_review_walks_through_the_doubts_at_a_terminal(day):
    day.thread("Ann: [b]Vote: Marc[/b]", "Bob: Vote: Kurt", "Alt: [b]Vote: Ann[/b]")
    day("review", paste="Marcy\nn\nignore\nAnn\nKurt\ny\n", terminal=True)
    assert (day.votes, day.doubts) == ({"Ann": "Marcy", "Kurt": "Ann"}, [])
    assert day.player("Kurt")["aliases"] == ["Alt"]


def test_an_edit_is_a_doubt_and_the_first_version_stands(day):
    day.vote("Ann", "Bob")
    day("read -", paste="#1 Ann: [b]Vote: Kurt[/b]")
    assert (day.votes, len(day.doubts)) == ({"Ann": "Bob"}, 1)


def test_pages_may_come_in_any_order_and_twice_and_a_gap_is_reported(day):
    late, early = "#5 Ann: [b]Vote: Kurt[/b]", "#1 Ann: [b]Vote: Bob[/b]\n#2 Bob: hi"
    day("read -", paste=late)
    assert "#3 to #4" in day("read -", paste=early).err
    before = day.saved()
    day("read -", paste=early)
    assert (day.votes, day.saved()) == ({"Ann": "Kurt"}, before)
    assert day.json("tally --until 2")["votes"] == {"Ann": "Bob"}


def test_an_unnumbered_overlap_is_not_counted_twice_but_a_return_is(day):
    first = "Ann: [b]Vote: Bob[/b]\nBob: What?\nAnn: [b]Vote: Kurt[/b]\n"
    day("read -", paste=first)
    day("read -", paste=first[: first.rindex("Ann")])
    assert day.votes == {"Ann": "Kurt"}
    day("read -", paste=first + "Ann: [b]Vote: Bob[/b]\n")
    assert day.votes == {"Ann": "Bob"}


def test_an_unnumbered_return_after_a_vote_by_hand_counts(day):
    day("read - --author Ann", paste="[b]Vote: Bob[/b]")
    day("vote Ann Kurt")
    day("read - --author Ann", paste="[b]Vote: Bob[/b]")
    assert day.votes == {"Ann": "Bob"}


def test_a_boundary_may_share_its_line(day):
    day.thread("Ann: [b]Vote: Bob[/b]", "Saffron: Roles are out! [b]Day 1 is open.[/b] Have fun.")
    assert day.votes == {}


def test_a_post_that_was_undone_stops_being_the_boundary(gm):
    sail(gm, "night 1")
    gm("player remove Ann")
    gm.resolve()
    withdrawn = gm.vote_out("Lou")
    gm("undo")
    assert "--to none" in gm.thread(f"Saffron: {withdrawn}", "Cora: [b]Gil[/b]").err
    gm("read --to none -", paste="#1 Lou: [b]Vote: Ann[/b]")
    assert gm.votes["Cora"] == "Gil"
    gm.thread(f"Saffron: {gm.resolve()}")
    assert (gm.phase, gm.votes) == ("day 1", {})


def test_the_gms_own_posts_bound_the_ballot(day):
    day.resolve()
    morning = day.resolve()
    day.thread("Ann: [b]Vote: Bob[/b]", f"Saffron: {morning}", "Bob: [b]Vote: Kurt[/b]", "Kurt: [b]Day 2 is open.[/b]")
    assert day.votes == {"Bob": "Kurt"}
    day("read --from 1 --to 2 -", paste="#1 Ann: [b]Vote: Bob[/b]")
    assert day.votes == {"Ann": "Bob"}


@pytest.mark.parametrize(
    "paste",
    [
        "[quote=Ann post_id=7 time=1930305700 user_id=2]\n[b]Vote: Bob[/b]\n[/quote]",
        '[QUOTE="Ann, post: 7, member: 2"]\n[B]Vote: Bob[/B]\n[/QUOTE]',
        "[QUOTE=Ann;7][B]Vote: Bob[/B][/QUOTE]",
        "[quote author=Ann link=topic=1.msg7#msg7 date=1930305700]\n[b]Vote: Bob[/b]\n[/quote]",
        '[quote="Ann, post:7, topic:1"]\n**Vote: Bob**\n[/quote]',
        json.dumps({"number": 7, "author": "Ann", "html": "<p><strong>Vote: Bob</strong></p>"}),
        json.dumps({"number": 7, "author": "ann", "markdown": "**Vote: Bob**"}),
    ],
)
def test_multi_quotes_and_json_lines(day, paste):
    assert day.json("read -", paste=paste)["counted"] == [{"post": 7, "voter": "Ann", "target": "Bob", "how": ""}]


def test_a_paste_with_no_markup_says_so(day):
    assert "no bold" in day.thread("Ann: I choose Bob").err
    assert "may be missing" in day("tally").err


@pytest.mark.parametrize(
    ("paste", "said"), [("\n", "empty"), ("[b]Vote: Bob[/b]", "--author"), (b"%PDF-1.7", "not text"), ('{"a"', "JSON")]
)
def test_an_unreadable_paste_is_refused(day, paste, said):
    assert said in day.refused("read -", paste=paste)


def test_count_needs_no_match(gm, tmp_path):
    (tmp_path / "list.csv").write_text("name,replaces,out\nAnn,Old,\nBob,,\nCy,,\nDee,,yes\n")
    thread = "#1 Dee: [b]Vote: Cy[/b]\n#2 Old: [b]Vote: Bob[/b]\n#3 Cy: [b]Vote: Bob[/b]\n#4 Cy: [b]Unvote[/b]"
    found = gm.json("count - --players list.csv", paste=thread)
    assert (found["votes"], found["majority"]) == ({"Ann": "Bob", "Cy": "Bob"}, {"target": "Bob", "post": 3})


@pytest.mark.parametrize(
    ("above", "below"), [("", ""), ("# Day 1\n", ""), ("// Day 1\n\n", "\n// end"), ("```json\n", "\n```")]
)
def test_json_lines_may_have_comments_and_numbers_with_a_point(gm, above, below):
    gm.start()
    post = '{"number": 2.0, "id": 71.0, "author": "Ann", "bbcode": "[b]Vote: Bob[/b]"}'
    Path("posts.jsonl").write_text(above + post + below, encoding="utf-8")
    gm("read posts.jsonl")
    assert "Ann (#2)" in gm("tally").out


def test_a_transcripts_first_post_is_no_comment(gm):
    gm.start()
    gm("read -", paste='#1 Ann: look\n{"number": 2, "author": "Bob", "bbcode": "[b]Vote: Cora[/b]"}')
    assert "Bob" not in gm.votes
