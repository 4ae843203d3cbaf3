import pytest
from cruise import kidnap, sail


def test_a_player_comes_back_and_can_vote(gm):
    sail(gm, "night 2")
    assert "[b]Eli[/b] is back" in gm("override return Eli").out
    gm.resolve()
    gm.vote("Eli", "Kurt")
    assert gm.votes == {"Eli": "Kurt"}


def test_a_new_role_is_told_to_its_holder_and_their_team_alone(gm):
    sail(gm, "day 1")
    gm.clear_outbox()
    gm("override role Bob pirate")
    assert gm.player("Bob")["team"] == "pirates"
    assert {pm["to"] for pm in gm.json("pm")} == {"Bob", "Kurt", "Rex", "Moe"}


def test_uses_weights_and_offices(gm):
    sail(gm, "day 1")
    gm("override uses Wes save 3")
    gm("override weight Bob 2")
    gm("override office captain Cora")
    gm.vote("Bob", "Dan")
    assert gm.player("Wes")["uses"] == {"save": 3}
    assert gm.json("tally")["totals"] == {"Dan": 2}
    assert gm.state["offices"] == {"captain": "Cora"}


def test_a_pm_in_the_gms_own_words(gm):
    sail(gm, "night 1")
    gm("override pm Bob", "You find a [b]key[/b].")
    assert "You find a [b]key[/b]." in gm.pm("Bob")


def test_a_nights_outcome_is_changed_before_it_is_published(gm):
    sail(gm, "night 1")
    kidnap(gm, "Bob")
    gm.act("Lou watch Kurt")
    for override in ("spare Bob", "take Cora", "take Dan", "release Dan", "result Lou 'Only fog.'"):
        gm(f"override {override}")
    morning = gm.resolve()
    assert gm.out == {"Cora"}
    assert "[b]Cora[/b] is gone." in morning
    assert gm.pm("Lou").endswith("Night 1: Only fog.\n")


@pytest.mark.parametrize(("words", "winners"), [("draw", []), ("Pirates", ["pirates"])])
def test_the_gm_ends_the_match(gm, words, winners):
    sail(gm, "night 1")
    assert "Who was who" in gm(f"override end {words}").out
    assert (gm.state["phase"], gm.state["winners"]) == ("over", winners)


@pytest.mark.parametrize("override", ["return Eli", "role Bob rebel", "uses Wes save 0", "weight Bob 0", "end draw"])
def test_an_override_is_logged_and_can_be_undone(gm, override):
    sail(gm, "night 2")
    before, steps = (gm.state, gm.json("pm")), len(gm.json("log --secrets"))
    gm(f"override {override}")
    assert len(gm.json("log --secrets")) == steps + 1
    gm("undo")
    assert (gm.state, gm.json("pm")) == before


@pytest.mark.parametrize(
    ("override", "said"),
    [
        ("return Bob", "still in"),
        ("role Bob lookouter", '"Lookout"'),
        ("uses Bob save 1", "no ability"),
        ("office mayor Bob", "captain"),
        ("end sharks", "pirates"),
    ],
)
def test_a_mistaken_override_is_refused(gm, override, said):
    sail(gm, "night 1")
    assert said in gm.refused(f"override {override}")


def test_a_new_weight_does_not_rewrite_the_day(gm):
    gm.start()
    gm.vote("Ann Bob Cora", "Dan")
    gm.vote("Ann Bob Cora", "Kurt")
    gm("override weight Ann 2")
    assert gm.json("tally")["majority"] == {"target": "Kurt", "post": 6}
