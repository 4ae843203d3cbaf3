"""What is left of a role whose powers are taken away: its team, and any way to win that is its own."""

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.abilities.effects.fates import Hound
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.records import TomlTable

STRIPPED = "-stripped"


def strip(run: Resolution) -> None:
    """Once every use is recorded, and after any backup has taken over."""
    state = run.state
    for seat, action in run.stripped.items():
        own = state.seats[seat].role
        plain = _plain_role(state, own) or own.removesuffix(STRIPPED) + STRIPPED
        if plain not in state.rules.roles:
            run.record(e.Defined({"roles": {plain: _without_powers(state, own)}}))
        if plain != own:
            run.entries = [entry for entry in run.entries if not (isinstance(entry, e.Became) and entry.seat == seat)]
            run.entries = [entry for entry in run.entries if not (isinstance(entry, e.Granted) and entry.seat == seat)]
            run.record(e.Became(seat, plain))
            action.say(f"{run.who(seat)} loses every power.")


def _plain_role(state: State, own: str) -> str:
    """A role that is a team by itself is that team's plain one. Empty if the ruleset has none that fits."""
    rules, role = state.rules, state.rules.roles[own]
    if role.apart or role.goal:
        return ""
    plain = [*(key for key in role.made_of if key == role.team), rules.deal.rest]
    plain += [group.fill for group in rules.deal.groups.values()]
    return next((key for key in plain if key in rules.roles and rules.roles[key].team == role.team), "")


def _without_powers(state: State, own: str) -> TomlTable:
    rules, role = state.rules, state.rules.roles[own]
    kept = [verb for verb, ability in abilities.compose(rules).own[own].items() if ability.has(Hound)]
    name, usual = rules.teams[role.team].member, rules.roles.get(rules.deal.rest)
    return {
        "name": name,
        "bare_name": usual.bare_name or usual.name if usual else name,
        "made_of": [rules.deal.rest],
        "team": role.team,
        "about": "Has no power of their own.",
        "apart": role.apart,
        "goal": role.goal if kept else "",
        "abilities": {verb: role.abilities[verb] for verb in kept},
        "stacked": True,
        "listed": False,
    }
