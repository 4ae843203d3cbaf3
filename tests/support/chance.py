"""The engine's random players, at a table where a GM types each command."""

import contextlib
import tempfile

import simulated
from table import GM

from gmtool.match import access
from gmtool.publish import labels


@contextlib.contextmanager
def new_gm():
    """For a test that plays several matches, each in a folder of its own."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield GM()


def seats(roles):
    return [f"{name}:{role}" for name, role in roles.items()]


class Typed:
    """A table for the engine's loop."""

    def __init__(self, gm):
        self.gm = gm

    @property
    def state(self):
        return access.look(self.gm.file).state

    def take_votes(self, votes):
        names = self.state.name_of
        self.gm.thread(*(f"{names(voter)}: [b]Vote: {names(target)}[/b]" for voter, target in votes))

    def take_orders(self, orders):
        state = self.state
        pms = [f"{state.name_of(seat)}: {labels.as_sent(state, order)}\n" for seat, order in orders]
        return self.gm.json("inbox -", paste="".join(pms)) if pms else []

    def take_answer(self, question, choice):
        state = self.state
        if not question.seat:
            self.gm("answer", state.name_of(choice))
        elif choice:
            self.gm("act", state.name_of(question.seat), question.verb, state.name_of(choice))

    def advance(self):
        self.gm("next --force")


class Eventful(Typed):
    """A table where the thread has doubts and gaps, and life gets in the way."""

    def __init__(self, gm, dice):
        super().__init__(gm)
        self.dice, self.befallen = dice, []

    def take_votes(self, votes):
        state = self.state
        first, *_ = state.names_of(state.living())
        self.gm.thread(f"{first}: [b]Vote: the butler[/b]")
        self.gm.posts += 1
        super().take_votes(votes)

    def advance(self):
        if self.state.open_ballot():
            self.gm("review --accept-all")
        if self.dice.random() < 0.4:
            self.befall()
        if not self.state.over:
            super().advance()

    def befall(self):
        command = self.mishap()
        if self.gm.run(command).status == 0:
            self.befallen.append(command)

    def mishap(self):
        living = self.state.names_of(self.state.living())
        seat, other = self.dice.choice(living), self.dice.choice(living)
        mishaps = [
            f"player remove {seat}",
            f"player alias {seat} Captain{seat}",
            f"vote {seat} {other}",
            f"override role {seat} {self.dice.choice(list(self.state.rules.roles))}",
            f"override spare {seat}",
            f"override weight {seat} 2",
            f"override return {self.dice.choice(simulated.NAMES)}",
            f"player replace {seat} Neo{self.dice.randrange(100, 999)}",
            "deadline +1h",
            "activity --remind",
        ]
        return self.dice.choice(mishaps)
