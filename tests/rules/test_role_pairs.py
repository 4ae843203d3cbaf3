"""How roles meet at night. Each case is the special roles, the orders, who dies, and what is told."""

import pytest
from nights import night, table

from gmtool.engine.journal import entries as e


@pytest.mark.parametrize(
    ("roles", "sent", "dead"),
    [
        ("Doc=Doctor; Sam=Mafia Strongman", "Doc protect Ann; Sam kill Ann", "Ann"),
        ("Rb=Roleblocker; Sam=Mafia Strongman", "Rb block Sam; Sam kill Ann", "Ann"),
        ("Bp=Bulletproof; Sam=Mafia Strongman", "Sam kill Bp", "Bp"),
        ("Com=Commuter; Sam=Mafia Strongman", "Com commute; Sam kill Com", ""),
        ("Doc=Doctor; Sam=Mafia 1-Shot Strongman", "Doc protect Ann; Sam kill Ann", ""),
        ("Doc=Doctor; Sam=Mafia 1-Shot Strongman", "Doc protect Ann; Kurt kill Bob; Sam strongkill Ann", "Ann"),
        ("Bp=1-Shot Bulletproof; Vic=Vigilante", "Kurt kill Bp; Vic shoot Bp", "Bp"),
        ("Bp=1-Shot Bulletproof; Vic=Vigilante; Doc=Doctor", "Kurt kill Bp; Vic shoot Bp; Doc protect Bp", ""),
        ("Mac=Macho; Doc=Doctor", "Kurt kill Mac; Doc protect Mac", "Mac"),
        ("Mac=Macho; Bg=Bodyguard", "Kurt kill Mac; Bg guard Mac", "Mac"),
        ("Asc=Ascetic; Doc=Doctor", "Kurt kill Asc; Doc protect Asc", "Asc"),
        ("Asc=Ascetic Vigilante; Rb=Roleblocker", "Rb block Asc; Asc shoot Ann", "Ann"),
        ("Rs=Rolestopper; Vic=Vigilante", "Rs rolestop Ann; Kurt kill Ann; Vic shoot Ann", ""),
        ("Rs=Rolestopper; Rb=Roleblocker", "Rs rolestop Kurt; Rb block Kurt; Kurt kill Ann", "Ann"),
        ("Rs=Rolestopper; Rb=Roleblocker", "Rs rolestop Ann; Rb block Rs; Kurt kill Ann", "Ann"),
        ("Com=Commuter; Rb=Roleblocker", "Com commute; Rb block Com; Kurt kill Com", ""),
        ("Hid=Hider", "Hid hide Ann; Kurt kill Hid", ""),
        ("Hid=Hider", "Hid hide Ann; Kurt kill Ann", "Ann Hid"),
        ("Hid=Hider; Doc=Doctor", "Hid hide Ann; Kurt kill Ann; Doc protect Ann", ""),
        ("Hid=Weak Hider", "Hid hide Kurt", "Hid"),
        ("Cop=Weak Cop; Rb=Roleblocker", "Cop investigate Kurt; Rb block Cop", ""),
        ("Cop=Weak Cop; Gf=Godfather", "Cop investigate Gf", "Cop"),
        ("Cop=Weak Cop; Mil=Miller", "Cop investigate Mil", ""),
        ("Red=Redirector", "Red redirect Kurt Bob; Kurt kill Ann", "Bob"),
        ("Bom=Bomb", "Kurt kill Bom", "Bom Kurt"),
        ("Bom=Bomb; Doc=Doctor", "Kurt kill Bom; Doc protect Bom", ""),
        ("Pgo=PGO", "Kurt kill Pgo", "Kurt Pgo"),
        ("Pgo=PGO; Cop=Cop; Rb=Roleblocker", "Cop investigate Pgo; Rb block Cop", ""),
        ("Vic=Loyal Vigilante", "Vic shoot Kurt", ""),
        ("Vic=Disloyal Vigilante", "Vic shoot Ann", ""),
        ("Tra=Traitor", "Kurt kill Tra", "Tra"),
        ("Tra=Traitor; Vic=Vigilante", "Vic shoot Kurt", "Kurt Tra"),
        ("Lo=Lover A; La=Lover A; Li=Lover B; Lu=Lover B", "Kurt kill Lo", "La Lo"),
    ],
)
def test_who_dies(roles, sent, dead):
    assert night(table(roles), sent)[0] == dead


@pytest.mark.parametrize(
    ("roles", "sent", "told"),
    [
        ("Me=Cop; Fra=Framer", "Me investigate Ann; Fra frame Ann", "not Town"),
        ("Me=Cop; Tai=Tailor", "Me investigate Kurt; Tai tailor Kurt", "Town"),
        ("Me=Cop; Tai=Tailor; Fra=Framer", "Me investigate Ann; Tai tailor Ann; Fra frame Ann", "Town"),
        ("Me=Cop; Asc=Ascetic", "Me investigate Asc", "nothing"),
        ("Me=Cop; Com=Commuter", "Me investigate Com; Com commute", "nothing"),
        ("Me=Loyal Cop", "Me investigate Kurt", "nothing"),
        ("Me=Seer; Wol=Werewolf", "Me investigate Wol", "werewolf"),
        ("Me=Seer", "Me investigate Kurt", "not werewolf"),
        ("Me=Role Cop", "Me investigate Ann", "Vanilla"),
        ("Me=Town Role Cop; Rb=Mafia 2-Shot Roleblocker", "Me investigate Rb", "2-Shot Roleblocker"),
        ("Me=Vanilla Cop", "Me investigate Kurt", "vanilla"),
        ("Me=Neapolitan", "Me investigate Kurt", "not a vanilla townie"),
        ("Me=Gunsmith; Doc=Mafia Doctor", "Me investigate Doc", "no gun"),
        ("Me=Gunsmith; Dep=Deputy", "Me investigate Dep", "has a gun"),
        ("Me=Gunsmith; Joe=JOAT (Doctor/Tracker)", "Me investigate Joe", "no gun"),
        ("Me=Gunsmith; Joe=JOAT", "Me investigate Joe", "has a gun"),
        ("Me=Follower; Jk=Jailkeeper", "Me follow Jk; Jk jail Ann", "protective and blocking"),
        ("Me=Voyeur", "Me observe Ann; Kurt kill Ann", "killing"),
        ("Me=Voyeur; Nin=Mafia Ninja", "Me observe Ann; Nin kill Ann", "nothing"),
        ("Me=Motion Detector", "Me detect Ann", "no motion"),
        ("Me=Motion Detector", "Me detect Kurt; Kurt kill Ann", "motion"),
        ("Me=Reporter; Rb=Roleblocker", "Me report Kurt; Kurt kill Ann; Rb block Kurt", "stayed home"),
        ("Me=Tracker; Rs=Rolestopper", "Me track Kurt; Kurt kill Ann; Rs rolestop Ann", "Ann"),
        ("Me=Townie; Fn=Friendly Neighbor", "Fn visit Me", "Fn called on you, and is Town."),
        ("Me=Townie; Fv=Fruit Vendor", "Fv sell Me", "Someone left you some fruit."),
        ("Me=Townie; Cop=Loud Cop", "Cop investigate Me", "Cop visited you."),
    ],
)
def test_what_is_told(roles, sent, told):
    assert night(table(roles), sent)[1]["Me"] == told


def test_a_backup_takes_over_with_the_shots_that_are_left():
    match = table("Cop=3-Shot Cop; Dep=Deputy")
    night(match, "Cop investigate Ann; Kurt kill Cop")
    assert match.state.seats["Dep"].uses == {"investigate": 2}
    assert night(match, "Dep investigate Kurt")[1] == {"Dep": "not Town"}


def test_a_backup_takes_nothing_from_another_team():
    match = table("Doc=Mafia Doctor; Nur=Nurse; Vic=Vigilante")
    night(match, "Vic shoot Doc")
    assert not match.state.role("Nur").abilities


def test_a_universal_backup_passes_over_a_plain_role():
    match = table("Uni=Universal Backup; Tra=Tracker")
    night(match, "Kurt kill Ann")
    night(match, "Kurt kill Tra")
    assert night(match, "Uni track Kurt; Kurt kill Bob")[1] == {"Uni": "Bob"}


def test_a_power_outlasts_its_enabler_by_that_night_only():
    match = table("Ena=Cop Enabler; Cop=Cop")
    assert night(match, "Kurt kill Ena; Cop investigate Kurt")[1] == {"Cop": "not Town"}
    with pytest.raises(Exception, match="investigate"):
        night(match, "Cop investigate Ann")


def test_a_compulsive_role_acts_by_recorded_dice():
    match = table("Vic=Compulsive Vigilante")
    dead, _ = night(match, "")
    assert [entry.result for entry in match.entries if isinstance(entry, e.Rolled)] == [dead]


def test_a_jacks_later_order_replaces_the_earlier():
    match = table("Joe=JOAT")
    assert night(match, "Joe shoot Ann; Joe investigate Kurt") == ("", {"Joe": "not Town"})
    assert match.state.seats["Joe"].uses == {"investigate": 0}


def test_only_a_town_player_is_recruited():
    match = table("Cul=Cult Leader; Cop=Cop")
    night(match, "Cul recruit Kurt")
    night(match, "Cul recruit Cop")
    assert match.state.members("cult") == ["Cul", "Cop"]
    assert not match.state.role("Cop").abilities


def test_a_survivor_wins_beside_the_winners():
    match = table("Sur=Survivor; Vic=Vigilante")
    night(match, "Vic shoot Kurt")
    assert set(match.state.winners) == {"town", "survivor"}
