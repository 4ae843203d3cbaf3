"""A ruleset in plain words. Everything here is public: it never looks at the deal."""

from collections.abc import Collection

from gmtool import limits
from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.conditions import OwnSide
from gmtool.engine.abilities.effects.visits import ByHand
from gmtool.engine.abilities.triggers import LastChance
from gmtool.engine.journal.state import State
from gmtool.publish import labels, voting_rules
from gmtool.rules.lineup import switched_off
from gmtool.rules.schema import PhaseKind, Poll, Role, Rules, SettingValue, Victory
from gmtool.text import listing, sentences
from gmtool.values import Value

POLLS = {
    "all": "Every member must name the same player",
    "majority": "More than half of the team locks the choice",
    "most": "The player with the most votes is chosen",
    "last": "Any member may send it. The last order stands, and its sender carries it out",
}
OTHERWISE = {"none": "otherwise nothing happens", "plurality": "failing that, the most votes decide"}


class AbilityText(Value):
    verb: str
    about: str
    limits: list[str]
    uses: int | None
    # Exactly what a player sends. Empty if it works by itself.
    order: str
    # It answers a question from the GM.
    asked: bool
    may_pass: bool
    by_day: bool


class RoleText(Value):
    id: str
    name: str
    team: str
    about: str
    abilities: list[AbilityText]

    @property
    def in_full(self) -> str:
        """All that the role does."""
        abilities = [
            sentences(each.about, *each.limits, f"({each.order})" if each.order else "") for each in self.abilities
        ]
        return sentences(f"{self.name}, on the team {self.team}.", self.about, *abilities)


class TeamText(Value):
    name: str
    goal: str
    abilities: list[AbilityText]
    roles: list[RoleText]


class ChosenSetting(Value):
    key: str
    value: str
    about: str


class OpenSetting(Value):
    key: str
    default: SettingValue
    about: str
    choices: list[str]


class OfficeText(Value):
    name: str
    about: str
    breaks_ties: str


class Voting(Value):
    bare_names: bool
    unvotes: bool
    abstain: bool
    self_votes: bool
    needs: str
    otherwise: str
    tie: str
    late_votes: bool
    prefix: str
    office: OfficeText | None
    # The first day that a majority ends at once, or 0.
    majority_from: int
    # The other rules in force, in sentences.
    rules: list[str]
    # A vote may be changed at all.
    changes: bool


class GameText(Value):
    name: str
    title: str
    about: str
    teams: list[TeamText]
    settings: list[OpenSetting]


def teams_told_of(state: State) -> set[str]:
    """Those that may be in the game, as far as the opening post tells."""
    rules = state.rules
    roles = listed_roles(rules)
    if state.show_roles == "setup" and state.deal:
        roles = {role for variant in rules.deal.variants or [state.deal.roles.values()] for role in variant}
    elif state.show_roles == "none" and rules.deal.groups:
        roles &= {rules.deal.rest, *(group.fill for group in rules.deal.groups.values())}
    return {rules.roles[role].team for role in roles}


def goal(rules: Rules, key: str, told_of: Collection[str] | None = None) -> str:
    """It names no enemy but those that the players are `told_of`, which are the listed ones unless they are given."""
    team = rules.teams[key]
    if team.goal or not team.wins:
        return team.goal
    needs = []
    if team.wins.gone:
        needs.append(_enemies_gone(rules, team.wins, told_of))
    if team.wins.parity:
        needs.append("the team is at least as many as everyone else")
    if (most := team.wins.others_at_most) is not None:
        needs.append(f"at most {most} other {'player is' if most == 1 else 'players are'} left")
    return f"Victory comes when {' and '.join(needs)}."


def _enemies_gone(rules: Rules, wins: Victory, told_of: Collection[str] | None) -> str:
    if told_of is None:
        told_of = {role.team for role in rules.roles.values() if role.listed}
    enemies = [rules.teams[enemy].member for enemy in wins.gone if enemy in told_of]
    if wins.enemies_at_most:
        return f"at most {wins.enemies_at_most} of the {enemies[0] if enemies else 'enemy'} is left"
    if wins.parity and not enemies:
        return "no hostile third party is left"
    if wins.other_enemies or len(enemies) < len(wins.gone):
        enemies.append("other enemy" if enemies else "enemy")
    return f"no {listing(enemies, 'or')} is left"


def _limits(ability: Ability) -> list[str]:
    aims_at_the_living = ability.targets and not ability.terms.on_the_out and not ability.has(ByHand)
    conditions = [each for each in ability.conditions if aims_at_the_living or not isinstance(each, OwnSide)]
    found = [ability.limits.describe(), *(condition.describe(ability.trigger) for condition in conditions)]
    found += ability.terms.describe()
    if ability.is_day_order:
        found.append("Once a day.")
    if ability.takes == "message":
        found.append(f"Put the MESSAGE in quotation marks. It may be {limits.LETTER_CHARS:,} characters long.")
    if ability.takes == "choice":
        found.append(f"The CHOICE is {listing(ability.choices, 'or')}.")
    if ability.unstoppable:
        found.append("No block or protection stops it.")
    if ability.unseen:
        found.append("Nobody sees it happen.")
    if ability.poll:
        found += _poll(ability.poll)
    return [sentence for sentence in found if sentence]


def _poll(poll: Poll) -> list[str]:
    can_fail = poll.needs in ("all", "majority")
    found = [f"{POLLS[poll.needs]}; {OTHERWISE[poll.otherwise]}." if can_fail else f"{POLLS[poll.needs]}."]
    if not poll.abstain:
        found.append("Nobody may pass.")
    if not poll.unvotes:
        found.append("A choice may be changed, but not withdrawn.")
    return found


def _order(rules: Rules, ability: Ability) -> str:
    if ability.works_by_itself:
        return ""
    prefix = rules.commands.prefix
    words = f"{prefix} {ability.verb.upper()}" if prefix else ability.verb
    if isinstance(ability.trigger, LastChance):
        return words
    return words + " NAME" * ability.targets + ability.then


def ability(rules: Rules, described: Ability) -> AbilityText:
    return AbilityText(
        verb=described.verb,
        about=described.about or " ".join(effect.describe() for effect in described.effects),
        limits=_limits(described),
        uses=described.limits.uses,
        order=_order(rules, described),
        asked=not (described.is_night_order or described.is_day_order),
        may_pass=not described.is_day_order and not orders.against_poll(described, "pass"),
        by_day=described.is_day_order,
    )


def about_role(rules: Rules, key: str) -> str:
    role = rules.roles[key]
    traits = []
    if role.immune_to:
        traits.append(f"Cannot be removed by: {listing(role.immune_to, 'or')}.")
    if not role.protectable:
        traits.append("Cannot be protected.")
    if role.unseen:
        traits.append("Is never seen at night.")
    if role.unstoppable:
        traits.append("No block or protection stops them from taking a player out.")
    return sentences(role.about, *traits)


def lent_traits(rules: Rules, key: str) -> str:
    """What an item that lends a role does, beside its abilities. Empty if nothing."""
    role = rules.roles[key] if key else Role()
    vote = "" if role.vote_weight == 1 else f"Its holder's vote counts as {role.vote_weight}."
    return sentences(vote, "Its holder may still post after leaving the game." if role.lingers else "")


def role_text(rules: Rules, key: str) -> RoleText:
    role = rules.roles[key]
    own = [ability(rules, each) for each in abilities.compose(rules).own[key].values()]
    return RoleText(key, role.name, rules.teams[role.team].name, about_role(rules, key), own)


def listed_roles(rules: Rules) -> set[str]:
    """Public: none that the GM added or stacked."""
    return {key for key, role in rules.roles.items() if role.listed} - switched_off(rules)


def teams(rules: Rules, shown: Collection[str] | None = None, told_of: Collection[str] | None = None) -> list[TeamText]:
    """With the roles that are `shown`, or else all that may be in play. That is not to say that they were dealt."""
    off, found = switched_off(rules), []
    wanted = [key for key in rules.roles if (key not in off if shown is None else key in shown)]
    for key, team in rules.teams.items():
        roles = [role_text(rules, each) for each in wanted if rules.roles[each].team == key]
        shared = [ability(rules, each) for each in abilities.of_team(rules, key).values() if not rules.night.skipped]
        if roles:
            found.append(TeamText(team.name, goal(rules, key, told_of), shared, roles))
    return found


def settings(state: State) -> list[ChosenSetting]:
    return [
        ChosenSetting(key, labels.setting(state.settings.get(key, setting.default)), setting.about)
        for key, setting in state.rules.settings.items()
        if not setting.secret
    ]


def voting(rules: Rules, phase: PhaseKind) -> Voting:
    ballot = rules.ballot(phase)
    office = rules.offices.get(ballot.office)
    return Voting(
        bare_names=ballot.bare_names,
        unvotes=ballot.unvotes,
        abstain=ballot.abstain,
        self_votes=ballot.self_votes,
        needs=ballot.needs,
        otherwise=ballot.otherwise,
        tie=ballot.tie,
        late_votes=ballot.late_votes,
        prefix=rules.commands.prefix,
        office=OfficeText(office.name, office.about, office.breaks_ties) if office else None,
        majority_from=ballot.first_day_of_majorities,
        rules=voting_rules.for_the_match(ballot),
        changes=ballot.most_changes != 0,
    )


def game(name: str, rules: Rules) -> GameText:
    to_choose = [OpenSetting(key, each.default, each.about, list(each.choices)) for key, each in rules.settings.items()]
    return GameText(name, rules.title, rules.about, teams(rules), to_choose)
