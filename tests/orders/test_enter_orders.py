import forum_pages
import pytest
from cruise import kidnap, sail
from table import TOWN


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
        "After much thought I would love to guard Bob, because Kurt worries me.",
        "Night 1 action: guard Bob",
        "My guard is on Bob",
        "guard Cora\nEDIT: Bob",
        "Ann wants to guard Cora. I say Bob.",
        "I'll use my guard on Bob.",
        "Kurt wants me to guard Cora, but I will guard Bob",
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
        "Thanks! I'll pass that along",
        "Had to cancel my dentist so I'm around all night",
        "I'll hold my guard, Bob seems fine",
        "Hanging on to the guard. Bob is my top suspect though",
        "Last game I tried to guard Bob and it went badly",
    ],
)
def test_a_pm_that_is_not_a_clear_order_is_reported_and_the_rest_count(gm, words):
    sail(gm, "night 1")
    rows = gm.json("inbox -", paste=f"Gil: {words}\nLou: watch Kurt")
    assert [(row["entered"], bool(row["problem"])) for row in rows] == [(False, True), (True, False)]
    assert standing(gm) == {"Lou": "watch Kurt"}


@pytest.mark.parametrize(
    ("words", "saved"),
    [
        ("Yes, save him!", True),
        ("I'll use my save", True),
        ("Pass, I'll keep my save.", False),
        ("No thanks, I will pass tonight", None),
        ("I'll save it for later", None),
        ("Save? No thanks", None),
        ("save: no", None),
    ],
)
def test_declining_never_spends_a_use(gm, words, saved):
    sail(gm, "night 1")
    kidnap(gm, "Bob")
    gm("next --force")
    entered = gm.json("inbox -", paste=f"Wes: {words}")[0]["entered"]
    gm.resolve()
    assert gm.player("Wes")["uses"] == {"save": 0 if saved else 1}
    assert entered or saved is None


def test_one_pm_may_hold_an_order_and_commands(gm):
    gm.start("inquisition", "Ann Bob Cora Dan Kurt:shadowbound Max:shadowbound Eli", "first_phase=night")
    gm.clear_outbox()
    gm("inbox - --author Kurt", paste="INQT doing it now\nwish me luck\nINQUI VOTE Bob\nINQUI STATUS")
    assert standing(gm) == {"Kurt": "vote Bob"}
    assert gm.pm("Max").endswith("doing it now\nwish me luck\n")
    assert "how you stand" in gm.pm("Kurt")


def test_the_reply_says_when_an_earlier_order_still_overrules(gm):
    sail(gm, "night 2")
    assert '"cancel convert"' in gm.act("Moe convert Bob", "Moe kidnap Dan").out
    assert "called off" in gm("status --secrets").out
    gm.act("Moe cancel convert")
    assert standing(gm) == {"Moe": "kidnap Dan"}


def test_a_copied_pm_page_is_read_once(gm):
    sail(gm, "night 1")
    page = forum_pages.mybb_pm("Saffron", "Send your order.", 1) + forum_pages.mybb_pm("Gil", "I <b>guard Bob</b>", 2)
    gm("inbox -", paste=page)
    assert standing(gm) == {"Gil": "guard Bob"}
    gm.act("Gil guard Cora")
    assert "read before" in gm("inbox -", paste=page).out
    assert standing(gm) == {"Gil": "guard Cora"}


@pytest.mark.parametrize("stranger", ["Lurker: investigate Bob", "Docc: I will protect Bob"])
def test_a_strangers_order_is_not_joined_to_the_pm_above_it(gm, stranger):
    gm.start(cast=f"{TOWN} Cy:cop Doc:doctor")
    gm.resolve()
    read = gm.json("inbox -", paste=f"Cy: investigate Ann\n{stranger}")
    assert [(pm["from"], pm["entered"]) for pm in read] == [("Cy", True), (stranger.partition(":")[0], False)]
    assert "Cy (Cop): investigate Ann." in gm("next --dry-run").out


@pytest.mark.parametrize("label", ["My order", "Night 1", "Action", "Investigate"])
def test_a_label_before_an_order_is_no_stranger(gm, label):
    gm.start(cast=f"{TOWN} Cy:cop")
    gm.resolve()
    read = gm.json("inbox -", paste=f"Cy: Good evening.\n{label}: investigate Ann")
    assert [pm["from"] for pm in read] == ["Cy"]


def test_among_one_players_pms_the_forums_order_decides(gm):
    gm.start()
    gm.resolve()
    newest_first = [forum_pages.fragment([("Kurt", text)], "smf", n) for n, text in ((2, "kill Bob"), (1, "kill Ann"))]
    gm("inbox -", paste="".join(newest_first))
    assert standing(gm) == {"Kurt": "kill Bob"}
