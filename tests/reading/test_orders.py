import forum_pages
import pytest
from cruise import sail


def standing(gm):
    return {order["player"]: order["order"] for order in gm.state["orders"]}


@pytest.mark.parametrize(
    "words",
    [
        "guard Bob",
        "Bob",
        "GUARD: bob",
        "[b]Guard Bob[/b]",
        "Hi Saffron! I think I'd like to protect Bob tonight, thanks.",
        "[quote=Saffron]guard Cora?[/quote] guard Bob",
    ],
)
def test_an_order_in_polite_prose(gm, words):
    sail(gm, "night 1")
    gm("inbox -", paste=f"Gil: {words}")
    assert standing(gm) == {"Gil": "guard Bob"}


@pytest.mark.parametrize(
    "words",
    [
        "don't guard Bob",
        "maybe guard Bob",
        "guard Bob or Cora",
        "Should I guard Bob?",
        "watch Bob",
        "guard Zed",
        "hello",
    ],
)
def test_a_pm_that_is_not_a_clear_order_is_reported_and_the_rest_count(gm, words):
    sail(gm, "night 1")
    rows = gm.json("inbox -", paste=f"Gil: {words}\nLou: watch Kurt")
    assert [(row["entered"], bool(row["problem"])) for row in rows] == [(False, True), (True, False)]
    assert standing(gm) == {"Lou": "watch Kurt"}


def test_a_copied_pm_page_is_read_once(gm):
    sail(gm, "night 1")
    page = forum_pages.page([("Saffron", "Send your order."), ("Gil", "I will <b>guard Bob</b>")], "mybb")
    gm("inbox -", paste=page)
    assert standing(gm) == {"Gil": "guard Bob"}
    gm.act("Gil guard Cora")
    assert "read before" in gm("inbox -", paste=page).out
    assert standing(gm) == {"Gil": "guard Cora"}
