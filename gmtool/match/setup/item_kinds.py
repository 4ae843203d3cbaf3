"""Saying what a thing that players carry is."""

from dataclasses import replace
from typing import Literal

from gmtool import limits
from gmtool.engine.abilities import abilities
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import NoSuch, Refusal, SecretRefusal, Thing
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.setup import custom_roles
from gmtool.messages import Audience, Message, Note, quoted
from gmtool.publish import rulebook
from gmtool.publish.private_views import Items
from gmtool.text import clean, fold, sentences, tidy
from gmtool.values import Value

OnLeaving = Literal["gone", "killer"]


class Kind(Value):
    """What the GM says of an item. Whatever is None stays as it was."""

    role: str | None = None
    about: str | None = None
    fixed: bool | None = None
    hidden: bool | None = None
    on_leaving: OnLeaving | None = None


class PlainCount(Note):
    item: str

    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f"To make it more: {to.gmtool} item define --help",
            console="To make it more, describe it under Books.",
        )
        return f'"{self.item}" is new, so it is a plain count. {how}'


class NotAnItemName(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        remedy = f"Use up to {limits.NAME_CHARS} characters, with no comma, and do not begin with a number."
        return Message(f"{quoted(self.typed)} cannot be the name of an item.", remedy)


class NothingToLend(SecretRefusal):
    role: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.role} has no ability of its own that an item could lend."
        return Message(cause, "Choose another role, or describe the item and play it by hand.")


class HiddenLendsNothing(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("An item that its holder is not told of cannot lend them a role.", "Choose one of the two.")


class TextTooLong(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(f"That text is over {limits.STORY_CHARS:,} characters long.", "Shorten it.")


def known(state: State, typed: str) -> str:
    """Empty if there is none. The plural does as well as the name."""
    wanted = fold(typed)
    same = [name for name in state.items if fold(name) == wanted]
    alike = [name for name in state.items if wanted in _plurals(fold(name)) or fold(name) in _plurals(wanted)]
    return next(iter(same or alike), "")


def _plurals(word: str) -> tuple[str, str]:
    return f"{word}s", f"{word}es"


def find(state: State, typed: str) -> str:
    if not (name := known(state, typed)):
        raise NoSuch(Thing.ITEM, tidy(typed), list(state.items))
    return name


def known_or_new(match: Match, typed: str) -> tuple[str, list[Note]]:
    if name := known(match.state, typed):
        return name, []
    name = _new_name(typed)
    match.record(e.Described(name))
    return name, [PlainCount(name)]


def _new_name(typed: str) -> str:
    name = tidy(typed)
    if not any(map(str.isalpha, name)) or len(name) > limits.NAME_CHARS or "," in name or name.split()[0].isdecimal():
        raise NotAnItemName(name)
    return name


def gms_text(typed: str) -> str:
    if len(typed) > limits.STORY_CHARS:
        raise TextTooLong()
    return clean(typed).strip()


def define(match: Match, typed: str, kind: Kind) -> Done:
    state = match.state
    match.need_not_over()
    name = known(state, typed) or _new_name(typed)
    was = state.items.get(name, e.Described(name))
    lends, found = (was.lends, []) if kind.role is None else _role_to_lend(match, kind.role)
    item = replace(
        was,
        lends=lends,
        about=was.about if kind.about is None else gms_text(kind.about),
        fixed=was.fixed if kind.fixed is None else kind.fixed,
        hidden=was.hidden if kind.hidden is None else kind.hidden,
        on_leaving=kind.on_leaving or was.on_leaving,
    )
    if item.hidden and item.lends:
        raise HiddenLendsNothing()
    match.record(item)
    if not item.hidden and item != replace(was, on_leaving=item.on_leaving):
        for seat in [seat for seat in state.living() if state.count_of(seat, name)]:
            match.queue(Items(seat, [], []))
    return match.done(f"{name}: {described(state, name)}", *found)


def _role_to_lend(match: Match, typed: str) -> tuple[str, list[Note]]:
    if not typed.strip():
        return "", []
    roles = custom_roles.of(match.state)
    role = roles.role(typed)
    roles.record(match)
    own = abilities.compose(match.state.rules).own[role].values()
    lends_something = bool(own or rulebook.lent_traits(match.state.rules, role))
    if not lends_something or any(ability.poll or ability.terms.in_place_of for ability in own):
        raise NothingToLend(match.state.rules.roles[role].name)
    return role, roles.notes


def _as_a_mark(item: e.Described) -> list[str]:
    found = []
    if item.ends != "never":
        span = f"the coming {item.ends}" if item.lasts == 1 else f"{item.lasts} {item.ends}s"
        found.append(f"It ends after {span}{', and its holder then dies' if item.fatal else ''}.")
    if item.voteless:
        found.append("Its holder's vote counts for nothing.")
    if item.extra_vote:
        found.append("It adds one to its holder's vote.")
    if item.silences:
        found.append("Its holder may post only with a vote.")
    return found


def described(state: State, name: str) -> str:
    """For the GM."""
    item = state.items[name]
    lent = [rulebook.ability(state.rules, ability) for ability in abilities.of_item(state, name).values()]
    powers = [sentences(each.about, *each.limits, f"({each.order})" if each.order else "") for each in lent]
    powers += [*filter(None, [rulebook.lent_traits(state.rules, item.lends)]), *_as_a_mark(item)]
    return sentences(
        item.about,
        *(powers or ["It is a plain count."]),
        "Its holder is not told of it." if item.hidden else "",
        "It cannot be given away." if item.fixed and not item.hidden else "",
        "Whoever kills its holder takes it." if item.on_leaving == "killer" else "",
    )
