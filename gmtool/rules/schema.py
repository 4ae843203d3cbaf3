"""What a ruleset may say. docs/rulesets.md explains every key."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Annotated, Literal, dataclass_transform

from pydantic import Field

from gmtool.records import Record

Count = Annotated[int, Field(ge=0, le=1000)]
Effect = Literal["swap", "block", "redirect", "shield", "intercept", "remove", "convert", "appoint", "learn", "win"]
Sight = Literal["role", "team", "reveal"]
# The tags of the two removals that no ability causes.
BY_VOTE = "vote"
BY_GM = "gm"


def duration(text: str) -> timedelta | None:
    """Reads `48h`, `1d 12h` or `90 minutes`."""
    part = r"(\d{1,5}(?:[.,]\d{1,2})?)\s*(d|h|m)(?:ays?|ours?|rs?|in|ins|inutes?)?\s*"
    if not re.fullmatch(f"(?:{part}){{1,3}}", text.strip().lower()):
        return None
    minutes = {"d": 1440, "h": 60, "m": 1}
    return timedelta(minutes=sum(float(n.replace(",", ".")) * minutes[u] for n, u in re.findall(part, text.lower())))


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Keys(Record):
    """Each subclass is one table of a ruleset, as a dataclass that is never changed."""

    def __init_subclass__(cls) -> None:
        # Generating the usual methods and docstrings would slow every command down.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(eq=False, repr=False, kw_only=True)(cls)


class Setting(Keys):
    default: bool | int | str = ""
    about: str = ""
    choices: tuple[str, ...] = ()
    secret: bool = False


class Poll(Keys):
    needs: Literal["most", "majority", "all", "last"] = "majority"
    otherwise: Literal["none", "plurality"] = "none"
    tie: Literal["dice", "none", "office"] = "dice"
    unvotes: bool = True
    abstain: bool = True
    abstain_can_lead: bool = True


class Ballot(Poll):
    """A poll held in the thread."""

    length: str = "48h"
    self_votes: bool = True
    bare_names: bool = False
    needs_votes: bool = False
    late_votes: bool = False
    office: str = ""


class Night(Keys):
    length: str = "24h"
    ends: Literal["majority", "deadline"] = "deadline"
    silent: bool = False


class Office(Keys):
    name: str = ""
    about: str = ""
    verb: str = "choose"
    breaks_ties: Literal["standing-vote", "ask"] = "standing-vote"


class Ability(Keys):
    about: str = ""
    also: tuple[str, ...] = ()
    when: Literal["night", "pending", "removed"] = "night"
    sees: tuple[str, ...] = ()
    aim: Literal["asked", "first-voter", "partners"] = "asked"
    poll: Poll | None = None

    effects: tuple[Effect, ...] = ()
    tag: str = "kill"
    stops: tuple[str, ...] = ("kill",)
    stops_at_most: Count | None = None
    learns: Literal["role", "team", "visits", "visitors"] = "role"
    tests_for: str = ""
    becomes: str = ""
    office: str = ""
    cancels: tuple[str, ...] = ()
    counts_as_vote: bool = False
    unstoppable: bool = False
    unseen: bool = False
    told_when_spent: bool = False
    by_gm: bool = False

    uses: Count | None = None
    spent: Literal["attempt", "success"] = "attempt"
    nights: Literal["all", "odd", "even"] = "all"
    first_night: Count = 1
    repeat: bool = True
    on_self: bool = False
    on_teammates: bool = True

    @property
    def targets(self) -> int:
        return 2 if {"swap", "redirect"} & set(self.effects) else 1

    @property
    def is_ordered(self) -> bool:
        """Whether a player ever types its verb."""
        return self.when != "removed" or (self.aim == "asked" and "remove" in self.effects)


class Role(Keys):
    name: str = ""
    team: str = ""
    about: str = ""
    abilities: dict[str, Ability] = field(default_factory=dict)
    unique: bool = False
    knows: tuple[str, ...] = ()
    knows_team: bool = False
    appears_as: str = ""
    appears_to: tuple[Sight, ...] = ("role", "team")
    vote_weight: Count = 1
    immune_to: tuple[str, ...] = ()
    protectable: bool = True
    unstoppable: bool = False
    unseen: bool = False


class Victory(Keys):
    gone: tuple[str, ...] = ()
    parity: bool = False
    others_at_most: Count | None = None


class Team(Keys):
    name: str = ""
    member: str = ""
    goal: str = ""
    victory: str = ""
    wins: Victory | None = None
    meets: Literal["never", "start", "first-night"] = "never"
    abilities: dict[str, Ability] = field(default_factory=dict)


class Group(Keys):
    share: Annotated[float, Field(gt=0, le=1)] = 1
    roles: tuple[str, ...] = ()
    pick: Literal["random", "in-order"] = "random"
    fill: str = ""


class Deal(Keys):
    fewest: Count = 3
    roles: str = "all"
    setup: str = ""
    groups: dict[str, Group] = field(default_factory=dict)
    rest: str = ""


class Commands(Keys):
    prefix: str = ""
    status: str = ""
    settings: str = ""
    chat: str = ""
    leave: str = ""


class Activity(Keys):
    warn_at: Count = 2
    suggest_at: Count = 3


class Words(Keys):
    welcome: str = "Welcome to the game. Someone here is not what they seem."
    greeting: str = "Welcome to the game."
    election: str = "The players must choose one of their own."
    dawn: str = "The sun rises."
    dusk: str = "Night falls."
    quiet_night: str = "Everyone is still here."
    taken: str = "did not survive the night"
    voted_out: str = "is eliminated"
    follows: str = "dies as well"
    cleared: str = "is shown to be innocent"
    nobody_voted_out: str = "Nobody is eliminated today."
    removed: str = "has been removed from the game"
    abstain: str = "No elimination"
    players_in: str = "Alive"
    players_out: str = "Dead"
    draw: str = "Nobody is left to claim the victory."
    farewell: str = "Thank you all for playing."


class Rules(Keys):
    title: str = "Mafia"
    about: str = ""
    house_rules: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    first_phase: Literal["day", "night"] = "day"
    reveal: Literal["role", "team", "none"] = "role"
    if_nobody_left: str = "draw"
    settings: dict[str, Setting] = field(default_factory=dict)
    words: Words = Words()
    election: Ballot | None = None
    day: Ballot = Ballot()
    night: Night = Night()
    offices: dict[str, Office] = field(default_factory=dict)
    teams: dict[str, Team] = field(default_factory=dict)
    roles: dict[str, Role] = field(default_factory=dict)
    deal: Deal = Deal()
    commands: Commands = Commands()
    activity: Activity = Activity()

    def abilities(self, role: str) -> dict[str, Ability]:
        """A role's own abilities and its team's, by verb."""
        return self.teams[self.roles[role].team].abilities | self.roles[role].abilities

    def all_abilities(self) -> list[tuple[str, Ability]]:
        owners: list[Team | Role] = [*self.teams.values(), *self.roles.values()]
        return [pair for owner in owners for pair in owner.abilities.items()]

    def verbs(self) -> set[str]:
        """Every word that names an ability."""
        return {word for verb, ability in self.all_abilities() for word in (verb, *ability.also)}

    def appearance(self, role: str, sight: Sight) -> Role:
        true = self.roles[role]
        return self.roles[true.appears_as] if true.appears_as and sight in true.appears_to else true

    def ballot(self, phase: str) -> Ballot:
        return self.election if phase == "election" and self.election else self.day

    def length(self, phase: str) -> timedelta:
        return duration(self.night.length if phase == "night" else self.ballot(phase).length) or timedelta()
