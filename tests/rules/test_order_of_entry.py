"""The order in which the GM enters orders never changes a night."""

from pathlib import Path

import chance
import pytest
from hypothesis import given, settings

TANGLED = """
extends = "classic"
roles.puppeteer = { team = "town", abilities.steer.effects = ["redirect"] }
"""


def night(name, roles, pms):
    with chance.new_gm() as gm:
        gm.start(name, chance.seats(roles))
        if gm.phase != "night 1":
            gm.vote(list(roles)[1], "abstain" if gm.phase == "day 1" else next(iter(roles)))
            gm.resolve()
        chance.send(gm, pms)
        return gm.resolve(), gm.state, gm.json("pm")


@pytest.mark.parametrize("name", ["classic", "inquisition", "seven-seas", "werewolf", "tangled"])
@settings(max_examples=6)
@given(dice=chance.DICE)
def test_any_order_gives_the_same_night(name, dice):
    if name == "tangled":
        name = str(Path("tangled.toml").resolve())
        Path(name).write_text(TANGLED)
    # By their rules, the first voter for a Sentaari matters, and so does the last sender of a team's order.
    roles = {seat: role.replace("sentaari", "sapient") for seat, role in chance.cast(dice, name, 12).items()}
    pms = chance.orders(dice, name, roles)
    kills = [pm for pm in pms if pm[1].startswith("kill")]
    pms = [pm for pm in pms if pm not in kills[1:]]
    assert night(name, roles, pms) == night(name, roles, dice.sample(pms, len(pms)))
