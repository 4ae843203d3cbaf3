"""The engine's random players, at a table where a GM types each command."""

import contextlib
import tempfile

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
        pms = [f"{state.name_of(seat)}: {labels.order(o.verb, state.names_of(o.targets))}\n" for seat, o in orders]
        return self.gm.json("inbox -", paste="".join(pms)) if pms else []

    def take_answer(self, question, choice):
        state = self.state
        if not question.seat:
            self.gm("answer", state.name_of(choice))
        elif choice:
            self.gm("act", state.name_of(question.seat), question.verb, state.name_of(choice))

    def advance(self):
        self.gm("next --force")
