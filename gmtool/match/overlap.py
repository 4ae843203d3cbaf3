"""Where a paste with no post numbers overlaps what was read before."""

from collections.abc import Sequence

from gmtool.engine.ledger import Post
from gmtool.text import account

MOST_TRIES = 200


def align(known: Sequence[Post], new: Sequence[Post], phase: int) -> dict[int, Post]:
    """The known post that each new one repeats, by the new one's place."""
    old, fresh = ([(account(post.author), post.digest) for post in posts] for posts in (known, new))
    if not old or not fresh:
        return {}
    shifts = {at - place for place in range(min(3, len(fresh))) for at, each in enumerate(old) if each == fresh[place]}
    shifts |= {-place for place, each in enumerate(fresh) if each == old[0]}
    best: dict[int, Post] = {}
    for shift in sorted(shifts, reverse=True)[:MOST_TRIES]:
        places = range(max(0, -shift), min(len(fresh), len(old) - shift))
        if len(places) <= len(best) or any(old[at + shift][0] != fresh[at][0] for at in places):
            continue
        same = sum(old[at + shift] == fresh[at] for at in places)
        # In a long run by the same authors, a post that differs was edited.
        if same < len(places) and (same < 3 or same < 3 * (len(places) - same)):
            continue
        if len(places) > 1 or _still_stands(known, places[0] + shift, phase, len(fresh) > 1):
            best = {at: known[at + shift] for at in places}
    return best


def _still_stands(known: Sequence[Post], at: int, phase: int, with_others: bool) -> bool:
    """One post alone is a repeat only if its author has said nothing since. Otherwise it is a return to that vote."""
    if with_others and at == len(known) - 1:
        return known[at].phase == phase
    return known[at].phase == phase and all(account(p.author) != account(known[at].author) for p in known[at + 1 :])
