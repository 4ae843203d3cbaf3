"""One attempt at resolving a phase: all that an effect can see and do."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import ClassVar

from gmtool.engine import dice, story
from gmtool.engine import entries as e
from gmtool.engine.parts import Part
from gmtool.engine.state import State
from gmtool.engine.triggers import NightOrder, Trigger
from gmtool.rules.schema import BY_GM, BY_VOTE, Role, Sight


class Stage(IntEnum):
    """The order of a night. Within a stage, actions go in the order of the seats."""

    # These change other actions, so each goes before whatever it can change. This order decides only in a loop.
    SWAP = auto()
    BLOCK = auto()
    REDIRECT = auto()
    # These meet the threats. Last chances follow them.
    SHIELD = auto()
    INTERCEPT = auto()
    # Removals land together. Parting acts follow them.
    REMOVE = auto()
    CONVERT = auto()
    # Who is leaving and who is converted is now settled.
    AFTERMATH = auto()
    LEARN = auto()


class Effect(Part):
    """Something that an ability does. `gmtool.engine.effects` has them all."""

    # What a ruleset writes in `effects`.
    word: ClassVar[str]
    stage: ClassVar[Stage]
    triggers: ClassVar[tuple[type[Trigger], ...]] = (NightOrder,)
    # How many players it is aimed at.
    targets: ClassVar[int] = 1

    def describe(self) -> str:
        """For the role PM, if the ruleset gives the ability no `about`."""
        raise NotImplementedError

    def apply(self, run: "Resolution", action: "Action") -> bool:
        """Carries out an action that was not blocked, and says whether it worked."""
        raise NotImplementedError

    def when_blocked(self, run: "Resolution", action: "Action") -> None:
        """Called in place of `apply`."""

    @property
    def goes_last(self) -> bool:
        """Whether it waits for the rest of its stage."""
        return False


@dataclass(eq=False)
class Threat:
    """A removal or a conversion that is on its way, and may yet be stopped."""

    victim: str
    tag: str
    unstoppable: bool = False
    stopped: bool = False
    stopped_by: "Action | None" = None
    # Shared with the action behind it, if there is one.
    details: list[story.Line] = field(default_factory=list)

    def say(self, text: str) -> None:
        self.details.append(story.Said(text))


@dataclass(eq=False, kw_only=True)
class Action:
    """An ability in use: by a seat, or with no seat by a team that voted."""

    seat: str
    team: str
    who: str
    verb: str
    rule: str
    trigger: Trigger
    effects: tuple[Effect, ...]
    # Whom its player chose, and whom it hits after any swap or redirect.
    chosen: tuple[str, ...]
    targets: tuple[str, ...]
    tag: str
    unstoppable: bool
    unseen: bool
    # Set if it attacks.
    threat: Threat | None = None
    # Nothing can change it any more.
    settled: bool = False
    blocked: bool = False
    worked: bool = False
    details: list[story.Line] = field(default_factory=list)

    @property
    def target(self) -> str:
        return self.targets[0]

    def say(self, text: str) -> None:
        """Adds a sentence to its line in the story, which players see only when the match is over."""
        self.details.append(story.Said(text))


class Pause(Exception):
    """Someone must answer first. The attempt is thrown away, and made again with the answer."""

    def __init__(self, question: e.Question) -> None:
        self.question = question


@dataclass(eq=False, repr=False)
class Resolution:
    """It changes no state. It gathers entries, which are recorded together once it is done."""

    state: State
    answers: Mapping[e.Question, str]
    # A GM's removal takes effect at once, so only an answer that was sent ahead counts.
    may_ask: bool = True
    entries: list[e.Entry] = field(default_factory=list)
    lines: list[story.Line] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    threats: list[Threat] = field(default_factory=list)
    blocked_seats: set[str] = field(default_factory=set)
    # Each seat's tag, and each seat's new role.
    leaving: dict[str, str] = field(default_factory=dict)
    converts: dict[str, str] = field(default_factory=dict)

    def record(self, entry: e.Entry) -> None:
        self.entries.append(entry)

    def narrate(self, line: story.Line) -> None:
        self.lines.append(line)

    def who(self, seat: str) -> str:
        """A player's name and role, for the story."""
        return f"{self.state.name_of(seat)} ({self.state.role(seat).name})"

    def roll(self, purpose: str, options: Sequence[str]) -> str:
        """The same purpose and options give the same result all through a phase, so an undo cannot reroll."""
        state = self.state
        chosen = dice.pick(options, state.seed, state.phase.id, purpose)
        self.record(e.Rolled(tuple(options), chosen))
        self.narrate(story.DiceRolled(state.name_of(chosen), state.names_of(options)))
        return chosen

    def ask(self, question: e.Question) -> str:
        """One of the options, or nothing for a pass."""
        if question in self.answers:
            return self.answers[question]
        prepared = self._prepared_answer(question)
        if prepared is not None:
            return prepared
        if self.may_ask:
            raise Pause(question)
        return ""

    def _prepared_answer(self, question: e.Question) -> str | None:
        """None if the player has sent nothing that settles it."""
        prepared = self.state.seats[question.seat].prepared.get(question.verb) if question.seat else None
        if not prepared:
            return None
        wanted = prepared.targets or question.options
        fitting = [option for option in wanted if option in question.options]
        if prepared.does == "pass" or (not fitting and question.kind == "pending"):
            return ""
        return fitting[0] if len(fitting) == 1 else None

    def unsettled(self) -> list[Action]:
        return [action for action in self.actions if not action.settled]

    def visits(self) -> list[tuple[str, str]]:
        """Each visitor and whom they visited, as far as it can be seen."""
        seen = [action for action in self.actions if not action.blocked and not action.unseen]
        return [(action.seat, target) for action in seen for target in action.targets]

    def live_threats(self) -> list[Threat]:
        return [threat for threat in self.threats if not threat.stopped]

    def stoppable(self, victim: str, tags: Collection[str]) -> list[Threat]:
        """The threats to a player that protection can still stop. Protecting is one thing, and a pardon another."""
        threats = [threat for threat in self.live_threats() if threat.victim == victim and threat.tag in tags]
        if not self.state.role(victim).protectable:
            threats = [threat for threat in threats if threat.tag == BY_VOTE]
        return [threat for threat in threats if not threat.unstoppable]

    def is_immune(self, threat: Threat) -> bool:
        return threat.tag in self.state.role(threat.victim).immune_to and not threat.unstoppable

    def immunity(self, threat: Threat) -> story.Immune:
        return story.Immune(self.who(threat.victim), threat.tag == BY_VOTE, self.state.role(threat.victim).about)

    def remove(self, threat: Threat) -> bool:
        """The one door out of the game, for every cause. Says whether the victim goes."""
        if threat.tag != BY_GM:
            if self.is_immune(threat):
                self.narrate(self.immunity(threat))
                return False
            if self.state.phase.destinies.get(threat.victim) == "spared":
                self.narrate(story.SparedByGm(self.state.name_of(threat.victim)))
                return False
        self.leaving.setdefault(threat.victim, threat.tag)
        return True

    def seems(self, seat: str, sight: Sight) -> Role:
        """The role that an inquiry sees: after tonight's conversion, and through any disguise."""
        return self.state.rules.appearance(self.converts.get(seat, self.state.seats[seat].role), sight)

    def can_learn(self, seat: str) -> bool:
        """Whether a result may reach them at dawn."""
        return seat not in self.leaving and seat not in self.converts
