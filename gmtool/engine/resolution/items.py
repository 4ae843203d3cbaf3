"""Items that change hands in a phase: gifts, and what a killer takes."""

from gmtool.engine.abilities import abilities, story
from gmtool.engine.abilities.effects.effect import Action, Resolution
from gmtool.engine.abilities.effects.gifts import Give
from gmtool.engine.abilities.terms import Terms
from gmtool.engine.abilities.triggers import DayOrder, NightOrder
from gmtool.engine.journal import entries as e
from gmtool.rules.schema import DEFAULT_TAG
from gmtool.text import so_many


def gifts(run: Resolution) -> list[Action]:
    """Each is a visit like any other."""
    state, found = run.state, []
    for seat in state.living() if state.phase.pledges else ():
        for pledge in state.pledges_of(seat):
            found += [
                _gift(run, seat, pledge.item, share) for share in pledge.shares if not state.seats[share.seat].out
            ]
    return found


def _gift(run: Resolution, seat: str, item: str, share: e.Share) -> Action:
    effect = Give(item=item, count=share.count)
    return Action(
        seat=seat,
        team=run.state.team(seat),
        who=run.who(seat),
        verb=f"{Give.word} {so_many(share.count, item)} to",
        rule=effect.describe(),
        trigger=NightOrder(),
        effects=(effect,),
        chosen=(share.seat,),
        targets=(share.seat,),
        tag=DEFAULT_TAG,
        unstoppable=False,
        unseen=run.state.role(seat).unseen,
        terms=Terms(),
    )


def hand_over(run: Resolution) -> None:
    """Once every use is recorded, so that an item arrives as it was left."""
    state = run.state
    run.entries += run.gifts
    for seat in run.leaving:
        for name, holding in state.seats[seat].holds.items():
            if state.items[name].on_leaving == "killer" and not _may_yet_be_used(run, seat, name):
                _to_the_killer(run, seat, name, holding.count)


def _may_yet_be_used(run: Resolution, seat: str, item: str) -> bool:
    """For a parting shot that its holder has still to aim."""
    owned = abilities.of_seat(run.state, seat)
    lent = [owned[question.verb].lent for question in run.unasked if question.seat == seat]
    return any(each and each.item == item for each in lent)


def _to_the_killer(run: Resolution, seat: str, item: str, count: int) -> None:
    killers = [each for each in run.state.living() if each in _killers(run, seat) and each not in run.leaving]
    if not killers:
        return
    taker = killers[0] if len(killers) == 1 else run.roll(f"{seat} {item}", killers)
    run.record(e.Passed(item, count, seat, taker))
    run.narrate(story.Said(f"{run.who(taker)} takes {so_many(count, item)} from {run.state.name_of(seat)}."))


def _killers(run: Resolution, victim: str) -> set[str]:
    """Where a team voted, they are those who voted for it."""
    attacks = [threat.action for threat in run.landed if threat.victim == victim and threat.action]
    ordered = [action for action in attacks if isinstance(action.trigger, NightOrder | DayOrder)]
    return {seat for action in ordered for seat in action.voters or [action.seat]}
