"""Teaching a match its site's own words for voting."""

import pytest


@pytest.fixture(autouse=True)
def day(gm):
    gm.start()


def setting(gm, key):
    return gm.json("settings")[key]


def test_a_word_for_a_vote_is_remembered_from_a_ruling_and_settles_the_other_doubts(gm):
    gm.thread("Ann: [b]Maroon: Kurt[/b]", "Bob: [b]MAROON: Dan[/b]")
    assert [doubt["keyword"] for doubt in gm.json("review")["doubts"]] == ["Maroon", "MAROON"]
    assert "settles the doubt on post 2" in gm("review 1 --as Kurt --remember").err
    gm.thread("Cora: I say [b]maroon Kurt[/b]")
    assert gm.votes == {"Ann": "Kurt", "Bob": "Dan", "Cora": "Kurt"}
    assert setting(gm, "vote_words") == "maroon"


def test_one_undo_takes_back_the_ruling_and_the_word(gm):
    gm.thread("Ann: [b]Maroon: Kurt[/b]", "Bob: [b]Maroon: Dan[/b]")
    gm("review 1 --as Kurt --remember")
    gm("undo")
    assert (gm.votes, setting(gm, "vote_words"), len(gm.json("review")["doubts"])) == ({}, "", 2)


@pytest.mark.parametrize(
    ("written", "target", "key", "word"),
    [
        ("Belay that", "unvote", "unvote_words", "belay that"),
        ("Belay: Kurt", "unvote", "unvote_words", "belay"),
        ("Drop anchor!", "nobody", "no_elimination_words", "drop anchor"),
        ("Vote: drydock", "nobody", "no_elimination_words", "drydock"),
        ("Maroon Dan", "Dan", "vote_words", "maroon"),
    ],
)
def test_what_a_ruling_teaches(gm, written, target, key, word):
    gm.thread("Ann: [b]Vote: Kurt[/b]", "Bob: [b]Vote: Kurt[/b]", f"Ann: [b]{written}[/b]")
    assert f"gmtool settings {key}" in gm(f"review --post 3 --as {target}").err
    gm(f"review --post 3 --as {target} --remember")
    gm.thread(f"Bob: [b]{written}[/b]")
    assert setting(gm, key) == word
    assert gm.votes.get("Bob") == gm.votes.get("Ann") != "Kurt"


def test_the_words_are_settings_and_are_judged_as_the_english_ones_are(gm):
    gm.thread("Ann: [b]Maroon: Kurt[/b]", "Bob: [b]Don't maroon Kurt[/b]", "Cora: [b]Plank Dan[/b]")
    gm("settings vote_words 'Maroon:, plank'")
    assert gm.votes == {"Ann": "Kurt", "Cora": "Dan"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Kurt", "name of a player"), ("belay", "already means an unvote"), ("'one two three four'", "too long")],
)
def test_a_word_that_would_mislead_is_refused(gm, typed, cause):
    gm("settings unvote_words belay")
    assert cause in gm.refused(f"settings vote_words {typed}")
