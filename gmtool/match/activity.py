"""Who has gone quiet, and reminders for them."""

from gmtool.engine import ballot, orders
from gmtool.engine.ledger import Event, Post
from gmtool.errors import Refusal
from gmtool.match.sitting import Sitting
from gmtool.publish.rulebook import View
from gmtool.publish.times import stated
from gmtool.text import account, plural


def rows(sitting: Sitting) -> list[View]:
    sitting.need_dealt()
    state, accounts = sitting.state, sitting.state.accounts()
    posts: dict[str, list[Post]] = {seat: [] for seat in state.seats}
    since = dict.fromkeys(state.seats, 0)
    for item in state.ledger.items:
        if isinstance(item, Event):
            if item.kind == "retired" and item.name in accounts:
                # A substitute starts with a clean sheet.
                posts[accounts[item.name]], since[accounts[item.name]] = [], item.phase
        elif not item.by_hand and account(item.author) in accounts:
            posts[accounts[account(item.author)]].append(item)
    # A ballot that a majority cut short is not held against those who had yet to vote.
    closed = [
        (at, p, p.closed) for at, p in enumerate(state.phases) if p.is_ballot and p.closed and not p.closed.majority
    ]
    found = []
    for seat in state.living():
        missed = sum(
            at >= since[seat] and seat in p.living and all(v.seat != seat for v in c.votes) for at, p, c in closed
        )
        last, rules = posts[seat][-1] if posts[seat] else None, state.rules.activity
        advice = (
            "replace or remove" if 0 < rules.suggest_at <= missed else "warn" if 0 < rules.warn_at <= missed else ""
        )
        found.append(
            {
                "name": state.name_of(seat),
                "posts": len(posts[seat]),
                "last_post": last.label if last else None,
                "last_time": stated(state, last.sent) if last and last.sent else "",
                "missed": missed,
                "advice": advice,
            }
        )
    return found


def remind(sitting: Sitting) -> None:
    sitting.need_play()
    state = sitting.state
    if state.phase.closed:
        raise Refusal(f"{state.phase.title} is closed.", "There is nobody to remind until the next phase.")
    if state.phase.is_ballot:
        owed: dict[str, list[str]] = {seat: [] for seat in ballot.count(state, state.phase).silent}
    else:
        owed = orders.owed(state, orders.book(state))
    waiting = {pm.seat for pm in state.pms if pm.kind == "reminder" and not pm.sent}
    for seat, verbs in owed.items():
        if seat not in waiting:
            sitting.queue(seat, "reminder", {"owed": verbs})
    sitting.done(f"Queued {plural(len(sitting.entries), 'reminder')}.")
