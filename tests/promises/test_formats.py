"""A file of any released format opens whole, and nothing in one is known by its place among the others."""

import re
import tomllib
from pathlib import Path

import pytest
from table import ROOT

from gmtool.engine.journal import reasons
from gmtool.store import match_cache, old_reasons, reason_codes

OLD_FILES = ["format-1", "format-2", "format-2-connected", "format-2-undone"]
VIEWS = ["status --secrets", "tally", "review --secrets", "requests --secrets", "pm --all --history", "log"]


def put(gm, name):
    Path("games").mkdir()
    gm.file.write_bytes((ROOT / "tests" / "data" / f"{name}.toml").read_bytes())
    return gm.file.read_bytes()


def views(gm):
    match_cache.forget()
    return [gm.json(command) for command in VIEWS]


def delete_step(gm, words):
    head, *steps = re.split(r"(?m)^(?=\[\[step\]\])", gm.file.read_text(encoding="utf-8"))
    steps.remove(next(step for step in steps if words in step))
    gm.file.write_text("".join([head, *steps]), encoding="utf-8")


@pytest.mark.parametrize("name", [*OLD_FILES, "format-3"])
def test_looking_changes_no_file(gm, name):
    before = put(gm, name)
    assert views(gm)[0]["players"]
    assert gm.saved() == {gm.file: before}


@pytest.mark.parametrize("name", OLD_FILES)
def test_an_old_file_is_the_same_match_in_format_3_and_a_copy_is_kept(gm, name):
    old, before = put(gm, name), views(gm)
    kept = re.search(r"kept as (\S+)\.\n", gm("undo").err)[1]
    gm("redo")
    steps = tomllib.loads(gm.file.read_text(encoding="utf-8"))["step"]
    assert [step["did"] for step in steps[:-2]] == [step["did"] for step in tomllib.loads(old.decode())["step"]]
    assert [step["id"] for step in steps] == list(range(1, len(steps) + 1))
    assert {step["by"] for step in steps} <= {"GM", "gmtool"}
    assert (views(gm), Path(kept).read_bytes()) == (before, old)
    assert "format = 3" in gm.file.read_text(encoding="utf-8")


def test_what_was_undone_in_format_2_keeps_the_numbers_that_it_had(gm):
    put(gm, "format-2-undone")
    gm("redo")
    gm("redo")
    match_cache.forget()
    assert [(each["id"], each["author"]) for each in gm.doubts] == [(1, "Ann"), (2, "Cora"), (3, "Dan")]
    assert [(each["id"], each["author"]) for each in gm.json("requests")["requests"]] == [(1, "Bob")]
    assert 'entry = "requested"\nkind = "count"' in gm.file.read_text(encoding="utf-8")


def test_comments_in_an_old_file_survive_and_nothing_in_a_string_is_one(gm):
    text = put(gm, "format-2-undone").decode()
    text = "# Spring.\n" + text.replace('name = "Ann"', 'name = "Ann" # With the hat.') + "# Thank the hosts.\n"
    gm.file.write_text(text, encoding="utf-8")
    gm("redo")
    after = gm.file.read_text(encoding="utf-8")
    assert [after.count(each) for each in ("# Spring.", "# With the hat.", "# Thank the hosts.", "# No comment")] == [
        1
    ] * 4
    assert after.index('name = "Ann"') < after.index("# With the hat.") < after.index('entry = "dealt"')


def test_deleting_an_early_step_by_hand_shifts_no_number(gm):
    gm.start()
    gm.thread("Ann: [b]Mod: can I be replaced?[/b]", "Ann: Vote: Bob")
    gm("vote Ann Cora")
    gm.thread("Bob: [b]Mod: when is the deadline?[/b]", "Cora: [b]Mod: may I edit?[/b]", "Dan: Vote: Eli")
    gm("vote Eli Fay")
    gm("vote Fay Eli")
    gm("requests 2 --done")
    gm("review --post h2 --ignore")
    for words in ("can I be replaced", "Ann → Cora"):
        delete_step(gm, words)
    assert [(each["id"], each["author"]) for each in gm.json("requests")["requests"]] == [(3, "Cora")]
    assert ([(each["id"], each["author"]) for each in gm.doubts], gm.votes) == ([(2, "Dan")], {"Fay": "Eli"})


def test_nor_that_of_a_held_pm_or_the_id_of_one_that_was_sent(gm):
    gm.start("classic", "Ann:cop Bob:doctor Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon")
    gm.vote_out("Fay")
    gm.clear_outbox()
    for pm in ("Ann: investigate Dan or Eli?", "Bob: protect Dan or Eli?", "Kurt: kill Dan or Eli?"):
        gm("inbox -", paste=pm)
    gm("review 2 --ignore")
    gm("override pm Cora Boo.")
    gm("pm Cora --mark-sent")
    gm("override pm Cora Boo.")
    for words in ("investigate Dan or Eli", "Queued a PM to Cora"):
        delete_step(gm, words)
    assert [(pm["id"], pm["from"]) for pm in gm.json("review --secrets")["pms"]] == [(3, "Kurt")]
    assert "Boo." in gm.pm("Cora")


def test_an_undo_takes_back_its_own_step_or_none(gm):
    gm.start()
    gm("vote Ann Bob")
    gm("vote Cora Dan")
    gm("undo")
    delete_step(gm, 'seat = "Cora"\ntarget')
    assert gm.votes == {"Ann": "Bob"}


def test_two_steps_with_one_id_are_refused_by_line(gm):
    gm.start()
    text = gm.file.read_text(encoding="utf-8")
    gm.file.write_text(text.replace("\nid = 2\n", "\nid = 1\n"), encoding="utf-8")
    line = text[: text.index("\nid = 2\n")].count("\n") + 2
    assert f"line {line}: id: an earlier one has the number 1." in gm.refused("check")


def test_a_reason_is_stored_as_its_code(gm):
    gm.start()
    gm.thread("Ann: Vote: Bob", "Cora: [b]Hm.[/b]")
    text = gm.file.read_text(encoding="utf-8")
    gm.file.write_text(text.replace('why = "not_bold"', 'why = "not_bald"'), encoding="utf-8")
    assert 'Did you mean "not_bold"?' in gm.refused("check")


@pytest.mark.parametrize("names", [("Ann",), ("Salt and Pepper", "Bond, James", "Now or Never")])
def test_each_code_gives_back_its_reason(names):
    every = [*reasons.Flaw, *reasons.Obstacle, *(reasons.UnsureVote(hunch, names) for hunch in reasons.Hunch)]
    every += [
        reasons.UnsureName(names),
        reasons.ReadAs(names[0]),
        reasons.OtherAuthor("4", "Ann"),
        reasons.Recorded("?"),
    ]
    assert [reason_codes.read(*reason_codes.written(reason)) for reason in every] == every


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("it is not in bold", reasons.Flaw.NOT_BOLD),
        ("read as Bond, James", reasons.ReadAs("Bond, James")),
        ("it fits Salt and Pepper and Bond, James", reasons.UnsureName(("Salt and Pepper", "Bond, James"))),
        ("it may mean nobody, or Ann", reasons.UnsureVote(reasons.Hunch.NOBODY_OR_A_PLAYER, ("Ann",))),
        ("post 4 was first read as Ann's", reasons.OtherAuthor("4", "Ann")),
        ("the ink ran", reasons.Recorded("the ink ran")),
    ],
)
def test_an_old_sentence_gives_back_its_reason(sentence, reason):
    assert old_reasons.recognise(sentence, ["Ann", "Salt and Pepper", "Bond, James"]) == reason
