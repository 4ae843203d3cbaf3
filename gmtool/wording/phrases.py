"""Pieces of sentences that several kinds of message share."""

from collections.abc import Iterable
from typing import NamedTuple

from gmtool.publish.labels import post_number
from gmtool.text import closest, sentences

MOST_LISTED = 12
# How much of what was typed is quoted back.
QUOTED_CHARS = 60


class Message(NamedTuple):
    cause: str
    remedy: str = ""

    @property
    def text(self) -> str:
        return self.cause + self.remedy if self.cause.endswith("\n") else sentences(self.cause, self.remedy)


def suggest(typed: str, choices: list[str]) -> str:
    """The nearest choice as a question, or else all of them."""
    if meant := closest(typed, choices):
        return f'Did you mean "{meant}"?'
    return f"Choose from: {', '.join(choices)}." if choices else "There are none to choose from."


def some(items: Iterable[str]) -> str:
    every = list(items)
    shown = ", ".join(every[:MOST_LISTED])
    return f"{shown} and {len(every) - MOST_LISTED} more" if len(every) > MOST_LISTED else shown


def post_label(post: int | str) -> str:
    return post_number(post) or str(post)
