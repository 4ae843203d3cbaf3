import pytest
from table import TOWN


def kinds(gm, flags=""):
    return [request["kind"] for request in gm.json(f"requests {flags}")["requests"]]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("@mod does a tie go to dice?", ["question"]),
        ("[b]Saffron[/b], when does the day end?", ["question"]),
        ("Is that allowed, Saffron?", ["question"]),
        ("[b]Mod: you have me on the wrong wagon in that vote count[/b]", ["question"]),
        ("[b]Mod: is Bob V/LA?[/b]", ["question"]),
        ("V/LA until Monday", ["away"]),
        ("[b]I'll be away this weekend[/b]", ["away"]),
        ("[b]GM: sorry, I need to be replaced[/b]", ["replace"]),
        ("Requesting replacement.", ["replace"]),
        ("Can we get a vote count?", ["count"]),
        ("[b]Mod: VC please. Also I'm V/LA tomorrow.[/b]", ["away", "count"]),
        ("[b]Kill: Bob[/b]", ["action"]),
        ("The mod said that Bob is V/LA, and he ran away.", []),
        ("[b]Unofficial vote count[/b]", []),
        ("Thanks, Saffron!", []),
        ("I am not going to replace out.", []),
        ("[quote=Bob]@mod V/LA[/quote] Enjoy it.", []),
    ],
)
def test_what_a_post_asks(gm, text, wanted):
    gm.start()
    gm.thread(f"Ann: {text}")
    assert kinds(gm) == wanted


def test_a_request_shows_until_it_is_done_and_is_gathered_once(gm):
    gm.start()
    page = "#1 Ann: [b]Mod: V/LA until Friday[/b]"
    assert "Ann will be away" in gm("read -", paste=page).out
    gm("read -", paste=page)
    assert gm("status").out.count("V/LA") == 1
    gm("requests 1 --done")
    assert "V/LA" not in gm("read -", paste=page).out + gm("status").out
    assert "No request 1" in gm.refused("requests 1 --done")
    gm("undo")
    assert kinds(gm) == ["away"]


def test_a_question_by_pm_is_secret(gm):
    gm.start(cast=f"{TOWN} Cy:cop")
    gm.resolve()
    gm("inbox -", paste="Cy: Check Bob. Would a Godfather fool me?\nKurt: Could you kill Ann, please?")
    assert (kinds(gm), kinds(gm, "--secrets")) == ([], ["question"])
    for command in ("status", "status --json", "requests", "log", "report"):
        assert "fool" not in gm(command).all
    gm("requests --all --done")
    assert "fool" in gm("status --secrets").out


def test_a_post_by_one_who_is_out_is_a_breach_only_after_the_verdict(gm):
    gm.start()
    verdict = gm.vote_out("Bob")
    gm.thread("Bob: my last words", f"Saffron: {verdict}", "Bob: boo")
    assert [(each["kind"], each["text"]) for each in gm.json("requests")["requests"]] == [("breach", "boo")]
