"""A decision is made in one place, so the terminal and the console leave the same journal."""

import shutil

from at_the_console import Console

CAST = "Ann:cop Bob:doctor Cora:townie Dan:townie Eli:townie Fay:townie Gil:vigilante Kurt:goon Rex:goon"
POSTS = """#1 Saffron: [b]Day 1 is open.[/b]
#2 Ann: [b]Vote: Dan[/b]
#3 Bob: Vote: Dan
#4 Cora: [b]Mod: can we have a count?[/b]
#5 Stranger: [b]Vote: Ann[/b]
"""
PMS = """#11 Ann: investigate Ann
#12 Bob: protect Cora or Eli
#13 Stranger: kill Ann
#14 Cora: I would shoot Kurt if I could
#15 Gil: shoot Dan
#16 Dan: investigate Kurt
"""
# Each is a command, with what is piped to it, and the form that does the same.
MOVES = [
    ("player alias Cora Coco", "", "alias", {"player": "Cora", "alias": "Coco", "kind": "nickname"}),
    ("start --wait --flavor Ahoy", "", "start", {"flavor": "Ahoy", "wait": "1"}),
    ("act Ann confirm", "", "confirm", {"player": "Ann"}),
    ("next --force", "", "close", {"force": "1"}),
    ("pm --all --mark-sent", "", "mark_sent", {}),
    ("read -", POSTS, "read", {"text": POSTS}),
    ("review --post 3 --as Dan", "", "rule", {"post": "3", "target": "Dan"}),
    ("review --post 5 --ignore", "", "rule", {"post": "5", "ruling": "ignore"}),
    ("requests 1 --done", "", "attend", {"number": "1"}),
    ("deadline +2h", "", "deadline", {"when": "+2h"}),
    ("player replace Fay Zed", "", "replace", {"player": "Fay", "new": "Zed"}),
    ("vote Eli Ann", "", "vote", {"voter": "Eli", "target": "Ann"}),
    ("undo", "", "undo", {}),
    ("redo", "", "redo", {}),
    ("vote Eli Dan", "", "vote", {"voter": "Eli", "target": "Dan"}),
    ("vote Kurt Dan", "", "vote", {"voter": "Kurt", "target": "Dan"}),
    ("vote Rex Dan", "", "vote", {"voter": "Rex", "target": "Dan"}),
    ("next --flavor Dusk", "", "close", {"flavor": "Dusk"}),
    ("inbox -", PMS, "pms", {"text": PMS}),
    ("review 3 --as 'protect Cora'", "", "rule_on_pm", {"number": "3", "words": "protect Cora"}),
    ("act Gil shoot Gil", "", "act", {"player": "Gil", "words": "shoot Gil"}),
    ("act Ann investigate Kurt", "", "act", {"player": "Ann", "verb": "investigate", "target": "Kurt"}),
    ("act Mafia kill Eli", "", "act_as_a_team", {"team": "mafia", "verb": "kill", "target": "Eli"}),
    ("activity --remind", "", "remind", {}),
    ("override spare Eli", "", "override", {"kind": "fate", "player": "Eli", "value": "spared"}),
    ("next --force", "", "close", {"force": "1"}),
    ("player remove Kurt", "", "remove", {"player": "Kurt"}),
    ("override end town", "", "override", {"kind": "end", "value": "town"}),
]
REFUSED = {"act Gil shoot Gil"}


def test_one_match_played_in_each_leaves_the_same_file(gm):
    gm.sign_up("classic", CAST)
    shutil.copy(gm.file, "games/other.toml")
    console = Console(gm, "other")
    for command, paste, form, fields in MOVES:
        said, answer = gm.run(f"--game match {command}", paste=paste), console.send(form, **fields)
        assert (said.status, answer.status_code) == ((1, 409) if command in REFUSED else (0, 200)), (command, said.err)
        assert gm.file.with_stem("other").read_text(encoding="utf-8") == gm.file.read_text(encoding="utf-8"), command
        gm.wait(minutes=1)


def test_a_pasted_pm_that_is_not_entered_gets_a_reply_or_stays_before_the_gm(gm):
    gm.start("classic", CAST)
    gm.vote_out("Dan")
    gm.clear_outbox()
    gm("inbox -", paste=PMS)
    assert [pm["to"] for pm in gm.json("pm --all")] == ["Ann", "Gil"]
    assert '"investigate Ann" was not entered. You cannot investigate yourself.' in gm.pm("Ann")
    assert [pm["from"] for pm in gm.json("review --secrets")["pms"]] == ["Bob"]
    assert [each["author"] for each in gm.json("requests --secrets")["requests"]] == ["Stranger", "Cora", "Dan"]
