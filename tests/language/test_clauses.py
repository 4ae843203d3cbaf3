"""Votes and orders as people word them. Each table was written and labelled by a model."""

import json

import pytest
from cruise import kidnap, sail
from table import TOWN

ASKED = "asked"
PASSENGERS = "Ann Bob Cora Fay Rain Hope Will Kurt:pirate"


def after_post(gm, text, form="bbcode"):
    """Ann's vote, which was for Cora, or ASKED."""
    gm("read -", paste=json.dumps({"number": 50, "author": "Ann", form: text}))
    tally = gm.json("tally")
    if tally["doubts"]:
        assert tally["votes"]["Ann"] == "Cora"
        return ASKED
    return tally["votes"].get("Ann")


@pytest.fixture
def day(gm):
    gm.start()
    gm.vote("Ann", "Cora")
    return gm


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("[b]Fine, I'm moving my vote from Cora over to Dan.[/b]", "Dan"),
        ("[b]Taking my vote off Cora and putting it on Dan[/b]", "Dan"),
        ("[b]Pulling my vote from Cora, it goes to Dan[/b]", "Dan"),
        ("[b]Unvote Cora and put it on Dan[/b]", "Dan"),
        ("[b]Ann votes for Dr. Dan[/b]", "Dan"),
        ("[b]Unvote, sorry Dan[/b]", None),
        ("[b]Dan can have my vote[/b]", "Dan"),
        ("[b]Dan, you have my vote.[/b]", "Dan"),
        ("[b]Vote change: Cora to Dan[/b]", "Dan"),
        ("[b]Vote: [s]Eli[/s] Dan, not Fay[/b]", "Dan"),
        ("[b]UV, V: Dan[/b]", "Dan"),
        ("[vote]Vote: Dan[/vote]", "Dan"),
        ("I don't like you [b]Vote: Dan[/b]", "Dan"),
        ("[b]Vote: Dan for what he did yesterday[/b]", "Dan"),
        ("[b]Pulling my vote[/b]", None),
        ("[b]Vote withdrawn.[/b]", None),
        ("[b]I'm no longer voting for Cora[/b]", None),
        ("[b]Unvote[/b] if I haven't already", None),
        ("[b]Vote Dan, people![/b]", ASKED),
        ("[b]Let's vote Dan[/b]", ASKED),
        ("[b]Vote: Dan (in spirit)[/b]", ASKED),
        ("[b]Vote: Dan[/b]... just kidding", ASKED),
        ("[b]Vote: Dan. No wait, Eli.[/b]", ASKED),
        ("[b]Vote: Dan / Eli[/b]", ASKED),
        ("[b]Vote: Dan's partner[/b]", ASKED),
        ("[b]Vote: whoever hammers Dan[/b]", ASKED),
        ("[b]Vote: Kasimir[/b]", ASKED),
        ("[b]Bin my vote on Cora[/b]", ASKED),
        ("When I die, [b]vote Dan[/b].", ASKED),
        ("Whatever you do, don't [b]vote Dan[/b].", ASKED),
        ("[b]Ghost vote: Dan[/b]", ASKED),
        ("[b]Going with Dan[/b]", ASKED),
        ("My vote goes to Dan.", ASKED),
        ("[color=red]vote Dan[/color] and be done", ASKED),
        ("[highlight]Vote Dan[/highlight]", ASKED),
        ("##null", ASKED),
        ("[b]Dan[/b]. That's final.", ASKED),
        ("unvote for today, I must reread", ASKED),
        ("[b]Ich stimme für Dan[/b]", ASKED),
    ],
)
def test_a_post(day, text, result):
    assert after_post(day, text) == result


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[b]Tempted to vote Dan[/b]", "only supposes"),
        ("[b]I refuse to vote Dan[/b]", "what not to do"),
        ("[b]Should I unvote?[/b]", "a question"),
        ("[b]Bob is voting Dan[/b]", "someone else's vote"),
        ("[b]Bob, unvote.[/b]", "someone else's vote"),
        ("[b]I voted Dan yesterday[/b]", "the past"),
        ("[b]Voting Dan is a mistake[/b]", "only talk"),
        ('Bob wrote "[b]Vote: Dan[/b]" and left.', "someone else's words"),
    ],
)
def test_talk_in_bold_is_ignored_and_why_says_so(day, text, reason):
    assert after_post(day, text) == "Cora"
    assert reason in day.json("why 50")["posts"][0]["reason"]


@pytest.mark.parametrize("html", ['<span class="vote">VOTE: Dan</span>', '<span class="vote">Dan</span>'])
def test_discourses_vote_markup_is_a_doubt_until_the_style_is_set(day, html):
    assert after_post(day, html, "html") == ASKED
    assert "vote_style" in day.doubts[0]["reason"]
    day("settings vote_style color")
    assert (day.votes, day.doubts) == ({"Ann": "Dan"}, [])


@pytest.mark.parametrize(
    ("setting", "text", "result"),
    [
        ("vote_style plain", "He lied. Vote Dan", "Dan"),
        ("vote_style plain", "!unvote", None),
        ("vote_style plain", "I could vote Dan, and Bob's vote on Eli is odd.", "Cora"),
        ("vote_style colour", "Not [color=red]Eli[/color], so [color=#0f0]vote Dan[/color].", "Dan"),
        ("language es", "[b]Cambio mi voto de Cora a Dan[/b]", "Dan"),
        ("language es", "[b]No voto a Dan[/b]", "Cora"),
        ("language es", "[b]Retiro mi voto[/b]", None),
        ("language es", "[b]Vote: Dan[/b]", "Dan"),
        ("language de", "[b]Ich stimme gegen Dan[/b]", "Dan"),
        ("language de", "[b]Ich stimme Dan zu[/b]", ASKED),
        ("language de", "[b]Ich ziehe meine Stimme zurück[/b]", None),
        ("language fr", "[b]Je vote contre Dan[/b]", "Dan"),
        ("language fr", "[b]Je ne vote pas pour Dan[/b]", "Cora"),
        ("language fr", "[b]Je retire mon vote[/b]", None),
    ],
)
def test_a_forums_own_way_of_voting(day, setting, text, result):
    day(f"settings {setting}")
    assert after_post(day, text) == result


def test_a_rulesets_own_setting_keeps_its_name(gm, tmp_path):
    (tmp_path / "my.toml").write_text('extends = "classic"\nsettings.language = { default = "salty" }\n')
    gm.start("my.toml")
    gm.vote("Ann", "Bob")
    assert (gm.votes, gm.json("settings")["language"]) == ({"Ann": "Bob"}, "salty")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Pip casts her vote for [b]Kurt[/b].", "Kurt"),
        ('"Ahoy, [b]Fay[/b]!" said [b]Pip[/b]. "I accuse [b]Kurt[/b] of piracy."', "Kurt"),
        ("for me it is [b]Kurt[/b] today", "Kurt"),
        ("[b]Kurt[/b] said nothing, so he gets my vote.", "Kurt"),
        ("voting [b]rain[/b]", "Rain"),
        ("[b]Pip[/b] yawned.", "Cora"),
        ("It was against my [b]will[/b], but I have [b]hope[/b].", "Cora"),
        ("Anyone but [b]Fay[/b].", "Cora"),
        ("The good [b]doctor[/b] has my vote.", ASKED),
        ("Thanks, [b]Fay[/b]!", "Cora"),
        ("[b]Cora[/b] worries me more and more.", "Cora"),
        ("Pip waved at [b]Kurt[/b].", ASKED),
        ('"[b]Fay[/b]!" cried Pip. "Over here!"', ASKED),
        ("Most trusted:\n[b]Fay[/b]\n[b]Rain[/b]", ASKED),
        ("My vote is for [b]the purser[/b].", ASKED),
        ("[b]Redbeard[/b]", ASKED),
        ("[b]The purser[/b]. Who else?", ASKED),
        ("Pip glares at Kurt. (That is my vote.)", ASKED),
        ("[b]kurt[/b] i suppose", "Kurt"),
    ],
)
def test_role_play_displaces_no_vote(gm, text, result):
    gm.sign_up("seven-seas", PASSENGERS.replace("Ann ", ""), "roles=none")
    gm("player add Ann --character Pip")
    gm("start")
    gm.thread("Ann: [b]Cora[/b]")
    assert after_post(gm, text) == result


def test_a_number_picks_the_likely_reading(day):
    after_post(day, "[b]Let's vote Dan[/b]")
    day("review", paste="1\n", terminal=True)
    assert day.votes == {"Ann": "Dan"}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("Sorry to be a pain, but could you change my target to Dan?", "shoot Dan"),
        ("Night 1: Dan", "shoot Dan"),
        ("vig Dan\n\nThanks,\nVic", "shoot Dan"),
        ("Don't shoot Cora, shoot Dan.", "shoot Dan"),
        ("Shoot Eli. Sorry, I meant Dan.", "shoot Dan"),
        ("Shoot Dan tonight, Eli tomorrow.", "shoot Dan"),
        ("Shoot Dan. If I'm wrong, sorry!", "shoot Dan"),
        ("Vic lines up his sights on [b]Dan[/b].", "shoot Dan"),
        ("Cora, as before", "shoot Cora"),
        ("I'm not going to shoot anybody.", "shoot nobody"),
        ("I'll keep my shot for another night", "shoot nobody"),
        ("N2: shoot Dan", ASKED),
        ("Shoot Dan. Unless he claims.", ASKED),
        ("Shoot Dan... actually no, leave it.", ASKED),
        ("Eli, let's shoot Dan", ASKED),
        ("Eli: shoot Dan\nVic: hmm", ASKED),
        ("I say we shoot Dan. What do you think?", ASKED),
        ("Shooting Dan would be funny.", ASKED),
        ("Let me check with Dan first", ASKED),
        ("I think [b]Dan[/b] is lying", ASKED),
        ("Dan?", ASKED),
        ("Could you deal with Dan for me?", ASKED),
    ],
)
def test_a_pm(gm, text, result):
    gm.start(cast=f"{TOWN} Vic:vigilante")
    gm.resolve()
    gm.act("Vic shoot Cora")
    gm("inbox -", paste=json.dumps({"author": "Vic", "bbcode": text}))
    waits = bool(gm.json("review --secrets")["pms"])
    assert (gm.state["orders"][0]["order"], waits) == (("shoot Cora", True) if result == ASKED else (result, False))


@pytest.mark.parametrize(
    "text",
    [
        "If I save him, do I lose it?",
        "Can I save it for tomorrow?",
        "I'll save my save",
        "Give me an hour, I may save him.",
        "Gil says I should save Bob",
        "Save him tomorrow",
        "Who is it? Yes or no?",
        "Don't save him. Yes, I am sure.",
    ],
)
def test_nothing_but_a_firm_yes_spends_the_save(gm, text):
    sail(gm, "night 1")
    kidnap(gm, "Bob")
    gm("next --force")
    gm("inbox - --author Wes", paste=text)
    gm.resolve()
    assert (gm.player("Wes")["uses"], gm.out) == ({"save": 1}, {"Bob"})


@pytest.mark.parametrize(("word", "player"), [("summer", "Summer Solstice"), ("hope", "Hope")])
def test_an_everyday_word_alone_in_bold_is_the_name_that_it_fits(gm, word, player):
    gm.start("seven-seas", ["Ann:vacationer", "Summer Solstice:vacationer", "Hope:vacationer", "Kurt:pirate"])
    gm.thread(f"Ann: [b]{word}[/b]")
    assert gm.votes == {"Ann": player}
