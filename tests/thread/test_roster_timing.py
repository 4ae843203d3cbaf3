"""The count depends on the thread and on the GM's decisions, never on the order of reading and typing."""

import json
import random
from datetime import timedelta

import pytest
from sampling import sample
from table import NOON, TOWN

EIGHT = f"{TOWN} Gil:townie"


def read(gm, *posts):
    """Each post is (number, author, BBCode), and perhaps its time."""
    keys = ("number", "author", "bbcode", "time")
    return gm("read -", paste="\n".join(json.dumps(dict(zip(keys, post, strict=False))) for post in posts))


def vote(number, voter, target, *time):
    return (number, voter, f"[b]Vote: {target}[/b]", *time)


def at(minutes):
    return (NOON + timedelta(minutes=minutes)).isoformat()


def wagon(target="Kurt"):
    return [vote(number, voter, target) for number, voter in enumerate(("Ann", "Bob", "Cora", "Dan"), 1)]


def test_a_removal_takes_effect_at_its_notice(gm):
    gm.start(cast=EIGHT)
    notice = gm("player remove Gil").out
    read(gm, *wagon(), (5, "Dan", "[b]Unvote[/b]"), (6, "Saffron", f"Sorry, all.\n{notice}"))
    assert (gm.json("tally")["majority"], list(gm.votes)) == (None, ["Ann", "Bob", "Cora"])


def test_a_player_cannot_forge_the_notice(gm):
    gm.start()
    notice = gm("player replace Ann Zed").out
    read(gm, vote(1, "Ann", "Bob"), (2, "Cora", notice))
    assert gm.votes == {}


def test_a_removal_that_leaves_a_majority_says_so(gm):
    gm.start(cast=EIGHT)
    read(gm, *wagon(), (5, "Eli", "Hm."))
    said = gm("player remove Gil")
    assert "There is a majority for [b]Kurt[/b]" in said.out
    assert "vote again" not in said.out
    assert "after post 5" in said.err
    assert gm.json("tally")["majority"] == {"target": "Kurt", "post": 5}


def test_a_change_goes_by_its_time_among_posts_that_have_times(gm):
    gm.start()
    gm.wait(minutes=30)
    gm("player replace Ann Zed")
    read(gm, vote(1, "Ann", "Bob", at(10)), vote(2, "Ann", "Cora", at(40)))
    assert gm.votes == {"Zed": "Bob"}


def test_a_substitution_can_be_placed_at_a_post(gm):
    gm.start()
    read(gm, vote(1, "Zed", "Cora"), vote(2, "Ann", "Dan"), vote(3, "Zed", "Kurt"), vote(4, "Bob", "Zed"))
    assert "just after post 2" in gm("player replace Ann Zed --at 2").err
    assert gm.votes == {"Zed": "Kurt", "Bob": "Zed"}
    assert [doubt["post"] for doubt in gm.doubts] == [1]


def test_a_doubt_that_only_its_place_makes_can_be_ruled_on(gm):
    gm.start()
    gm("player replace Ann Zed --at 5")
    read(gm, vote(1, "Zed", "Cora"), vote(2, "Zed", "Dan"))
    assert [doubt["id"] for doubt in gm.doubts] == [1, 2]
    gm("review 1 --as Cora")
    assert gm.votes == {"Zed": "Cora"}


def test_a_weight_and_a_return_can_be_placed_too(gm):
    gm.start()
    read(gm, *wagon()[:2], (3, "Bob", "[b]Unvote[/b]"), vote(4, "Gil", "Kurt"), vote(5, "Dan", "Ann"))
    gm("override weight Ann 3 --at 3")
    gm("player remove Dan --at 1")
    gm("override return Dan --at 4")
    assert (gm.json("tally")["majority"], gm.votes) == (None, {"Ann": "Kurt", "Dan": "Ann"})


def test_a_vote_by_hand_survives_the_notice_of_its_voters_return(gm):
    gm.start()
    gm("player remove Dan --at 1")
    notice = gm("override return Dan").out
    gm("vote Dan Ann")
    read(gm, (1, "Bob", "Hello."), (2, "Saffron", notice))
    assert gm.votes == {"Dan": "Ann"}


def test_a_name_is_fitted_to_the_roster_at_its_post(gm):
    gm.start(cast=f"{TOWN} Marcy:townie Marco:townie")
    gm("player remove Marco --at 1")
    read(gm, vote(1, "Ann", "Marc"))
    assert (gm.votes, len(gm.doubts)) == ({}, 1)


def test_a_nickname_holds_for_the_whole_ballot_until_it_is_dropped(gm):
    gm.start()
    read(gm, vote(1, "Ann", "Barnaby"))
    gm("player alias Kurt Barnaby")
    assert (gm.votes, gm.doubts) == ({"Ann": "Kurt"}, [])
    assert "Post 1 by Ann now reads differently" in gm("player alias Kurt barnaby --drop").err
    assert (gm.votes, len(gm.doubts)) == ({}, 1)
    assert "no nickname of Kurt" in gm.refused("player alias Kurt Barnaby --drop")


def test_a_renamed_player_keeps_their_posts(gm):
    gm.start()
    read(gm, vote(1, "Ann", "Bob"), vote(2, "Dan", "Annabel Lee"))
    gm("player rename Ann 'Annabel Lee'")
    assert gm.votes == {"Annabel Lee": "Bob", "Dan": "Annabel Lee"}
    read(gm, vote(3, "Annabel Lee", "Cora"))
    assert gm.votes["Annabel Lee"] == "Cora"
    assert "already" in gm.refused("player rename Bob Cora")


def test_a_replaced_player_returns_to_their_own_seat_and_no_other(gm):
    gm.start()
    gm("player replace Ann Zed --at 1")
    gm.refused("player replace Bob Ann")
    gm("player replace Zed ann --at 2")
    read(gm, vote(1, "Ann", "Bob"), vote(2, "Zed", "Cora"), vote(3, "Ann", "Dan"), vote(4, "Zed", "Eli"))
    assert (gm.votes, gm.doubts) == ({"Ann": "Dan"}, [])


def test_a_post_dated_before_its_ballot_counts_only_inside_bounds(gm):
    gm.start()
    read(gm, vote(1, "Ann", "Bob", at(-60)))
    assert gm.votes == {}
    gm("read - --from 1", paste="#2 Bob: Hello.")
    assert gm.votes == {"Ann": "Bob"}


@pytest.mark.parametrize("seed", range(sample(3, 12)))
@pytest.mark.parametrize("placed_by", ["post", "notice", "time"])
def test_every_order_of_reading_and_typing_gives_one_count(gm, seed, placed_by):
    chance = random.Random(seed)
    voters = ["Ann", "Bob", "Cora", "Dan", "Eli", "Fay", "Gil", "Kurt", "Zed"]
    targets = ["Kurt", "Kurt", "Barnaby", "Barnaby", "Gil", "Zed", "Ann"]
    changes = dict(zip(chance.sample(range(2, 20), 2), ["player replace Ann Zed", "player remove Gil"], strict=True))
    notices = {"replace": "Zed replaces Ann, and takes over their votes. Welcome!"}
    gm.start(cast=EIGHT)
    notices["remove"] = gm("player remove Gil").out
    posts = []
    for number in range(1, 21):
        post = vote(number, chance.choice(voters), chance.choice(targets))
        if number in changes:
            post = (number, "Saffron", notices[changes[number].split()[1]] if placed_by == "notice" else "A moment.")
        posts.append((*post, at(number * 10)) if placed_by == "time" else post)
    pages = [posts[start : start + 5] for start in range(0, 20, 5)]

    counts = []
    for _ in range(3):
        gm.restart()
        gm.start(cast=EIGHT)
        steps = [*pages, *changes, "player alias Kurt Barnaby"]
        chance.shuffle(steps)
        for step in steps:
            if isinstance(step, list):
                read(gm, *step)
            elif step in changes:
                gm.now = NOON + timedelta(minutes=step * 10 + 1)
                gm(changes[step], *(["--at", step] if placed_by == "post" else []))
            else:
                gm(step)
        tally = gm.json("tally")
        counts.append((tally["votes"], tally["majority"], [doubt["post"] for doubt in tally["doubts"]]))
    assert counts[0][0] or counts[0][2]
    assert counts == [counts[0]] * 3


def test_each_day_may_have_its_own_thread(gm):
    gm.start()
    yesterday = [(1, "Saffron", "Day 1 is open."), vote(2, "Bob", "Cora"), vote(3, "Dan", "Eli"), (4, "Ann", "Hm.")]
    read(gm, *yesterday)
    gm.resolve()
    gm.resolve()
    today = [(1, "Saffron", "Day 2 is open."), vote(2, "Bob", "Kurt")]
    assert "new thread" in read(gm, *today).err
    assert "new thread" not in read(gm, *today, vote(3, "Ann", "Kurt"), vote(5, "Dan", "Ann")).err
    assert (gm.votes, gm.doubts, gm.json("tally")["gaps"]) == ({"Bob": "Kurt", "Ann": "Kurt", "Dan": "Ann"}, [], ["#4"])
    assert "earlier thread" in read(gm, *yesterday).err
    assert gm.json("tally --day 1 --until 2")["votes"] == {"Bob": "Cora"}
    gm("player replace Ann Zed --at 2")
    gm("review --post 2 --ignore")
    assert gm.votes == {"Dan": "Zed"}
    assert [(post["text"], post["earlier"]) for post in gm.json("thread --by Bob")["posts"]] == [
        ("Vote: Cora", []),
        ("Vote: Kurt", []),
    ]


def test_the_gm_hears_of_a_place_that_is_a_guess_or_is_never_reached(gm):
    gm.start()
    gm("player replace Ann Zed")
    assert "whose notice has not been read" in read(gm, vote(1, "Ann", "Bob")).err
    gm("player remove Eli --at 999")
    assert "waits for post 999" in gm("tally").err


def test_why_says_that_a_removal_dropped_a_vote(gm):
    gm.start()
    read(gm, vote(1, "Ann", "Eli"))
    gm("player remove Eli")
    assert "counted for Eli: it was dropped when Eli left the game." in gm("why Ann").out


def test_a_multi_quote_from_before_the_match_file_counts(gm):
    gm.start()
    quotes = [
        f"[quote={name} post_id={id} time=1700000000][b]Vote: Kurt[/b][/quote]"
        for id, name in enumerate(("Ann", "Bob"))
    ]
    gm("read -", paste="\n".join(quotes))
    assert list(gm.votes) == ["Ann", "Bob"]
