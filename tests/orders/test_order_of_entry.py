"""The order in which the GM enters orders never changes a night."""

from random import Random

import pytest
import simulated
from sampling import sample

from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import outcomes
from gmtool.rules.finding import bundled
from gmtool.simulate import loop, random_bots

NIGHTS = sample(20, 60)
TANGLED = [
    'puppeteer = { team = "town", abilities.steer.effects = ["redirect"] }',
    'taxi = { team = "town", abilities.swap.effects = ["swap"] }',
    'smuggler = { team = "town", abilities.smuggle.effects = ["swap", "block"] }',
]


def night(game, roles, seed, shuffled):
    dice, match = Random(seed), simulated.seated(game, roles)
    players = random_bots.RandomPlayers(dice)
    while match.state.progress != "night":
        loop.play_phase(match, players)
    sent = list(players.orders(match.state))
    # By its rule, the last sender of a team's order matters.
    kills = [each for each in sent if each[1].verb == "kill"]
    sent = [each for each in sent if each not in kills[1:]]
    match.take_orders(Random(seed).sample(sent, len(sent)) if shuffled else sent)
    before = len(match.entries)
    match.advance()
    while question := outcomes.open_question(match.state):
        match.take_answer(question, players.answer(match.state, question))
        match.advance()
    return match.entries[before:]


@pytest.mark.parametrize("name", [*bundled(), "tangled"])
def test_any_order_gives_the_same_night(name):
    game = simulated.classic_with(*TANGLED) if name == "tangled" else simulated.ruleset(name)
    losses = 0
    for seed in range(NIGHTS):
        dealt = simulated.cast(Random(seed), game.rules, 13)
        # By its rule, the first voter for a Sentaari matters.
        roles = {seat: role.replace("sentaari", "sapient") for seat, role in dealt.items()}
        outcome = night(game, roles, seed, shuffled=False)
        assert outcome == night(game, roles, seed, shuffled=True)
        losses += len([entry for entry in outcome if isinstance(entry, e.Removed)])
    assert losses > NIGHTS / 4
