"""Turns a closed ballot into an office holder or a removal."""

from gmtool.engine.abilities import story
from gmtool.engine.abilities.effects.effect import Resolution, Threat
from gmtool.engine.abilities.story import TieBreak
from gmtool.engine.ballot import polls
from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import backups, departures, last_chances
from gmtool.rules.schema import BY_VOTE


def resolve(run: Resolution) -> None:
    chosen = _choose(run)
    if chosen != e.ABSTAIN:
        if run.state.phase.kind == "election":
            _elect(run, chosen)
        else:
            _vote_out(run, chosen)
    departures.take_the_fated(run)
    departures.see_out(run)
    backups.take_over(run)


def _elect(run: Resolution, seat: str) -> None:
    state = run.state
    office = state.rules.ballot("election").office
    run.record(e.Appointed(office, seat))
    run.narrate(story.Elected(state.name_of(seat), state.rules.offices[office].name))


def _vote_out(run: Resolution, seat: str) -> None:
    threat = Threat(seat, BY_VOTE)
    run.threats.append(threat)
    last_chances.offer(run)
    if not threat.stopped and run.remove(threat):
        run.narrate(story.VotedOut(run.who(seat)))


def _choose(run: Resolution) -> str:
    """A seat, or ABSTAIN for nobody."""
    state, closed = run.state, run.state.phase.closed
    assert closed
    rules = state.rules.ballot(state.phase.kind)
    leaders = [leader for leader in closed.leaders if leader == e.ABSTAIN or not state.seats[leader].out]
    if not leaders:
        living, totals = state.living(), closed.totals or {}
        for seat in living:
            if state.role(seat).extra_votes > 0 and totals.get(seat, 0) >= polls.needed(len(living)):
                _explain_their_majority(run, seat)
        run.narrate(story.NobodyChosen(had_leaders=bool(closed.leaders)))
        return e.ABSTAIN
    if len(leaders) == 1:
        name = "" if leaders[0] == e.ABSTAIN else state.name_of(leaders[0])
        if name and state.role(leaders[0]).extra_votes and closed.majority:
            _explain_their_majority(run, leaders[0])
        run.narrate(story.Chosen(name, by_majority=closed.majority is not None))
        return leaders[0]
    if rules.tie == "none":
        run.narrate(story.TiedForNobody(state.names_of(leaders)))
        return e.ABSTAIN
    if rules.tie == "office" and rules.office in state.offices:
        return _break_tie(run, rules.office, leaders, closed)
    return run.roll("tie", leaders)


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
