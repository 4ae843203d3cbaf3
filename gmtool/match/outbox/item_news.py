"""Telling a player what they now carry."""

from collections import Counter
from collections.abc import Sequence

from gmtool.engine.journal import entries as e
from gmtool.match.match import Match
from gmtool.publish.private_views import Items
from gmtool.text import so_many


def tell_the_holders(match: Match, happened: Sequence[e.Entry]) -> None:
    """Nobody is told from whom, and nobody else is told at all."""
    state = match.state
    passed = [each for each in happened if isinstance(each, e.Passed) and not state.items[each.item].hidden]
    for seat in state.living() if passed else ():
        gained, lost = Counter[str](), Counter[str]()
        for each in passed:
            if each.taker == seat:
                gained[each.item] += each.count
            if each.giver == seat:
                lost[each.item] += each.count
        if gained or lost:
            match.queue(Items(seat, _listed(gained), _listed(lost)))


def _listed(counts: Counter[str]) -> list[str]:
    return [so_many(count, item) for item, count in sorted(counts.items())]
