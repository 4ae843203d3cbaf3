"""From an ability to an action, whatever its trigger."""

from collections.abc import Iterable
from dataclasses import replace

from gmtool.engine.abilities import abilities, orders, story
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects.catalogue import Attack
from gmtool.engine.abilities.effects.effect import MISHAP, Action, Effect, Resolution, Stage, Threat
from gmtool.engine.abilities.triggers import Always
from gmtool.engine.journal import entries as e
from gmtool.text import the


def by_seat(run: Resolution, seat: str, ability: Ability, targets: tuple[str, ...], text: str = "") -> Action:
    role = run.state.role(seat)
    is_a_strong_kill = role.unstoppable and any(effect.stage == Stage.REMOVE for effect in ability.effects)
    return Action(
        seat=seat,
        team=role.team,
        who=run.who(seat),
        verb=ability.verb,
        rule=ability.about or " ".join(effect.describe() for effect in ability.effects),
        trigger=ability.trigger,
        effects=ability.effects,
        chosen=targets,
        targets=targets,
        tag=ability.tag,
        unstoppable=ability.unstoppable or is_a_strong_kill,
        unseen=ability.unseen or role.unseen,
        terms=ability.terms,
        uses_left=abilities.left_of(run.state, seat, ability),
        text=text,
    )


def by_team(run: Resolution, voters: tuple[str, ...], ability: Ability, targets: tuple[str, ...]) -> Action:
    """No one player carries it out, so it cannot be blocked or seen."""
    action = by_seat(run, voters[0], ability, targets)
    who = the(run.state.rules.teams[action.team].name, "The")
    return replace(
        action,
        seat="",
        voters=voters,
        who=who,
        rule=ability.about,
        unstoppable=ability.unstoppable,
        unseen=True,
        uses_left=None,
    )


def threaten(run: Resolution, action: Action) -> None:
    """Sends an attack on its way, once its target is settled."""
    for effect in action.effects:
        if isinstance(effect, Attack) and not (action.threat or action.fails):
            action.threat = Threat(
                action.target, action.tag, action.unstoppable, details=action.details, by=action.seat, action=action
            )
            run.threats.append(action.threat)


def apply(run: Resolution, action: Action, effect: Effect) -> bool:
    if action.fails:
        effect.when_blocked(run, action)
        return False
    if not effect.apply(run, action):
        return False
    action.worked = True
    return True


def apply_at_once(run: Resolution, action: Action, effects: Iterable[Effect]) -> None:
    """For an action that does not wait for the stages of a night."""
    for effect in sorted(effects, key=lambda effect: effect.stage):
        apply(run, action, effect)


def spend(run: Resolution, seat: str, ability: Ability, worked: bool) -> None:
    is_limited = abilities.left_of(run.state, seat, ability) is not None
    if is_limited and ability.limits.is_spent(worked):
        run.record(e.Spent(seat, ability.verb))


def as_told(run: Resolution, action: Action) -> story.Acted:
    targets = run.state.names_of(action.chosen)
    return story.Acted(action.who, action.verb, targets, action.details, action.rule, action.text)


def aimed(seat: str, ability: Ability, action: Action) -> e.Aimed:
    return e.Aimed(seat, action.verb, action.chosen, action.text if ability.takes == "choice" else "")


def rouse_passives(run: Resolution) -> None:
    """Puts in force what the players have without doing anything."""
    state = run.state
    for seat, ability in abilities.of_the_living(state, Always):
        if not orders.unavailable(state, seat, ability):
            run.passives.append(by_seat(run, seat, ability, ()))
    for action in run.passives:
        apply_at_once(run, action, [effect for effect in action.effects if effect.stage == Stage.FIRST])


def spend_passives(run: Resolution) -> None:
    for action in run.passives:
        if action.worked and action.uses_left is not None:
            run.record(e.Spent(action.seat, action.verb))
        if action.details:
            run.narrate(story.Parted(action.details, action.rule))


def meet_terms(run: Resolution, action: Action) -> None:
    """What follows from the visit itself, whether or not the action worked."""
    terms, state = action.terms, run.state
    if action.blocked or not action.seat or not (terms.dies_unless_team or terms.loud):
        return
    safe = terms.dies_unless_team
    if (
        safe
        and any(state.team(target) != safe for target in action.targets)
        and run.remove(Threat(action.seat, MISHAP))
    ):
        rule = f"Its player dies unless the target is truly {state.rules.teams[safe].member}."
        action.say(f"{action.who} dies of it.", rule)
    for target in action.targets if terms.loud else ():
        run.tell(action, target, terms.loud)
