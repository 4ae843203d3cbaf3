"""The practice game. What the bots write follows from how the match stands, so the GM may stray, or undo."""

import shutil
from dataclasses import field
from enum import StrEnum, auto
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import tomli

from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.ballot import ballot, polls
from gmtool.engine.journal.state import State
from gmtool.language.setup.signups import Signup, Signups
from gmtool.match import next_steps
from gmtool.match.match import Match
from gmtool.match.next_steps import NextStep
from gmtool.match.setup import new_match
from gmtool.publish import labels
from gmtool.records import build
from gmtool.simulate.random_bots import RandomPlayers
from gmtool.store.games import PRACTICE
from gmtool.values import Value


class Script(Value):
    game: str
    gm: str
    dice: int
    suspects: tuple[str, ...]
    substitute: str
    first_posts: tuple[tuple[str, str], ...]
    greeting: str
    accusations: tuple[str, ...]
    orders: tuple[str, ...]
    players: dict[str, str]


class Lesson(StrEnum):
    DEAL = auto()
    FIRST_POSTS = auto()
    DOUBT = auto()
    SUBSTITUTE = auto()
    MORE_POSTS = auto()
    CLOSE_THE_DAY = auto()
    NIGHT_FALLS = auto()
    PMS = auto()
    CLOSE_THE_NIGHT = auto()
    THE_END = auto()
    # The GM has led the match where the bots have nothing to say.
    OFF_THE_PATH = auto()


class Said(NamedTuple):
    author: str
    text: str
    # A PM has none.
    number: int | None = None


class Turn(Value):
    lesson: Lesson
    # What the bots have written, and the GM has yet to paste.
    said: list[Said] = field(default_factory=list)
    leaver: str = ""
    substitute: str = ""

    @property
    def as_copied(self) -> str:
        return "\n".join(f"{f'#{number} ' if number else ''}{author}: {text}" for author, text, number in self.said)


@cache
def _script() -> Script:
    return build(Script, tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")))


def begin(timezone: str) -> None:
    """It takes the place of any earlier one."""
    script = _script()
    end()
    players = Signups([Signup(name, role) for name, role in script.players.items()])
    chosen = {"gm": script.gm, "timezone": timezone or "UTC"}
    new_match.new_at(PRACTICE, new_match.Plan(script.game, players, chosen), seed=None)


def end() -> None:
    shutil.rmtree(PRACTICE.parent, ignore_errors=True)


def turn(match: Match, secrets: bool) -> Turn | None:
    """None for a real match."""
    if match.path != PRACTICE:
        return None
    state, step = match.state, next_steps.in_public(match)
    if not state.deal:
        return Turn(Lesson.DEAL)
    if state.over:
        return Turn(Lesson.THE_END)
    if step is NextStep.RULE_ON_DOUBTS:
        return Turn(Lesson.DOUBT)
    if leavers := [request.author for request in state.requests.values() if request.kind == "replace"]:
        return Turn(Lesson.SUBSTITUTE, leaver=leavers[0], substitute=_script().substitute)
    if step is NextStep.SEE_THE_NIGHT:
        return _at_night(state) if secrets else Turn(Lesson.NIGHT_FALLS)
    if step in (NextStep.READ_VOTES, NextStep.CLOSE_DAY_AT_DEADLINE):
        return _by_day(state)
    return Turn(Lesson.CLOSE_THE_DAY if state.open_ballot() else Lesson.OFF_THE_PATH)


def _by_day(state: State) -> Turn:
    script, opening = _script(), state.phase.boundary("from")
    posts: list[tuple[str, str]] = []
    if opening not in state.boundary_posts:
        posts.append((state.gms[0] if state.gms else script.gm, labels.boundary_line(opening)))
    is_the_first = not state.ledger.posts()
    if is_the_first:
        posts += [(state.name_of(seat), text) for seat, text in script.first_posts if seat in state.living()]
    else:
        posts += _a_wagon(state)
    if not posts:
        return Turn(Lesson.OFF_THE_PATH)
    last = max((post.number or 0 for post in state.ledger.posts()), default=0)
    said = [Said(author, text, number) for number, (author, text) in enumerate(posts, last + 1)]
    return Turn(Lesson.FIRST_POSTS if is_the_first else Lesson.MORE_POSTS, said)


def _a_wagon(state: State) -> list[tuple[str, str]]:
    """Just enough votes for a majority."""
    script, living, count = _script(), state.living(), ballot.count(state, state.phase)
    suspect = next((seat for seat in script.suspects if seat in living), living[0])
    on_it = [seat for seat, vote in count.votes.items() if vote.target == suspect]
    voters = [seat for seat in living if seat not in (suspect, *on_it, *script.suspects)]
    have_posted = {post.author for post in state.ledger.posts()}
    newcomers = [seat for seat in voters if state.seats[seat].earlier and state.name_of(seat) not in have_posted]
    lines = [(seat, script.greeting) for seat in newcomers]
    lines += zip([seat for seat in voters if seat not in newcomers], cycle(script.accusations))
    lacking = polls.needed(len(living)) - len(on_it)
    return [(state.name_of(seat), line.format(state.name_of(suspect))) for seat, line in lines[: max(lacking, 1)]]


def _at_night(state: State) -> Turn:
    script, owed = _script(), OrderBook(state).owed() if state.takes_orders() else {}
    bots = RandomPlayers(Random(script.dice + state.phase.number))
    orders = [(seat, order) for seat, order in bots.orders(state) if order.verb in owed.get(seat, ())]
    said = [
        Said(state.name_of(seat), line.format(labels.as_sent(state, order)))
        for (seat, order), line in zip(orders, cycle(script.orders))
    ]
    return Turn(Lesson.PMS, said) if said else Turn(Lesson.CLOSE_THE_NIGHT)
