"""What refusals and notes have in common. Each is one class, with its fields and its sentence."""

from collections.abc import Iterable
from typing import ClassVar, Literal, NamedTuple, dataclass_transform

from gmtool.text import closest, sentences, shorten

MOST_LISTED = 12
# How much of what was typed is quoted back.
QUOTED_CHARS = 60


class Audience(NamedTuple):
    """Whom a message is worded for. A remedy is a command in the terminal, and a screen or a button in the console."""

    front_end: Literal["terminal", "console"] | None
    # How a suggested command begins.
    gmtool: str = "gmtool"

    @property
    def is_at_a_terminal(self) -> bool:
        return self.front_end == "terminal"

    def either(self, *, terminal: str, console: str) -> str:
        if not self.front_end:
            return ""
        return terminal if self.is_at_a_terminal else console


CONSOLE = Audience("console")
# Such as a player, who can use neither front end.
ANYONE = Audience(None)


class Message(NamedTuple):
    cause: str
    remedy: str = ""

    @property
    def text(self) -> str:
        return self.cause + self.remedy if self.cause.endswith("\n") else sentences(self.cause, self.remedy)


@dataclass_transform(frozen_default=True)
class Code:
    """Something to tell the GM. Logic goes by its class and its fields, and never by its words.

    It is declared and built like a dataclass. A command loads many and uses one or two, so nothing is generated.
    """

    field_names: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.field_names = (*cls.field_names, *cls.__annotations__)

    def __init__(self, *values: object, **named: object) -> None:
        vars(self).update(zip(self.field_names, values, strict=False), **named)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def worded(self, to: Audience) -> str:
        raise NotImplementedError


class Note(Code):
    """The command went through, but the GM should know this. It is taken to be a secret."""


class PublicNote(Note):
    """One that is safe in a screenshot."""


def all_worded(codes: Iterable[Code], to: Audience) -> str:
    return " ".join(code.worded(to) for code in codes)


def suggest(typed: str, choices: list[str]) -> str:
    """The nearest choice as a question, or else all of them."""
    if meant := closest(typed, choices):
        return f'Did you mean "{meant}"?'
    return f"Choose from: {', '.join(choices)}." if choices else "There are none to choose from."


def some(items: Iterable[str]) -> str:
    every = list(items)
    shown = ", ".join(every[:MOST_LISTED])
    return f"{shown} and {len(every) - MOST_LISTED} more" if len(every) > MOST_LISTED else shown


def quoted(typed: str) -> str:
    return f'"{shorten(typed, QUOTED_CHARS)}"'


def it_says(said: str) -> str:
    """A forum's own words, to follow a sentence."""
    return f' It says: "{said}"' if said else ""
