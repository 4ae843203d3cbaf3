"""The count, straight from entries."""

from datetime import timedelta

import pytest
import simulated

from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal import reasons
from gmtool.engine.journal.reasons import Barred, Flaw
from gmtool.simulate import loop

SEATS = "Ann:townie Bob:townie Cora:townie Dan:townie Eli:double-voter Fay:townie Kurt:goon"


@pytest.fixture
def day():
    return simulated.seated(simulated.ruleset("classic"), SEATS)


def post(day, number, author, *readings, sent=None):
    day.record(e.Noted((e.Heading(author, number, sent=sent),)), e.Voted(str(number), readings))


def vote(target, trust="sure", reason=None):
    return e.Reading(f"Vote: {target}", target, trust, reason)


def count(day):
    return ballot.count(day.state, day.state.phase)


def votes(day):
    return {seat: each.target for seat, each in count(day).votes.items()}


def test_the_threads_order_decides_and_not_the_order_of_reading(day):
    post(day, 5, "Ann", vote("Bob"))
    post(day, 2, "Ann", vote("Cora"))
    assert votes(day) == {"Ann": "Bob"}
    assert [each.post for each in count(day).history] == [2, 5]


def test_a_majority_ends_it_at_that_post_and_a_weight_counts_towards_one(day):
    for number, voter in enumerate(["Ann", "Eli", "Bob"], 1):
        post(day, number, voter, vote("Kurt"))
    post(day, 4, "Ann", vote(e.UNVOTE))
    tally = count(day)
    assert (tally.majority, tally.totals["Kurt"]) == (e.Vote("Bob", "Kurt", 3), 4)
    assert tally.fates[-1].ignored == [reasons.AfterMajority(3)]
    assert ballot.final_vote(day.state).leaders == ("Kurt",)


def test_a_likely_reading_counts_and_an_unclear_one_does_not_but_both_are_doubts(day):
    post(day, 1, "Ann", vote("Bob", "likely", reasons.UnsureName(("Bob",))))
    post(day, 2, "Cora", vote("Bob", "unclear", Flaw.IN_SPOILER))
    assert votes(day) == {"Ann": "Bob"}
    assert [fate.doubt for fate in count(day).doubts] == [reasons.UnsureName(("Bob",)), Flaw.IN_SPOILER]


def test_a_vote_that_is_not_bold_is_no_doubt_if_it_repeats_their_own(day):
    post(day, 1, "Ann", vote("Bob"))
    post(day, 2, "Ann", vote("Bob", "unclear", Flaw.NOT_BOLD))
    post(day, 3, "Ann", vote("Dan", "unclear", Flaw.NOT_BOLD))
    _, repeated, changed = count(day).fates
    assert (repeated.ignored, repeated.doubt, changed.doubt) == ([Barred.REPEATS_VOTE], None, Flaw.NOT_BOLD)


def test_each_ruling_settles_a_doubt_in_its_own_way(day):
    for number, voter in enumerate(["Ann", "Cora", "Stranger"], 1):
        post(day, number, voter, vote("Bob", "unclear", Flaw.NOT_BOLD))
    day.record(e.Ruled("1", "keep"), e.Ruled("2", "ignore"), e.Ruled("3", "count", "Dan", seat="Fay"))
    kept, struck, _ = count(day).fates
    assert (kept.ignored, struck.ignored) == ([reasons.LetStand(Flaw.NOT_BOLD)], [Barred.STRUCK_BY_GM])
    assert (votes(day), count(day).doubts) == ({"Fay": "Dan"}, [])


def test_a_removal_drops_the_votes_by_and_for_them(day):
    day.take_votes([("Ann", "Bob"), ("Bob", "Cora"), ("Dan", "Cora")])
    day.record(e.Removed("Bob", "gm"))
    post(day, 1, "Fay", vote("Bob"))
    assert votes(day) == {"Dan": "Cora"}
    assert count(day).fates[-1].ignored == [reasons.IsOut("Bob")]


def test_bounds_and_the_deadline_shut_votes_out(day):
    for number, voter in enumerate(["Ann", "Cora", "Dan"], 1):
        post(day, number, voter, vote("Bob"))
    post(day, 4, "Fay", vote("Bob"), sent=loop.NOON + timedelta(days=3))
    assert count(day).fates[-1].ignored == [Barred.AFTER_THE_DEADLINE]
    day.record(e.Bounded("from", "2"), e.Bounded("to", "2"))
    assert votes(day) == {"Cora": "Bob"}
    assert [fate.is_outside for fate in count(day).fates] == [True, False, True, True]


def test_a_closed_ballot_stays_as_it_was_announced(day):
    day.take_votes([("Ann", "Bob")])
    day.advance()
    post(day, 1, "Cora", vote("Bob"))
    assert ballot.result(day.state, day.state.phases[0]).totals == {"Bob": 1}
