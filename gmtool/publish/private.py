"""What one player may know. A PM is built from these views and the public ones."""

from collections.abc import Sequence
from dataclasses import asdict

from gmtool.engine import entries as e
from gmtool.engine import orders
from gmtool.engine.state import State
from gmtool.publish import rulebook
from gmtool.publish.public import target_name
from gmtool.publish.rulebook import View
from gmtool.text import fold


def player(state: State, seat: str) -> View:
    rules, held, role = state.rules, state.seats[seat], state.role(seat)
    owned = rulebook.abilities(rules, state.abilities(seat))
    in_team = role.team in state.introduced
    # Those who are out learn nothing more, not even who joins their team.
    allies = [] if held.out else sorted(state.names_of(state.allies(seat)), key=fold)
    return {
        "you": {
            "name": held.name,
            "role": role.name,
            "about": rulebook.role(rules, held.role)["about"],
            "team": rules.teams[role.team].name,
            "goal": rulebook.goal(rules, role.team),
            "abilities": [ability | {"left": state.uses_left(seat, ability["verb"])} for ability in owned],
            "allies": allies,
            "knows_team": state.knows_team(seat),
            "meets_later": not in_team and rules.teams[role.team].meets != "never",
            "chat": rules.commands.chat if in_team else "",
            "out": bool(held.out),
            "learned": [finding(state, when, learned) for when, learned in held.learned],
        },
        "commands": asdict(rules.commands),
    }


def finding(state: State, when: str, learned: e.Learned) -> View:
    return {
        "when": when,
        "kind": learned.kind,
        "verb": learned.verb,
        "targets": state.names_of(learned.targets),
        "finding": learned.finding,
        "seen": sorted(state.names_of(learned.seen), key=fold),
    }


def question(state: State, asked: e.Question) -> View:
    options = [target_name(state, option) for option in asked.options]
    return {"question": {"kind": asked.kind, "verb": asked.verb, "options": options}}


def standing(state: State, seat: str) -> View:
    """A seat's own orders tonight."""
    at_night = state.stage == "night" and not state.seats[seat].out
    sent = orders.book(state).standing if at_night else {}
    return {"orders": [spoken(state, verb, order.targets) for (s, verb), order in sent.items() if s == seat]}


def spoken(state: State, verb: str, targets: Sequence[str]) -> str:
    return f"{verb} {' and '.join(state.names_of(list(targets))) or 'nobody'}"
