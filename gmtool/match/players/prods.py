"""Players who have been silent for longer than the `prod_after` setting."""

import re
from datetime import datetime, timedelta

from gmtool import remedies
from gmtool.engine.journal.posts import Event, Post
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.times import read_time
from gmtool.match.match import Match
from gmtool.messages import Audience, Note
from gmtool.publish.private_views import Prod
from gmtool.rules.lengths import duration
from gmtool.text import account
from gmtool.times import spelt_out

PRODS_BEFORE_A_SUBSTITUTE = 2
# An absence whose end cannot be read lasts this long, or until they post again.
UNSTATED_ABSENCE = timedelta(days=7)
LAST_DAY = re.compile(r"(?i)\b(?:until|till?|through|thru|back(?: on| by)?) (?P<day>[\w-]+)")


class ProddedAgain(Note):
    name: str
    times: int

    def worded(self, to: Audience) -> str:
        return (
            f"That is prod number {self.times} for {self.name}. Think of a substitute. {remedies.replace_or_remove(to)}"
        )


def prods_of(state: State, seat: str) -> int:
    """Those to its present holder."""
    own = [pm for pm in state.pms if (pm.seat, pm.to) == (seat, state.name_of(seat))]
    return len([pm for pm in own if pm.kind == Prod.template and pm.sent])


def away_until(match: Match, seat: str) -> datetime | None:
    """When the latest absence that they declared ends, or ended."""
    state = match.state
    declared = [each for each in state.absences if account(each[1].author) == account(state.name_of(seat))]
    if not declared:
        return None
    serial, absence = declared[-1]
    post = state.ledger.by_key.get(absence.post)
    since = _time_of(match, post) if post else match.time_of(serial)
    if (stated := LAST_DAY.search(absence.text)) and (until := _end_of(match, stated["day"], since)):
        return until
    returns = [time for each in posts_of(state, seat) if each is not post and (time := _time_of(match, each)) > since]
    return min([since + UNSTATED_ABSENCE, *returns])


def is_away(match: Match, seat: str) -> bool:
    until = away_until(match, seat)
    return until is not None and until > match.now


def _end_of(match: Match, day: str, since: datetime) -> datetime | None:
    try:
        return read_time(f"{day} 23:59", match.zone, since, ahead=True)
    except Refusal:
        return None


def posts_of(state: State, seat: str) -> list[Post]:
    accounts = state.accounts()
    return [post for post in state.ledger.posts() if not post.by_hand and accounts.get(account(post.author)) == seat]


def _time_of(match: Match, post: Post) -> datetime:
    """Where a page shows no time, a post is taken to be as late as its reading."""
    return post.sent or match.time_of(post.serial)


def _silence(match: Match, seat: str) -> timedelta:
    """Nights do not count."""
    state = match.state
    moments = [_time_of(match, post) for post in posts_of(state, seat)]
    moments += [match.time_of(pm.serial) for pm in state.pms if (pm.seat, pm.kind) == (seat, Prod.template)]
    for item in state.ledger.items:
        if isinstance(item, Event) and (item.kind, item.name) in (
            ("seated", account(state.name_of(seat))),
            ("back", seat),
        ):
            moments.append(match.time_of(item.serial))
    since = max([state.phases[0].opened, *moments, *filter(None, [away_until(match, seat)])])
    ends = [*(phase.opened for phase in state.phases[1:]), match.now]
    spans = [end - max(since, phase.opened) for phase, end in zip(state.phases, ends, strict=True) if phase.is_ballot]
    return sum((span for span in spans if span > timedelta()), timedelta())


def queue_prods(match: Match) -> list[str]:
    """Gives the seats that were prodded."""
    state, allowed = match.state, duration(match.state.prod_after)
    if not allowed or not state.open_ballot():
        return []
    silent = [seat for seat in state.living() if _silence(match, seat) >= allowed]
    for seat in silent:
        match.queue(Prod(seat, spelt_out(allowed), prods_of(state, seat) + 1))
    return silent


def advice(state: State, prodded: list[str]) -> list[Note]:
    """Counts the prod that has just been queued."""
    again = [seat for seat in prodded if prods_of(state, seat) + 1 >= PRODS_BEFORE_A_SUBSTITUTE]
    return [ProddedAgain(state.name_of(seat), prods_of(state, seat) + 1) for seat in again]
