"""A seeded walk through the whole product. For a long run: python tests/simulation/walk.py --steps 100000"""

import argparse
import functools
import re
import sys
import tempfile
import traceback
from collections import Counter
from datetime import timedelta
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import gm_moves
import keyring
import other_moves
import promises_kept
import shared_moves
import typer.main
from keyring.backends.fail import Keyring
from stand_in.server import EVERY_ENGINE
from truth import Decision, Seen, Truth
from world import World, surroundings

PLAYERS = "Ann Bob Jordan Dan Eli Fay Gus Hal Kurt Rex".split()
RESERVES = "Neo Zed Pia Quin".split()
ROLES = ["Insane Cop", "Town Poisoner Crier", *["townie"] * 6, "goon", "goon"]
# Nobody ever targets the first two seats, so their roles stay hidden to the end.
TWINS_ROLES = ["townie", *ROLES[1:]]
STEPS_A_WALK = 150
ONE_IN_SO_MANY_HAS_A_TWIN = 5
ONE_IN_SO_MANY_HAS_RUNOFFS = 3
RUNOFFS = ["deadline_vote=plurality", "tie=runoff"]
ONE_IN_SO_MANY_HAS_SECOND_THOUGHTS = 7
SECOND_THOUGHTS = ["player rename Dan Dna", "change-game classic", "player rename Dna Dan"]
SHARE_OF_MOVES = 0.7


class Walk:
    def __init__(self, seed, folder):
        self.dice, self.truth, self.story = Random(seed), Truth(), []
        self.engine = list(EVERY_ENGINE)[seed % len(EVERY_ENGINE)]
        # Discourse's limits make a twin that sends more PMs wait longer, and so its clock would differ.
        self.has_a_twin = seed % ONE_IN_SO_MANY_HAS_A_TWIN == 0 and self.engine != "discourse"
        casts = [ROLES, TWINS_ROLES] if self.has_a_twin else [ROLES]
        self.worlds = [World(folder / str(place), self.engine, PLAYERS + RESERVES) for place in range(len(casts))]
        self.world, self.board = self.worlds[0], self.worlds[0].board
        self.reserves, self.copy, self._seen, self.co_gms_page = list(RESERVES), None, None, None
        self.truth.members = {name: self.board.id_of(name) for name in PLAYERS + RESERVES}
        for world, roles in zip(self.worlds, casts, strict=True):
            world.enter()
            cast = [f"{name}:{role}" for name, role in zip(PLAYERS, roles, strict=True)]
            rules = RUNOFFS if seed % ONE_IN_SO_MANY_HAS_RUNOFFS == 0 else []
            world.gm.sign_up("classic", cast, f"thread={world.thread}", "vote_words=keelhaul", "public_page=on", *rules)
            for command in SECOND_THOUGHTS if seed % ONE_IN_SO_MANY_HAS_SECOND_THOUGHTS == 0 else ():
                world.gm(command)
        # Each walk leaves some moves out, so that the rare ones meet each other more often.
        every = [*gm_moves.MOVES, *other_moves.MOVES, *shared_moves.MOVES]
        moves = [move for move in every if move.is_basic or self.dice.random() < SHARE_OF_MOVES]
        self.moves = [move for move in moves if move.suits_twins or not self.has_a_twin]
        self.connect = "connect --rehearse" if self.world.has_keys or self.dice.random() < 0.3 else "connect"
        if self.dice.random() < 0.3:
            self.connect += " --login saffron@example.org"
            for world in self.worlds:
                world.board.login_name = "saffron@example.org"
        self.type(self.connect)
        self.decide("start", self.dice.choice(["start", "start", "start --wait"]))

    @property
    def seen(self):
        if not self._seen or self._seen.data != self.world.file.read_bytes():
            self._seen = Seen(self.world)
        return self._seen

    def tell(self, line):
        self.story.append(line)

    def type(self, command, paste=""):
        """In each world. Gives what the first said."""
        said, *_ = [world.type(command, paste) for world in self.worlds]
        self.tell(f"$ gmtool {command} {paste}\n    " + said.all.strip()[-600:].replace("\n", "\n    "))
        return said

    def either(self, command, form, paste="", **fields):
        """In the terminal or in the console, as the dice fall."""
        if self.dice.random() < 0.8 or self.world.mishap:
            return self.type(command, paste)
        said, *_ = [world.click(form, **fields) for world in self.worlds]
        self.tell(f"console: {form} {fields}\n    {said.err[-600:]}")
        return said

    def decide(self, what, command, form="", about=(None, None), **fields):
        """A step of the GM's own, which an undo can take back. It may be `about` a seat and a target."""
        line = len(self.seen.log)
        said = self.either(command, form, **fields) if form else self.type(command, fields.get("paste", ""))
        if len(self.seen.log) > line:
            decision = Decision(line, self.seen.log[line]["text"], what, *about, self.board.last_id)
            if what in ("next", "remove", "replace", "lock") and self.seen.status["phase"] != "confirming":
                decision.post = self.world.json("post")["text"]
            self.truth.decisions.append(decision)
            self.truth.can_redo = False
        return said

    def standing(self, *kinds):
        return [each for each in self.truth.decisions if each.kind in kinds and self.seen.stands(each)]

    def member_at(self, seat):
        return self.truth.members[self.seen.names[seat]]

    def wait(self, **span):
        """Every world's clock moves on to the same whole minute."""
        now = max(world.gm.now for world in self.worlds) + timedelta(**span)
        for world in self.worlds:
            world.gm.now = now.replace(second=0, microsecond=0) + timedelta(minutes=1)

    def step(self):
        self.wait()
        possible = [move for move in self.moves if move.when(self)]
        [move] = self.dice.choices(possible, [move.weight for move in possible])
        move.play(self)
        self.world.mishap = None
        for order in self.truth.orders:
            order.may_have_been_read = order.may_have_been_read or move.play in gm_moves.READ_THE_FORUM
        promises_kept.check(self)
        return move.play.__name__


def run(seed, steps=STEPS_A_WALK):
    """Gives how often each move was made. A broken promise is raised with the story that led to it."""
    made = Counter()
    with tempfile.TemporaryDirectory() as folder, surroundings():
        walk = Walk(seed, Path(folder))
        try:
            while made.total() < steps and walk.seen.status["phase"] != "over":
                made[walk.step()] += 1
            gm_moves.follow_the_advice(walk)
            promises_kept.check(walk)
        except Exception as fault:
            fault.add_note("\n".join([f"Seed {seed}, on {walk.engine}:", *walk.story]))
            fault.steps = made.total()
            raise
    return made


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS_A_WALK)
    parser.add_argument("--seed", type=int, default=0, help="that of the first walk")
    parser.add_argument("--stories", type=Path, help="a folder for the story of each fault")
    given = parser.parse_args()
    typer.main.get_command = functools.cache(typer.main.get_command)
    keyring.set_keyring(Keyring())
    steps, seed, faults = 0, given.seed, Counter()
    while steps < given.steps:
        try:
            steps += run(seed).total()
        except Exception as fault:
            steps += fault.steps + 1
            faults[re.split(r": |\n", str(fault))[0] or repr(fault)] += 1
            print(f"Seed {seed}: {fault!r:.200}", flush=True)
            if given.stories:
                (given.stories / f"{seed}.txt").write_text(traceback.format_exc(), encoding="utf-8")
        seed += 1
    print(*(f"{count} × {kind}" for kind, count in faults.most_common()), sep="\n")
    print(f"{steps:,} steps in {seed - given.seed} walks, {faults.total()} of them with a fault")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
