"""Players who vote and act at random, legally or not."""

import contextlib
import functools
import tempfile

from hypothesis import strategies as st
from table import GM

from gmtool.rules.load import compile_rules, load

NAMES = "Ann Bob Cora Dan Eli Fay Gil Hal Ivo Jun Kurt Lou".split()
DICE = st.randoms(use_true_random=True)
MOST_PHASES = 60


@functools.cache
def rules_of(name):
    return compile_rules(load(name), {})


@contextlib.contextmanager
def new_gm():
    """Hypothesis runs many examples in one test, and each needs a folder of its own."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield GM()


def cast(dice, name, size):
    """A role for each seat, with as many special roles as fit and a minority that meets in secret."""
    rules = rules_of(name)
    hidden = [key for key, role in rules.roles.items() if rules.teams[role.team].meets != "never"]
    special = [key for key in rules.roles if key not in hidden]
    roles = dice.sample(hidden, min(2, len(hidden))) + dice.sample(special, min(size - 3, len(special)))
    roles += [rules.deal.rest] * (size - len(roles))
    return dict(zip(NAMES, dice.sample(roles, size), strict=False))


def seats(roles):
    return [f"{name}:{role}" for name, role in roles.items()]


def living_roles(state):
    return {row["name"]: row["role"] for row in state["players"] if not row["out"]}


def votes(dice, living):
    favourite, other = dice.sample(living, 2)
    targets = [favourite] * 8 + [other, dice.choice(living), "abstain"]
    lines = [f"{voter}: [b]Vote: {dice.choice(targets)}[/b]" for voter in dice.sample(living, len(living))]
    return [f"{other}: [b]Vote: {favourite}[/b]", *lines]


def orders(dice, name, roles):
    """One PM for each night ability. A team mostly agrees."""
    living, found = list(roles), []
    agreed = dice.sample(living, 2)
    for seat, role in roles.items():
        for verb, ability in rules_of(name).abilities(role).items():
            targets = agreed if ability.poll and dice.random() < 0.9 else dice.sample(living, 2)
            if ability.when == "night":
                found.append((seat, f"{verb} {' and '.join(targets[: ability.targets])}"))
    return found


def send(gm, pms):
    paste = "".join(f"{seat}: {words}\n" for seat, words in pms)
    return gm.json("inbox -", paste=paste) if pms else []


def answer(gm, dice, question):
    choice = dice.choice(question["options"])
    if not question["player"]:
        gm("answer", choice)
    elif dice.random() < 0.7:
        gm("act", question["player"], question["verb"], choice)
