"""Kinds of wording that are easy to misread. Each table was written and labelled by a model."""

import json

import pytest
from table import TOWN

from gmtool.engine.journal.entries import Reading
from gmtool.engine.journal.reasons import Flaw
from gmtool.forum.markup import bbcode
from gmtool.language.names.nicknames import nickname_in
from gmtool.language.votes.own_words import OwnWords
from gmtool.language.votes.targets import Targets
from gmtool.language.votes.vote_reader import Custom, VoteReader

NAMES = ["Ada", "Milo", "Petra", "Onegin", "Whatley", "Amber Tusk", "Removedor", "^_^", "?!", "(o.o)", "Boop Troop"]
ASKED = "asked"
NOTHING = None


def reader(**custom):
    return VoteReader(Targets({name: [name] for name in NAMES}, set(), ["Saffron"]), Custom(**custom))


def outcome(text, **custom):
    """The target of the last reading, or ASKED if that is a doubt that does not count."""
    readings = [each for each in reader(**custom).read(bbcode.read(text), "Ada") if each.trust != "ignored"]
    if not readings:
        return NOTHING
    assert readings[-1].trust != "likely"
    return readings[-1].target if readings[-1].trust == "sure" else ASKED


@pytest.mark.parametrize(
    ("text", "result"),
    [
        # What follows a vote
        ("[b]Vote: Milo[/b]\n\n...kidding!", ASKED),
        ("[b]Vote: Milo[/b]\n\nAre you kidding me?", "Milo"),
        ("[b]Vote: Milo[/b]\nI'm not joking.", "Milo"),
        ("[b]Vote Saffron[/b] Milo made me do it", NOTHING),
        # Everyday words, initials and punctuation
        ("[b]Vote: one more idler[/b]", ASKED),
        ("[b]Vote: what a mess[/b]", ASKED),
        ("[b]Vote: what[/b]", ASKED),
        ("[b]Vote: Oneg[/b]", "Onegin"),
        ("[b]Vote: removed[/b] for lurking", "Removedor"),
        ("[b]vote AT[/b]", "Amber Tusk"),
        ("[b]Vote: AT for lurking[/b]", "Amber Tusk"),
        ("[b]VOTE AT RANDOM[/b]", NOTHING),
        ("[b]Vote: ^_^[/b]", "^_^"),
        ("[b]vote ?![/b]", "?!"),
        ("[b]Vote: ?! because Milo asked[/b]", "?!"),
        ("[b]Vote: (o.o)[/b]", "(o.o)"),
        ("[b]Vote: Milo ^_^[/b]", "Milo"),
        ("[b]VOTEPETRA[/b]", "Petra"),
        ("[b]unvotevotemilo[/b]", "Milo"),
        # After an unvote
        ("[b]Unvote: Milo and move it to Petra[/b]", "Petra"),
        ("[b]Unvote: Milo -> Petra[/b]", ASKED),
        ("[b]Unvote: Milo[/b] and put it on Petra", ASKED),
        ("[b]Unvote: unless you object[/b]", ASKED),
        ("[b]Unvote: whoever it was[/b]", "unvote"),
        # Conditions
        ("[b]Vote: Milo[/b], unless he answers", ASKED),
        ("[b]Vote: Milo[/b] (but only if Petra agrees)", ASKED),
        ("[b]VOTE: MILO[/b] UNLESS HE ANSWERS", ASKED),
        ("[b]Vote: Milo[/b], if he is town I owe you all a drink", "Milo"),
        # Other sites' words
        ("[b]Unlynch: Milo[/b]", "unvote"),
        ("[b]No lunch[/b]", "abstain"),
        ("[b]Eliminate no one[/b]", "abstain"),
        ("[b]Hang: Petra[/b]", "Petra"),
        ("[b]##lynch Petra[/b]", "Petra"),
        ("[b]Would lynch: Petra[/b]", NOTHING),
        ("Lynch: Petra", ASKED),
        ("@countbot vote Milo", ASKED),
        ("Enough.\n!noelim", ASKED),
        ("!pick Milo", ASKED),
        ("@Petra vote Milo with me", NOTHING),
        ("[b]Town: Milo[/b]", NOTHING),
        ("[b]Wave: Milo[/b]\n[b]Vote: Petra[/b]", "Petra"),
        # Pronouns
        ("Milo has dodged every question. [b]Vote: him[/b]", "Milo"),
        ("Milo and Petra are lying. [b]Vote: her[/b]", ASKED),
        ("Milo says the newcomer lied. [b]Vote: him[/b]", ASKED),
        # Plain text
        ("I vote Milo because he has been far too quiet all day", ASKED),
        ("Petra gets my vote.", ASKED),
        ("He lurks, which is why my vote is on Milo.", NOTHING),
    ],
)
def test_a_post(text, result):
    assert outcome(text) == result


@pytest.mark.parametrize("word", ["Snuggle", "****"])
def test_an_unknown_word_before_a_name_is_a_doubt(word):
    readings = reader().read(bbcode.read(f"Enough. [b]{word}: Milo[/b]"), "Ada")
    assert readings == (Reading(f"{word}: Milo", "Milo", "unclear", Flaw.UNKNOWN_KEYWORD),)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("[b]--Milo[/b]", ASKED),
        ("[b]--Milo ++Petra[/b]", "Petra"),
        ("[color=green]Petra[/color]", ASKED),
        ("[b]Snuggle: Milo[/b]", ASKED),
        ("[b]Milo[/b]\n\nhaha, only joking", ASKED),
        ("[b]The captain[/b]. He has too many keys.", ASKED),
        ("Milo\n\n(no bold on this phone)", ASKED),
        ("Ada", NOTHING),
    ],
)
def test_with_bare_names(text, result):
    assert outcome(text, bare_names=True) == result


def test_no_elimination_in_another_language():
    assert outcome("[b]Voto: no linchar[/b]", language="es") == "abstain"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("[b]BOOP: Milo[/b]", "Milo"),
        ("[b]I boop Petra[/b]", "Petra"),
        ("[b]Boop: Boop Troop[/b]", "Boop Troop"),
        ("[b]Don't boop Milo[/b]", NOTHING),
        ("boop: Milo", ASKED),
        ("[b]Step  back[/b]", "unvote"),
        ("[b]Siesta[/b]", "abstain"),
        ("[b]Boop: siesta[/b]", "abstain"),
    ],
)
def test_a_sites_own_words(text, result):
    own = OwnWords(vote=("boop",), unvote=("step back",), no_elimination=("siesta",))
    assert outcome(text, own_words=own) == result
    assert reader(own_words=own).may_hold_a_vote(text.replace("[b]", "").replace("[/b]", ""))


@pytest.mark.parametrize("vote", ["Vote: Skip", "vote for Skip.", "Lynch: Skip", "##lynch Skip", "Skip"])
def test_the_nickname_in_a_vote(vote):
    assert nickname_in(vote) == "Skip"


@pytest.mark.parametrize(
    ("text", "is_entered"),
    [
        ("Dan has dodged every question, so I'll shoot him.", True),
        ("Because Cora made sense today I'll shoot Dan.", True),
        ("As Eli has claimed, shoot Dan.", True),
        ("If it isn't too much trouble, could I please shoot Dan?", True),
        ("Shoot Dan\n[spoiler]Eli? Maybe. I could shoot Fay tomorrow. Thoughts so far.[/spoiler]", True),
        ("Shoot Dan\nNotes: Eli\nFay", True),
        ("Shoot Dan [spoiler]only if he stays quiet[/spoiler]", False),
        ("Shoot Dan [spoiler]no, shoot Eli[/spoiler]", False),
        ("Dan defended Eli. Shoot him.", False),
        ("shoto Dan", True),
        ("I will shoot Dan. Hope that's ok!", True),
        ("short Dan", False),
    ],
)
def test_a_chatty_pm(gm, text, is_entered):
    gm.start(cast=f"{TOWN} Vic:vigilante")
    gm.resolve()
    gm("inbox -", paste=json.dumps({"author": "Vic", "bbcode": text}))
    assert [row["order"] for row in gm.state["orders"]] == (["shoot Dan"] if is_entered else [])


@pytest.mark.parametrize(
    ("role", "text", "order"),
    [("cop", "inv Dan", "investigate Dan"), ("motion detector", "motion detect Dan", "detect Dan")],
)
def test_a_moderators_shorthand(gm, role, text, order):
    gm.start("classic", [*TOWN.split(), f"Vic:{role}"])
    gm.resolve()
    gm("inbox -", paste=f"Vic: {text}")
    assert [row["order"] for row in gm.state["orders"]] == [order]


def test_a_pass_does_not_cover_the_order_after_it(gm):
    gm.start("classic", [*TOWN.split(), "Vic:mafia roleblocker"])
    gm.resolve()
    gm("inbox -", paste="Vic: no kill and rb Dan")
    assert "block Dan" in [row["order"] for row in gm.state["orders"]]
