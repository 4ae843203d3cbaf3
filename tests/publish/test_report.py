import csv
import io
import re
from random import Random

import chance
import pytest
import simulated
from cruise import kidnap, sail
from sampling import sample
from selectolax.lexbor import LexborHTMLParser
from table import TOWN

from gmtool.rules.finding import bundled
from gmtool.simulate import loop, random_bots


def test_the_report_is_public_until_the_end_or_until_asked(gm):
    sail(gm, "night 1")
    kidnap(gm, "Bob")
    gm.resolve()
    assert "Mutineer" not in gm("report").out
    assert "kidnap Bob" in gm("report --secrets").out
    gm("override end draw")
    assert "kidnap Bob" in gm("report").out


def test_it_stands_alone_with_a_chart_for_each_ballot(gm):
    sail(gm, "night 2")
    page = LexborHTMLParser(gm("report").out)
    assert [len(chart.css("circle")) for chart in page.css("svg")] == [12, 12]
    assert not page.css("script, link, img, [src]")


def test_names_are_neither_markup_nor_formulas(gm):
    gm.sign_up("classic", TOWN)
    gm("player add --role townie", "<script>x</script>", "=SUM(A1)", "+1 Sword")
    gm("start")
    gm("vote", "=SUM(A1)", "<script>x</script>")
    gm("vote", "=SUM(A1)", "+1 Sword")
    assert not LexborHTMLParser(gm("report").out).css("script")
    rows = csv.DictReader(io.StringIO(gm("report --format csv").out))
    assert [(row["voter"], row["target"], row["final"]) for row in rows] == [
        ("'=SUM(A1)", "<script>x</script>", "no"),
        ("'=SUM(A1)", "'+1 Sword", "yes"),
    ]


def test_it_never_overwrites_a_match(gm):
    gm.start()
    assert "match file" in gm.refused("report --output games/match.toml")


TOLD = {"player remove": "The GM removes", "override return": "The GM brings", "override role": "The GM gives"}


class Stormy(chance.Eventful):
    """Something befalls the roster in the middle of every ballot."""

    def take_votes(self, votes):
        half = len(votes) // 2
        chance.Typed.take_votes(self, votes[:half])
        for _ in range(3):
            self.befall()
        if self.state.open_ballot():
            chance.Typed.take_votes(self, votes[half:])


@pytest.mark.parametrize("seed", range(sample(1, 4)))
@pytest.mark.parametrize("name", bundled())
def test_the_charts_and_the_story_agree_with_the_journal(gm, name, seed):
    dice = Random(seed)
    gm.start(name, chance.seats(simulated.cast(dice, simulated.ruleset(name).rules, 9)))
    table = Stormy(gm, dice)
    loop.play(table, random_bots.RandomPlayers(dice))
    page = LexborHTMLParser(gm("report").out)
    chapters = {section.css_first("h2").text(): section for section in page.css("section")}
    rows = list(csv.DictReader(io.StringIO(gm("report --format csv").out)))
    for title in {row["ballot"] for row in rows}:
        chapter = chapters[title]
        cast = [row for row in rows if row["ballot"] == title and row["target"] != "unvote"]
        assert len(chapter.css("circle")) == len(cast)
        drawn = dict(re.findall(r"</title>([^<]+) \((\d+)\)</text>", chapter.html))
        counted = dict(re.findall(r"<b>([^<]+) \((\d+)\):</b>", chapter.html))
        assert {wagon: total for wagon, total in drawn.items() if total != "0"} == counted
    expected = [TOLD[deed] for command in table.befallen for deed in TOLD if command.startswith(deed)]
    for story in (" ".join(line.text() for line in page.css("li")), gm.post("ending")):
        assert re.findall("|".join(TOLD.values()), story) == expected
