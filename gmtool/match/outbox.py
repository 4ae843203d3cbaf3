"""The PMs that wait to be sent, and the posts that went before."""

from gmtool.engine import entries as e
from gmtool.engine.state import Pm, State
from gmtool.errors import Refusal, suggest
from gmtool.match import counting
from gmtool.match.sitting import Sitting
from gmtool.text import listing

KINDS = ("opening", "final", "verdict", "morning", "notice", "players", "ending")


def letters(state: State, seat: str = "", history: bool = False) -> list[Pm]:
    """By seat, so that their order says nothing of who acts first."""
    return [
        pm
        for key in state.seats
        for pm in state.pms
        if pm.seat == key and seat in ("", key) and (history or not pm.sent)
    ]


def joined(pms: list[Pm]) -> str:
    return "\n\n".join(pm.text for pm in pms)


def mark_sent(sitting: Sitting, seat: str = "") -> None:
    seats = list(dict.fromkeys(pm.seat for pm in letters(sitting.state, seat)))
    sitting.record(*map(e.Sent, seats))
    sitting.done(f"Marked as sent: the PMs to {listing(sitting.state.names_of(seats))}.")


def post(sitting: Sitting, kind: str = "", day: int | None = None, election: bool = False) -> e.Posted:
    state, kind = sitting.state, kind.lower()
    if kind and kind not in KINDS:
        raise Refusal(f'There is no kind of post "{kind}".', suggest(kind, KINDS))
    if kind == "players":
        return e.Posted(kind, sitting.render(kind, {}))
    sitting.need_dealt()
    found = [posted for posted in state.posts if kind in ("", posted.kind)]
    if election and (phase := counting.find_ballot(state, day, election)):
        day = phase.number
    if day is not None:
        found = [posted for posted in found if (posted.day, posted.election) == (day, election)]
    if not found:
        made = listing(dict.fromkeys(posted.kind for posted in state.posts))
        raise Refusal(f"There is no such {kind} post yet.".replace("  ", " "), f"So far there are: {made}.")
    return found[-1]
