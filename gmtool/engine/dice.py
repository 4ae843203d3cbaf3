"""Dice that depend only on the match's seed and on what is rolled for, so an undo cannot reroll them."""

import hashlib
from collections.abc import Sequence


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()


def shuffled(items: Sequence[str], seed: str, purpose: str) -> list[str]:
    return [item for _, item in sorted((digest(seed, purpose, at), item) for at, item in enumerate(sorted(items)))]
