import re

import pytest
from cruise import sail
from table import TOWN


def test_a_role_pm_is_a_letter_with_an_example_that_names_nobody(gm):
    gm.start("classic", f"{TOWN} Cy:cop", "title=Harbour Mafia II")
    letter = gm.pm("Cy")
    assert letter.startswith("[b]Harbour Mafia II: your role[/b]\n\nDear Cy,")
    for part in ("you may investigate", "[b]investigate NAME[/b]", "A night lasts 24 hours", "How you win"):
        assert part in letter
    assert letter.endswith("Saffron\n")
    assert not re.search("Ann|Bob|Kurt", letter)


def test_a_match_that_opens_at_night_gives_the_deadline(gm):
    gm.start("inquisition", "Ann Bob Cora Dan Kurt:shadowbound", "first_phase=night")
    assert gm.state["deadline_text"] in gm.pm("Kurt")


@pytest.mark.parametrize(
    "change",
    ['roles.cop.abilities.investigate.about = "Reads minds."', 'without = ["roles.cop.abilities.investigate"]'],
)
def test_a_changed_role_does_not_keep_the_old_letter(gm, tmp_path, change):
    (tmp_path / "my.toml").write_text(f'extends = "classic"\n{change}\n')
    gm.start("my.toml", f"{TOWN} Cy:cop")
    assert "At dawn I will tell you" not in gm.pm("Cy")
    assert ("Reads minds." in gm.pm("Cy")) == ("minds" in change)


def test_counts_are_numbered_by_those_in_the_thread_and_afresh_each_day(gm):
    gm.start()
    gm.vote("Ann", "Bob")
    gm.thread(f"Saffron: {gm('tally').out}", "Bob: [b]Vote count 9[/b]")
    gm.wait(hours=46, minutes=30)
    second = gm("tally").out
    assert "Vote count 2: Day 1" in second
    assert "(1 hour 30 minutes from this count)" in second
    gm.resolve()
    gm.resolve()
    assert "Vote count 1: Day 2" in gm("tally").out


def test_no_number_is_needed_where_the_most_votes_decide(gm):
    sail(gm, "day 1")
    gm.vote("Ann", "Bob")
    assert "needs" not in gm("tally").out


def test_the_gms_own_numbering_goes_on(gm):
    gm.start()
    gm.thread("Saffron: [b]Votecount 1.4[/b]")
    assert "Vote count 5: Day 1" in gm("tally").out
