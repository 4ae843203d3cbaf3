"""Effects that give their player a result, and those that mislead them."""

from collections.abc import Iterator
from typing import Literal, get_args

from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage
from gmtool.engine.abilities.parts import Known
from gmtool.engine.abilities.terms import Kind
from gmtool.engine.abilities.triggers import DayOrder, NightOrder
from gmtool.engine.journal import entries as e
from gmtool.errors import Fault
from gmtool.text import listing

SAME, DIFFERENT = "same", "different"


class Inquiry(Effect):
    """A player who is blocked or stopped gets no result. One who is gone or converted gets nothing, and the GM's own
    word wins."""

    stage = Stage.LEARN
    kind = "investigative"

    def find(self, run: Resolution, action: Action) -> e.Learned:
        """It should name `action.chosen`, because `action.targets` would give a swap away."""
        raise NotImplementedError

    def apply(self, run: Resolution, action: Action) -> bool:
        learned = self.find(run, action)
        return self._tell(run, action, learned, learned.finding or listing(run.state.names_of(learned.seen)))

    def when_blocked(self, run: Resolution, action: Action) -> None:
        self._tell(run, action, e.Learned(action.seat, action.verb, "nothing", action.chosen), "no result")

    def _tell(self, run: Resolution, action: Action, learned: e.Learned, in_short: str) -> bool:
        if not run.can_learn(action.seat):
            action.say("No result reaches a player who is gone or converted.")
            return False
        if run.state.phase.dictated.get(action.seat):
            return False
        run.record(learned)
        action.say(f"Told: {in_short.removesuffix('.')}.")
        return True


class TeamTest(Inquiry):
    triggers = (NightOrder, DayOrder)

    tests_for: str = ""
    # What its player is told, once any disguise or frame has had its way.
    sanity: Literal["true", "reversed", "always-passes", "always-fails"] = "true"

    def faults(self, known: Known) -> Iterator[Fault]:
        if self.tests_for:
            yield from known.team("tests_for", self.tests_for)
        elif self.sanity != "true":
            yield from known.wrong("sanity", "it needs `tests_for`.")

    def seen_team(self, run: Resolution, action: Action, target: str) -> str:
        role = run.seems(target, "team")
        if role is not run.true_role(target):
            action.say(f"{run.who(target)} is in disguise.", run.true_role(target).about)
        return role.team

    def passes(self, run: Resolution, action: Action, target: str) -> bool:
        passes = self.seen_team(run, action, target) == self.tests_for
        for meddler, effect in run.meddling(target):
            assert isinstance(effect, Misleading)
            passes = effect.misleads(passes)
            action.say(f"{meddler.who} meddles with the result.", meddler.rule)
        if self.sanity == "true":
            return passes
        action.say("", run.state.role(action.seat).about)
        return {"reversed": not passes, "always-passes": True, "always-fails": False}[self.sanity]


class Learn(TeamTest):
    word = "learn"

    learns: Literal["role", "bare-role", "true-role", "team", "visits", "visitors"] = "role"

    def describe(self) -> str:
        return {
            "role": "Learns a player's role.",
            "bare-role": "Learns a player's role, but not their team.",
            "true-role": "Learns a player's role, through any disguise.",
            "team": "Tests a player's team.",
            "visits": "Learns whom a player visited.",
            "visitors": "Learns who visited a player.",
        }[self.learns]

    @property
    def needs_a_night(self) -> bool:
        return self.learns in ("visits", "visitors")

    @property
    def needs_people(self) -> bool:
        return self.learns == "true-role"

    def find(self, run: Resolution, action: Action) -> e.Learned:
        target = action.target
        if self.learns in ("role", "bare-role"):
            role = run.seems(target, "role")
            name = role.name if self.learns == "role" else role.bare_name or role.name
            return e.Learned(action.seat, action.verb, "role", action.chosen, name)
        if self.learns == "true-role":
            return e.Learned(action.seat, action.verb, "role", action.chosen, run.true_role(target).name)
        if self.learns == "team":
            return e.Learned(action.seat, action.verb, "team", action.chosen, self._team_of(run, action))
        if self.learns == "visits":
            seen = {visited for visitor, visited in run.visits() if visitor == target}
            return e.Learned(action.seat, action.verb, "visits", action.chosen, seen=tuple(sorted(seen)))
        seen = {visitor for visitor, visited in run.visits() if visited == target and visitor != action.seat}
        return e.Learned(action.seat, action.verb, "visitors", action.chosen, seen=tuple(sorted(seen)))

    def _team_of(self, run: Resolution, action: Action) -> str:
        teams = run.state.rules.teams
        if not self.tests_for:
            return teams[self.seen_team(run, action, action.target)].member
        member = teams[self.tests_for].member
        return member if self.passes(run, action, action.target) else f"not {member}"


class Compare(TeamTest):
    """With no `tests_for`, it compares the teams themselves."""

    word = "compare"
    targets = 2

    def describe(self) -> str:
        return 'Tests two players, and is told "same" or "different".'

    def find(self, run: Resolution, action: Action) -> e.Learned:
        test = self.passes if self.tests_for else self.seen_team
        first, second = (test(run, action, target) for target in action.targets)
        return e.Learned(action.seat, action.verb, "test", action.chosen, SAME if first == second else DIFFERENT)


class Probe(Inquiry):
    """It is told `yes` for a player who is made of one of the `roles`, or is on one of the `teams`."""

    word = "probe"
    triggers = (NightOrder, DayOrder)

    roles: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    # Those who are on one of the teams, and still get a `no`.
    unless: tuple[str, ...] = ()
    # Both must hold. Otherwise either is enough.
    needs_both: bool = False
    # A player who may one day have such a role counts too.
    or_later: bool = False
    # So does one who carries an item that lends such a role.
    or_carried: bool = False
    yes: str = "yes"
    no: str = "no"
    # Which answer a simulated player takes to show innocence, and which guilt.
    clears: Literal["", "yes", "no"] = ""
    accuses: Literal["", "yes", "no"] = ""

    def describe(self) -> str:
        return f'Tests a player, and is told "{self.yes}" or "{self.no}".'

    def find(self, run: Resolution, action: Action) -> e.Learned:
        role = run.seems(action.target, "role")
        parts = {*role.made_of, *(role.takes_over if self.or_later else ())}
        for item in run.state.seats[action.target].holds if self.or_carried else ():
            if lent := run.state.items[item].lends:
                parts.update(run.state.rules.roles[lent].made_of)
        is_one = not parts.isdisjoint(self.roles)
        is_on_a_team = role.team in self.teams and set(role.made_of).isdisjoint(self.unless)
        is_so = is_one and is_on_a_team if self.needs_both else is_one or is_on_a_team
        return e.Learned(action.seat, action.verb, "test", action.chosen, self.yes if is_so else self.no)


class Notice(Inquiry):
    """It learns what was done that night, and no names."""

    word = "notice"

    # Of the actions that the target did, or that were done to them by others, or both.
    notices: Literal["by", "on", "either"] = "by"
    # With no `yes`, it is told the kinds of those actions.
    yes: str = ""
    no: str = "nothing"

    def describe(self) -> str:
        return "Learns what went on around a player, and no names."

    def find(self, run: Resolution, action: Action) -> e.Learned:
        noticed = [other for other in run.seen_actions() if other is not action and self._is_noticed(action, other)]
        kinds = {kind for other in noticed for kind in other.kinds}
        finding = self.yes or listing(kind for kind in get_args(Kind) if kind in kinds)
        return e.Learned(action.seat, action.verb, "test", action.chosen, finding if noticed else self.no)

    def _is_noticed(self, action: Action, other: Action) -> bool:
        is_by = other.seat == action.target
        is_on = action.target in other.targets and other.seat not in (action.seat, action.target)
        return {"by": is_by, "on": is_on, "either": is_by or is_on}[self.notices]


class Misleading(Effect):
    """It changes what a test for a team says of its target, for one night."""

    def misleads(self, passes: bool) -> bool:
        raise NotImplementedError

    def apply(self, run: Resolution, action: Action) -> bool:
        run.meddlers.append((action, self))
        return True


class Frame(Misleading):
    word = "frame"
    stage = Stage.MISLEAD

    def describe(self) -> str:
        return "Makes a player fail any test of their team that night."

    def misleads(self, passes: bool) -> bool:
        return False


class Reverse(Misleading):
    word = "reverse"
    stage = Stage.MISLEAD

    def describe(self) -> str:
        return "Reverses any test of a player's team that night."

    @property
    def goes_last(self) -> bool:
        """It reverses what would have been learned, a frame included."""
        return True

    def misleads(self, passes: bool) -> bool:
        return not passes
