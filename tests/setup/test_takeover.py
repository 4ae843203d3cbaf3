"""Taking over a match that is already running."""

from pathlib import Path

import pytest

LIST = "name,role,out\nAnn,townie,yes\nBob,townie,\nCora,townie,\nDan,townie,\nEli,cop,\nHana,goon,yes\nKurt,goon,\n"


def sign_up(gm, listed=LIST):
    Path("players.csv").write_text(listed, encoding="utf-8")
    gm("new match --rules classic --players players.csv --gm Saffron")


@pytest.mark.parametrize(
    ("typed", "phases"), [("Day 3", ["day 3", "night 3", "day 4"]), ("n2", ["night 2", "day 3", "night 3"])]
)
def test_it_goes_on_from_that_phase_with_nothing_to_post_or_send(gm, typed, phases):
    sign_up(gm)
    assert gm("start --phase", typed).out == ""
    assert (gm.out, gm.json("pm --all")) == ({"Ann", "Hana"}, [])
    played = []
    for _ in phases:
        played.append(gm.phase)
        gm.resolve()
    assert played == phases


def test_it_can_be_played_to_its_end(gm):
    sign_up(gm)
    gm("start --phase 'day 3'")
    assert "Hana" in gm("post players").out
    gm.vote("Bob Cora Dan", "Kurt")
    ending = gm.resolve()
    assert gm.state["winners"] == ["town"]
    assert "A fair deal" not in ending


@pytest.mark.parametrize(
    ("listed", "command", "cause"),
    [
        (LIST, "start", "start --phase"),
        (LIST, "start --phase noon", "not a phase"),
        (LIST.replace("Eli,cop", "Eli,"), "start --phase 'day 2'", "These have none: Eli"),
        (LIST.replace("Kurt,goon,", "Kurt,goon,yes"), "start --phase 'day 2'", "already over"),
    ],
)
def test_what_cannot_be_taken_over(gm, listed, command, cause):
    sign_up(gm, listed)
    assert cause in gm.refused(command)


def test_the_list_gives_uses_left_and_offices(gm):
    listed = (
        "name,role,uses left,office\nAnn,vacationer,,Captain\nBob,vacationer\nSam,security-officer,0\nKurt,pirate\n"
    )
    Path("players.csv").write_text(listed, encoding="utf-8")
    gm("new match --rules seven-seas --players players.csv --gm Saffron")
    assert "start --phase" in gm.refused("start")
    gm("start --phase 'night 2'")
    assert gm.state["offices"] == {"captain": "Ann"}
    assert "no use of" in gm.refused("act Sam arrest Kurt").lower()
