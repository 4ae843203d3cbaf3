import pytest

from gmtool.language.names.likeness import CLEAR, FAINT, Likeness, Name
from gmtool.language.names.roster import Roster

TABLE = {name: [name] for name in ["Ann", "Marcus", "Marcy", "Cordelia", "Autumn Rain", "Hope", "Falcon77"]}


@pytest.mark.parametrize("likeness", Likeness, ids=lambda likeness: likeness.name)
def test_each_example_has_its_likeness_and_its_score(likeness):
    typed, name = likeness.example
    assert Name(name).resemblance(typed) == (likeness.score, likeness)
    assert likeness.score >= FAINT


def test_a_decoration_or_a_loose_fit_costs_score():
    assert Name("Cordelia").resemblance("thecord") == (76, Likeness.AFTER_THE)
    assert Name("Cordelia").resemblance("del99") == (60, Likeness.BEFORE_A_NUMBER)
    assert FAINT <= Name("Cordelia").resemblance("cxrdxliax").score < CLEAR


@pytest.mark.parametrize("typed", ["zebra", "the", "x", "99"])
def test_an_unrelated_word_is_no_likeness(typed):
    assert Name("Cordelia").resemblance(typed) is None


@pytest.mark.parametrize(
    ("typed", "seats", "trust", "length"),
    [
        ("ann", ("Ann",), "sure", 1),
        ("Autumn Rain, obviously", ("Autumn Rain",), "sure", 2),
        ("Cordelia's", ("Cordelia",), "sure", 1),
        ("Marcsu", ("Marcus",), "sure", 1),
        ("Marc", ("Marcus", "Marcy"), "unclear", 1),
        ("roc", ("Cordelia",), "likely", 1),
        ("the butler", (), "unclear", 0),
    ],
)
def test_who_is_meant_and_how_surely(typed, seats, trust, length):
    fit = Roster(TABLE).fit(typed)
    assert (fit.seats, fit.trust, fit.length) == (seats, trust, length)


def test_a_name_that_is_out_does_not_slide_to_a_living_one():
    roster = Roster(TABLE, out={"Marcy"})
    assert roster.fit("Marcy").seats == ("Marcy",)
    assert (roster.fit("Marc").seats, roster.fit("Marc").trust) == (("Marcus",), "likely")


def test_a_present_name_outranks_another_seats_earlier_one():
    scores = Roster({"A": ["Cordelia"], "B": ["Neo", "Cordwainer"]}).scores("cord")
    assert scores["A"] > scores["B"] >= CLEAR


def test_in_running_text_only_a_clear_name_is_a_mention():
    assert Roster(TABLE).mentioned("an hour ago AR said that falcon was with Ann") == ["Autumn Rain", "Falcon77", "Ann"]
