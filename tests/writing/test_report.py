import csv
import io

from cruise import kidnap, sail
from selectolax.lexbor import LexborHTMLParser
from table import TOWN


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
