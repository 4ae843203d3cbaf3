"""What a player's leaving does to the others' roles: a backup takes over, and one who works apart goes too."""

from gmtool.engine.abilities import abilities, story
from gmtool.engine.abilities.effects.effect import Resolution, Threat
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.rules import stacking
from gmtool.rules.schema import ANY_POWER, Role

# The tag of one who goes because nobody else is left on their team.
STRANDED = "stranded"


def strand(run: Resolution) -> None:
    state = run.state
    apart = [seat for seat in state.apart() if seat not in run.leaving]
    if not apart:
        return
    staying = [seat for seat in state.living() if seat not in run.leaving]
    for seat in apart:
        team = state.team(seat)
        had_others = any(state.team(other) == team and not state.role(other).apart for other in run.leaving)
        has_others = any(run.true_role(other).team == team and not run.true_role(other).apart for other in staying)
        if had_others and not has_others and run.remove(Threat(seat, STRANDED)):
            run.narrate(story.Stranded(run.who(seat), state.role(seat).about))


def take_over(run: Resolution) -> None:
    """Once all else is recorded, so that the uses which are passed on are those left after this phase."""
    state = run.state
    for heir in filter(run.can_learn, state.heirs()):
        role, leavers = state.role(heir), [seat for seat in state.seats if seat in run.leaving]
        if leaver := next((seat for seat in leavers if _passes_on(state, seat, role)), ""):
            _succeed(run, heir, leaver)


def for_those_already_out(state: State, gone: list[str]) -> list[e.Entry]:
    """In a match that was played elsewhere until now. The uses that are left are as its list gave them."""
    run = Resolution(state, {}, may_ask=False, leaving=dict.fromkeys(gone, ""))
    take_over(run)
    return run.entries


def _passes_on(state: State, seat: str, heir: Role) -> bool:
    role = state.role(seat)
    if ANY_POWER in heir.takes_over:
        return role.team == state.rules.innocents and bool(role.abilities)
    return role.team == heir.team and not set(role.made_of).isdisjoint(heir.takes_over)


def _succeed(run: Resolution, heir: str, leaver: str) -> None:
    state, role = run.state, run.state.role(heir)
    becomes = role.becomes
    if ANY_POWER in role.takes_over:
        becomes, table = stacking.with_powers_of(state.table, role.becomes, state.seats[leaver].role)
        if becomes not in state.rules.roles:
            run.record(e.Defined({"roles": {becomes: table}}))
        verbs = set(table.get("abilities", {}))
    else:
        verbs = set(state.rules.roles[becomes].abilities)
    run.record(e.Became(heir, becomes))
    for verb in sorted(verbs):
        owner = heir if verb in role.abilities else leaver
        left = abilities.uses_left(state, owner, verb) if verb in state.role(owner).abilities else None
        if left is not None:
            run.record(e.Granted(heir, verb, max(0, left - run.entries.count(e.Spent(owner, verb)))))
    run.narrate(story.TookOver(run.who(heir), run.who(leaver), role.about))
