"""The promises hold for a GM who copies and pastes, and who slips."""

import re
import sqlite3
from pathlib import Path

import pytest
from at_the_console import Console
from cruise import sail
from selectolax.lexbor import LexborHTMLParser
from table import TOWN

POWERS = "Ann:cop Bob:doctor Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon"


@pytest.fixture
def night(gm):
    gm.start("classic", POWERS)
    gm.vote_out("Fay")
    gm.clear_outbox()


@pytest.mark.parametrize(("first", "second"), [("Jordan", "Dan"), ("Big Dan", "Dan"), ("Dan", "Big Dan")])
@pytest.mark.parametrize("step", ["player remove '{}'", "player replace '{}' Neo{}"])
def test_a_notice_is_about_the_player_whose_whole_name_it_has(gm, first, second, step):
    others = [f"{name}:townie" for name in ("Ann", "Bob", "Cora", "Eli", "Fay", first, second)]
    gm.start("classic", [*others, "Kurt:goon"])
    gm.thread("Saffron: " + gm(step.format(first, "ma")).out.replace("\n", " "))
    assert "at your notice" not in gm(step.format(second, "ra")).err


@pytest.mark.parametrize(
    "post",
    [
        "[b]Vote: Bob[/b] [b]Mod: my role PM is wrong.[/b]",
        "[b]Vote: Bob Mod: my role PM is wrong.[/b]",
        "[b]Unvote[/b] [b]Vote: Bob[/b] [b]Saffron, is my role PM wrong?[/b]",
        "[b]Mod: my role PM is wrong.[/b] [b]Vote: Bob[/b]",
    ],
)
def test_a_request_is_kept_beside_a_vote(gm, post):
    gm.start()
    gm.thread(f"Ann: {post}")
    assert ["role PM" in each["text"] for each in gm.state["requests"]] == [True]


def test_keeping_a_held_pm_never_discards_it(gm, night):
    gm("inbox -", paste="Ann: investigate Sparrow")
    assert "no reading to keep" in gm.refused("review 1 --keep")
    gm("player alias Kurt Sparrow")
    gm("review 1 --keep")
    assert [each["order"] for each in gm.state["orders"]] == ["investigate Kurt"]


def test_posts_before_the_first_one_read_are_a_gap_until_the_day_has_a_start(gm):
    gm.start()
    gm("read -", paste="#21 Ann: [b]Vote: Bob[/b]")
    assert gm.json("tally")["gaps"] == ["#1 to #20"]
    gm("read --from 21 -", paste="#21 Ann: [b]Vote: Bob[/b]")
    assert gm.json("tally")["gaps"] == []


@pytest.mark.parametrize(("gone", "heir"), [("Cop", "Deputy"), ("2-Shot Cop", "Universal Backup")])
def test_a_backup_has_the_role_when_a_match_is_taken_over(gm, gone, heir):
    rows = [f"Ann,{gone},yes", f"Bob,{heir},", "Cora,VT,", "Dan,VT,", "Eli,VT,", "Kurt,Goon,"]
    Path("list.csv").write_text("\n".join(["name,role,out", *rows]), encoding="utf-8")
    gm("new match --rules classic --players list.csv")
    gm("start --phase 'night 3'")
    assert "is in" in gm("act Bob investigate Kurt").out


def test_what_is_typed_for_a_player_stays_theirs_when_another_is_dropped(gm):
    gm.sign_up("classic", "Ann Bob Cora Dan Eli Fay Kurt")
    console = Console(gm)
    fields = console.page(secrets=True).css("#form-cast input:not([type]), #form-adopt input[type=checkbox]")
    console("remove", player="Ann")
    after = console.page(secrets=True).css("#form-cast input:not([type]), #form-adopt input[type=checkbox]")
    labels = {field.attributes["name"]: field.parent.text() for field in fields}
    assert all(labels[field.attributes["name"]] == field.parent.text() for field in after)
    console("cast", **{"role-Cora": "Cop", "note-Cora": ""})
    assert [player["name"] for player in gm.state["players"] if player["role"]] == ["Cora"]


@pytest.mark.parametrize("is_asked", [True, False])
def test_a_paragraph_goes_in_the_verdict_whether_or_not_anyone_is_asked(gm, is_asked):
    sail(gm, "day 1")
    if not is_asked:
        gm("act Pia pass --standing")
    gm.vote("Bob", "Eli")
    gm("next --force --flavor Thunderclap")
    assert bool(gm.asked) == is_asked
    if is_asked:
        gm.resolve()
    assert ("Thunderclap" in gm.post("final"), "Thunderclap" in gm.post("verdict")) == (False, True)


def test_no_public_command_shows_by_its_next_step_who_has_a_power(gm):
    said = []
    for role in ("townie", "cop"):
        gm.start("classic", TOWN.replace("Ann:townie", f"Ann:{role}"))
        gm.vote_out("Fay")
        gm.clear_outbox()
        gm("act Kurt kill Dan")
        commands = [
            "status",
            "log",
            "activity",
            "tally",
            "deadline",
            "requests",
            "review",
            "thread",
            "why Ann",
            "check",
        ]
        said.append([gm(command).all for command in commands])
        if role == "cop":
            gm("act Ann investigate Kurt")
        gm.resolve()
        said[-1] += [gm(command).all for command in commands]
        gm.restart()
    assert said[0] == said[1]


def test_a_refused_start_names_no_role_while_secrets_are_hidden(gm):
    gm.sign_up("classic", "Ann:doctor Bob Cora Dan Eli", "setup=Goon, Cop, 3 VT")
    console = Console(gm)
    form = {"screen": "phase", "form": "start", "stamp": console.open("GET", "/match/match/stamp").text}
    errors = [
        LexborHTMLParser(console.open("POST", f"/match/match/do/start?secrets={shown}", data=form).text).css_first(
            ".error"
        )
        for shown in (0, 1)
    ]
    assert [bool(re.search("(?i)doctor", error.text())) for error in errors] == [False, True]
    assert "Doctor" in errors[1].text()


@pytest.mark.parametrize("how", ["act Ann investigate Kurt", "act Ann pass", "pm Ann --drop"])
def test_a_refusal_leaves_the_outbox_once_it_is_put_right_or_dropped(gm, night, how):
    gm("inbox -", paste="Ann: investigate Ann")
    assert "not entered" in gm.pm("Ann")
    gm(how)
    assert gm.json("pm --all") == []


def test_the_outbox_says_that_a_result_waits_for_its_post(gm, night):
    gm("act Ann investigate Kurt")
    gm.resolve()
    warning = "Send no PM until you have published the morning post"
    assert all(warning in text for text in (gm("pm").err, gm("pm Ann").err, Console(gm).page("outbox", True).text()))
    gm.thread("Saffron: [b]Day 2 is open.[/b]")
    assert warning not in gm("pm").err


def count_one_day(console, page=None, **fields):
    kept = page.css_first("input[name=pastes]") if page else None
    form = {"form": "count", "players": "Ann\nBob\nCora\nDan", "gm": "Saffron", "rules": "classic", "forum": "phpbb"}
    form |= {"pastes": kept.attributes["value"]} if kept else {}
    return LexborHTMLParser(console.open("POST", "/count", data=form | fields).text)


def test_a_second_paste_adds_to_a_count_of_one_day(gm):
    console = Console(gm)
    page = count_one_day(console, text="#1 Ann: [b]Vote: Bob[/b]")
    page = count_one_day(console, page, text="#2 Cora: [b]Vote: Bob[/b]")
    assert "Bob (2)" in page.css_first(".shown").text()
    assert "Bob (1)" in count_one_day(console, page, **{"from": "2"}).css_first(".shown").text()


@pytest.mark.parametrize(
    "before",
    [
        ["Saffron: Day 1 is closed."],
        ["Dan: [b]Vote: Ann[/b]", "Saffron: Day 1 is closed.", "Saffron: Night 1 is open.", "Saffron: Day 2 is open."],
        ["Dan: [b]Vote: Ann[/b]", "Saffron: Day 4 is open."],
    ],
)
def test_one_day_is_counted_whatever_day_it_is(gm, before):
    posts = [*before, "Ann: [b]Vote: Bob[/b]", "Saffron: Day 4 is closed.", "Cora: [b]Vote: Dan[/b]"]
    Path("list.txt").write_text("Ann\nBob\nCora\nDan", encoding="utf-8")
    paste = "".join(f"#{number} {post}\n" for number, post in enumerate(posts, 40))
    assert gm.json("count - --players list.txt --gm Saffron", paste=paste)["votes"] == {"Ann": "Bob"}


def test_an_audit_keeps_to_its_bounds(gm):
    count = "Saffron: Vote count\nBob (1): Ann\nNot voting (3): Bob, Cora, Dan"
    paste = f"#41 Dan: [b]Vote: Ann[/b]\n#42 Ann: [b]Vote: Bob[/b]\n#43 {count}\n#44 Ann: [b]Unvote[/b]\n#45 {count}\n"
    Path("list.txt").write_text("Ann\nBob\nCora\nDan", encoding="utf-8")
    found = gm.json("audit - --players list.txt --gm Saffron --from 42 --to 43", paste=paste)["counts"]
    assert [(each["post"], each["differences"]) for each in found] == [(43, [])]
    assert "agrees with 1" in count_one_day(Console(gm), text=paste, **{"from": "42", "to": "43"}).text()


def test_a_quote_beside_a_vote_is_not_given_as_the_reason_that_it_counts(gm):
    gm.start()
    gm.thread("Bob: [quote][b]Vote: Dan[/b][/quote] [b]Vote: Ann[/b]")
    for shown in (gm("why Bob").out, Console(gm).page("thread").text()):
        assert "counted for Ann: another part is ignored, as it is in a quote" in shown


def test_a_substitute_is_asked_to_confirm_only_while_the_others_are(gm):
    gm.sign_up("classic", TOWN)
    gm("start --wait")
    gm("player replace Ann Neo")
    gm("next --force")
    gm("player replace Bob Zed")
    assert ("Please reply" in gm.pm("Neo"), "Please reply" in gm.pm("Zed")) == (True, False)


@pytest.mark.parametrize("damage", ["styles = 7", "styles = x'00'", "text = NULL", None])
def test_a_damaged_archive_fails_the_check_and_gives_no_traceback(gm, damage):
    gm.start()
    gm.thread("Ann: [b]Vote: Bob[/b]")
    archive = Path("games/match.toml.thread")
    if damage:
        database = sqlite3.connect(archive, isolation_level=None)
        database.execute(f"UPDATE version SET {damage}")
        database.close()
    else:
        archive.write_bytes(archive.read_bytes()[:5000])
    for command in ("check", "thread"):
        assert "delete it, and read the thread again" in gm.refused(command)
    gm("player alias Bob Sparrow")
    assert gm.votes == {"Ann": "Bob"}


def test_two_pastes_that_run_together_give_nobody_anothers_vote(gm):
    gm.start()
    gm("read -", paste="#1 Bob: [b]Vote: Ann[/b]#2 Cora: [b]Vote: Bob[/b]\n#3 Dan: As in #4 Eli: no.")
    assert gm.votes == {"Bob": "Ann"}
    assert [doubt["author"] for doubt in gm.doubts] == ["Cora"]


def test_a_pasted_pm_whose_sender_is_misspelt_is_kept_even_alone(gm):
    gm.start()
    gm("next --force")
    assert "Kurt" in gm.run("inbox -", paste="Krut: kill Ann").all
    assert [each["author"] for each in gm.state["requests"]] == ["Krut"]


def test_check_says_that_a_step_was_deleted_by_hand(gm):
    gm.start()
    gm("next --force")
    gm("next --force")
    steps = gm.file.read_text(encoding="utf-8").split("[[step]]")
    gm.file.write_text("[[step]]".join(step for step in steps if "Resolved Day 1" not in step), encoding="utf-8")
    assert "lacks 1 step" in gm("check").err


def test_undoing_a_close_says_which_phase_is_open(gm):
    gm.start()
    gm("next --force")
    assert "Undone: Resolved Day 1.\nDay 1 is open again." in gm("undo").err
