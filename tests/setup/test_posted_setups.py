"""Setups as people post them, and asking for a fair one."""

import pytest
from at_the_console import Console

from gmtool.simulate import fair_setups

PLAIN = {"Townie": 5, "Cop": 2, "Goon": 1, "Mafia Roleblocker": 1}


@pytest.mark.parametrize(
    "posted",
    [
        "- 2x Cop\n- Goon\n- Consort\n- VT x5",
        "Mafia\n* Goon\n* Roleblocker\n\nTown (7)\n* x2 Cop\n* 5 Vanilla",
        "[b]Mafia:[/b]\n[list][*]Mafioso[*]Hooker[/list]\n[b]Town:[/b]\n[list][*]Cop (2)[*]Civilian (x5)[/list]",
        "## Town\n2 Cops - one check a night, never on Town\n5 Vanillagers\n## Mafia\nMember\nRB".replace(
            "Member", "Goon"
        ),
        "1) Cop\n2) Cop\n3. Mafia Member\n4. Mafia - Roleblocker\n5: Citizen\n#6 4 VT",
        "• 2 Cop – checks one player, and is told, • 5 VT, • Goon: kills, • Consort",
        "2 - Cop\n5 - VT\n1 - Goon\n1 - Consort",
        "Town\nTown\nTown\nTown\nTown\nMafia\n- Goon\n- Escort\n- 2 Town Cops",
    ],
)
def test_a_list_is_read_as_it_was_posted(gm, posted):
    gm("new match --rules classic")
    gm("settings setup --", posted)
    assert gm.json("balance --games 1", " " + posted)["roles"] == PLAIN
    assert gm.json("balance --games 1", " " + gm.json("settings")["setup"])["roles"] == PLAIN


def test_a_description_is_shown_as_skipped_and_an_unknown_role_is_never_one(gm):
    assert 'Skipped "one check" after Cop' in gm("balance --games 1", "Cop - one check, Goon, 3 VT").err
    assert "Wizard" in gm.refused("balance", "Cop - one check, Wizard, Goon, 3 VT")
    assert "Wizard" in gm.refused("balance", "Mafia - Wizard, 4 VT")


def test_a_role_that_is_a_team_by_itself_is_no_heading(gm):
    assert gm.json("balance --games 1", "Town\n6 VT\nSerial Killer\nGoon x1")["roles"]["Serial Killer"] == 1


@pytest.fixture
def short_search(monkeypatch):
    for name, value in {
        "SEARCHES": 3,
        "GAMES_A_STEP": 20,
        "FINALISTS": 3,
        "GAMES_A_FINALIST": 60,
        "MOST_GAMES": 250,
    }.items():
        monkeypatch.setattr(fair_setups, name, value)


@pytest.mark.usefixtures("short_search")
def test_suggestions_use_only_the_allowed_roles_and_can_be_dealt(gm):
    command = "balance --suggest 9 --seed 1 --allow 'Cop, Doctor, Mason, Mafia Poisoner'"
    found = gm.json(command)
    assert found == gm.json(command)
    assert abs(found["suggestions"][0]["wins"]["town"] - 0.5) < 0.15
    for each in found["suggestions"]:
        dealt = gm.json("balance --games 1", each["setup"])
        assert dealt["players"] == 9 and dealt["roles"].get("Mason", 2) == 2
        assert set(dealt["roles"]) <= {"Townie", "Goon", "Cop", "Doctor", "Mason", "Mafia Poisoner"}


def test_a_table_too_small_or_large_for_a_suggestion_is_refused(gm):
    assert "5 to 40 players" in gm.refused("balance --suggest 41")


@pytest.mark.usefixtures("short_search")
def test_the_console_offers_one_at_sign_up(gm, monkeypatch):
    monkeypatch.setattr("gmtool.web.jobs.WORTH_WAITING", None)
    gm.sign_up("classic", "Ann Bob Cora Dan Eli")
    console = Console(gm)
    setup = console("suggest", allow="Cop").css_first("#setup details[open] button[name=named]").attributes["value"]
    console("configure", named=setup)
    assert gm("start").status == 0 and gm.json("settings")["setup"] == setup
