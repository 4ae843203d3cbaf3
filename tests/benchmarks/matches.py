"""A long run of whole matches in the engine's loop. Each is checked as in tests/simulate/test_loop.py."""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import typer

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

import simulated

from gmtool.rules.finding import bundled

BATCH = 500


def play(name, seeds):
    game, found = simulated.ruleset(name), Counter()
    for seed in seeds:
        began = time.process_time()
        match = simulated.played(game, seed)
        found.update(matches=1, phases=len(match.state.phases), seconds=time.process_time() - began)
        for fault in simulated.faults_of(match):
            print(f"{name}, seed {seed}: {fault}")
            found.update(faults=1)
    return found


def measure(matches: int = 100_000):
    seeds, total = range(matches // len(bundled())), Counter()
    batches = [seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)]
    with ProcessPoolExecutor() as pool:
        for name in bundled():
            found = sum(pool.map(play, [name] * len(batches), batches), Counter())
            total.update(found)
            phases, milliseconds = found["phases"] / found["matches"], 1000 * found["seconds"] / found["matches"]
            print(f"{name}: {phases:.1f} phases and {milliseconds:.1f} ms a match")
    print(f"{total['matches']:,} matches in {total['seconds']:.0f} s of CPU, with {total['faults']} faults")
    sys.exit(bool(total["faults"]))


if __name__ == "__main__":
    typer.run(measure)
