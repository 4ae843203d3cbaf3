"""Sees out those who are leaving: whatever each removal sets off, and then the record of them all."""

from gmtool.engine.abilities import abilities, orders, story
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects.effect import MISHAP, Action, Effect, Resolution, Threat
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.abilities.triggers import Parting
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import actions, backups
from gmtool.rules.schema import BY_GM


def take_the_fated(run: Resolution) -> None:
    state = run.state
    for seat, fate in state.phase.destinies.items():
        if fate == "taken" and not state.seats[seat].out and seat not in run.leaving:
            run.remove(Threat(seat, BY_GM))
            run.narrate(story.TakenByGm(state.name_of(seat)))


def see_out(run: Resolution) -> None:
    state = run.state
    seen_out: set[str] = set()
    # Each may take others along.
    while waiting := run.leaving.keys() - seen_out:
        for seat in [seat for seat in state.seats if seat in waiting]:
            seen_out.add(seat)
            _set_off_by(run, seat)
        if seen_out == run.leaving.keys():
            backups.strand(run)
    for seat, tag in run.leaving.items():
        run.record(removal(state, seat, tag))


def _set_off_by(run: Resolution, seat: str) -> None:
    for ability in abilities.of_seat(run.state, seat).values():
        trigger = ability.trigger
        is_set_off = isinstance(trigger, Parting) and trigger.is_set_off_by(run.leaving[seat])
        if is_set_off and isinstance(trigger, Parting) and not orders.unavailable(run.state, seat, ability):
            _part(run, seat, ability, trigger)
        for effect in () if run.state.disabled and orders.is_disabled(run.state, seat, ability) else ability.effects:
            effect.when_its_player_leaves(run, seat, ability.verb)
    for action in (*run.actions, *run.passives):
        for effect in () if action.fails else action.effects:
            effect.when_one_leaves(run, action, seat)
    for circle in run.state.seats[seat].bonds:
        _take_those_bound(run, seat, circle)


def _take_those_bound(run: Resolution, seat: str, circle: str) -> None:
    state = run.state
    for other in state.living():
        if circle in state.seats[other].bonds and other not in run.leaving and run.remove(Threat(other, MISHAP)):
            run.narrate(story.Said(f"{run.who(other)} goes with {state.name_of(seat)}.", "The two die together."))


def part_late(run: Resolution, seat: str, ability: Ability, victim: str) -> None:
    """For one who has already left, and has only now chosen."""
    action = _act(run, seat, ability, [effect for effect in ability.effects if effect.targets], (victim,))
    see_out(run)
    actions.spend(run, seat, ability, action.worked)


def _part(run: Resolution, seat: str, ability: Ability, trigger: Parting) -> None:
    unaimed = [effect for effect in ability.effects if not effect.targets]
    aimed = [effect for effect in ability.effects if effect.targets]
    done: list[Action] = []
    if unaimed:
        done.append(_act(run, seat, ability, unaimed, ()))
    if aimed:
        for victim in _victims(run, seat, ability, trigger):
            if victim not in run.leaving:
                done.append(_act(run, seat, ability, aimed, (victim,)))
    if done:
        actions.spend(run, seat, ability, any(action.worked for action in done))


def _act(run: Resolution, seat: str, ability: Ability, effects: list[Effect], targets: tuple[str, ...]) -> Action:
    action = actions.by_seat(run, seat, ability, targets)
    if targets:
        actions.threaten(run, action)
    actions.apply_at_once(run, action, effects)
    if action.details:
        run.narrate(story.Parted(action.details, ability.about))
    return action


def _victims(run: Resolution, seat: str, ability: Ability, trigger: Parting) -> list[str]:
    state = run.state
    legal = [other for other in orders.legal_targets(state, seat, ability) if other != seat]
    if trigger.aim == "killers":
        killers = [threat.by for threat in run.landed if threat.victim == seat and state.phase.kind == "night"]
        return [other for other in legal if other in killers]
    if trigger.aim == "partners" and trigger.circle:
        return [other for other in legal if trigger.circle in state.circles(other)]
    if trigger.aim == "partners":
        return [other for other in legal if state.seats[other].role == state.seats[seat].role]
    if trigger.aim == "first-voter":
        return [voter for voter, target in _votes_cast(state) if target == seat and voter in legal][:1]
    if trigger.aim == "last-voter":
        standing = state.phase.closed.votes if state.phase.closed else ()
        return [voter for voter in [vote.seat for vote in standing if vote.target == seat][-1:] if voter in legal]
    if not legal:
        return []
    choice = run.ask(e.Question("target", seat, ability.verb, tuple(legal)))
    return [choice] if choice else []


def _votes_cast(state: State) -> list[tuple[str, str]]:
    """Each voter and target in this phase, moved and withdrawn votes included."""
    if state.phase.is_ballot:
        count = ballot.result(state, state.phase)
        return [(vote.seat, vote.target) for vote in count.history or count.votes.values()]
    return OrderBook(state).votes_cast


def removal(state: State, seat: str, tag: str) -> e.Removed:
    """With what the thread is told about the player."""
    rules, true = state.rules, state.role(seat)
    is_disguised = true.appears_as and "reveal" in true.appears_to
    key = true.appears_as if is_disguised else rules.as_told(state.seats[seat].role)
    if rules.reveal == "none":
        return e.Removed(seat, tag)
    role = rules.roles[key]
    return e.Removed(seat, tag, rules.teams[role.team].member if rules.reveal == "team" else role.name, key)
