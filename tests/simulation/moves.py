"""What every move of a walk has: how likely it is, and when it can be made."""

from dataclasses import dataclass

COP = 0
POISONER = 1
GOONS = (8, 9)
# The seats that may leave the game.
MORTAL = range(2, 10)


@dataclass
class Move:
    play: callable
    weight: int
    when: callable
    # Every walk has it.
    is_basic: bool
    # It does the same in two matches that have different secrets.
    suits_twins: bool


def collector(moves):
    def move(weight, when=lambda walk: True, basic=False, twins=True):
        def register(play):
            moves.append(Move(play, weight, when, basic, twins))
            return play

        return register

    return move


def a_mortal(walk, but=()):
    return walk.dice.choice([seat for seat in walk.seen.living if seat in MORTAL and seat not in but] or MORTAL)


def is_playing(walk):
    return walk.seen.is_playing
