import pytest

VILLAGE = (
    "Sue:seer Wyn:witch Hal:hunter Dee:defender Ann:villager Bob:villager Cora:villager Kurt:werewolf Rex:werewolf"
)


@pytest.fixture
def night(gm):
    gm.start("werewolf", VILLAGE)
    gm.vote_out("Ann")
    gm.clear_outbox()
    return gm


def test_the_seer_learns_a_role_and_the_defender_stops_the_pack(night):
    night.act("Sue scry Kurt", "Dee defend Bob", "Kurt maul Bob")
    night("next --force")
    assert (night.phase, night.out) == ("day 1", set())
    assert "Werewolf" in night.pm("Sue")


def test_the_witch_learns_the_victim_and_has_one_of_each_potion(night):
    night.act("Kurt maul Bob", "Wyn poison Cora", "Dee defend Cora")
    night("next --force")
    assert "Bob" in night.pm("Wyn")
    night.act("Wyn heal")
    night("next")
    assert (night.out, night.player("Wyn")["uses"]) == ({"Cora"}, {"poison": 0, "heal": 0})


def test_the_hunter_is_asked_on_dying_at_night(night):
    night.act("Kurt maul Hal", "Wyn pass --standing")
    night("next --force")
    assert night.asked == "Hal"
    night.act("Hal shoot Kurt")
    night("next")
    assert night.out == {"Hal", "Kurt"}


def test_the_mayor_breaks_a_tie_and_a_hanged_hunter_shoots(night):
    night.resolve()
    night.vote("Ann Bob", "Hal")
    night.vote("Hal Sue", "Cora")
    night("next --force")
    night.act("Hal shoot Ann")
    assert "parting shot" in night("next").out
    assert night.out == {"Hal", "Ann"}
