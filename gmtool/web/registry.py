"""Every screen and form, by the name in its address."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from flask import Blueprint

from gmtool.match.match import Match
from gmtool.match.meanwhile import Touches
from gmtool.messages import Note
from gmtool.values import Value
from gmtool.web.news import News
from gmtool.web.permits import Who
from gmtool.web.wording import worded

# It changes the match in one step.
Action = Callable[[Match], News]
# It is slow, so it opens the match only when it needs to. An old page may ask for one.
Errand = Callable[[Path], News]
T = TypeVar("T", bound=Action)

F = TypeVar("F", bound=Callable[..., News])

routes = Blueprint("screens", __name__)
IN_PUBLIC: set[str] = set()
ACTIONS: dict[str, Action] = {}
SUBJECTS: dict[str, Callable[[], Touches]] = {}
ERRANDS: dict[str, Errand] = {}
NO_SUCH_FORM = ("The console has no such form.", "Go back, and reload the page.")


class View(Value):
    """Each field is a variable of the screen's template. One that holds secrets is empty unless they were asked for."""


class Screen(NamedTuple):
    address: str
    # From the match, and whether secrets were asked for.
    build: Callable[[Match, bool], View]
    who: Who


# By the name of each one's template.
SCREENS: dict[str, Screen] = {}
B = TypeVar("B", bound=Callable[[Match, bool], View])


def screen(name: str, address: str | None = None, who: Who = Who.READERS) -> Callable[[B], B]:
    def register(build: B) -> B:
        SCREENS[name] = Screen(name if address is None else address, build, who)
        return build

    return register


def about(subject: Callable[[], Touches]) -> Callable[[T], T]:
    """What must not have changed since the form was shown. For any other action it is the phase."""

    def register(does: T) -> T:
        SUBJECTS[does.__name__] = subject
        return does

    return register


def in_public(does: F) -> F:
    """For a form after which nothing secret can be waiting."""
    IN_PUBLIC.add(does.__name__)
    return does


def action(does: T) -> T:
    ACTIONS[does.__name__] = does
    return does


def errand(does: Errand) -> Errand:
    ERRANDS[does.__name__] = does
    return does


def public(notes: list[Note]) -> News:
    return News([worded(note) for note in notes])


def secret(notes: list[Note], *in_public: str) -> News:
    return News(list(in_public), secret_notes=notes)
