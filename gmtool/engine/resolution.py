"""What days and nights share: dice, questions, last chances, and what a removal sets off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gmtool.engine import dice, orders
from gmtool.engine import entries as e
from gmtool.engine.state import State
from gmtool.rules.schema import BY_GM, Ability
from gmtool.text import listing


@dataclass(frozen=True)
class Reason:
    text: str
    rule: str = ""


class Pause(Exception):
    def __init__(self, question: e.Question) -> None:
        self.question = question


@dataclass(eq=False, repr=False)
class Resolution:
    """One attempt at resolving a phase. It changes no state: it gathers entries, or raises `Pause`."""

    state: State
    answers: Mapping[e.Question, str]
    entries: list[e.Entry] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)
    leaving: dict[str, str] = field(default_factory=dict)
    # A GM's removal takes effect at once, so nobody can be asked anything.
    asks: bool = True
    # Those whom another removal took along.
    followers: set[str] = field(default_factory=set)

    def who(self, seat: str) -> str:
        return f"{self.state.name_of(seat)} ({self.state.role(seat).name})"

    def say(self, text: str, rule: str = "") -> None:
        self.reasons.append(Reason(text, rule))

    def roll(self, purpose: str, options: Sequence[str]) -> str:
        chosen = dice.shuffled(options, self.state.seed, f"{self.state.phase.title}: {purpose}")[0]
        self.entries.append(e.Rolled(tuple(options), chosen))
        self.say(f"The dice choose {self.state.name_of(chosen)} from {listing(self.state.names_of(list(options)))}.")
        return chosen

    def ask(self, question: e.Question) -> str:
        if question in self.answers:
            return self.answers[question]
        prepared = self.state.seats[question.seat].prepared.get(question.verb) if question.seat else None
        if prepared:
            fitting = [option for option in prepared.targets or question.options if option in question.options]
            if prepared.does == "pass" or (not fitting and question.kind == "pending"):
                return ""
            if len(fitting) == 1:
                return fitting[0]
        raise Pause(question)

    def spend(self, seat: str, verb: str, worked: bool) -> None:
        attempt = self.state.abilities(seat)[verb].spent == "attempt"
        if self.state.uses_left(seat, verb) is not None and (worked or attempt):
            self.entries.append(e.Spent(seat, verb))

    def triggered(self, when: str, seats: Sequence[str]) -> list[tuple[str, str, Ability]]:
        return [(s, verb, a) for s in seats for verb, a in self.state.abilities(s).items() if a.when == when]

    def last_chance(self, seat: str, verb: str, victims: Sequence[str]) -> str:
        """Offers a seat one of the pending removals, and gives the victim whom it shields, if any."""
        state, ability = self.state, self.state.abilities(seat)[verb]
        options = tuple(victim for victim in victims if not orders.bad_target(state, seat, verb, victim))
        if not options:
            return ""
        question, names = e.Question("pending", seat, verb, options), listing(state.names_of(options))
        if orders.unavailable(state, seat, verb):
            if ability.told_when_spent and state.uses_left(seat, verb) == 0:
                self.entries.append(e.Learned(seat, verb, "victim", options))
                self.say(f'{self.who(seat)} is told about {names}, but has no "{verb}" left.', ability.about)
            return ""
        chosen = self.ask(question)
        if state.phase.kind == "night":
            self.entries.append(e.Learned(seat, verb, "victim", options, told=question in self.answers))
        if not chosen:
            self.say(f"{self.who(seat)} does not {verb} {names}.", ability.about)
            return ""
        worked = ability.tests_for in ("", state.rules.appearance(state.seats[chosen].role, "team").team)
        self.spend(seat, verb, worked)
        self.entries.append(e.Aimed(seat, verb, (chosen,)))
        effect = "It spares them" if worked else "It does not help them"
        self.say(f"{self.who(seat)}: {verb} {state.name_of(chosen)}. {effect}.", ability.about)
        return chosen if worked else ""

    def remove(self, seat: str, tag: str) -> bool:
        if self.state.phase.fates.get(seat) == "spared" and tag != BY_GM:
            self.say(f"The GM spares {self.state.name_of(seat)}.")
            return False
        self.leaving.setdefault(seat, tag)
        return True

    def take_the_fated(self) -> None:
        for seat, fate in self.state.phase.fates.items():
            if fate == "taken" and seat in self.state.living() and seat not in self.leaving:
                self.remove(seat, BY_GM)
                self.say(f"The GM takes {self.state.name_of(seat)}.")

    def settle_removals(self, marks: Sequence[tuple[str, str]]) -> None:
        """Follows each removal to whatever it sets off, then records them all."""
        state = self.state
        queue = [seat for seat in state.seats if seat in self.leaving]
        for seat in queue:
            tag = self.leaving[seat]
            for _, verb, ability in self.triggered("removed", [seat]):
                sees = ability.by_gm if tag == BY_GM else not ability.sees or tag in ability.sees
                if sees and state.uses_left(seat, verb) != 0:
                    queue += self._parting_act(seat, verb, ability, marks)
        self.entries += [e.Removed(seat, tag, shown(state, seat)) for seat, tag in self.leaving.items()]

    def _parting_act(self, seat: str, verb: str, ability: Ability, marks: Sequence[tuple[str, str]]) -> list[str]:
        state = self.state
        if "win" in ability.effects:
            self.entries.append(e.Won(state.role(seat).team, seat))
            self.say(f"{self.who(seat)} wins.", ability.about)
        if "remove" not in ability.effects:
            return []
        others = [other for other in state.living() if other != seat]
        if ability.aim == "partners":
            victims = [other for other in others if state.seats[other].role == state.seats[seat].role]
        elif ability.aim == "first-voter":
            victims = [voter for voter, target in marks if target == seat and voter in others][:1]
        else:
            options = tuple(other for other in orders.legal_targets(state, seat, verb) if other != seat)
            asked = self.asks and options and self.leaving[seat] != BY_GM
            victims = [choice] if asked and (choice := self.ask(e.Question("target", seat, verb, options))) else []
        taken = [victim for victim in victims if victim not in self.leaving and self.remove(victim, ability.tag)]
        self.followers.update(taken)
        for victim in taken:
            self.say(f"{self.who(seat)} takes {state.name_of(victim)} along.", ability.about)
        return taken


def shown(state: State, seat: str) -> str:
    """What the thread is told about a player who leaves."""
    role = state.rules.appearance(state.seats[seat].role, "reveal")
    return {"role": role.name, "team": state.rules.teams[role.team].member, "none": ""}[state.rules.reveal]
