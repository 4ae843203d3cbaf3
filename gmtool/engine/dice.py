"""Dice that depend only on the match's seed and on what is rolled for, so an undo cannot reroll them."""

import hashlib
from collections.abc import Sequence

from gmtool.engine.phases import PhaseId

# Part of what is hashed, and never shown. Any change here would reroll the dice of matches in play.
PHASE_KEYS = {"day": "Day {}", "night": "Night {}", "election": "Day {} election"}
FIRST_ELECTION_KEY = "First election"


def sha256(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()


def shuffled(items: Sequence[str], seed: str, purpose: str) -> list[str]:
    rolls = [(sha256(seed, purpose, place), item) for place, item in enumerate(sorted(items))]
    return [item for _, item in sorted(rolls)]


def pick(options: Sequence[str], seed: str, phase: PhaseId, purpose: str) -> str:
    key = FIRST_ELECTION_KEY if phase == ("election", 0) else PHASE_KEYS[phase.kind].format(phase.number)
    return shuffled(options, seed, f"{key}: {purpose}")[0]
