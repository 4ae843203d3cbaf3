"""Which match this command is about."""

from dataclasses import dataclass
from pathlib import Path


@dataclass
class InHand:
    # As `--game` gave it before the command's name, and the file that the command then found.
    game: str = ""
    path: Path | None = None


in_hand = InHand()


def game_to_name() -> str:
    """What `--game` needs for a suggested command to reach the match in hand. Empty if it can reach no other."""
    from gmtool.store import games

    return games.how_to_name(in_hand.path) if in_hand.path else ""
