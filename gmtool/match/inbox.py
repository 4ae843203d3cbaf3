"""Pasted PMs. Each stands alone: one that cannot be read is reported, and the rest count."""

from collections.abc import Iterable

from gmtool.engine import entries as e
from gmtool.engine.ballot import CLOCK_SLACK
from gmtool.engine.dice import digest
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source
from gmtool.match import acting, clock
from gmtool.match.sitting import Sitting
from gmtool.publish.rulebook import View
from gmtool.publish.times import zone
from gmtool.text import account, clean, plural, shorten, tidy


def read(sitting: Sitting, sources: Iterable[Source], late: bool = False) -> list[View]:
    sitting.need_play()
    state, rows = sitting.state, []
    for source in sources:
        sitting.tell(*source.notes)
        pms = [pm for pm in source.posts if account(pm.author) not in map(account, state.gms)]
        if all(pm.time for pm in pms):
            pms.sort(key=lambda pm: clock.localised(pm.time or sitting.now, zone(state)))
        for pm in pms:
            text = clean(pm.body.said()).strip()
            row = {"from": pm.author, "text": shorten(tidy(text), 200), "entered": False, "reply": "", "problem": ""}
            try:
                row |= {"reply": _one(sitting, pm, text, late), "entered": True}
            except _Unread as why:
                row["problem"] = str(why)
            except Refusal as refusal:
                row |= {"problem": refusal.cause, "reply": str(refusal)}
            rows.append(row)
    sitting.did = f"Read {plural(len(rows), 'PM')}."
    return rows


class _Unread(Exception):
    """Nothing in it is for the sender to mend."""


def _one(sitting: Sitting, pm: RawPost, text: str, late: bool) -> str:
    state = sitting.state
    seat = state.accounts().get(account(pm.author))
    if pm.suspect or pm.unread:
        raise _Unread(f"It was not entered, as {pm.suspect or pm.unread}. If it is genuine, use gmtool act.")
    if not seat or account(pm.author) not in map(account, (state.name_of(seat), *state.seats[seat].accounts)):
        raise _Unread("Its sender holds no seat. If it is a player's, use gmtool act.")
    sent = clock.localised(pm.time, zone(state)) if pm.time else None
    if sent and state.created < sent < state.phase.opened - CLOCK_SLACK:
        raise _Unread(f"It was sent before {state.phase.title} opened. To count it all the same, use gmtool act.")
    # Only an id or a time tells a PM that was read before from the same words sent again.
    key = digest(seat, pm.id, sent, tidy(text))[:16] if pm.id is not None or sent else ""
    if key in state.received:
        raise _Unread("It was read before.")
    reply = acting.act(sitting, seat, acting.Message(text, " ".join(pm.body.bold()), sent, late))
    if key:
        sitting.record(e.Received(key))
    return reply
