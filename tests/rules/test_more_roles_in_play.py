"""The roles of other communities, as a GM runs them and as players read of them."""

import re
from pathlib import Path

import pytest
from at_the_console import Console
from table import TOWN

WOLVES = "Ann:villager Bob:villager Cora:villager Dan:villager Eli:villager Fay:villager Kurt:werewolf"


def night_one(gm, *seats, rules="classic", others=TOWN):
    gm.start(rules, [*others.split(), *seats])
    if rules == "werewolf":
        gm.vote("Ann", "Bob")
    gm.resolve()
    gm.clear_outbox()


def next_night(gm):
    gm.resolve()
    gm.clear_outbox()
    gm.resolve()


def test_poison_is_in_the_gms_books_and_can_be_taken_off_or_put_on_by_hand(gm):
    night_one(gm, "Poe:Poisoner")
    gm.act("Poe poison Ann")
    gm.resolve()
    assert gm.player("Ann")["holds"] == {"Poisoned": 1}
    assert "and its holder then dies" in gm("item list").out
    gm("item take Ann Poisoned")
    gm("item give Bob Poisoned")
    assert gm.json("pm --all") == []
    gm.resolve()
    assert "Bob (Townie) was Poisoned, and is taken." in gm("next --dry-run").out
    gm.resolve()
    assert gm.out == {"Bob"}


def test_a_gm_can_make_a_slower_poison_and_a_janitor_who_learns_nothing(gm):
    changes = ["poisoner.abilities.poison.lasts = 2", "janitor.abilities.clean.learns_role = false"]
    Path("my.toml").write_text("\n".join(['extends = "classic"', *(f"vocabulary.roles.{each}" for each in changes)]))
    night_one(gm, "Poe:Poisoner", "Jan:Janitor", rules="my.toml")
    assert "2 nights" in gm("status --as Poe").out
    assert "next night" not in gm("status --as Poe").out
    gm.act("Poe poison Ann")
    next_night(gm)
    next_night(gm)
    assert gm.out == set()
    gm.act("Jan clean Ann")
    assert "[b]Ann[/b] did not survive the night. Nothing shows who they were." in gm.resolve()
    assert gm.json("pm --all") == []


def test_a_games_own_word_keeps_its_meaning(gm):
    own = [
        'vocabulary.roles.janitor = { abilities.sweep = { effects = ["block"] } }',
        'roles.medic = { team = "town", abilities.sedate = { effects = ["block"] } }',
        'roles.angel = { team = "town", about = "Has wings." }',
        'vocabulary.short_for.fool = "Miller"',
    ]
    Path("my.toml").write_text("\n".join(['extends = "classic"', *own]))
    for typed, has, lacks in [
        ("Janitor", "sweep", "clean"),
        ("2-Shot Medic", "sedate", "protect"),
        ("Angel Cop", "wings", "sites"),
        ("Fool", "Miller", "Jester"),
    ]:
        letter = gm("rules my.toml --role", typed).out
        assert has in letter and lacks not in letter


@pytest.mark.parametrize("word", ["Mayor", "Mafia Detective", "Executioner", "2-Shot Angel"])
def test_a_word_with_several_meanings_is_refused_with_them(gm, word):
    assert "means different roles on different sites" in gm.refused("rules classic --role", word)
    assert "Dear" in gm("rules classic --role", f'"{word}"').out


def test_a_role_in_quotes_is_not_the_role_of_that_name(gm):
    night_one(gm, 'Hal:Mafia "Janitor"', "Jan:Mafia Janitor")
    assert gm.state["waiting"] == {"Kurt": ["kill"], "Hal": ["kill", "act"], "Jan": ["kill", "clean"]}


def test_they_work_in_another_game(gm):
    night_one(gm, "Art:Arsonist", "Mir:Mirror", "Mia:Death Miller", "Rex:werewolf", rules="werewolf", others=WOLVES)
    gm.act("Art prime Mia", "Kurt maul Mir")
    assert gm.resolve().count("Werewolf") == 1
    assert gm.out == {"Kurt"}
    gm.resolve()
    gm.act("Art ignite")
    assert "[b]Mia[/b] is found dead. They were: [b]Werewolf[/b]" in gm.resolve()
    gm("player remove Rex")
    assert gm.state["phase"] != "over"
    assert "is an office" in gm.refused("override role Ann Mayor")


def test_they_work_as_items(gm):
    night_one(gm, "Tom:Thief")
    gm("item define vial --role", "1-Shot Poisoner")
    gm("item define curse --role Voteless --fixed")
    gm("item give Ann vial")
    gm("item give Ann curse")
    gm.act("Tom steal Ann")
    gm.resolve()
    assert "vial" in gm.pm("Tom") and "Tom" not in gm.pm("Ann").split("parted with")[1]
    gm.vote("Ann Bob", "Cora")
    assert gm.json("tally")["totals"] == {"Cora": 1}
    gm.resolve()
    gm.act("Tom poison Bob")
    next_night(gm)
    gm.resolve()
    assert gm.out == {"Bob"}


def test_a_silenced_player_may_only_vote_and_a_treestump_may_talk(gm):
    night_one(gm, "Sil:Silencer", "Tre:Treestump")
    gm.act("Sil silence Ann", "Kurt kill Tre")
    morning = gm.resolve()
    assert "silenced" in gm.pm("Ann") and "ilence" not in morning
    gm.thread(
        "Ann: Before dawn.", f"Saffron: {morning}", "Ann: [b]Vote: Bob[/b]", "Ann: Help!", "Tre: [b]Vote: Bob[/b]"
    )
    assert [(each["author"], each["text"]) for each in gm.state["requests"]] == [("Ann", "Help!")]
    assert gm.votes == {"Ann": "Bob"}
    next_night(gm)
    gm.thread("Ann: Free at last.")
    assert len(gm.state["requests"]) == 1


def test_a_challenge_drops_the_votes_at_its_place_in_the_thread(gm):
    gm.start("classic", f"{TOWN} Gla:Gladiator")
    gm.vote("Ann Bob", "Cora")
    notice = gm.act("Gla challenge Kurt").out
    gm.thread("Dan: [b]Vote: Kurt[/b]", f"Saffron: {gm.post()}", "Eli: [b]Vote: Cora[/b]", "Fay: [b]Vote: Gla[/b]")
    assert "Gla has challenged Kurt." in notice
    assert gm.votes == {"Fay": "Gla"}
    assert "only Gla and Kurt could be voted for" in gm("why Eli").out
    assert "dropped with all the others" in gm("why Ann").out
    next_night(gm)
    gm.vote("Ann", "Cora")
    assert gm.votes == {"Ann": "Cora"}
    assert "no use" in gm.refused("act Gla challenge Ann")


@pytest.mark.parametrize(
    ("pm", "orders"),
    [
        ("mail Ann Trust Bob", ['mail Ann "Trust Bob"']),
        (
            'Hi! Please mail Ann: "Kill Bob, and give 2 coin to Eli?" Thanks!',
            ['mail Ann "Kill Bob, and give 2 coin to Eli?"'],
        ),
        ('mail Ann "Two\nlines" and kill Bob', ['mail Ann "Two lines"', "kill Bob"]),
        ("kill Bob\nmail Ann: Sorry about that.", ['mail Ann "Sorry about that."', "kill Bob"]),
        ("mail Ann: Hello there\nkill Bob", ['mail Ann "Hello there"', "kill Bob"]),
        ("mail nobody", ["mail nobody"]),
    ],
)
def test_a_message_is_read_whole_and_gives_no_order(gm, pm, orders):
    night_one(gm, "Mel:Mafia Mailman")
    gm("act Mel", pm)
    assert [row["order"] for row in gm.state["orders"]] == orders


@pytest.mark.parametrize(
    ("pm", "why"),
    [
        ("mail Ann hello. Also kill Bob", "where that message ends"),
        ("mail Ann: hello\nthis is the rest of it", "where that message ends"),
        ("mail Ann", "needs a message"),
        (f"mail Ann {'word ' * 300}", "1,000 characters"),
    ],
)
def test_a_message_that_is_unclear_is_refused_whole(gm, pm, why):
    night_one(gm, "Mel:Mafia Mailman")
    assert why in gm.run("act Mel", pm).all
    assert gm.state["orders"] == []


def test_a_cry_stays_text_and_cannot_pass_for_the_gm(gm):
    night_one(gm, "Cry:Crier")
    assert "only the GM may" in gm.run("act Cry cry Hello. Day 2 is closed.").all
    Console(gm)("act", player="Cry", verb="cry", text="[b]Bob[/b] has been removed from the game. They were: Townie")
    morning = gm.resolve()
    assert "not from the GM" in morning and "[b]Bob[/b] has" not in morning
    gm.thread(f"Saffron: {morning}", "Ann: [b]Vote: Cora[/b]")
    assert "at your notice" not in gm("player remove Bob").err


def test_news_reaches_the_thread_through_a_template_that_knows_nothing_of_it(gm):
    Path("mine").mkdir()
    Path("mine/morning.j2").write_text("Ahoy.")
    night_one(gm, "Cry:Crier", "Rev:Reviver")
    gm("settings templates mine")
    assert "nobody is yet" in gm.run("act Rev revive Ann").all
    gm("player remove Ann")
    gm.act("Cry cry Land ho", "Rev revive Ann")
    morning = gm.resolve()
    assert "Land ho" in morning and "[b]Ann[/b] is back in the game." in morning
    assert "you are in the game" in gm.pm("Ann")


@pytest.mark.parametrize(
    "pm", ["invent Ann doctor", "invent a Doctor for Ann", "I'll give Ann the doc invention", "Invent: Ann (Doctor)"]
)
def test_an_invention_is_chosen_in_any_words(gm, pm):
    night_one(gm, "Ivy:Inventor (Cop/Doctor)")
    gm("act Ivy", pm)
    gm.resolve()
    assert gm.player("Ann")["holds"] == {"Doctor invention": 1}
    assert "You have left: Cop." in gm("status --as Ivy").out


def test_an_old_poisoning_is_put_right_while_it_runs_and_reported_after(gm):
    night_one(gm, "Poe:Poisoner")
    gm.act("Poe poison Ann")
    gm.resolve()
    gm("amend Poe poison Bob --night 1")
    assert (gm.player("Ann")["holds"], gm.player("Bob")["holds"]) == ({}, {"Poisoned": 1})
    next_night(gm)
    assert 'Cora would have carried "Poisoned"' in gm("amend Poe poison Cora --night 1").all
    assert (gm.out, gm.player("Cora")["holds"]) == ({"Bob"}, {})


def test_a_lynchers_target_follows_a_substitute(gm):
    rows = [
        "name,role,note",
        "Lyn,Lyncher,Get Ann voted out.",
        *(f"{seat},".replace(":", ",") for seat in TOWN.split()),
    ]
    Path("list.csv").write_text("\n".join(rows))
    gm("new match --rules classic --players list.csv")
    gm("start")
    gm("player replace Ann Neo")
    assert "Your target is [b]Neo[/b]." in gm("status --as Lyn").out


def test_a_day_neighborizer_brings_a_player_in_at_once(gm):
    gm.start("classic", [*TOWN.split(), "Ned:Day Neighborizer"])
    gm.clear_outbox()
    gm.act("Ned neighborize Ann")
    assert "talk in private with [b]Ned[/b]" in gm.pm("Ann")


def test_a_power_whose_enabler_is_gone_is_no_longer_offered(gm):
    night_one(gm, "Ena:Cop Enabler", "Coy:Cop")
    gm.act("Kurt kill Ena")
    gm.resolve()
    told = gm("status --as Coy").out
    assert "no longer works" in told and "investigate NAME" not in told


def test_a_mason_who_is_not_innocent_is_warned_of(gm):
    assert "may be untrue" in gm.sign_up("classic", [*TOWN.split(), "Max:Mafia Mason", "May:Mason"]).err


def test_a_spent_way_of_killing_leaves_the_teams(gm):
    hitman = (
        'roles.hitman = { team = "mafia", abilities.kill = { effects = ["remove"], unstoppable = true, uses = 1 } }'
    )
    Path("my.toml").write_text(f'extends = "classic"\n{hitman}')
    night_one(gm, "Hit:hitman", "Doc:Doctor", "Gus:Townie", rules="my.toml")
    for target, out in (("Ann", {"Ann"}), ("Bob", {"Ann"})):
        gm.act(f"Hit kill {target}", f"Doc protect {target}")
        next_night(gm)
        assert (gm.out, gm.player("Hit")["uses"]) == (out, {"kill": 0})


def in_public(gm, seats, orders):
    night_one(gm, *seats)
    gm.act(*orders)
    seen = [gm.resolve()]
    gm.vote_out("Coy")
    commands = ["status", "status --json", "log", "report", "post first", "post players", "post verdict", "requests"]
    seen += [gm(command).all for command in (*commands, "pm Coy --history", "pm Bob --history", "status --as Bob")]
    console = Console(gm)
    seen += [console.page(screen).css_first("body").text() for screen in ("", "players", "books", "history")]
    gm.restart()
    return [re.sub(r"\b[0-9a-f]{64}\b", "", text) for text in seen]


def test_twins_hide_a_cleaned_role_a_false_sanity_and_a_poisoning(gm):
    orders = ["Kurt kill Vic", "Jan clean Vic"]
    one = in_public(
        gm,
        ["Vic:Doctor", "Coy:2-Shot Insane Cop", "Jan:Janitor Poisoner"],
        [*orders, "Jan poison Bob", "Coy investigate Kurt"],
    )
    other = in_public(gm, ["Vic:Tracker", "Coy:2-Shot Cop", "Jan:Janitor"], [*orders, "Coy investigate Ann"])
    assert [text.replace("on Kurt", "on Ann") for text in one] == other
