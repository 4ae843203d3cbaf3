"""A theme game's cast: reading it, dealing it, flipping it, and packing it for a reviewer."""

import re
from pathlib import Path

import pytest
import regatta
from regatta import PLAYERS, ROWS, write_cast

UNFIXED = [[*row[:-1], ""] for row in ROWS]


def with_cell(row, column, value):
    rows = [list(each) for each in ROWS]
    rows[row][regatta.COLUMNS.index(column)] = value
    return rows


def test_a_pm_has_the_gms_own_text_and_a_substitute_gets_it_too(gm):
    regatta.start(gm)
    gm("player replace Ann Neo")
    for pm in (gm.pm("Neo"), gm("status --as Neo").out):
        assert "[b]The Umpire[/b]" in pm
        assert "You hold the [color=red]flag[/color].\nWave it well." in pm
    assert "The Caterer" in gm.pm("Kurt")
    assert "The Caterer" not in gm.pm("Rex")


def test_the_rows_are_shuffled_by_the_seed_and_a_role_on_the_list_is_kept(gm):
    dealt = set()
    for seed in range(4):
        regatta.sign_up(gm, rows=UNFIXED, seed=seed)
        gm("player remove Rex")
        gm("player add Rex --role Tracker")
        gm("start")
        characters = tuple(player["character"] for player in gm.state["players"])
        assert (sorted(characters), characters[-1]) == (sorted(row[1] for row in ROWS), "The Reporter")
        dealt.add(characters)
        gm.restart()
    assert len(dealt) == 4


@pytest.mark.parametrize(
    ("how", "above"),
    [
        ({"delimiter": ";", "encoding": "cp1252"}, ""),
        ({"delimiter": "\t", "encoding": "utf-16"}, ""),
        ({"encoding": "utf-8-sig", "lineterminator": "\n"}, ""),
        ({}, "Our regatta game,,,\r\n,,,\r\n"),
    ],
)
def test_a_sheet_as_people_save_it(gm, how, above):
    rows = with_cell(2, "story", 'You say "allez", à la française; then\n\nyou rest.')
    regatta.sign_up(gm, rows=rows)
    clean = gm.json("cast")
    write_cast([*rows[:3], [""] * 8, *rows[3:]], "other.csv", **how)
    if above:
        Path("other.csv").write_bytes(above.encode() + Path("other.csv").read_bytes().replace(b"role,", b" ROLE ,", 1))
    gm("cast --drop")
    assert gm.json("cast other.csv") == clean


def test_a_column_for_the_team_is_part_of_the_role(gm):
    regatta.sign_up(gm)
    Path("sides.csv").write_text("Alignment,Role,Fake claim\nMafia,Cop,The Mascot\nTown,VT,\n", encoding="utf-8")
    rows = gm.json("cast sides.csv")["cast"]
    assert [(row["role"], row["safeclaim"]) for row in rows] == [("Mafia Cop", "The Mascot"), ("Townie", "")]


@pytest.mark.parametrize(
    ("row", "column", "value"),
    [
        (1, "role", "Xylophonist"),
        (2, "role", ""),
        (3, "story", "x" * 20_001),
        (4, "holds", "0 token"),
        (5, "player", "Nobody Here"),
        (6, "player", "ann"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_cell_is_refused_by_its_row_and_column(gm, row, column, value):
    regatta.sign_up(gm)
    write_cast(with_cell(row, column, value))
    assert f"row {row + 2}, column {column}" in gm.refused("cast cast.csv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("character,story\nA,B\n", "no column called role"),
        ("role,name\nCop,A\n", "character or player"),
        ("role,charcter\nCop,A\n", "Call it character"),
        ('role,story\nCop,"It never ends\nVT,B\n', "row 2: a cell opens with a quotation mark"),
        ("role,story\nCop,One, two\n", "row 2: it has more cells"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused(gm, text, cause):
    regatta.sign_up(gm)
    Path("bad.csv").write_text(text, encoding="utf-8")
    assert cause in gm.refused("cast bad.csv")


def test_it_must_fit_the_table_and_locks_at_the_start(gm):
    regatta.sign_up(gm)
    gm("player add Zed")
    assert "9 rows for 10 players" in gm.refused("start")
    gm("player remove Zed")
    gm("player replace Ann Neo")
    gm("start")
    assert gm.player("Neo")["character"] == "The Umpire"
    assert "has been dealt" in gm.refused("cast cast.csv")


@pytest.mark.parametrize(
    ("reveal", "shown"),
    [
        ("none", ""),
        ("team", "Mafia"),
        ("role", "Goon|The Saboteur|A drill is found."),
        ("full", "Goon|The Saboteur|A drill is found.|Mafia"),
        ("card", "Goon|The Saboteur|A drill is found.|Mafia|You drill the hulls.|one kill each night"),
    ],
)
def test_a_flip_shows_what_the_reveal_says_and_no_more(gm, reveal, shown):
    regatta.start(gm, f"reveal={reveal}", "colour.mafia=teal")
    post = gm("player remove Kurt").out
    possible = "Goon|The Saboteur|A drill is found.|Mafia|You drill the hulls.|one kill each night|The Caterer|Rex"
    assert "|".join(words for words in possible.split("|") if words in post) == shown
    assert ("[color=teal]Mafia[/color]" in post) == ("Mafia" in shown)


def test_a_role_that_is_revealed_as_another_has_that_card_and_no_story(gm):
    disguise = 'roles.goon = { appears_as = "townie", appears_to = ["reveal"] }\nreveal = "card"'
    Path("own.toml").write_text(f'extends = "classic"\n{disguise}', encoding="utf-8")
    regatta.sign_up(gm, rules="own.toml")
    gm("start")
    post = gm("player remove Kurt").out
    assert all(words in post for words in ("The Saboteur, Townie", "A drill is found.", "Town[/color]"))
    assert not re.search("drill the hulls|Goon|kill each night", post)


def test_a_card_leaves_out_a_goal_that_names_a_player(gm):
    regatta.start(gm, "reveal=card")
    assert "Cora" not in gm("player remove Gil").out


def test_a_teams_new_name_is_in_every_pm_result_and_story(gm):
    regatta.start(gm, "name.town=Rowers, Rower", "name.mafia=The Syndicate")
    regatta.to_night(gm)
    gm.act("Ann investigate Kurt")
    gm.resolve()
    gm("override end draw")
    everything = gm("pm --all --history").out + gm.post("ending")
    assert '"not Rower"' in everything
    assert "[b]not Rower[/b]" in everything
    assert not re.search(r"\b(Town|Mafia(?!:))\b|(?i:the the)|Serial Killer", everything.replace("Classic Mafia", ""))


def test_the_pack_has_every_pm_and_names_no_player(gm):
    rows = with_cell(7, "safeclaim", "the stroke")
    rows[2][0], rows[6][6] = "Informed", ""
    rows[2][2] = ""
    regatta.sign_up(gm, rows=rows)
    before = gm.saved()
    page, packed = gm("pack").out, gm.json("pack")
    assert gm.saved() == before
    assert [each["character"] for each in packed["roles"]] == [row[1] for row in ROWS]
    assert not re.search(rf"\b({'|'.join(PLAYERS)})\b", page)
    assert all(words in page for words in ("A drill is found.", "1,000 matches", "Roleblocker</b> and <b>Cop"))
    warnings = " ".join(packed["warnings"])
    assert all(words in warnings for words in ("is not safe", "nothing to tell", "no way to win", "Bots cannot play"))
    assert set(packed["warnings"]) <= set(gm("start").err.splitlines())


def test_the_pack_shows_the_gms_own_tags_and_fetches_no_picture(gm):
    regatta.sign_up(gm, rows=with_cell(1, "story", "[u]Steer[/u]. [img]https://example.org/boat.png[/img] <script>"))
    page = gm("pack").out
    assert all(shown in page for shown in ('<font color="red">flag</font>', "<u>Steer</u>", "boat.png</a>"))
    assert not any(raw in page for raw in ("[img]", "<img", "<script>"))


def test_a_setup_with_no_cast_has_a_pack_and_its_warnings_too(gm):
    gm.sign_up("classic", PLAYERS, "setup=2 Goons, Informed, Cop, 5 VT")
    assert len(gm.json("pack")["roles"]) == 9
    assert "nothing to tell" in gm("start").err


def test_balance_says_what_bots_cannot_play(gm):
    assert "Bots cannot play" in gm("balance --games 20", 'Goon, 4 VT, Neutral "Bookmaker"').all


def test_a_match_like_another_has_its_game_and_none_of_its_players(gm):
    regatta.start(gm, "reveal=card", "name.town=Rowers", "title=Regatta", "thread=https://forum.example/t/1")
    gm("new again --like match")
    settings = gm.json("settings --game again")
    assert (settings["reveal"], settings["title"], settings["gm"], settings["thread"]) == (
        "card",
        "Regatta",
        "Saffron",
        "",
    )
    assert gm.json("cast --game again")["cast"] == [
        row | {"player": ""} for row in gm.json("cast --game match")["cast"]
    ]
    assert gm.json("item list --game again")["items"][0]["role"].endswith("1-Shot Vigilante")
    assert gm.json("status --game again")["players"] == []


def test_a_running_match_is_taken_over_with_its_cast(gm):
    regatta.sign_up(gm)
    gm("start --phase 'day 3'")
    assert (gm.player("Bob")["character"], regatta.holds(gm, "Bob")) == ("The Coxswain", {"flare": 1, "token": 3})


def test_the_example_theme_game_is_played_to_its_end(gm):
    assert "The Skerry Light: the end" in gm("demo --theme").out
