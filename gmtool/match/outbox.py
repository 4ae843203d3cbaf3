"""The PMs that wait to be sent, and the posts that went before."""

from gmtool.engine import entries as e
from gmtool.engine.state import Pm, State
from gmtool.errors import NoSuch, Thing
from gmtool.match import counting, refusals
from gmtool.match.notes import Done
from gmtool.match.open_match import Match
from gmtool.publish.public_views import PlayerList
from gmtool.text import listing, without_repeats

KINDS = ["opening", "final", "verdict", "morning", "notice", "players", "ending"]


def pms(state: State, seat: str = "", history: bool = False) -> list[Pm]:
    """One seat's or everyone's. They go by seat, so that their order says nothing of who acts first."""
    wanted = [pm for pm in state.pms if history or not pm.sent]
    seats = [seat] if seat else list(state.seats)
    return [pm for each in seats for pm in wanted if pm.seat == each]


def as_one(several: list[Pm] | list[e.Posted]) -> str:
    return "\n\n".join(each.text for each in several)


def mark_sent(match: Match, seat: str = "") -> Done:
    seats = without_repeats(pm.seat for pm in pms(match.state, seat))
    match.record(*map(e.Sent, seats))
    return match.done(f"Marked as sent: the PMs to {listing(match.state.names_of(seats))}.")


def post(match: Match, typed: str = "", day: int | None = None, election: bool = False) -> e.Posted:
    """The latest that fits, as it was written. Only the player list is made afresh."""
    state, kind = match.state, typed.lower()
    if kind and kind not in KINDS:
        raise NoSuch(Thing.KIND_OF_POST, kind, KINDS)
    if kind == PlayerList.template:
        return e.Posted(kind, match.post_text(PlayerList()))
    match.need_dealt()
    found = [posted for posted in state.posts if kind in ("", posted.kind)]
    if election and (phase := counting.find_ballot(state, day, election)):
        day = phase.number
    if day is not None:
        found = [posted for posted in found if (posted.day, posted.election) == (day, election)]
    if not found:
        raise refusals.NoSuchPostYet(kind, without_repeats(posted.kind for posted in state.posts))
    return found[-1]


def posts_by_step(match: Match) -> list[str]:
    """Each step's posts as one, the latest first."""
    steps = reversed(match.journal.standing)
    made = [[entry for entry in step.entries if isinstance(entry, e.Posted)] for step in steps]
    return [as_one(posts) for posts in made if posts]
