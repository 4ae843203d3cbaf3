"""Hundreds of whole matches, on the bundled games and on abilities put together by chance."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest
import simulated
import tomli_w
from sampling import sample

from gmtool.engine import dice
from gmtool.engine.abilities.effects.catalogue import EFFECTS
from gmtool.engine.abilities.triggers import TRIGGERS
from gmtool.engine.journal import entries as e
from gmtool.engine.phases import PhaseId
from gmtool.rules.finding import bundled
from gmtool.simulate import loop, random_bots
from gmtool.simulate.loop import NeverEnds

MATCHES = sample(50, 150)
RULESETS = sample(20, 50)
STACKS = sample(30, 60)
CHOICES = {
    "sees": [["kill"], ["vote"], ["vote", "kill"]],
    "aim": ["asked", "first-voter", "last-voter", "partners"],
    "learns": ["role", "team", "visits", "visitors"],
    "ends": ["day", "night"],
    "onto": ["sender", "anyone"],
    **{key: [False, False, True] for key in ("fatal", "voteless", "strikes_back")},
    "uses": [1, 2, 9],
    "spent": ["attempt", "success"],
    "nights": ["all", "all", "odd", "even"],
    "stops_at_most": [1, 5],
    **{key: [False, True] for key in ("repeat", "on_self", "on_teammates", "unstoppable", "unseen", "by_gm")},
}


@pytest.mark.parametrize("name", bundled())
def test_every_match_ends_soundly_and_each_side_can_win(name):
    game, winners = simulated.ruleset(name), Counter()
    for seed in range(MATCHES):
        match = simulated.played(game, seed)
        assert simulated.faults_of(match) == [], seed
        winners.update(match.state.winners)
    assert set(winners) >= {key for key, team in game.rules.teams.items() if team.wins}


def any_ability(chance):
    trigger = chance.choice([*TRIGGERS.values(), *[TRIGGERS["night"]] * 4])
    fitting = [effect.word for effect in EFFECTS if trigger in effect.triggers and effect.word != "appoint"]
    effects = chance.sample(fitting, min(len(fitting), chance.randint(1, 3)))
    keys = {key: chance.choice(values) for key, values in CHOICES.items()}
    if trigger.word == "day":
        keys["learns"] = chance.choice(["role", "team"])
    keys |= {"mark": "Hexed", "offers": {"Gun": "vigilante"}}
    return keys | {"when": trigger.word, "effects": effects, "becomes": "goon", "says": "Boo.", "circle": "Club"}


def test_any_accepted_combination_plays_to_a_sound_end():
    used = Counter()
    for seed in range(RULESETS):
        chance = Random(seed)
        roles = {}
        for number in range(8):
            verbs = chance.sample(["kill", "hex", "poke"], 2)
            roles[f"odd{number}"] = {
                "team": "mafia" if number < 2 else "town",
                "immune_to": chance.choice([[], [], ["kill"]]),
                "abilities": {verb: any_ability(chance) for verb in verbs},
            }
        game = simulated.classic_with(tomli_w.dumps(roles))
        seats = dict(zip(simulated.NAMES, [*roles, "odd7", "townie", "townie"], strict=False))
        for again in range(4):
            match = simulated.seated(game, seats, str(again))
            loop.play(match, random_bots.RandomPlayers(chance))
            assert simulated.faults_of(match) == [], seed
            used.update(entry.question.kind for entry in match.entries if isinstance(entry, e.Asked))
    assert min(used["pending"], used["target"], used["loop"]) > 0


def test_any_stack_of_roles_and_modifiers_plays_to_a_sound_end():
    seen = Counter()
    for seed in range(STACKS):
        chance = Random(seed)
        game, roles = simulated.worded(simulated.any_stacks(chance, len(simulated.NAMES)))
        for again in range(3):
            match = simulated.seated(game, dict(zip(simulated.NAMES, roles, strict=True)), str(again))
            try:
                loop.play(match, random_bots.RandomPlayers(chance))
            except NeverEnds:
                # The last few can block each other, or survive every vote, for ever.
                assert len(match.state.living()) <= 3
                continue
            assert simulated.faults_of(match) == [], seed
            seen.update(type(entry) for entry in match.entries)
    assert all(seen[kind] for kind in (e.Linked, e.Confirmed, e.Became, e.Won, e.Asked, e.Passed, e.Assigned))


@pytest.mark.parametrize("seed", range(STACKS // 2))
def test_the_order_of_sending_changes_no_night(seed):
    chance = Random(seed)
    game, roles = simulated.worded(simulated.any_stacks(chance, len(simulated.NAMES)))
    first, second = (simulated.seated(game, dict(zip(simulated.NAMES, roles, strict=True))) for _ in range(2))
    first.advance()
    second.advance()
    # One order each, and one sender for a team's, since a later one would replace an earlier.
    sent = dict(random_bots.RandomPlayers(chance).orders(first.state))
    kills = [seat for seat, order in sent.items() if order.verb.endswith("kill")]
    sent = [(seat, order) for seat, order in sent.items() if seat not in kills[1:]]
    first.take_orders(sent)
    second.take_orders(chance.sample(sent, len(sent)))
    outcomes = []
    for match in (first, second):
        before = len(match.entries)
        match.advance()
        outcomes.append(match.entries[before:])
    assert outcomes[0] == outcomes[1]


def test_one_seed_gives_one_match():
    game = simulated.ruleset("seven-seas")
    assert simulated.played(game, 1).entries == simulated.played(game, 1).entries != simulated.played(game, 2).entries


def test_a_game_that_cannot_end_is_refused(monkeypatch):
    monkeypatch.setattr(loop, "MOST_PHASES", 20)
    immortal = (
        'ghost = { team = "mafia", immune_to = ["vote"] }',
        'rock = { team = "town", immune_to = ["vote", "kill"] }',
    )
    match = simulated.seated(simulated.classic_with(*immortal), "Ann:rock Bob:rock Kurt:ghost")
    with pytest.raises(NeverEnds):
        loop.play(match, random_bots.RandomPlayers(Random(1)))


def test_the_loop_loads_no_store_template_or_front_end():
    script = "import sys, gmtool.simulate.random_bots; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {name.split(".")[1] for name in loaded if name.count(".") > 1 and name.startswith("gmtool")} == {
        "engine",
        "rules",
        "simulate",
    }
    assert not {"jinja2", "typer", "rich", "flask"} & set(loaded)


@pytest.mark.parametrize(
    ("phase", "title"),
    [
        (PhaseId("election", 0), "First election"),
        (PhaseId("election", 3), "Day 3 election"),
        (PhaseId("day", 2), "Day 2"),
        (PhaseId("night", 12), "Night 12"),
    ],
)
def test_the_dice_fall_as_they_did_in_release_1(phase, title):
    for seed in map(str, range(20)):
        assert (
            dice.pick(simulated.NAMES, seed, phase, "tie") == dice.shuffled(simulated.NAMES, seed, f"{title}: tie")[0]
        )
