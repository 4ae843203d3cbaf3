"""A Seven Seas match, played up to the phase that a test needs."""

from copies import played_once
from table import CRUISE

PIRATES = ("Kurt", "Rex", "Moe")


@played_once
def sail(gm, to, *settings, cast=CRUISE, seed=1):
    """Ann is elected Captain, Night 1 is quiet, and Eli is arrested on Day 1."""
    gm.start("seven-seas", cast, *settings, seed=seed)
    steps = [lambda: gm.vote_out("Ann"), gm.resolve, lambda: gm.vote_out("Eli")]
    for step in steps[: ["election", "night 1", "day 1", "night 2"].index(to)]:
        gm.clear_outbox()
        step()


def kidnap(gm, target):
    gm.act(*(f"{pirate} kidnap {target}" for pirate in PIRATES))
