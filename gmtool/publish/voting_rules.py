"""The voting rules that are in force, as the opening post and a vote count state them."""

from gmtool.engine.ballot.ballot import Count
from gmtool.engine.journal.state import Phase, State
from gmtool.rules.schema import Ballot
from gmtool.text import listing, plural

TIES = {
    "dice": "Dice settle a tie.",
    "none": "In a tie, nobody goes.",
    "first": "A tie goes to whoever reached that total first, and has not fallen below it since.",
    "all": "In a tie, all of the tied go.",
    "runoff": "A tie brings a run-off: the votes are dropped, and the day goes on for half its length among the tied. "
    "Dice settle a second tie.",
}


def for_the_match(rules: Ballot, is_locked: bool = False) -> list[str]:
    """All but the rule of a majority and that of an office, which the opening post words itself."""
    found = []
    if rules.tie in TIES and rules.most_votes_can_decide:
        found.append(TIES[rules.tie])
    if rules.least_votes > 1:
        found.append(f"With fewer than {rules.least_votes} votes on the leader, nobody goes.")
    if is_locked:
        return found
    if rules.most_changes == 0:
        found.append("A vote cannot be changed or withdrawn.")
    elif rules.most_changes:
        found.append(f"You may change or withdraw your vote {plural(rules.most_changes, 'time')} a day.")
    return found


def for_a_count(state: State, phase: Phase, count: Count) -> list[str]:
    """Those that are out of the ordinary."""
    rules, found = count.rules, []
    if only := count.open_targets():
        found.append(f"Only {listing(map(state.target_name, only))} can be voted for.")
    if count.locked:
        found.append("Votes are locked: each is final once it is cast.")
    if rules.needs == "majority" and not rules.ends_on_a_majority(phase.number):
        needs_one = "" if rules.most_votes_can_decide else " It still takes one at the deadline."
        found.append(f"A majority does not end this day early.{needs_one}")
    found += [rule for rule in for_the_match(rules, count.locked) if rule != TIES["dice"]]
    if phase.first_deadline:
        return [TIES["dice"] if rule == TIES["runoff"] else rule for rule in found]
    return found
