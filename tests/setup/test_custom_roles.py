"""Roles, setups and what the opening post tells of them, in a GM's own words."""

from pathlib import Path

import pytest

PLAIN = ["Ann:VT", "Bob:VT", "Cora:VT", "Dan:VT", "Kurt:Goon"]
NINE = [*"Ann Bob Cora Dan Eli Fay Gil Hal Ivo".split()]


def seat(gm, words):
    gm.sign_up("classic", [*PLAIN, f"Pia:{words}"])
    gm("start")
    gm("player remove Pia")
    return gm.player("Pia")


@pytest.mark.parametrize(
    ("words", "shown", "team"),
    [
        ("Town 2-Shot Odd-Night Cop", "Town 2-Shot Odd-Night Cop", "town"),
        ("two shot oddnight sheriff, TOWN", "Town 2-Shot Odd-Night Cop", "town"),
        ("Cop (2-Shot)", "Town 2-Shot Cop", "town"),
        ("Ascetic Roleblocker Mafia", "Mafia Ascetic Roleblocker", "mafia"),
        ("Town Neighbouriser", "Town Neighborizer", "town"),
        ("Town Gunsmtih", "Town Gunsmith", "town"),
        ("Framer", "Mafia Framer", "mafia"),
        ("3rd Party 1-Shot Bulletproof Serial Killer", "1-Shot Bulletproof Serial Killer", "serial-killer"),
        ("Werewolf Tracker", "Werewolf Tracker", "werewolf"),
        ("Deputy", "Town Backup Cop", "town"),
        ("Miller Neighbor", "Town Miller Neighbor", "town"),
        ("JOAT (Cop/Doc)", "Town Jack of All Trades (Cop/Doctor)", "town"),
        ('Town "White Mage"', "Town White Mage", "town"),
    ],
)
def test_a_role_is_read_and_revealed_in_a_tidy_form(gm, words, shown, team):
    row = seat(gm, words)
    assert (row["shown"], row["team"]) == (shown, team)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("Town Flavour Cop", '"Flavour"'),
        ("Town Trackerer", 'Did you mean "Tracker"'),
        ("Town Mafia Cop", "two teams"),
        ("2-Shot Townie", "2-Shot"),
        ("Day Tracker", "cannot work"),
        ("Town Strongman", "has none"),
        ("JOAT (Cop", "no partner"),
    ],
)
def test_a_word_is_never_dropped(gm, words, said):
    gm("new match --rules classic")
    assert said in gm.refused("player add Pia --role", words)


def test_the_gm_is_shown_how_each_was_understood(gm):
    said = gm.sign_up("classic", [*PLAIN, "Pia:Town Wacher", "Joe:JOAT"]).err
    assert 'Pia: "Town Wacher" is Watcher' in said
    assert "Cop, Doctor, Roleblocker and Vigilante" in said


def test_a_limit_binds_to_the_next_role_only(gm):
    gm.start("classic", [*PLAIN, "Pia:1-Shot Bulletproof Bodyguard"])
    assert gm.player("Pia")["uses"] == {"bulletproof": 1}


def test_a_modifier_fits_a_role_of_another_game(gm):
    gm.start("seven-seas", ["Ann:vacationer", "Bob:vacationer", "Lou:2-Shot Lookout", "Kurt:pirate"])
    assert gm.player("Lou")["uses"] == {"watch": 2}


def test_a_role_can_be_changed_in_words_and_changed_back(gm):
    gm.start("classic", PLAIN)
    gm("override role Ann", "Town 1-Shot Vigilante")
    assert gm.player("Ann")["uses"] == {"shoot": 1}
    gm("undo")
    assert gm.player("Ann")["role"] == "townie"


def test_a_roles_pm_needs_no_match(gm):
    letter = gm("rules classic --role", "Even-Night Gunsmith").out
    assert '"has a gun" or "no gun"' in letter
    assert "Only on even nights." in letter


def test_a_closed_game_announces_no_role_of_the_gms_own(gm):
    Path("own.toml").write_text('extends = "classic"\nroles.oracle = { team = "town" }', encoding="utf-8")
    opening = gm.start("own.toml", [*PLAIN, "Ora:oracle", "Pia:Loved Voyeur"]).out
    assert "Cop" in opening
    assert not any(word in opening for word in ("Oracle", "Voyeur", "Loved"))


@pytest.mark.parametrize(("shows", "has_setup", "has_list"), [("setup", True, False), ("none", False, False)])
def test_the_gm_chooses_what_the_opening_tells(gm, shows, has_setup, has_list):
    opening = gm.start("classic", [*PLAIN, "Pia:Voyeur"], f"show_roles={shows}").out
    assert ("Voyeur" in opening, "Bus Driver" in opening) == (has_setup, has_list)


def test_a_named_setup_shows_every_variant_and_not_the_pick(gm):
    openings, picks = set(), set()
    for seed in range(12):
        opening = gm.start("classic", NINE, "setup=Matrix6", seed=seed).out
        openings.add("".join(line for line in opening.splitlines() if "SHA" not in line and len(line) != 64))
        picks.add(tuple(sorted(row["role"] for row in gm.state["players"])))
        gm.restart()
    assert len(picks) > 3
    assert len({opening[: opening.index("Roleblocker goes before")] for opening in openings}) == 1
    assert opening.count("Tracker") >= 2


def test_a_setup_must_fit_the_table(gm):
    gm.sign_up("classic", NINE, "setup=c9")
    assert "7" in gm.refused("start")


def test_a_list_is_dealt_as_typed(gm):
    gm.start("classic", NINE, "setup=2 Goons, Cop, Doctor x1, 5 VT")
    roles = [row["role"] for row in gm.state["players"]]
    assert [roles.count(role) for role in ("goon", "cop", "doctor", "townie")] == [2, 1, 1, 5]


def test_with_no_nights_one_day_follows_another(gm):
    gm.start("classic", NINE[:6], "setup=lovers")
    mafia = [row["name"] for row in gm.state["players"] if row["team"] == "mafia"]
    gm.vote_out(next(name for name in gm.living if name not in mafia))
    assert gm.phase == "day 2"
    gm.vote_out(mafia[0])
    assert gm.state["winners"] == ["town"]


@pytest.mark.parametrize(
    "setup",
    [
        "Goon\nMafia Roleblocker\n\nRoleblocker\n4 VT\n",
        "Mafia: 1 goon, roleblocker\nTown: roleblocker, 4 VT",
        "Mafia (2):\nGoon\nRoleblocker\nTown (5):\nTown Roleblocker\nVT x4",
        "Mafia: goon, roleblocker; roleblocker, 4 VT",
    ],
)
def test_a_setup_may_come_in_lines_and_under_headings(gm, setup):
    gm.sign_up("classic", "Ann Bob Cora Dan Eli Fay Gil")
    gm("settings setup", setup)
    gm("start")
    dealt = sorted(row["role"] for row in gm.state["players"])
    assert dealt == ["goon", "mafia-roleblocker", "roleblocker", *["townie"] * 4]
