"""Links that fill in the forum's own form for a PM. One holds the PM's text, and is as secret."""

from gmtool.engine.journal.mail import Pm
from gmtool.forum import sites
from gmtool.match.match import Match
from gmtool.match.outbox import outbox
from gmtool.text import account


def for_pms(match: Match, pms: list[Pm], part: int = 1) -> sites.PmLink | None:
    """They are all to one player. None if the `thread` setting is of no forum that has such links."""
    state = match.state
    site = sites.of(state.thread)
    if not (site and site.engine.pm_link and pms):
        return None
    parts = match.for_the_forum(outbox.text_to_send(match, pms), pm=True)
    name = pms[0].to
    # The GM has said that the player writes from another account, and only they know which is theirs now.
    has_one_account = pms[0].seat not in state.seats or not state.seats[pms[0].seat].accounts
    member = state.delivery.members.get(account(name), 0)
    return site.pm_link(name if has_one_account else "", member, outbox.subject(state, pms), parts[part - 1])
