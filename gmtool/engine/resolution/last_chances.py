"""Asks those who may stop a threat just before it lands, by day or by night."""

from gmtool.engine.abilities import abilities, orders, story
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.abilities.refusals import NoUseLeft
from gmtool.engine.abilities.triggers import LastChance
from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import actions


def offer(run: Resolution) -> None:
    for seat, ability in abilities.of_the_living(run.state, LastChance):
        is_blocked = seat in run.blocked_seats and not ability.unstoppable
        if isinstance(ability.trigger, LastChance) and not is_blocked:
            _offer(run, seat, ability, ability.trigger)


def _offer(run: Resolution, seat: str, ability: Ability, trigger: LastChance) -> None:
    state, verb = run.state, ability.verb
    threatened = {threat.victim for threat in run.live_threats() if threat.tag in trigger.sees}
    victims = tuple(target for target in orders.legal_targets(state, seat, ability) if target in threatened)
    if not victims:
        return
    if refusal := orders.unavailable(state, seat, ability):
        if trigger.told_when_spent and isinstance(refusal, NoUseLeft):
            run.record(e.Learned(seat, verb, "victim", victims))
            run.narrate(story.ToldButSpent(run.who(seat), verb, state.names_of(victims), ability.about))
        return
    question = e.Question("pending", seat, verb, victims)
    chosen = run.ask(question)
    if state.phase.kind == "night":
        run.record(e.Learned(seat, verb, "victim", victims, told=question in run.answers))
    if chosen:
        _try_to_save(run, seat, ability, trigger, chosen)
    else:
        run.narrate(story.Declined(run.who(seat), verb, state.names_of(victims), ability.about))


def _try_to_save(run: Resolution, seat: str, ability: Ability, trigger: LastChance, victim: str) -> None:
    state = run.state
    action = actions.by_seat(run, seat, ability, (victim,))
    apparent_team = state.rules.appearance(state.seats[victim].role, "team").team
    if trigger.tests_for in ("", apparent_team):
        actions.apply_at_once(run, action, ability.effects)
    actions.spend(run, seat, ability, action.worked)
    run.record(e.Aimed(seat, ability.verb, (victim,)))
    run.narrate(story.TriedToSave(action.who, ability.verb, state.name_of(victim), action.worked, ability.about))
    if action.worked and trigger.tests_for and state.phase.is_ballot:
        run.record(e.Cleared(victim))
