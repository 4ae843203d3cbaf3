"""Messages as the console puts them."""

from gmtool.errors import Refusal, SecretRefusal
from gmtool.match.orders.follow_up import PmRead
from gmtool.messages import CONSOLE, Note, all_worded


def worded(*values: Note | Refusal, secrets: bool = True) -> str:
    if not secrets and any(isinstance(value, SecretRefusal) for value in values):
        return "The roles do not allow that, and the reason is a secret. Show secrets to see it."
    return all_worded(values, CONSOLE)


def pm_read(pm: PmRead) -> str:
    upshot = worded(*pm.replies) if pm.replies or not isinstance(pm.outcome, Refusal) else worded(pm.outcome)
    return f"{'Entered' if pm.entered else 'Not entered'}, from {pm.sender}: “{pm.text}” {upshot}"


def cause(refusal: Refusal) -> str:
    return refusal.message(CONSOLE).cause
