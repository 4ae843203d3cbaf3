"""Which orders a player may send."""

from gmtool import limits
from gmtool.engine.abilities import abilities, refusals
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.refusals import CannotTarget, CannotUse
from gmtool.engine.abilities.triggers import NightOrder
from gmtool.engine.journal.entries import Does
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.values import Value


class Order(Value):
    """What a player asks for. With no verb, a pass or a cancel covers whatever they could order."""

    does: Does
    verb: str = ""
    targets: tuple[str, ...] = ()
    # A message, or one of its ability's choices.
    text: str = ""


def unavailable(state: State, seat: str, ability: Ability) -> CannotUse | None:
    """Why a seat cannot use one of its abilities in this phase."""
    verb, trigger = ability.verb, ability.trigger
    if abilities.left_of(state, seat, ability) == 0:
        return refusals.NoUseLeft(verb)
    if ability.takes == "choice" and not choices(state, seat, ability):
        return refusals.NoUseLeft(verb)
    if not trigger.works_in(state.phase.kind):
        return refusals.WrongPhase(verb, by_day=trigger.works_in("day"), at_night=trigger.works_in("night"))
    if state.disabled and is_disabled(state, seat, ability):
        return refusals.PowerIsGone(verb)
    if ability.is_day_order and (verb, state.phase.id) in state.seats[seat].aimed:
        return refusals.UsedToday(verb)
    if ability.terms.on_the_out and not state.gone():
        return refusals.NobodyIsOut(verb)
    for condition in ability.in_force:
        if refusal := condition.bars_use(state, seat, verb):
            return refusal
    return None


def choices(state: State, seat: str, ability: Ability) -> list[str]:
    """Those that it has yet to use."""
    used = [choice for (verb, _), choice in state.seats[seat].chose.items() if verb == ability.verb]
    return [choice for choice in ability.choices if choice not in used]


def is_disabled(state: State, seat: str, ability: Ability) -> bool:
    """A power goes in the phase after its enabler did."""
    role = state.role(seat)
    if ability.verb not in role.abilities:
        return False
    powers = [ability.terms.power] if ability.terms.power else role.made_of
    return any(
        power in state.disabled and state.seats[state.disabled[power]].out_in != state.phase.id for power in powers
    )


def by_day(state: State, seat: str) -> dict[str, Ability]:
    """The orders that a seat can send now, in a day that is open."""
    owned = abilities.of_seat(state, seat).items() if state.open_ballot() else ()
    return {verb: ability for verb, ability in owned if ability.is_day_order and not unavailable(state, seat, ability)}


def available(state: State, seat: str) -> dict[str, Ability]:
    """The night orders that a seat can send now."""
    if state.seats[seat].out:
        return {}
    return {
        verb: ability
        for verb, ability in abilities.of_seat(state, seat).items()
        if ability.is_night_order and not unavailable(state, seat, ability)
    }


def all_available(state: State) -> dict[str, dict[str, Ability]]:
    """The same for each seat that has any."""
    found: dict[str, dict[str, Ability]] = {}
    for seat, ability in abilities.of_the_living(state, NightOrder):
        if not unavailable(state, seat, ability):
            found.setdefault(seat, {})[ability.verb] = ability
    return found


def bad_target(state: State, seat: str, ability: Ability, target: str) -> CannotTarget | None:
    if bool(state.seats[target].out) != ability.terms.on_the_out:
        refusal_of = refusals.TargetIsIn if ability.terms.on_the_out else refusals.TargetIsOut
        return refusal_of(ability.verb, state.name_of(target))
    for condition in ability.in_force:
        if refusal := condition.bars_target(state, seat, ability.verb, target):
            return refusal
    return None


def legal_targets(state: State, seat: str, ability: Ability) -> list[str]:
    targets = [key for key, each in state.seats.items() if each.out] if ability.terms.on_the_out else state.living()
    for condition in ability.in_force:
        targets = condition.allows(state, seat, ability.verb, targets)
    return targets


def against_poll(ability: Ability, does: Does) -> Refusal | None:
    """In a team's poll, to pass is to abstain and to cancel is to unvote. Nobody may pass on a compulsive order."""
    poll = ability.poll
    if ability.terms.compulsive and does == "pass":
        return refusals.MustAct(ability.verb)
    if poll and does == "pass" and not poll.abstain:
        return refusals.NoAbstaining(ability.verb)
    if poll and does == "cancel" and not poll.unvotes:
        return refusals.NoUnvoting(ability.verb)
    return None


def illegal(state: State, seat: str, order: Order) -> Refusal | None:
    """Why a night order with one of the seat's own verbs cannot be taken."""
    ability = abilities.of_seat(state, seat)[order.verb]
    if refusal := unavailable(state, seat, ability) or against_poll(ability, order.does):
        return refusal
    for target in order.targets:
        if refusal := bad_target(state, seat, ability, target):
            return refusal
    if len(set(order.targets)) < len(order.targets):
        return refusals.SameTargetTwice()
    return _bad_text(state, seat, ability, order.text) if ability.takes and order.does == "order" else None


def _bad_text(state: State, seat: str, ability: Ability, text: str) -> Refusal | None:
    if ability.takes == "choice":
        left = choices(state, seat, ability)
        return None if text in left else refusals.NotAChoice(ability.verb, ability.targets, left)
    if len(text) > limits.LETTER_CHARS:
        return refusals.MessageTooLong()
    return None if text else refusals.MessageMissing(ability.verb, ability.targets)
