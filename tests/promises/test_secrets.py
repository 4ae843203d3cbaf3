"""Two matches that differ only in what a reader cannot know give that reader the same text.

The first is played at random. In its twin, some of the survivors trade roles and send other orders. The GM's last
word then gives each night the same losses, so that only the causes differ.
"""

import hashlib
import re
from dataclasses import dataclass, field

import chance
import pytest
from chance import living_roles
from cruise import kidnap, sail
from hypothesis import given, settings

from gmtool.match import overriding, store
from gmtool.rules.load import bundled

PHASES = 5
# What a role is meant to learn may differ.
FINDINGS = ("result", "prompt")


@dataclass
class Turn:
    """One phase: what the players did, and what each reader saw."""

    thread: list = field(default_factory=list)
    pms: list = field(default_factory=list)
    answers: dict = field(default_factory=dict)
    public: list = field(default_factory=list)
    private: dict = field(default_factory=dict)
    before: dict = field(default_factory=dict)
    after: dict = field(default_factory=dict)


def in_public(gm):
    said = [gm(command) for command in ("status", "tally", "log", "post")]
    assert not re.search("|".join(chance.NAMES), said[0].err)
    return [re.sub("[0-9a-f]{64}", "SEAL", each.out) for each in said]


def play(gm, dice, name, script=None, traded=()):
    turn = Turn(before=gm.state)
    living = living_roles(turn.before)
    if turn.before["phase"] == "night":
        verbs = sorted(dict(chance.rules_of(name).all_abilities()))
        probes = [(seat, f"{dice.choice(verbs)} {dice.choice(list(living))}") for seat in living]
        turn.pms = probes + chance.orders(dice, name, living)
        if script:
            turn.pms = [pm for pm in turn.pms if pm[0] in traded] + [pm for pm in script.pms if pm[0] not in traded]
            with store.change(gm.file) as sitting:
                for seat in living:
                    overriding.fate(sitting, seat, "spared" if seat in living_roles(script.after) else "taken")
        for row in chance.send(gm, turn.pms):
            turn.private.setdefault(row["from"], []).append(row["reply"])
    else:
        turn.thread = script.thread if script else chance.votes(dice, list(living))
        gm.thread(*turn.thread)
    turn.public = waiting = in_public(gm)
    while gm("next --force") and (question := gm.state["question"]):
        if turn.before["phase"] == "night":
            assert in_public(gm) == waiting
        # By day the answer is published, so the twin gives the same one.
        choice = dice.choice([None, *question["options"]])
        choice = turn.answers[question["verb"]] = script.answers.get(question["verb"]) if script else choice
        if choice in question["options"] and question["player"]:
            gm("act", question["player"], question["verb"], choice)
    turn.after = gm.state
    turn.public = waiting + in_public(gm) + [gm("report").out]
    for pm in gm.json("pm --all --mark-sent"):
        if pm["kind"] not in FINDINGS:
            turn.private.setdefault(pm["to"], []).append(pm["text"])
        else:
            assert entitled_to_findings(name, pm["to"], turn.before)
    return turn


def entitled_to_findings(name, seat, state):
    abilities = chance.rules_of(name).abilities(living_roles(state)[seat]).values()
    return seat in state["offices"].values() or any("learn" in a.effects or a.when != "night" for a in abilities)


def known_to(name, seat, state):
    """Their own role and uses, and the roles of any whom they are told of."""
    rules, rows = chance.rules_of(name), state["players"]
    own = next(row for row in rows if row["name"] == seat)
    role = rules.roles[own["role"]]
    meets = rules.teams[role.team].meets != "never"
    told = [row for row in rows if row["role"] in role.knows or (meets and row["team"] == role.team)]
    return own["role"], own["uses"], [(row["name"], row["role"]) for row in told]


@pytest.mark.parametrize("name", bundled())
@settings(max_examples=4)
@given(dice=chance.DICE)
def test_hidden_facts_change_no_text(name, dice):
    dealt, turns = chance.cast(dice, name, 11), []
    with chance.new_gm() as gm:
        gm.start(name, chance.seats(dealt))
        while len(turns) < PHASES and (turn := play(gm, dice, name)).after["phase"] != "over":
            turns.append(turn)
        cleared = gm("log").out
    # A weight shows in the totals, and a cleared player is known to look innocent.
    hidden = [
        seat
        for seat, role in (living_roles(turns[-1].after) if turns else {}).items()
        if role == dealt[seat] and chance.rules_of(name).roles[role].vote_weight == 1
        if f"{seat} was cleared" not in cleared
    ]
    traded = dice.sample(hidden, min(4, len(hidden)))
    twin = dealt | dict(zip(traded, [dealt[seat] for seat in traded[1:] + traded[:1]], strict=True))
    readers = set(dealt) - set(traded)
    with chance.new_gm() as gm:
        gm.start(name, chance.seats(twin))
        for first in turns:
            second = play(gm, dice, name, first, traded)
            assert second.after["phase"] == "over" or second.public == first.public
            for when in ("before", "after"):
                states = getattr(first, when), getattr(second, when)
                readers = {
                    seat for seat in readers if known_to(name, seat, states[0]) == known_to(name, seat, states[1])
                }
            for seat in readers:
                assert first.private.get(seat) == second.private.get(seat)
            changed = [
                {s for s, r in living_roles(t.after).items() if r != living_roles(t.before)[s]} for t in (first, second)
            ]
            # After a conversion, the two may rightly reveal different things.
            if second.after["phase"] == "over" or any(changed):
                break


def test_the_time_to_post_is_the_same_whether_or_not_the_watchman_is_asked(gm):
    sail(gm, "night 1")
    quiet = gm.state["advice"]
    kidnap(gm, "Bob")
    gm("next --force")
    assert (gm.asked, gm.state["advice"]) == ("Wes", quiet)
    assert "Post the morning at Tuesday 4 March 2031, 18:00 UTC" in gm("status --secrets").out


def test_players_can_check_the_deal(gm):
    seal = re.search("[0-9a-f]{64}", gm.start("werewolf", chance.NAMES).out)[0]
    dealt = [row["role"] for row in gm.state["players"]]
    proof = re.search(r"(?m)^[0-9a-f]{32},.*", gm("override end draw").out)[0]
    assert hashlib.sha256(proof.encode()).hexdigest() == seal
    assert re.findall(r"\d+=([\w-]+)", proof) == dealt


def test_without_a_seed_no_two_deals_are_alike(gm):
    deals = set()
    for name in "abc":
        gm("new --rules classic", name)
        gm("player add --game", name, *(f"Guest{number}" for number in range(2, 40)))
        gm("start --game", name)
        deals.add(tuple(row["role"] for row in gm.json("status --secrets --game", name)["players"]))
    assert len(deals) == 3
