"""The history, with undo and redo."""

from gmtool.match import history
from gmtool.match.history import LogLine
from gmtool.match.match import Match
from gmtool.web import permits, this_request
from gmtool.web.news import News
from gmtool.web.registry import View, action, screen, secret


class History(View):
    rows: list[LogLine]
    # Empty if there is no such step.
    to_undo: str
    to_redo: str
    # Whose that step is, if it is not the asker's.
    another: str = ""


@screen("history")
def history_screen(match: Match, secrets: bool) -> History:
    """Even that the last step was a secret one is a secret."""
    if not secrets:
        return History(history.public_log(match)[::-1], "", "")
    last, undone = history.to_undo(match), history.to_redo(match)
    another = last.by if last and history.is_anothers(last, permits.asker().name) else ""
    return History(history.secret_log(match)[::-1], last.did if last else "", undone.did if undone else "", another)


@action
def undo(match: Match) -> News:
    done = history.undo(match, even_anothers=this_request.ticked("anyway"))
    if this_request.wants_secrets():
        return secret(done.notes)
    return secret(done.notes, "The last step is undone. Any post or PM of it that is already out cannot be unseen.")


@action
def redo(match: Match) -> News:
    return secret(history.redo(match).notes, "The step is restored.")
