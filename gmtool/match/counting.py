"""Tallies: of a match's ballots, or of a thread with no match file."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from gmtool.engine import entries as e
from gmtool.engine.ballot import AFTER_THE_CLOSE, Count, boundary
from gmtool.engine.ledger import Post
from gmtool.engine.state import Phase, State
from gmtool.errors import Refusal
from gmtool.forum.posts import post_number
from gmtool.match import clock, doubts
from gmtool.match.sitting import Sitting
from gmtool.publish import public
from gmtool.publish.rulebook import View
from gmtool.rules.lineup import find_role
from gmtool.rules.load import compile_rules, load
from gmtool.store.journal import Journal
from gmtool.text import listing, plural, some

if TYPE_CHECKING:
    from gmtool.language.signups import Signup

NEVER = datetime(9000, 1, 1, tzinfo=UTC)


def find_ballot(state: State, day: int | None = None, election: bool = False) -> Phase | None:
    """The latest ballot, or that of a day. None if there has been none."""
    found = state.ballots()
    if day is not None or election:
        found = [p for p in found if day in (None, p.number) and (p.kind == "election") == election]
        # The first election comes before Day 1, and people call it Day 1's too.
        found = found or [p for p in state.ballots() if election and day == 1 and p.number == 0]
        if not found:
            held = listing(f"--day {p.number}" + " --election" * (p.kind == "election") for p in state.ballots())
            raise Refusal("There has been no such ballot.", f"So far: {held}.")
    return found[-1] if found else None


def find_post(state: State, typed: str) -> Post:
    number = post_number(typed)
    post = state.ledger.find(typed.strip().removeprefix("#") if number is None else str(number))
    if not post:
        raise Refusal(
            f'No post "{typed}" has been read.', "Use the number that the forum shows, or read its page first."
        )
    return post


def warnings(state: State, phase: Phase, count: Count) -> list[str]:
    """Why a tally may not be the whole truth."""
    if phase is not state.open_ballot():
        return []
    plain = sum(post.plain and post.phase == phase.start.phase for post in state.ledger.posts())
    found = [f"{plural(len(count.doubts), 'doubt')} may change this count."] * bool(count.doubts)
    found += [f"{plural(plain, 'post')} came with no bold or other markup, so votes may be missing."] * bool(plain)
    return found + gaps(state) + shut_out(state, count)


def shut_out(state: State, count: Count) -> list[str]:
    """After an undo, a Final Vote may stand in the thread of a ballot that is open again."""
    phase = state.open_ballot()
    final = state.marks.get(phase.mark("to")) if phase and "to" not in phase.bounds else None
    if not final or not any(fate.outside and AFTER_THE_CLOSE in fate.ignored for fate in count.fates):
        return []
    remedy = "If they should: gmtool read --to none"
    return [f"Your post {final.label} closes this ballot, so later votes do not count. {remedy}"]


def gaps(state: State) -> list[str]:
    phase = state.open_ballot()
    if not phase:
        return []
    first = boundary(state, phase, "from")
    start = state.ledger.items.index(phase.start) if first is None else first + 1
    missing = [f"#{a}" if a == b else f"#{a} to #{b}" for a, b in state.ledger.gaps(start)]
    return [f"There is a gap in the numbers: {some(missing)} not read. Any votes there are missing."] * bool(missing)


def as_json(state: State, phase: Phase | None, count: Count) -> View:
    majority = count.majority
    return {
        "ballot": phase.title if phase else None,
        "votes": {state.name_of(seat): state.name_of(vote.target) for seat, vote in count.votes.items()},
        "totals": {state.name_of(target): total for target, total in count.totals.most_common() if total},
        "not_voting": state.names_of(count.silent),
        "majority": {"target": state.name_of(majority.target), "post": majority.post} if majority else None,
        "doubts": doubts.rows(state, count),
    }


def as_post(sitting: Sitting, phase: Phase, count: Count, flavor: str = "") -> str:
    view = public.votes(sitting.state, phase, count)
    if phase.deadline == NEVER:
        view["ballot"] |= {"title": "this day", "deadline": ""}
    return sitting.render("tally", view | {"flavor": flavor})


def one_day(rules: str, signups: Sequence["Signup"], gms: Sequence[str], forum: str) -> Sitting:
    """A match of one endless day, which is never saved."""
    table = load(rules)
    state = State("count", "", NEVER, table, compile_rules(table, {}))
    sitting = Sitting(Journal(state), Path(), clock.now())
    sitting.record(e.Set("gm", "|".join(gms)), e.Set("forum", forum))
    # Someone who is out may have come back in another seat, and it is that seat which their name means.
    for signup in sorted(signups, key=lambda signup: signup.out):
        if signup.name in state.seats and not signup.out:
            raise Refusal(f"{signup.name} is on the list twice.", "Remove one of the two lines.")
        if signup.name not in state.seats:
            role = find_role(state.rules, signup.role) if signup.role else ""
            sitting.record(e.Joined(signup.name, role, signup.aliases, signup.replaces))
            state.seats[signup.name].out = e.Removed(signup.name, "") if signup.out else None
    sitting.record(e.Dealt({key: seat.role for key, seat in state.seats.items()}, ""), e.Opened("day", 1, NEVER, NEVER))
    return sitting
