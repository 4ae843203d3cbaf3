"""What a ruleset may say. docs/rulesets.md explains every key.

An ability stays a plain table here. Its keys belong to its trigger, conditions and effects, in the engine.
"""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Annotated, ClassVar, Literal, dataclass_transform

from pydantic import Field

from gmtool import limits
from gmtool.records import TomlTable
from gmtool.rules.lengths import duration
from gmtool.text import fold

SmallNumber = Annotated[int, Field(ge=0, le=limits.COUNT)]
SettingValue = bool | int | str
PhaseKind = Literal["election", "day", "night"]
Sight = Literal["role", "team", "reveal"]
DRAW = "draw"
ANY = "any"
# The tags of the two removals that no ability causes, and that of an ability which names none.
BY_VOTE = "vote"
BY_GM = "gm"
DEFAULT_TAG = "kill"
# In a role's `takes_over`: the first of the innocents with any power.
ANY_POWER = "*"


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Keys:
    """Each subclass is a dataclass of keys from one table of a ruleset. Like a `Value`, it is cheap to define."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(eq=False, repr=False, kw_only=True)(cls)


class Setting(Keys):
    default: SettingValue = ""
    about: str = ""
    choices: tuple[str, ...] = ()
    secret: bool = False


class Poll(Keys):
    needs: Literal["most", "majority", "all", "last"] = "majority"
    otherwise: Literal["none", "plurality"] = "none"
    tie: Literal["dice", "none", "office", "first", "all", "runoff"] = "dice"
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
    least_votes: SmallNumber = 0
    # 0 is never. With none, it goes by `needs`.
    majority_from: SmallNumber | None = None
    # A setting that can be ANY is text, so a number may come as text too.
    vote_changes: int | str = ANY

    @property
    def first_day_of_majorities(self) -> int:
        """0 if a majority never ends it."""
        if self.majority_from is not None:
            return self.majority_from
        return 1 if self.needs == "majority" else 0

    def ends_on_a_majority(self, day: int) -> bool:
        """The election at the start has the number 0, and goes by the first day."""
        return 0 < self.first_day_of_majorities <= max(day, 1)

    @property
    def most_votes_can_decide(self) -> bool:
        return self.needs == "most" or self.otherwise == "plurality"

    @property
    def most_changes(self) -> int | None:
        return int(self.vote_changes) if str(self.vote_changes).isdecimal() else None


class Night(Keys):
    length: str = "24h"
    ends: Literal["majority", "deadline"] = "deadline"
    silent: bool = False
    skipped: bool = False


class Office(Keys):
    name: str = ""
    about: str = ""
    verb: str = "choose"
    breaks_ties: Literal["standing-vote", "ask"] = "standing-vote"


class Role(Keys):
    name: str = ""
    team: str = ""
    about: str = ""
    letter: str = ""
    abilities: dict[str, TomlTable] = field(default_factory=dict)
    unique: bool = False
    knows: tuple[str, ...] = ()
    knows_team: bool = False
    appears_as: str = ""
    appears_to: tuple[Sight, ...] = ("role", "team")
    vote_weight: SmallNumber = 1
    immune_to: tuple[str, ...] = ()
    protectable: bool = True
    unstoppable: bool = False
    unseen: bool = False
    bare_name: str = ""
    words: tuple[str, ...] = ()
    made_of: tuple[str, ...] = ()
    listed: bool = True
    # gmtool built it from a GM's words.
    stacked: bool = False
    circles: tuple[str, ...] = ()
    trusts: tuple[str, ...] = ()
    extra_votes: Annotated[int, Field(ge=-limits.COUNT, le=limits.COUNT)] = 0
    apart: bool = False
    # It may still post once it is out.
    lingers: bool = False
    reads_note: bool = False
    enables: tuple[str, ...] = ()
    takes_over: tuple[str, ...] = ()
    becomes: str = ""
    # The role that its player is told they have, and that all but a look at the truth shows.
    thinks_it_is: str = ""
    # Its own way to win, in place of its team's.
    goal: str = ""


class Victory(Keys):
    gone: tuple[str, ...] = ()
    parity: bool = False
    others_at_most: SmallNumber | None = None
    enemies_at_most: SmallNumber = 0
    other_enemies: bool = False


class Team(Keys):
    name: str = ""
    member: str = ""
    goal: str = ""
    victory: str = ""
    wins: Victory | None = None
    wins_beside: bool = False
    # It is in nobody's way, and each member wins only on the GM's word.
    stands_aside: bool = False
    colour: str = ""
    hostile_to: tuple[str, ...] = ()
    meets: Literal["never", "start", "first-night"] = "never"
    abilities: dict[str, TomlTable] = field(default_factory=dict)


class Group(Keys):
    share: Annotated[float, Field(gt=0, le=1)] = 1
    roles: tuple[str, ...] = ()
    pick: Literal["random", "in-order"] = "random"
    fill: str = ""


class Deal(Keys):
    fewest: SmallNumber = 3
    roles: str = "all"
    setup: str = ""
    groups: dict[str, Group] = field(default_factory=dict)
    rest: str = ""
    variants: tuple[tuple[str, ...], ...] = ()
    name: str = ""
    about: str = ""


class Commands(Keys):
    prefix: str = ""
    status: str = ""
    settings: str = ""
    chat: str = ""
    leave: str = ""


class Activity(Keys):
    warn_at: SmallNumber = 2
    suggest_at: SmallNumber = 3


class Words(Keys):
    welcome: str = "Welcome to the game. Someone here is not what they seem."
    greeting: str = "Welcome to the game."
    sign_off: str = "Good luck,"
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
    killed: str = "has been killed"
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
    reveal: Literal["role", "team", "full", "card", "none"] = "role"
    if_nobody_left: str = DRAW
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
    # Read only when a role is written in words.
    vocabulary: TomlTable = field(default_factory=dict)

    @property
    def innocents(self) -> str:
        """The team of the role that most players get."""
        rest = self.roles.get(self.deal.rest)
        return rest.team if rest else next(iter(self.teams))

    def appearance(self, role: str, sight: Sight) -> Role:
        true = self.roles[role]
        if true.appears_as and sight in true.appears_to:
            return self.roles[true.appears_as]
        return true if sight == "team" else self.roles[self.as_told(role)]

    def as_told(self, role: str) -> str:
        """The role that its player believes they have."""
        return self.roles[role].thinks_it_is or role

    def ballot(self, phase: PhaseKind) -> Ballot:
        if phase == "election" and self.election:
            return self.election
        return self.day

    def length(self, phase: PhaseKind) -> timedelta:
        written = self.night.length if phase == "night" else self.ballot(phase).length
        return duration(written) or timedelta()


def id_for(name: str) -> str:
    return "-".join(filter(None, map(fold, re.findall(r"\w+", name))))
