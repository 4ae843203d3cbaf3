"""One attempt at resolving a phase: all that an effect can see and do."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import ClassVar, Literal

from gmtool.engine import dice
from gmtool.engine.abilities import story
from gmtool.engine.abilities.parts import Part
from gmtool.engine.abilities.terms import Kind, Terms
from gmtool.engine.abilities.triggers import Always, NightOrder, Trigger
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.rules.schema import BY_GM, BY_VOTE, Role, Sight
from gmtool.text import the

# The tag of a death that is no attack, so that nothing protects from it.
MISHAP = "mishap"


class Stage(IntEnum):
    """The order of a night. Within a stage, actions go in the order of the seats."""

    # What a player has, or does, that nothing can change.
    FIRST = auto()
    # These change other actions, so each goes before whatever it can change. This order decides only in a loop.
    SWAP = auto()
    BLOCK = auto()
    REDIRECT = auto()
    # What is put on a player, and then what takes it off.
    MARK = auto()
    UNMARK = auto()
    # A threat that comes of protecting someone who needed none.
    BACKFIRE = auto()
    # These meet the threats. Last chances follow them.
    SHIELD = auto()
    INTERCEPT = auto()
    # Removals land together. Parting acts follow them.
    REMOVE = auto()
    CONVERT = auto()
    # Who is leaving and who is converted is now settled.
    AFTERMATH = auto()
    MISLEAD = auto()
    LEARN = auto()


class Effect(Part):
    """Something that an ability does. `catalogue.py` lists them all."""

    # What a ruleset writes in `effects`.
    word: ClassVar[str]
    stage: ClassVar[Stage]
    triggers: ClassVar[tuple[type[Trigger], ...]] = (NightOrder,)
    # How many players it is aimed at.
    targets: ClassVar[int] = 1
    # What someone who notices the action is told.
    kind: ClassVar[Kind] = "other"
    # What an order for it gives beside its targets: a message, or one of its `choices`.
    takes: ClassVar[Literal["", "message", "choice"]] = ""
    # It turns other actions, so no mirror turns it.
    moves_actions: ClassVar[bool] = False

    def describe(self) -> str:
        """For the role PM, if the ruleset gives the ability no `about`."""
        raise NotImplementedError

    def apply(self, run: "Resolution", action: "Action") -> bool:
        """Carries out an action that was not blocked, and says whether it worked."""
        raise NotImplementedError

    def when_blocked(self, run: "Resolution", action: "Action") -> None:
        """Called in place of `apply`, for an action that was blocked or stopped."""

    def when_one_leaves(self, run: "Resolution", action: "Action", seat: str) -> None:
        """Called for each player who is to leave, if the action was carried out."""

    def when_its_player_leaves(self, run: "Resolution", seat: str, verb: str) -> None:
        """Called whether or not they have acted."""

    @property
    def needs_people(self) -> bool:
        """Whether it is worth only what people make of it, so that bots gain nothing by it."""
        return False

    @property
    def choices(self) -> list[str]:
        return []

    @property
    def needs_a_night(self) -> bool:
        """Whether these keys make no sense by day, though others of its keys do."""
        return False

    @property
    def goes_last(self) -> bool:
        """Whether it waits for the rest of its stage."""
        return False


class Passive(Effect):
    """It is its player's own, so nothing blocks, moves or sees it."""

    stage = Stage.FIRST
    triggers = (Always,)
    targets = 0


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
    # The seat that carries it out, if one does.
    by: str = ""
    # The action behind it, if there is one.
    action: "Action | None" = None

    def say(self, text: str, rule: str = "") -> None:
        self.details.append(story.Said(text, rule))


@dataclass(eq=False)
class Shelter:
    """Every other action on a seat fails."""

    seat: str
    action: "Action"
    # The tags of the removals that it does not stop.
    lets_in: tuple[str, ...] = ()
    stops_the_unstoppable: bool = False

    def stops(self, action: "Action") -> bool:
        if action is self.action or self.seat not in action.targets:
            return False
        is_let_in = action.tag in self.lets_in and any(effect.kind == "killing" for effect in action.effects)
        return not is_let_in and (self.stops_the_unstoppable or not action.unstoppable)


@dataclass(eq=False)
class Armour:
    """It takes the removals of some tags that would have landed on its action's seat."""

    action: "Action"
    tags: tuple[str, ...]
    # None if there is no limit.
    left: int | None


@dataclass(eq=False)
class Mirror:
    """What is aimed at its action's seat hits its sender, or else anyone."""

    action: "Action"
    at_random: bool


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
    terms: Terms
    uses_left: int | None = None
    # Its message, or its choice.
    text: str = ""
    # Where a team voted: those who voted for it.
    voters: tuple[str, ...] = ()
    # It has been attracted, and nothing else can move it.
    drawn: bool = False
    backfired: bool = False
    # Set if it attacks.
    threat: Threat | None = None
    # Nothing can change it any more.
    settled: bool = False
    # Either way it does nothing. One that is stopped is still a visit.
    blocked: bool = False
    stopped: bool = False
    worked: bool = False
    details: list[story.Line] = field(default_factory=list)

    @property
    def target(self) -> str:
        return self.targets[0]

    @property
    def kinds(self) -> list[Kind]:
        return [self.terms.kind] if self.terms.kind else [effect.kind for effect in self.effects]

    @property
    def fails(self) -> bool:
        return self.blocked or self.stopped

    def say(self, text: str, rule: str = "") -> None:
        """Adds a sentence to its line in the story, which players see only when the match is over."""
        self.details.append(story.Said(text, rule))


def _say_once(threat: Threat, text: str) -> None:
    if story.Said(text) not in threat.details:
        threat.say(text)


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
    # What the players have without doing anything.
    passives: list[Action] = field(default_factory=list)
    shelters: list[Shelter] = field(default_factory=list)
    armour: list[Armour] = field(default_factory=list)
    # Those who cannot be protected.
    exposed: dict[str, Action] = field(default_factory=dict)
    meddlers: list[tuple[Action, Effect]] = field(default_factory=list)
    # Those that will land, once all else is recorded.
    gifts: list[e.Passed] = field(default_factory=list)
    # What is put on players, and each seat and item that is taken off. Both land once all else is recorded.
    marks: list[e.Passed] = field(default_factory=list)
    lifted: set[tuple[str, str]] = field(default_factory=set)
    mirrors: dict[str, Mirror] = field(default_factory=dict)
    # Those who lose their powers at dawn, each with its action.
    stripped: dict[str, Action] = field(default_factory=dict)
    # The questions that it would have asked, if it might.
    unasked: list[e.Question] = field(default_factory=list)
    # The threats that took someone.
    landed: list[Threat] = field(default_factory=list)
    threats: list[Threat] = field(default_factory=list)
    # Those among the threats that are no attack's own, and so must be landed for it.
    side_threats: list[Threat] = field(default_factory=list)
    blocked_seats: set[str] = field(default_factory=set)
    # Each seat's tag, and each seat's new role.
    leaving: dict[str, str] = field(default_factory=dict)
    converts: dict[str, str] = field(default_factory=dict)

    def record(self, entry: e.Entry) -> None:
        self.entries.append(entry)

    def narrate(self, line: story.Line) -> None:
        self.lines.append(line)

    def who(self, seat: str) -> str:
        return self.state.who(seat)

    def roll(self, purpose: str, options: Sequence[str]) -> str:
        """The same purpose and options give the same result all through a phase, so an undo cannot reroll."""
        state = self.state
        chosen = dice.pick(options, state.seed, state.phase.id, purpose)
        self.record(e.Rolled(tuple(options), chosen))
        self.narrate(story.DiceRolled(state.name_of(chosen), state.names_of(options)))
        return chosen

    def sender_of(self, action: Action) -> str:
        """Where a team voted, dice choose one of those who voted for it."""
        if len(action.voters) > 1:
            return self.roll(f"{action.team} {action.verb} sender", action.voters)
        return action.seat or action.voters[0]

    def ask(self, question: e.Question) -> str:
        """One of the options, or nothing for a pass."""
        if question in self.answers:
            return self.answers[question]
        prepared = self._prepared_answer(question)
        if prepared is not None:
            return prepared
        if self.may_ask:
            raise Pause(question)
        self.unasked.append(question)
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

    def seen_actions(self) -> list[Action]:
        return [action for action in self.actions if not action.blocked and not action.unseen]

    def visits(self) -> list[tuple[str, str]]:
        """Each visitor and whom they visited, as far as it can be seen."""
        return [(action.seat, target) for action in self.seen_actions() for target in action.targets]

    def meddling(self, seat: str) -> list[tuple[Action, Effect]]:
        return [(action, effect) for action, effect in self.meddlers if action.target == seat]

    def check(self, action: Action) -> None:
        """Stops an action if its targets, as they now are, are out of its reach."""
        if action.fails:
            return
        for shelter in self.shelters:
            if shelter.stops(action):
                action.stopped = shelter.action.worked = True
                action.say(f"It fails, because of {shelter.action.who}.", shelter.action.rule)
                return
        terms = action.terms
        if terms.on_the_out and not all(self.state.seats[target].out for target in action.targets):
            action.stopped = True
            action.say("It fails.", "It works only on a player who is out.")
        elif terms.works_on != "anyone" or terms.only_team:
            self._check_teams(action, [self.state.team(target) for target in action.targets])

    def _check_teams(self, action: Action, teams: list[str]) -> None:
        terms = action.terms
        wanted = terms.only_team or action.team
        needs_that_team = bool(terms.only_team) or terms.works_on == "own-team"
        if any((team == wanted) != needs_that_team for team in teams):
            action.stopped = True
            whose = f"{'only' if needs_that_team else 'never'} on {the(self.state.rules.teams[wanted].name)}"
            action.say("It fails, because of its target's team.", f"It works {whose}.")

    def tell(self, action: Action, seat: str, words: str) -> bool:
        """Says whether they will hear it."""
        if not self.can_learn(seat):
            return False
        text = words.replace("{sender}", self.state.name_of(action.seat))
        self.record(e.Learned(seat, "", "text", finding=text))
        action.say(f"{self.state.name_of(seat)} is told: {text}")
        return True

    def threaten_too(self, action: Action, victim: str) -> None:
        """A kill that comes of an action which is no attack. It meets protection like any other."""
        threat = Threat(victim, action.tag, details=action.details, by=action.seat)
        self.threats.append(threat)
        self.side_threats.append(threat)

    def has_mark(self, seat: str, mark: str) -> bool:
        is_new = any((passed.taker, passed.item) == (seat, mark) for passed in self.marks)
        return (is_new or self.state.count_of(seat, mark) > 0) and (seat, mark) not in self.lifted

    def live_threats(self) -> list[Threat]:
        return [threat for threat in self.threats if not threat.stopped]

    def stoppable(self, victim: str, tags: Collection[str]) -> list[Threat]:
        """The threats to a player that protection can still stop. Protecting is one thing, and a pardon another."""
        threats = [threat for threat in self.live_threats() if threat.victim == victim and threat.tag in tags]
        can_be_protected = self.state.role(victim).protectable and victim not in self.exposed
        stoppable = []
        for threat in threats:
            if threat.unstoppable:
                _say_once(threat, "No protection stops it.")
            elif can_be_protected or threat.tag == BY_VOTE:
                stoppable.append(threat)
            else:
                _say_once(threat, f"{self.who(victim)} cannot be protected.")
                if victim in self.exposed:
                    self.exposed[victim].worked = True
        return stoppable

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
            if self._is_withstood(threat):
                return False
            if self.state.phase.destinies.get(threat.victim) == "spared":
                self.narrate(story.SparedByGm(self.state.name_of(threat.victim)))
                return False
        self.leaving.setdefault(threat.victim, threat.tag)
        self.landed.append(threat)
        return True

    def _is_withstood(self, threat: Threat) -> bool:
        for armour in self.armour:
            fits = armour.action.seat == threat.victim and threat.tag in armour.tags
            if fits and armour.left != 0 and not threat.unstoppable:
                if armour.left is not None:
                    armour.left -= 1
                    self.record(e.Spent(threat.victim, armour.action.verb))
                threat.say(f"{armour.action.who} withstands it.", armour.action.rule)
                return True
        return False

    def true_role(self, seat: str) -> Role:
        """After tonight's conversion."""
        return self.state.rules.roles[self.converts.get(seat, self.state.seats[seat].role)]

    def seems(self, seat: str, sight: Sight) -> Role:
        """The role that an inquiry sees: after tonight's conversion, and through any disguise."""
        return self.state.rules.appearance(self.converts.get(seat, self.state.seats[seat].role), sight)

    def can_learn(self, seat: str) -> bool:
        """Whether a result may reach them at dawn."""
        return seat not in self.leaving and seat not in self.converts and not self.state.seats[seat].out
