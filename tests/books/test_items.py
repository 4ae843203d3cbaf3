"""Items and money: what they lend, how they pass, and who is told."""

import pytest
import regatta
from regatta import holds


@pytest.fixture(autouse=True)
def night(gm):
    """Bob has a flare, which is a shot, and three tokens."""
    regatta.start(gm)
    regatta.to_night(gm)


def next_night(gm):
    gm.resolve()
    regatta.to_night(gm)


@pytest.mark.parametrize(
    ("words", "gifts"),
    [
        ("give flare to Cora", ["give flare to Cora"]),
        ("Hi! I'd like to hand my Flare over to Cora tonight, thanks", ["give flare to Cora"]),
        ("Give Cora two tokens", ["give 2 token to Cora"]),
        ("give 2 tokens to Cora and 1 token to Dan", ["give 2 token to Cora and 1 token to Dan"]),
        ("give all my tokens to Eli, and the flare to Dan", ["give flare to Dan", "give 3 token to Eli"]),
    ],
)
def test_a_gift_in_the_players_own_words(gm, words, gifts):
    gm("act Bob", words)
    assert gm.state["gifts"] == {"Bob": gifts}


@pytest.mark.parametrize(
    "words",
    [
        "Don't give the flare to Cora",
        "Can I give the flare to Cora?",
        "give flare to Cora if she lives",
        "Tomorrow I will give flare to Cora",
        "give flare to Cora or Dan",
        "give flare to The Stroke",
        "give flare to Bob",
        "give 4 token to Cora",
        "give 2 token to Cora and 2 token to Dan",
        "shoot Bob and give flare to Cora",
        "Shoot Kurt tonight, and slip my token to Cora",
        "Shoot Kurt. Cora gets my flare.",
        "Cora can have 1 token",
    ],
)
def test_one_that_is_not_plain_or_not_possible_is_refused_whole(gm, words):
    assert gm.refused("act Bob", words)


@pytest.mark.parametrize("words", ["Shoot Kurt with my flare", "Shoot Kurt. I still have three tokens."])
def test_an_item_that_is_only_mentioned_is_no_gift(gm, words):
    gm("act Bob", words)
    assert [row["order"] for row in gm.state["orders"]] == ["shoot Kurt"]
    assert not gm.state["gifts"]


def test_the_giver_may_use_it_that_night_and_its_uses_go_with_it(gm):
    gm("act Bob", "shoot Kurt and give the flare to Cora")
    assert gm.refused("act Cora shoot Rex")
    gm.resolve()
    assert (gm.out, holds(gm, "Cora")) == ({"Kurt"}, {"flare": 1})
    assert "Bob" not in gm.pm("Cora")
    regatta.to_night(gm)
    assert "no use" in gm.refused("act Cora shoot Rex")


def test_a_later_gift_takes_the_place_of_an_earlier_and_can_be_taken_back(gm):
    gm.act("Bob give flare to Cora", "Bob give token to Cora")
    assert 'place of "give flare to Cora"' in gm.act("Bob give flare to Dan").out
    gm.act("Bob keep the flare")
    assert gm.state["gifts"] == {"Bob": ["give token to Cora"]}
    gm.act("Bob cancel")
    assert gm.state["gifts"] == {}


@pytest.mark.parametrize("other", ["Dan block Bob", "Kurt kill Cora", "Kurt kill Bob"])
def test_a_gift_fails_if_it_is_blocked_or_either_leaves(gm, other):
    gm.act("Bob give flare to Cora", other)
    gm.resolve()
    assert gm.json("item list")["items"][0]["holders"] == ({} if other.endswith("kill Bob") else {"Bob": 1})


def test_a_gift_is_a_visit(gm):
    gm.act("Bob give token to Cora", "Eli track Bob")
    gm.resolve()
    assert "Bob visited [b]Cora[/b]" in gm.pm("Eli")


def test_a_refusal_does_not_show_whether_an_item_exists(gm):
    said = [gm.refused(f"act Cora give {item} to Dan").replace(item, "") for item in ("flare", "anvil")]
    assert said[0] == said[1]


def test_one_that_is_fixed_stays_and_one_that_is_hidden_is_never_told(gm):
    gm("item define flare --fixed")
    assert "cannot give away" in gm.refused("act Bob give flare to Cora")
    gm("item define curse --hidden")
    gm("item give Cora curse")
    assert gm.json("pm Cora") == []
    assert "curse" not in gm("status --as Cora").out


def test_a_holder_with_the_same_verb_has_both(gm):
    gm("item move Bob Fay flare")
    assert "[b]flare NAME[/b]" in gm.pm("Fay")
    gm.act("Fay shoot Kurt", "Fay flare Rex")
    gm.resolve()
    assert gm.out == {"Kurt", "Rex"}


def test_two_copies_have_two_uses_and_the_spent_one_is_given_first(gm):
    gm("item give Bob flare")
    gm.act("Bob shoot Kurt", "Bob give flare to Cora")
    gm.resolve()
    assert (gm.player("Bob")["uses"], gm.player("Cora")["uses"]) == ({"shoot": 1}, {"shoot": 0})


def test_a_vest_works_by_itself(gm):
    gm("item define vest --role '1-Shot Bulletproof'")
    gm("item give Cora vest")
    gm.act("Kurt kill Cora")
    next_night(gm)
    assert gm.out == set()
    gm.act("Kurt kill Cora")
    gm.resolve()
    assert gm.out == {"Cora"}


def test_a_gunsmith_sees_a_gun(gm):
    gm("override role Ann Gunsmith")
    gm.act("Ann investigate Bob")
    gm.resolve()
    assert "[b]has a gun[/b]" in gm.pm("Ann")


def test_dice_choose_among_several_killers_and_the_rest_is_gone(gm):
    gm("item define token --on-leaving killer")
    gm.act("Kurt kill Bob", "Fay shoot Bob")
    gm.resolve()
    assert sorted([holds(gm, "Kurt"), holds(gm, "Fay")], key=len) == [{}, {"token": 3}]
    gm("override return Bob")
    assert holds(gm, "Bob") == {}


def test_taking_an_item_drops_its_orders_and_says_so(gm):
    gm.act("Bob shoot Kurt", "Bob give flare to Cora")
    assert gm("item take Bob flare").err.count("so it is dropped") == 2
    gm("item give Bob flare")
    gm.resolve()
    assert (gm.out, holds(gm, "Cora")) == (set(), {})


@pytest.mark.parametrize(
    "command",
    [
        "take Bob token --count 4",
        "give Bob token --count 0",
        "move Cora Dan flare",
        "define hat --role Miller",
        "give Bob 7",
    ],
)
def test_what_cannot_be_is_refused(gm, command):
    assert gm.refused(f"item {command}")
