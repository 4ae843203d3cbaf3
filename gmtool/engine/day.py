"""Turns a closed ballot into an office holder or a removal."""

from gmtool.engine import ballot
from gmtool.engine import entries as e
from gmtool.engine.resolution import Resolution
from gmtool.rules.schema import BY_VOTE
from gmtool.text import listing


def resolve(run: Resolution) -> None:
    state, phase = run.state, run.state.phase
    chosen = _choose(run)
    if phase.kind == "election":
        office = state.rules.ballot(phase.kind).office
        if chosen:
            run.entries.append(e.Appointed(office, chosen))
            run.say(f"{state.name_of(chosen)} is elected {state.rules.offices[office].name}.")
    elif chosen and not _cleared(run, chosen) and run.remove(chosen, BY_VOTE):
        run.say(f"{run.who(chosen)} is voted out.")
    run.take_the_fated()
    run.settle_removals([(vote.seat, vote.target) for vote in ballot.count(state, phase).history])


def _choose(run: Resolution) -> str:
    state, closed = run.state, run.state.phase.closed
    assert closed
    rules = state.rules.ballot(state.phase.kind)
    tied = [leader for leader in closed.leaders if leader == e.ABSTAIN or leader in state.living()]
    if not tied:
        run.say("The vote chooses nobody.", "" if closed.leaders else "No player has the votes that the ballot needs.")
        return ""
    if len(tied) == 1:
        chosen = tied[0]
        rule = "More than half of the votes end the ballot." if closed.majority else "The most votes decide."
        run.say(f"The vote falls on {'nobody' if chosen == e.ABSTAIN else state.name_of(chosen)}.", rule)
    elif rules.tie == "none":
        run.say(f"The vote is tied between {listing(state.names_of(tied))}.", "A tie chooses nobody.")
        return ""
    elif rules.tie == "office" and rules.office in state.offices:
        chosen = _break_tie(run, rules.office, tied, closed)
    else:
        chosen = run.roll("tie", tied)
    return "" if chosen == e.ABSTAIN else chosen


def _break_tie(run: Resolution, key: str, tied: list[str], closed: e.Closed) -> str:
    state = run.state
    office, holder = state.rules.offices[key], state.offices[key]
    others = tuple(leader for leader in tied if leader != holder)
    own_vote = next((vote.target for vote in closed.votes if vote.seat == holder), "")
    if len(others) == 1:
        chosen, how = others[0], "is one of the two tied, so it falls on"
    elif office.breaks_ties == "standing-vote" and own_vote in others:
        chosen, how = own_vote, "settles the tie with a standing vote for"
    elif answer := run.ask(e.Question("tie", holder, office.verb, others)):
        chosen, how = answer, "settles the tie by choosing"
    else:
        run.say(f"The {office.name} leaves the tie to the dice.", office.about)
        return run.roll("tie", others)
    run.say(f"{office.name} {state.name_of(holder)} {how} {state.name_of(chosen)}.", office.about)
    return chosen


def _cleared(run: Resolution, accused: str) -> bool:
    for seat, verb, ability in run.triggered("pending", run.state.living()):
        if BY_VOTE in ability.sees and run.last_chance(seat, verb, [accused]):
            if ability.tests_for:
                run.entries.append(e.Cleared(accused))
            return True
    if BY_VOTE in run.state.role(accused).immune_to:
        run.say(f"{run.who(accused)} cannot be voted out.", run.state.role(accused).about)
        return True
    return False
