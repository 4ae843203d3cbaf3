"""Before the start, the list, the names and the game may all change. A match may be put away."""

from pathlib import Path

import pytest
from at_the_console import Console
from on_the_server import words_on
from table import CRUISE

FIVE = "Anm Bob Cora Dan Eli"


def names(gm):
    return [player["name"] for player in gm.state["players"]]


def test_a_sign_up_list_can_be_pasted_again(gm):
    gm.sign_up("classic", FIVE)
    page = Console(gm)("add", players="Players:\n1. anm\n2. Bob\n3. Fay\n4. Cora\n5. Eli").text()
    assert names(gm) == [*FIVE.split(), "Fay"]
    assert "That list lacks Dan" in page


def test_a_mended_name_leaves_the_old_one_free(gm):
    gm.sign_up("classic", "Anm:cop Bob Cora Dan Eli")
    gm("note 'Is new to this.' --player Anm")
    gm("player rename Anm Ann")
    gm("player add Anm")
    assert names(gm) == ["Ann", "Bob", "Cora", "Dan", "Eli", "Anm"]
    assert (gm.player("Ann")["role"], gm.player("Ann")["aliases"], gm.player("Anm")["role"]) == ("cop", [], None)
    assert gm.json("note")["notes"][0]["player"] == "Ann"
    gm("undo")
    gm("undo")
    assert names(gm) == FIVE.split()


def test_a_mended_name_keeps_its_row_of_the_cast(gm):
    gm.sign_up("classic", FIVE)
    Path("cast.csv").write_text("role,player\nGoon,Anm\nCop,\nVT,\nVT,\nVT,")
    gm("cast cast.csv")
    gm("player rename Anm Ann")
    gm("start")
    assert gm.player("Ann")["role"] == "goon"


def test_another_game_keeps_what_it_can_take(gm):
    gm.sign_up("seven-seas", CRUISE, "day_length=36h", "timezone=Europe/Paris")
    before = gm.json("settings"), gm.state
    assert "cannot take" in gm("change-game classic").all
    assert (gm.json("settings")["day_length"], gm.json("settings")["timezone"]) == ("36h", "Europe/Paris")
    assert gm.player("Kurt")["role"] is None
    gm("undo")
    assert (gm.json("settings"), gm.state) == before
    gm("redo")
    gm("new again --like match")
    assert gm.json("status --game again")["game"] == "Classic Mafia"


@pytest.mark.parametrize("game", ["werewolf", "inquisition", "seven-seas"])
def test_another_game_can_be_played(gm, game):
    gm.sign_up("classic", [seat.partition(":")[0] for seat in CRUISE.split()], "setup=3 Goons, Cop, 9 VT")
    Console(gm)("change_game", rules=game)
    gm("start")
    roles = [role["id"] for team in gm.json("rules", game)["teams"] for role in team["roles"]]
    assert all(player["role"] in roles for player in gm.state["players"])
    assert "already started" in gm.refused("change-game classic")


def test_a_cast_is_not_lost_to_another_game(gm):
    gm.sign_up("seven-seas", FIVE)
    Path("cast.csv").write_text("role,character\nPirate,Hook\nVacationer,Wendy")
    gm("cast cast.csv")
    assert "has no such role" in gm.refused("change-game classic")


def test_a_setup_may_end_with_an_and(gm):
    gm.sign_up("classic", FIVE, "setup=a goon, one-shot vig and 3 vanillas")
    gm("start")
    assert [player["role"] for player in gm.state["players"]].count("townie") == 3


def test_a_setup_keeps_its_lines(gm):
    gm.sign_up("classic", FIVE)
    assert ";" not in gm("settings setup", "Mafia:\nGoon\n\nTown:\nCop\n3 VT").all.splitlines()[0]
    assert Console(gm).page(secrets=True).css_first("#form-setup textarea").text().startswith("Mafia:\nGoon\nTown:")


def test_a_match_is_put_away_whole_and_brought_back(gm):
    gm.start()
    gm.vote("Ann", "Bob")
    files = {file.name: file.read_bytes() for file in Path("games").glob("match.*")}
    gm("put-away Match")
    assert "no match" in gm.refused("status")
    assert "put away" in gm.refused("new match --rules classic")
    assert gm("bring-back").out.split() == ["match"]
    gm("bring-back match")
    assert {file.name: file.read_bytes() for file in Path("games").glob("match.*")} == files


def test_deleting_takes_two_steps_and_spares_other_matches(gm):
    gm.start()
    gm("new match2 --rules classic")
    console = Console(gm)
    assert "is put away" in gm.refused("delete match --yes")
    for name in ("match", "match2"):
        console.open("POST", "/matches/put-away", data={"match": name})
    assert "cannot be undone" in gm.refused("delete match")
    assert console.open("POST", "/matches/delete", data={"match": "../match2", "sure": "1"}).status_code == 409
    assert console.open("POST", "/matches/delete", data={"match": "match", "sure": "1"}).status_code == 303
    assert {file.name.partition(".")[0] for file in Path("games/put-away").iterdir()} == {"match2"}
    gm("new match --rules classic")


def test_a_takeover_is_held_to_the_rules(gm):
    gm.sign_up("seven-seas", CRUISE)
    console = Console(gm)
    assert "Photographer" in console.page(secrets=True).css_first("#form-adopt").text()
    (office,) = console.page(secrets=True).css("#form-adopt select")[0].css("option")[1:2]
    two = {
        f"{key}-{name}": value for name in ("Ann", "Bob") for key, value in (("uses", ""), ("office", office.text()))
    }
    assert "Only one player can be" in console.send("adopt", phase="day 2", **two).text
    gm.restart()
    gm.sign_up("classic", ["Ann:2-shot cop", "Bob:goon", "Cora:townie", "Dan:townie", "Eli:townie"])
    assert "at most 2 uses" in console.send("adopt", phase="day 2", **{"uses-Ann": "3"}).text


def test_the_roster_can_change_while_the_players_confirm(gm):
    gm.sign_up("classic", "Ann:townie Bob:townie Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon")
    Console(gm)("start", flavor="The fog rolls in.", wait="1")
    console = Console(gm)
    assert all(console.page("players").css_first(f"#form-{form}") for form in ("replace", "remove", "alias"))
    console("replace", player="Ann", new="Neo")
    console("remove", player="Bob")
    console("alias", player="Cora", kind="name", alias="Coral")
    assert "The fog rolls in." in console.page("preview").css_first("textarea").text()
    console("close", force="1")
    assert all(words in gm.post("opening") for words in ("The fog rolls in.", "Neo", "Coral"))


def test_another_game_keeps_roles_in_quotes_and_who_is_out(gm):
    rows = ["name,role,out,uses", 'Ann,"Town ""Baker""",yes,', 'Bob,"Mafia ""Cop""",,', "Cora,2-Shot Cop,,1"]
    Path("players.csv").write_text("\n".join([*rows, *(f"{name},VT,," for name in ("Dan", "Eli", "Fay"))]))
    gm("new match --rules classic --players players.csv")
    before = gm.state
    assert "cannot take" not in gm("change-game classic").all
    assert gm.state == before
    gm("start --phase 'night 2'")
    assert (gm.out, gm.player("Cora")["uses"], gm.state["waiting"]["Bob"][-1]) == ({"Ann"}, {"investigate": 1}, "act")


def test_a_name_that_signed_up_in_the_thread_stays_its_players(gm):
    gm.sign_up("classic", FIVE)
    gm("read -", paste="#1 Fay: /in")
    gm("player rename Fay Faye")
    gm("read -", paste="#2 Fay: /out")
    assert names(gm) == FIVE.split()


def test_twins_show_the_same_when_another_game_drops_a_role_of_one(gm):
    shown = []
    for cast in (FIVE, "Anm:godfather Bob Cora Dan Eli"):
        gm.sign_up("classic", cast)
        console = Console(gm)
        form = {"screen": "phase", "rules": "seven-seas", "stamp": console.open("GET", "/match/match/stamp").text}
        answer = console.open("POST", "/match/match/do/change_game", data=form, follow_redirects=True)
        shown.append((words_on(answer), "cannot take" in console.page(secrets=True).text()))
        gm.restart()
    assert shown[0][0] == shown[1][0]
    assert [is_told for _, is_told in shown] == [False, True]
