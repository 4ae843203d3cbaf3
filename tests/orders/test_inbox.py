import json

import forum_pages
import pytest
from cruise import sail
from table import TOWN


@pytest.fixture
def night(gm):
    gm.start(cast=f"{TOWN} Vic:vigilante")
    gm.resolve()
    gm.act("Kurt pass")
    return gm


def pms(*sent):
    return "\n".join(json.dumps({"id": number, "author": "Vic", "text": text}) for number, text in sent)


def order_of(gm, player="Vic"):
    return next((order["order"] for order in gm.state["orders"] if order["player"] == player), None)


def test_an_unread_pm_stops_next_even_after_the_deadline_but_not_force(night):
    night.act("Vic shoot Ann")
    night("inbox -", paste="Vic: Bob if he is alive, or Dan")
    night.wait(days=2)
    refusal = night.refused("next")
    assert "review --secrets" in refusal
    assert "Vic" not in refusal + night("review --json").all
    assert night.state["waiting"] == {"Vic": ["shoot"]}
    night("next --force")
    assert (night.out, night.json("review --secrets")["pms"]) == ({"Ann"}, [])


@pytest.mark.parametrize(
    ("ruling", "order"),
    [('review 1 --as "shoot Dan"', "shoot Dan"), ("review 1 --ignore", None), ("act Vic Eli", "shoot Eli")],
)
def test_a_ruling_or_a_later_order_settles_it_and_undo_brings_it_back(night, ruling, order):
    night("inbox -", paste="Vic: Maybe shoot Dan")
    (waiting,) = night.json("review --secrets")["pms"]
    assert (waiting["from"], waiting["suggested"]) == ("Vic", ["shoot Dan"])
    night(ruling)
    assert (order_of(night), night.json("review --secrets")["pms"]) == (order, [])
    night("undo")
    assert night.json("review --secrets")["pms"] == [waiting]


def test_at_a_terminal_a_number_enters_the_likely_order(night):
    night("inbox -", paste="Vic: Maybe shoot Dan")
    assert "is in: shoot Dan" in night("review --secrets", paste="1\n", terminal=True).out


@pytest.mark.parametrize("pm", ["Vic: Thanks, got it!", "Vic: When does the night end?", "Ann: kill Bob maybe"])
def test_a_pm_that_can_hold_no_order_does_not_wait(night, pm):
    night("inbox -", paste=pm)
    assert night.json("review --secrets")["pms"] == []


@pytest.mark.parametrize("first", [4, 9])
@pytest.mark.parametrize(
    ("texts", "order", "waiting"),
    [
        ({4: "shoot Ann", 9: "shoot Bob"}, "shoot Bob", 0),
        ({4: "maybe Ann", 9: "shoot Bob"}, "shoot Bob", 0),
        ({4: "shoot Ann", 9: "maybe Bob"}, "shoot Ann", 1),
    ],
)
def test_the_later_pm_decides_whichever_is_read_last(night, first, texts, order, waiting):
    for number in sorted(texts, key=lambda number: number != first):
        night("inbox -", paste=pms((number, texts[number])))
        night.wait(minutes=1)
    assert (order_of(night), len(night.json("review --secrets")["pms"])) == (order, waiting)


def test_an_inbox_that_shows_old_pms_replays_none(night):
    night("inbox -", paste=pms((5, "maybe Ann"), (6, "pass")))
    night.resolve()
    night.resolve()
    rows = night.json("inbox -", paste=pms((3, "shoot Bob"), (5, "maybe Ann"), (6, "pass")))
    assert [row["entered"] for row in rows] == [False] * 3
    assert (order_of(night), night.json("review --secrets")["pms"]) == (None, [])
    night("inbox - --late", paste=pms((3, "shoot Bob")))
    assert order_of(night) == "shoot Bob"


def test_mybbs_pms_are_told_apart_by_their_links(night):
    for number, text in ((8, "shoot Bob"), (7, "shoot Ann")):
        night("inbox -", paste=forum_pages.mybb_pm("Vic", text, number))
    assert order_of(night) == "shoot Bob"


@pytest.mark.parametrize("engine", ["phpbb", "mybb", "discourse"])
def test_the_thread_is_no_inbox(night, engine):
    page = forum_pages.page([("Vic", "shoot Bob")], engine)
    night("read -", paste=page)
    assert "a page of a thread" in night.refused("inbox -", paste=page)


@pytest.mark.parametrize("listing", ['<ul class="pmlist"><li>Night 1</li></ul>', '<form name="pmForm">Night 1</form>'])
def test_a_list_of_subjects_says_to_open_each(night, listing):
    assert "Open each PM" in night.refused("inbox -", paste=f"<!doctype html><title>Inbox</title>{listing}")


def test_a_mistyped_sender_is_named_even_with_no_verb(night):
    rows = night.json("inbox -", paste="Kurt: kill Ann\nVik: Bob")
    assert [row["entered"] for row in rows] == [True, False]
    assert "Vic's" in rows[1]["problem"]


def test_one_order_for_a_whole_team(gm):
    sail(gm, "night 2")
    assert "Entered for" in gm("act pirates take Bob").err
    assert {order["player"]: order["order"] for order in gm.state["orders"]} == dict.fromkeys(
        ["Kurt", "Rex", "Moe"], "kidnap Bob"
    )
    assert "as a team" in gm.refused("act Vacationers guard Bob")
    gm("undo")
    assert gm.state["orders"] == []


def test_a_teams_pass_leaves_a_members_own_order_and_the_idle_member_kills(gm):
    gm.start(cast=f"Rob:mafia-roleblocker {TOWN}")
    gm.resolve()
    gm.act("Rob block Ann", "Mafia pass")
    assert "block Ann" in [order["order"] for order in gm.state["orders"]]
    assert "Kurt carries it out" in gm("act Mafia kill Bob").err


def test_an_early_answer_with_a_condition_waits_too(gm):
    sail(gm, "night 1")
    gm("inbox -", paste="Wes: If they come for me, save me. Otherwise let it go.")
    assert len(gm.json("review --secrets")["pms"]) == 1
    gm.act("Wes save Wes")
    assert gm.json("review --secrets")["pms"] == []


def test_a_replaced_players_pm_says_so(night):
    night("player replace Vic Neo")
    assert "replaced by Neo" in night("inbox -", paste="Vic: shoot Bob").out


@pytest.mark.parametrize(("typed", "player"), [("Fay", "Fay Wray"), ("Dan", "Dr. Dan"), ("Emile", "Émile")])
def test_a_shortened_sender_is_reported_and_not_joined_to_the_pm_above(gm, typed, player):
    gm.start("classic", ["Cora:doctor", "Ann:townie", "Bob:townie", "Dr. Dan:townie", "Émile:cop", "Fay Wray:goon"])
    gm.resolve()
    first, second = gm.json("inbox -", paste=f"Cora: protect Ann\n{typed}: Bob\n")
    assert (first["text"], first["entered"], second["entered"]) == ("protect Ann", True, False)
    assert f"{player}'s" in second["problem"]
