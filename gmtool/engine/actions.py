"""From an ability to an action, whatever its trigger."""

from collections.abc import Iterable

from gmtool.engine import abilities
from gmtool.engine import entries as e
from gmtool.engine.abilities import Ability
from gmtool.engine.effects import Attack
from gmtool.engine.resolution import Action, Effect, Resolution, Stage, Threat


def by_seat(run: Resolution, seat: str, ability: Ability, targets: tuple[str, ...]) -> Action:
    role = run.state.role(seat)
    action = by_team(run, role.team, ability, targets)
    action.seat = seat
    action.who = run.who(seat)
    action.unseen = ability.unseen or role.unseen
    if role.unstoppable and any(effect.stage == Stage.REMOVE for effect in ability.effects):
        action.unstoppable = True
    return action


def by_team(run: Resolution, team: str, ability: Ability, targets: tuple[str, ...]) -> Action:
    """No one player carries it out, so it cannot be blocked or seen."""
    return Action(
        seat="",
        team=team,
        who=f"The {run.state.rules.teams[team].name}",
        verb=ability.verb,
        rule=ability.about,
        trigger=ability.trigger,
        effects=ability.effects,
        chosen=targets,
        targets=targets,
        tag=ability.tag,
        unstoppable=ability.unstoppable,
        unseen=True,
    )


def threaten(run: Resolution, action: Action) -> None:
    """Sends an attack on its way, once its target is settled."""
    if not action.blocked and any(isinstance(effect, Attack) for effect in action.effects):
        action.threat = Threat(action.target, action.tag, action.unstoppable, details=action.details)
        run.threats.append(action.threat)


def apply(run: Resolution, action: Action, effect: Effect) -> bool:
    if action.blocked:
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
    is_limited = abilities.uses_left(run.state, seat, ability.verb) is not None
    if is_limited and ability.limits.is_spent(worked):
        run.record(e.Spent(seat, ability.verb))
