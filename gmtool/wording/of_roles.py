"""Refusals of a role in the GM's words."""

from gmtool.errors import Refusal
from gmtool.language import refusals as language
from gmtool.match import refusals as match_
from gmtool.publish.rulebook import RoleText
from gmtool.rules import refusals as rules
from gmtool.text import listing, sentences, shorten
from gmtool.wording.controls import Controls
from gmtool.wording.phrases import QUOTED_CHARS, Message

BY_HAND = 'To play a role by hand, put it in quotes, as in: Town "White Mage".'


def described(text: RoleText) -> str:
    """All that a role does, in the rulebook's words."""
    abilities = [
        sentences(each.about, *each.limits, f"({each.order})" if each.order else "") for each in text.abilities
    ]
    return sentences(f"{text.name}, on the team {text.team}.", text.about, *abilities)


def role(refusal: Refusal, controls: Controls | None = None) -> Message | None:
    match refusal:
        case language.UnknownRoleWord():
            word, typed = (shorten(each, QUOTED_CHARS) for each in (refusal.word, refusal.typed))
            where = f', in "{typed}"' if typed != word else ""
            guess = f'Did you mean "{refusal.meant}"?' if refusal.meant else ""
            remedy = sentences(guess, controls.list_the_roles if controls else "", BY_HAND)
            return Message(f'There is no role or modifier "{word}"{where}.', remedy)
        case language.UnclosedInRole():
            return Message(f"A bracket or a quotation mark has no partner in: {refusal.typed}", "Add it.")
        case language.ModifierBindsNothing():
            cause = f'In "{refusal.typed}", it is not clear which power is {refusal.modifier}.'
            return Message(cause, "Put it just before a role that has one.")
        case language.TwoTeams():
            return Message(f'"{refusal.typed}" is on two teams: {listing(refusal.teams)}.', "Choose one.")
        case rules.NothingToModify():
            cause = f"{refusal.modifier} does not fit {refusal.role}, which has no such ability."
            return Message(cause, f"Put it beside a role that has one. {BY_HAND}")
        case rules.DoNotStack():
            return Message(f"One role cannot be both {refusal.first} and {refusal.second}.", f"Drop one. {BY_HAND}")
        case rules.HasNoKill():
            cause = f"{refusal.role} changes a kill that its player carries out, and this player has none."
            return Message(cause, f"Give it a killing role or team. {BY_HAND}")
        case rules.NoPlainRole():
            return Message(f"The team {refusal.team} has no plain role.", "Name a role too.")
        case match_.RoleCannotWork():
            cause = f'"{refusal.typed}" cannot work: its "{refusal.verb}" cannot be used that way.'
            return Message(cause, f"Drop the modifier. {BY_HAND}")
    return None
