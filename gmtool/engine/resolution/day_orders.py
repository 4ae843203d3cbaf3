"""Orders that are given by day, and resolved at once."""

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects import mirrors
from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import actions, backups, departures, items, marks


def resolve(state: State, seat: str, order: Order) -> Resolution:
    """The day goes on, so a parting shot that needs an answer is left open in `unasked`."""
    run = Resolution(state, {}, may_ask=False)
    ability = abilities.of_seat(state, seat)[order.verb]
    action = actions.by_seat(run, seat, ability, order.targets, order.text)
    run.actions.append(action)
    actions.rouse_passives(run)
    mirrors.bounce(run, action)
    run.check(action)
    actions.threaten(run, action)
    actions.apply_at_once(run, action, ability.effects)
    actions.meet_terms(run, action)
    run.narrate(actions.as_told(run, action))
    departures.see_out(run)
    actions.spend(run, seat, ability, action.worked)
    actions.spend_passives(run)
    run.record(actions.aimed(seat, ability, action))
    return _finished(run)


def resolve_parting(state: State, question: e.Question, choice: str) -> Resolution:
    """The answer of one who was taken by day."""
    run = Resolution(state, {}, may_ask=False)
    run.record(e.Answered(question, choice))
    if choice:
        departures.part_late(run, question.seat, abilities.of_seat(state, question.seat)[question.verb], choice)
    return _finished(run)


def _finished(run: Resolution) -> Resolution:
    backups.take_over(run)
    items.hand_over(run)
    marks.settle(run)
    run.entries += [e.Offered(question) for question in run.unasked]
    return run
