"""Every form of a match, by the name in its address."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from gmtool.match.match import Match
from gmtool.values import Note
from gmtool.web.views import News
from gmtool.web.wording import worded

# It changes the match in one step.
Action = Callable[[Match], News]
# It is slow, so it opens the match only when it needs to. An old page may ask for one.
Errand = Callable[[Path], News]
T = TypeVar("T", bound=Action)

ACTIONS: dict[str, Action] = {}
ERRANDS: dict[str, Errand] = {}
NO_SUCH_FORM = ("The console has no such form.", "Go back, and reload the page.")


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
