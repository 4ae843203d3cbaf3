"""Each shortcut gives what the long way gives."""

import random

import pytest
from sampling import sample

from gmtool.forum.markup import bbcode
from gmtool.language.grammar.verdicts import COLUMNS, TABLE, Form, Stance, Verdict, verdict
from gmtool.language.names.likeness import CLEAR, Name
from gmtool.language.names.roster import Roster
from gmtool.language.styled import BOLD
from gmtool.language.votes.own_words import OwnWords
from gmtool.language.votes.targets import Targets
from gmtool.language.votes.vote_reader import Custom, VoteReader, VoteStyle
from gmtool.text import fold

NAMES = ["Ada", "Brindle", "Maybe", "Count", "Cancelled Czech", "Old Fern", "Vito", "^_^", "Nobody Home", "K9", "Saffy"]
KEYWORDS = [
    "Vote: ",
    "VOTE ",
    "vote:",
    "Unvote",
    "unvote: ",
    "UNVOTE ",
    "Lynch: ",
    "boop: ",
    "Vtoe: ",
    "vote",
    "Voto ",
    "",
]
TYPED = [
    *NAMES,
    "brin",
    "Brindel",
    "cancelled",
    "OF",
    "fern",
    "me",
    "nobody",
    "mod",
    "Saffron",
    "sleep",
    "Quill",
    "",
    "b",
]
TAILS = ["", "", "", "", " if he lies", " and put it on Ada", "?", " or Ada", " please", ", jk", " tomorrow"]
BEFORE = ["", "", "", "Fine. ", "Who? ", "don't ", "If so, ", 'He said "', "Ada lied! ", "!", "no lynch\n", "Towns:\n"]
AFTER = ["", "", "", "\nAda", " unless he claims", ". No wait, Ada.", "\nvote Brindle", " ", "\n!for Ada"]
CUSTOMS = [
    Custom(),
    Custom(bare_names=True),
    Custom(style=VoteStyle.PLAIN),
    Custom(style=VoteStyle.COLOUR),
    Custom(language="es"),
    Custom(own_words=OwnWords(vote=("boop",))),
]


def posts(seed):
    pick = random.Random(seed).choice
    for _ in range(sample(400, 4000)):
        lines = []
        for _ in range(pick([1, 1, 2])):
            form = pick(["[b]{}[/b]"] * 5 + ["{}", "[color=red]{}[/color]", "[spoiler][b]{}[/b][/spoiler]"])
            lines.append(pick(BEFORE) + form.format(pick(KEYWORDS) + pick(TYPED) + pick(TAILS)) + pick(AFTER))
        yield "\n".join(lines)


@pytest.mark.parametrize("seed", range(len(CUSTOMS)))
def test_every_shortcut_agrees_with_the_long_way(seed):
    targets = Targets({name: [name] for name in NAMES}, {"K9"}, ["Saffron"])
    short, long = (VoteReader(targets, CUSTOMS[seed], takes_shortcuts) for takes_shortcuts in (True, False))
    for post in posts(seed):
        body = bbcode.read(post)
        readings = long.read(body, "Ada")
        assert short.read(body, "Ada") == readings, post
        assert body.has(BOLD) or short.may_hold_a_vote(body.text) or not readings, post


def test_the_quick_search_misses_no_close_name():
    dice, roster = random.Random(1), Roster({name: [name] for name in NAMES})
    for _ in range(sample(1000, 10000)):
        letters = list(fold(dice.choice(NAMES)))[dice.randrange(2) : dice.randrange(3, 14)]
        for _ in range(dice.randrange(3)):
            letters.insert(dice.randrange(len(letters) + 1), dice.choice("aeilnr"))
        typed = fold("".join(letters))
        close = {name for name in NAMES if (found := Name(name).close_resemblance(typed)) and found.score >= CLEAR + 8}
        assert close <= set(roster.scores(typed, closely=True)), typed


def test_the_table_has_a_verdict_for_every_form_and_stance():
    assert {len(row) for row in TABLE.values()} == {len(COLUMNS)}
    for form in Form:
        assert verdict(form, Stance.CONDITIONAL) is not Verdict.COUNTED
