import re
from pathlib import Path

import pytest
from table import ROOT, TOWN

from gmtool.match.setup import rulesets
from gmtool.records import parse_toml
from gmtool.rules import vocabulary
from gmtool.rules.finding import bundled

ALONE = """
[teams.hens]
wins = { gone = ["foxes"] }
[teams.foxes]
wins = { parity = true }
abilities.pounce = { effects = ["remove"] }
[roles.hen]
team = "hens"
[roles.fox]
team = "foxes"
[deal]
rest = "hen"
groups.foxes = { share = 0.2, fill = "fox" }
"""


def ruleset(text, name="my.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_a_ruleset_can_stand_alone_and_the_match_keeps_its_own_copy(gm):
    gm.start(ruleset(ALONE), "Ann Bob Cora Dan Fox:fox")
    Path("my.toml").unlink()
    gm.resolve()
    gm.act("Fox pounce Ann")
    gm.resolve()
    assert "Victory: Hens" in gm.vote_out("Fox")


@pytest.mark.parametrize("name", bundled())
def test_an_export_is_the_same_game(gm, name):
    exported = ruleset(gm("rules --export", name).out)
    assert gm.json("rules", exported) == gm.json("rules", name) | {"name": exported}


def test_a_ruleset_can_extend_a_file_and_drop_roles(gm):
    ruleset('extends = "classic"\nroles.goon.name = "Weasel"', "base.toml")
    told = gm("rules --json", ruleset('extends = "base.toml"\nwithout = ["roles.jester", "teams.jester"]')).out
    assert "Weasel" in told
    assert "Jester" not in told


def test_a_two_shot_odd_night_role(gm):
    rules = ruleset('extends = "classic"\nroles.vigilante.abilities.shoot = { uses = 2, nights = "odd" }')
    gm.start(rules, f"{TOWN} Val:vigilante")
    fired = []
    for target in ("Ann", "Bob", "Cora", "Dan", "Eli"):
        gm.resolve()
        fired.append(gm.run("act Val shoot", target).status == 0)
        gm.resolve()
    assert fired == [True, False, True, False, False]
    assert gm.out == {"Ann", "Cora"}


def test_every_fault_is_named_at_once_with_its_key_and_a_suggestion(gm):
    faulty = """
        extends = "classic"
        titel = "Mine"
        day.length = "soon"
        roles.spy = { team = "twon" }
        roles.cop.abilities.investigate.effects = ["lern"]
        roles.doctor.abilities.protect.uses = "two"
    """
    message = gm.refused("new match --rules", ruleset(faulty))
    assert message.startswith("my.toml has faults")
    for key, hint in [
        ("titel", '"title"'),
        ("day.length", "48h"),
        ("roles.spy.team", '"town"'),
        ("roles.cop.abilities.investigate.effects", '"learn"'),
        ("roles.doctor.abilities.protect.uses", "number"),
    ]:
        assert re.search(rf"(?m)^  {key}.*{hint}", message), key
    assert not Path("games").exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('extends = "clasic"', '"classic"'),
        ('extends = "my.toml"', "extends itself"),
        ("title = Mine", "line 1"),
        ("", "no team can win"),
        ('extends = "classic"\nroles = 3', "roles"),
        ('extends = "classic"\nday.length = "$span"', 'no setting "span"'),
        ('extends = "classic"\nroles.spy.like = "kop"', '"cop"'),
    ],
)
def test_a_faulty_ruleset_is_refused(gm, text, said):
    assert said in gm.refused("new match --rules", ruleset(text))


def test_the_engine_names_no_role_team_or_game():
    games = [rulesets.load(name).rules for name in bundled()]
    ids = {*bundled(), *(key for game in games for key in (*game.roles, *game.teams, *game.offices))}
    ids |= set(parse_toml(vocabulary.BUNDLED.read_text(encoding="utf-8"), "it")["roles"]) - {
        "informed",
        "vanilla",
        "follower",
    }
    # The two exceptions are the genre's name, and a word that is too common in posts to be a nickname.
    for folder in ("engine", "match", "publish", "rules", "forum", "language", "store", "wording"):
        for file in (ROOT / "gmtool" / folder).rglob("*.py"):
            assert not ids & set(re.findall(r"[a-z-]+", file.read_text(encoding="utf-8").lower())) - {
                "mafia",
                "town",
            }, file


def test_a_gms_removal_asks_nobody_even_down_a_chain(gm):
    avenger = 'roles.avenger = { like = "lover", abilities.shoot = { when = "removed", effects = ["remove"] } }'
    gm.start(ruleset(f'extends = "classic"\n{avenger}'), f"{TOWN} Romy:avenger Jules:avenger")
    assert "Takes a player out of the game." in gm.pm("Romy")
    gm("player remove Romy")
    assert gm.out == {"Romy", "Jules"}


def test_only_the_one_who_was_voted_out_wins_by_it(gm):
    gm.start("classic", f"{TOWN} Jo:jester Jay:jester")
    gm.vote_out("Jo")
    ending = gm("override end draw").out
    assert re.findall(r"\[b\](\w+)\[/b\].*, wins", ending) == ["Jo"]
