"""A theme game from the console's forms alone."""

import io
from pathlib import Path

import regatta
from at_the_console import Console


def test_a_cast_is_dropped_edited_and_previewed(gm):
    gm.sign_up("classic", regatta.PLAYERS)
    regatta.write_cast()
    console = Console(gm)
    page = console("paste_cast", "cast", sheet=(io.BytesIO(Path("cast.csv").read_bytes()), "cast.csv"))
    assert "You are The Umpire." in page.css_first(".proof").text()
    before = gm.json("cast")["cast"]
    fields = page.css("#form-edit_cast fieldset :is(input, textarea)")
    form = {each.attributes["name"]: each.attributes.get("value") or each.text() for each in fields}
    console("edit_cast", "cast", **form | {"story-2": "<b>You</b> shout.", "delete": "9"})
    assert gm.json("cast")["cast"] == [before[0], before[1] | {"story": "<b>You</b> shout."}, *before[2:8]]
    refused = console.send("edit_cast", "cast", **form | {"role-3": "Xylophonist", "story-1": "Kept as typed."})
    assert "row 3, column role" in refused.text
    assert "Kept as typed." in refused.text
    assert "Player 8" in console.open("GET", "/match/match/pack?secrets=1").text
    assert "Umpire" not in console.open("GET", "/match/match/pack").text


def test_the_books_are_kept(gm):
    regatta.start(gm)
    console = Console(gm)
    console("define_item", "books", name="vest", role="Bulletproof", to_the_killer="1")
    console("pass_item", "books", name="vest", to="Cora")
    console("pass_item", "books", name="token", count="2", to="Cora", **{"from": "Bob"})
    console("keep_note", "books", text="Rain.", on="night 1")
    console("secret_vote", "books", voter="Ann", target="Rex")
    console("override", "players", kind="win", player="Gil")
    console("add_to_the_bench", "players", name="Zed", place="spectator")
    assert (regatta.holds(gm, "Cora"), gm.state["secret_votes"]) == ({"vest": 1, "token": 2}, {"Ann": "Rex"})
    console("close", "preview", force="1", epilogue="Dusk.")
    gm.resolve()
    amendment = {"night": "1", "player": "Ann", "words": "investigate Rex"}
    assert "not Town" in console("try_amending", "books", **amendment).text()
    assert "result on Rex" not in gm("status --as Ann").out
    console("amend_night", "books", **amendment)
    assert "result on Rex" in gm("status --as Ann").out
    assert (gm.player("Gil")["won"], gm.state["spectators"], len(gm.state["requests"])) == (True, ["Zed"], 1)
