"""Who leads a poll, by day or by night."""

from collections import Counter
from collections.abc import Mapping

from gmtool.engine.journal.entries import ABSTAIN
from gmtool.rules.schema import Poll


def needed(entitled: int) -> int:
    return entitled // 2 + 1


def is_unanimous(votes: Mapping[str, str], entitled: int) -> bool:
    return len(votes) == entitled and len(set(votes.values())) == 1


def leaders(poll: Poll, votes: Mapping[str, str], totals: Counter[str], entitled: int) -> list[str]:
    """Who is in line when time runs out with no majority to end it: nobody, one, or those tied."""
    if poll.needs == "all" and is_unanimous(votes, entitled):
        return list(set(votes.values()))
    if poll.needs != "most" and poll.otherwise == "none":
        return []
    running = {target: total for target, total in totals.items() if total > 0}
    if not poll.abstain_can_lead:
        running.pop(ABSTAIN, None)
    most = max(running.values(), default=0)
    return sorted(target for target, total in running.items() if total == most)
