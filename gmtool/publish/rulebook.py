"""A ruleset in plain words. Everything here is public: it never looks at the deal."""

from typing import Any

from gmtool.engine.state import State
from gmtool.rules.lineup import switched_off
from gmtool.rules.schema import Ability, Rules
from gmtool.text import listing

View = dict[str, Any]
POLLS = {
    "all": "Every member must name the same player",
    "majority": "More than half of the team locks the choice",
    "most": "The player with the most votes is chosen",
    "last": "Any member may send it. The last order stands, and its sender carries it out",
}

# For an ability that its ruleset does not describe.
EFFECTS = {
    "swap": "Swaps two players: actions aimed at either hit the other.",
    "block": "Makes a player's actions fail.",
    "redirect": "Turns one player's actions onto a second.",
    "shield": "Protects a player.",
    "intercept": "Takes an attack in a player's place.",
    "remove": "Takes a player out of the game.",
    "convert": "Gives a player a new role.",
    "appoint": "Gives a player an office.",
    "win": "Wins the game.",
    "role": "Learns a player's role.",
    "team": "Tests a player's team.",
    "visits": "Learns whom a player visited.",
    "visitors": "Learns who visited a player.",
}


def goal(rules: Rules, key: str) -> str:
    team = rules.teams[key]
    if team.goal or not team.wins:
        return team.goal
    needs = [f"no {listing((rules.teams[t].member for t in team.wins.gone), 'or')} is left"] * bool(team.wins.gone)
    needs += ["the team is at least as many as everyone else"] * team.wins.parity
    if (most := team.wins.others_at_most) is not None:
        needs.append(f"at most {most} other {'player is' if most == 1 else 'players are'} left")
    return f"Victory comes when {' and '.join(needs)}."


def limits(ability: Ability) -> list[str]:
    found = []
    if ability.uses is not None:
        found.append(
            {0: "No uses.", 1: "Once a game.", 2: "Twice a game."}.get(ability.uses, f"{ability.uses} times a game.")
        )
    found += [f"Not before Night {ability.first_night}."] * (ability.first_night > 1)
    found += [f"Only on {ability.nights} nights."] * (ability.nights != "all")
    found += ["Not on the same player two nights running."] * (not ability.repeat)
    if not ability.on_teammates:
        found.append("Never on a teammate.")
    elif ability.is_ordered and ability.when != "removed" and not ability.poll:
        found.append("May be used on oneself." if ability.on_self else "Not on oneself.")
    found += ["No block or protection stops it."] * ability.unstoppable + ["Nobody sees it happen."] * ability.unseen
    if poll := ability.poll:
        fallback = {"none": "; otherwise nothing happens.", "plurality": "; failing that, the most votes decide."}
        found.append(POLLS[poll.needs] + (fallback[poll.otherwise] if poll.needs in ("all", "majority") else "."))
    return found


def order(rules: Rules, verb: str, ability: Ability) -> str:
    """Exactly what a player sends."""
    if not ability.is_ordered:
        return ""
    words = f"{rules.commands.prefix} {verb.upper()}" if rules.commands.prefix else verb
    return words if ability.when == "pending" else words + " NAME" * ability.targets


def abilities(rules: Rules, owned: dict[str, Ability]) -> list[View]:
    return [
        {
            "verb": verb,
            "about": a.about or " ".join(EFFECTS[a.learns if each == "learn" else each] for each in a.effects),
            "limits": limits(a),
            "uses": a.uses,
            "order": order(rules, verb, a),
            "asked": a.when != "night",
        }
        for verb, a in owned.items()
    ]


def role(rules: Rules, key: str) -> View:
    held = rules.roles[key]
    traits = [f"Cannot be removed by: {listing(held.immune_to, 'or')}."] * bool(held.immune_to)
    traits += ["Cannot be protected."] * (not held.protectable) + ["Is never seen at night."] * held.unseen
    traits += ["No block or protection stops their attacks."] * held.unstoppable
    return {
        "id": key,
        "name": held.name,
        "team": rules.teams[held.team].name,
        "about": " ".join(filter(None, [held.about, *traits])),
        "abilities": abilities(rules, held.abilities),
    }


def teams(rules: Rules) -> list[View]:
    """The roles that may be in play, which is not to say that they were dealt."""
    off = switched_off(rules)
    return [
        {"name": team.name, "goal": goal(rules, key), "abilities": abilities(rules, team.abilities), "roles": roles}
        for key, team in rules.teams.items()
        if (roles := [role(rules, r) for r, held in rules.roles.items() if held.team == key and r not in off])
    ]


def settings(state: State) -> list[View]:
    return [
        {"key": key, "value": shown(state.settings.get(key, setting.default)), "about": setting.about}
        for key, setting in state.rules.settings.items()
        if not setting.secret
    ]


def shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def voting(rules: Rules, phase: str) -> View:
    ballot = rules.ballot(phase)
    office = rules.offices.get(ballot.office)
    keys = ("bare_names", "unvotes", "abstain", "self_votes", "needs", "otherwise", "tie", "late_votes")
    return {key: getattr(ballot, key) for key in keys} | {
        "prefix": rules.commands.prefix,
        "office": {"name": office.name, "about": office.about, "breaks_ties": office.breaks_ties} if office else None,
    }


def described(name: str, rules: Rules) -> View:
    own = [
        {"key": key, "default": s.default, "about": s.about, "choices": list(s.choices)}
        for key, s in rules.settings.items()
    ]
    return {"name": name, "title": rules.title, "about": rules.about, "teams": teams(rules), "settings": own}
