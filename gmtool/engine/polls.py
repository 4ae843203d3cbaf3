"""Who leads a poll, by day or by night."""

from collections import Counter
from collections.abc import Mapping

from gmtool.engine.entries import ABSTAIN
from gmtool.rules.schema import Poll


def needed(entitled: int) -> int:
    return entitled // 2 + 1


def leaders(poll: Poll, votes: Mapping[str, str], totals: Counter[str], entitled: int) -> list[str]:
    """Who is in line when time runs out with no majority to end it: nobody, one, or those tied."""
    if poll.needs == "all" and len(votes) == entitled and len(set(votes.values())) == 1:
        return [next(iter(votes.values()))]
    if poll.needs != "most" and poll.otherwise == "none":
        return []
    running = {t: total for t, total in totals.items() if total > 0 and (t != ABSTAIN or poll.abstain_can_lead)}
    return sorted(target for target, total in running.items() if total == max(running.values()))
