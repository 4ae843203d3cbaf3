"""Turns a closed ballot into an office holder or a removal."""

from gmtool.engine.abilities import story
from gmtool.engine.abilities.effects.effect import Resolution, Threat
from gmtool.engine.abilities.story import TieBreak
from gmtool.engine.ballot import polls
from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import actions, backups, departures, last_chances, marks
from gmtool.rules.schema import BY_VOTE


def resolve(run: Resolution) -> None:
    actions.rouse_passives(run)
    chosen = [target for target in _choose(run) if target != e.ABSTAIN]
    if chosen and run.state.phase.kind == "election":
        _elect(run, chosen[0])
    elif chosen:
        _vote_out(run, chosen)
    marks.take_the_doomed(run)
    departures.take_the_fated(run)
    departures.see_out(run)
    actions.spend_passives(run)
    backups.take_over(run)
    marks.run_out(run)


def _elect(run: Resolution, seat: str) -> None:
    state = run.state
    office = state.rules.ballot("election").office
    run.record(e.Appointed(office, seat))
    run.narrate(story.Elected(state.name_of(seat), state.rules.offices[office].name))


def _vote_out(run: Resolution, seats: list[str]) -> None:
    run.threats += [Threat(seat, BY_VOTE) for seat in seats]
    last_chances.offer(run)
    for threat in run.live_threats():
        if run.remove(threat):
            run.narrate(story.VotedOut(run.who(threat.victim)))
        elif threat.details:
            run.narrate(story.Parted(threat.details, ""))


def _choose(run: Resolution) -> list[str]:
    """Seats, or ABSTAIN."""
    state, closed = run.state, run.state.phase.closed
    assert closed
    leaders = [leader for leader in closed.leaders if leader == e.ABSTAIN or not state.seats[leader].out]
    if not leaders:
        _explain_nobody(run, closed)
        return []
    if len(leaders) > 1:
        return _settle_tie(run, leaders, closed)
    name = "" if leaders[0] == e.ABSTAIN else state.name_of(leaders[0])
    if name and state.role(leaders[0]).extra_votes and closed.majority:
        _explain_their_majority(run, leaders[0])
    is_by_majority = closed.majority is not None or not state.rules.ballot(state.phase.kind).most_votes_can_decide
    run.narrate(story.Chosen(name, is_by_majority))
    return leaders


def _explain_nobody(run: Resolution, closed: e.Closed) -> None:
    state, totals = run.state, closed.totals or {}
    living, least = state.living(), state.rules.ballot(state.phase.kind).least_votes
    for seat in living:
        if state.role(seat).extra_votes > 0 and totals.get(seat, 0) >= polls.needed(len(living)):
            _explain_their_majority(run, seat)
    if totals and max(totals.values()) < least:
        run.narrate(story.TooFewVotes(least))
    else:
        run.narrate(story.NobodyChosen(had_leaders=bool(closed.leaders)))


def _settle_tie(run: Resolution, tied: list[str], closed: e.Closed) -> list[str]:
    state = run.state
    rules, names = state.rules.ballot(state.phase.kind), [state.target_name(each) for each in tied]
    if rules.tie == "none":
        run.narrate(story.TiedForNobody(state.names_of(tied)))
        return []
    if rules.tie == "all":
        run.narrate(story.AllTiedGo(state.names_of(each for each in tied if each != e.ABSTAIN)))
        return tied
    if closed.first in tied:
        run.narrate(story.FirstToTheTotal(state.target_name(closed.first), names))
        return [closed.first]
    if rules.tie == "office" and rules.office in state.offices:
        return [_break_tie(run, rules.office, tied, closed)]
    return [run.roll("tie", tied)]


def _explain_their_majority(run: Resolution, seat: str) -> None:
    run.narrate(story.Said(f"{run.who(seat)} needs a majority of their own.", run.state.role(seat).about))


def _break_tie(run: Resolution, key: str, tied: list[str], closed: e.Closed) -> str:
    state = run.state
    office, holder = state.rules.offices[key], state.offices[key]
    others = tuple(leader for leader in tied if leader != holder)
    own_vote = next((vote.target for vote in closed.votes if vote.seat == holder), "")
    if len(others) == 1:
        chosen, how = others[0], TieBreak.HOLDER_IS_TIED
    elif office.breaks_ties == "standing-vote" and own_vote in others:
        chosen, how = own_vote, TieBreak.STANDING_VOTE
    elif answer := run.ask(e.Question("tie", holder, office.verb, others)):
        chosen, how = answer, TieBreak.CHOICE
    else:
        run.narrate(story.TieLeftToDice(office.name, office.about))
        return run.roll("tie", others)
    run.narrate(story.TieBroken(office.name, state.name_of(holder), how, state.name_of(chosen), office.about))
    return chosen
