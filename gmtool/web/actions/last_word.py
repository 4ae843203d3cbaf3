"""The forms for the roster, for overruling the rules, and for going back."""

from gmtool.engine.journal.entries import Destiny
from gmtool.errors import Worded
from gmtool.match import history, overrides
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.players import roster
from gmtool.web import visit
from gmtool.web.actions.table import NO_SUCH_FORM, action, public, secret
from gmtool.web.views import News
from gmtool.web.visit import chosen, sent, ticked

DESTINIES: dict[str, Destiny] = {"spared": "spared", "taken": "taken"}


@action
def replace(match: Match) -> News:
    return public(roster.replace(match, chosen("player"), sent("new"), sent("flavor"), sent("after")).notes)


@action
def remove(match: Match) -> News:
    return public(roster.remove(match, chosen("player"), sent("flavor"), sent("after")).notes)


@action
def alias(match: Match) -> News:
    player, name = chosen("player"), sent("alias")
    match sent("kind"):
        case "name":
            done = roster.rename(match, player, name)
        case "character":
            done = roster.cast_as(match, player, name)
        case "forget":
            done = roster.drop_alias(match, player, name)
        case kind:
            done = roster.alias(match, player, name, is_account=kind == "account")
    return public(done.notes)


@action
def deadline(match: Match) -> News:
    return public(overrides.deadline(match, sent("when")).notes)


@action
def override(match: Match) -> News:
    if sent("kind") == "end":
        winners = [chosen("value"), *filter(None, [sent("also")])]
        return secret(overrides.end(match, winners, sent("flavor")).notes)
    return secret(_override(match, sent("kind"), chosen("player")).notes)


def _override(match: Match, kind: str, player: str) -> Done:
    match kind:
        case "return":
            return overrides.bring_back(match, player, sent("after"))
        case "role":
            return overrides.role(match, player, chosen("value"))
        case "uses":
            return overrides.uses(match, player, chosen("verb"), sent("value"))
        case "weight":
            return overrides.weight(match, player, sent("value"), sent("after"))
        case "office":
            return overrides.office(match, chosen("value"), player)
        case "pm":
            return overrides.message(match, player, sent("value"))
        case "result":
            return overrides.result(match, player, "" if ticked("by_the_rules") else chosen("value"))
        case "fate":
            return overrides.fate(match, player, DESTINIES.get(chosen("value"), "rules"))
    raise Worded(*NO_SUCH_FORM)


@action
def undo(match: Match) -> News:
    done = history.undo(match)
    if visit.wants_secrets():
        return secret(done.notes)
    return secret(done.notes, "The last step is undone. Any post or PM of it that is already out cannot be unseen.")


@action
def redo(match: Match) -> News:
    return secret(history.redo(match).notes, "The step is restored.")
