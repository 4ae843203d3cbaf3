"""The one kind of error that a user can cause."""

from collections.abc import Iterable


class Refusal(Exception):
    """A cause and its remedy. Whoever raises it has changed nothing."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__((cause + " " * (not cause.endswith("\n")) + remedy).strip())
        self.cause = cause
        self.remedy = remedy


def suggest(word: str, choices: Iterable[str]) -> str:
    """The nearest choice as a question, or else all of them."""
    from difflib import get_close_matches

    known = list(choices)
    if close := get_close_matches(word.lower(), known, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(known)}." if known else "There are none to choose from."
