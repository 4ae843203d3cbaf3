"""The history, with undo and redo."""

from gmtool.match import history
from gmtool.match.history import LogLine
from gmtool.match.match import Match
from gmtool.web import this_request
from gmtool.web.news import News
from gmtool.web.registry import View, action, screen, secret


class History(View):
    rows: list[LogLine]
    # Empty if there is no such step.
    to_undo: str
    to_redo: str


@screen("history")
def history_screen(match: Match, secrets: bool) -> History:
    """Even that the last step was a secret one is a secret."""
    if not secrets:
        return History(history.public_log(match)[::-1], "", "")
    last, undone = history.to_undo(match), history.to_redo(match)
    return History(history.secret_log(match)[::-1], last.did if last else "", undone.did if undone else "")


@action
def undo(match: Match) -> News:
    done = history.undo(match)
    if this_request.wants_secrets():
        return secret(done.notes)
    return secret(done.notes, "The last step is undone. Any post or PM of it that is already out cannot be unseen.")


@action
def redo(match: Match) -> News:
    return secret(history.redo(match).notes, "The step is restored.")
