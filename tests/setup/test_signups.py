from pathlib import Path

import pytest


def sign_up(gm, text, rules="classic"):
    Path("list.txt").write_text(text, encoding="utf-8")
    said = gm(f"new match --rules {rules} --players list.txt --gm Saffron")
    return [player["name"] for player in gm.json("status")["players"]], said.err


@pytest.mark.parametrize(
    "text",
    [
        "Sign up below.\n\n[b]Players (3/5):[/b]\n1. [b]Ann[/b]\n2. @Cora ✓\n3. Dan [GMT+1]\n4. \n5. (open)",
        "Rules:\n- No editing.\n- Have fun\nPlayers:\n- Ann\n- Cora, she/her\n- Dan\nSpectators:\n- Eli\nSee you soon",
        "1) Ann\n2) [s]Bob[/s]\n3) ~~Eli~~ Cora\n4) [Dan](https://a.example/d)\n5) Fay (reserve)\nSubs: Gil, Hal",
        "Host: Saffron\n1. Ann\n2. Cora\n3. Dan\n\nIf anyone drops out\n1. Eli\n2. Fay",
        "Ann\nCora\nDan\nReserves:\nEli",
        "Run by : @Saffron\nFlavour : Salt marshes\n1 @Ann\n2 @Cora\n3 @Dan\n4\n5",
        "Flavour : Salt marshes\nAnn\nCora\nDan\nStart date: Friday",
        "01 Ann\n02 [b]Cora[/b]\n03 Dan",
        "(1) Ann\n[2] Cora\n3/ Dan",
        "Welcome!\n-Ann\n-Cora\n-Dan",
        "Ann /in\n/in Cora\nDan: /in please\nEli /out\nFay /in as a reserve",
        "OTTERS\n1. Ann\nHERONS\n1. Cora\n2. Dan\nSpare subs\n1. Eli",
        "Players:\n1. Ann\n2. Cora\nTeam two\n1. Dan\nHouse rules\n1. No editing",
        "North Shore\n- Ann\n- Cora\nSouth Shore\n- Dan",
        "1. Ann\n2. Cora\n1. Dan",
        "Players:\n1. Ann\n2. Cora\n3. Dan\nLast year's winners\n1. Eli",
        "[list=1]\n[*][user]Ann[/user]\n[*]Cora - confirmed\n[*]Dan\n[*]TBD\n[/list]",
    ],
)
def test_a_sign_up_post(gm, text):
    assert sign_up(gm, text)[0] == ["Ann", "Cora", "Dan"]


def test_what_was_skipped_is_shown(gm):
    said = sign_up(gm, "1. Ann (new)\n2. Cora\n3. OPEN\nReserves:\n1. Eli\nWe start on Friday.")[1]
    for skipped in ("(new)", "OPEN", "Eli", "We start on Friday."):
        assert f'Skipped "{skipped}"' in said


def test_names_that_look_like_something_else_stay(gm):
    names = ["Spec", "Cory", "Open OrderBook", "xX_Zoë_Xx", "Mr. T", "[b]x", "Cast", "50 Pence", "-Moth-", "Re:Verse"]
    assert sign_up(gm, "\n".join(names))[0] == names


def test_a_character_is_a_target_and_appears_in_posts(gm):
    cast = "1. Skylark as Duchess Odile (she/her)\n2. newt (playing Tam)\n3. Ash - playing Old Fergus\n4. Bo\n5. Cy"
    assert sign_up(gm, cast, "seven-seas")[0] == ["Skylark", "newt", "Ash", "Bo", "Cy"]
    assert "Skylark as Duchess Odile" in gm("start").out
    gm.thread("newt: [b]Odile[/b]", "Bo: I vote for [b]the Duchess[/b]", "Cy: [b]Fergus[/b]")
    assert gm.votes == {"newt": "Skylark", "Bo": "Skylark", "Cy": "Ash"}
    gm.thread(f"Saffron: {gm('tally').out}")
    assert gm.json("audit")["counts"][0]["differences"] == []
    gm("player replace Ash Dee")
    assert "The others know you as Old Fergus" in gm.pm("Dee")


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200d", "\uffa0 \u115f"])
def test_a_name_that_looks_blank_is_refused(gm, name):
    gm("new match --rules classic")
    assert "cannot be a name" in gm.refused("player add", name)


def test_a_character_in_quotes_and_one_added_later(gm):
    assert sign_up(gm, '1. @pip_9 as "Cookie" the cook\n2. Bo\n3. Cy', "seven-seas")[0] == ["pip_9", "Bo", "Cy"]
    gm("start")
    gm("player alias Bo 'Lady Grey' --character")
    assert "Bo as Lady Grey\n2. Cy\n3. pip_9 as Cookie" in gm.post("players")
