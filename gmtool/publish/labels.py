"""What players and the GM alike call a phase, a post, a target and an order."""

from collections.abc import Sequence

from gmtool.engine.journal.entries import ABSTAIN, Pledged
from gmtool.engine.journal.state import State
from gmtool.engine.phases import Boundary, PhaseId
from gmtool.text import listing, so_many


def title(phase: PhaseId) -> str:
    if phase.kind != "election":
        return f"{phase.kind.title()} {phase.number}"
    return f"Day {phase.number} election" if phase.number else "First election"


def progress(state: State) -> str:
    if state.over:
        return "The match is over"
    if state.confirming:
        return "Confirming roles"
    return title(state.phase.id) if state.phases else "Sign-up"


def boundary_line(boundary: Boundary) -> str:
    """The line by which the GM's own post is known in the thread. `language.boundaries` reads it back."""
    return f"{title(boundary.phase)} is {'open' if boundary.side == 'from' else 'closed'}."


def out_in(state: State, seat: str) -> str:
    """Empty for a seat that is in."""
    held = state.seats[seat]
    if not held.out:
        return ""
    return title(held.out_in) if held.out_in else "an earlier day"


def post_number(label: int | str) -> str:
    """Empty for a label that only gmtool knows."""
    return f"#{label}" if isinstance(label, int) else ""


def target_name(state: State, target: str) -> str:
    return state.rules.words.abstain if target == ABSTAIN else state.name_of(target)


def order(verb: str, names: Sequence[str], is_aimless: bool = False) -> str:
    """With no names it is a pass, unless it is an order that takes none."""
    if is_aimless and not names:
        return verb
    return f"{verb} {' and '.join(names) or 'nobody'}"


def setting(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def post_label(label: int | str) -> str:
    return post_number(label) or str(label)


def gift(state: State, pledge: Pledged) -> str:
    if len(pledge.shares) == 1:
        return f"give {so_many(pledge.shares[0].count, pledge.item)} to {state.name_of(pledge.shares[0].seat)}"
    return f"give {listing(f'{share.count} {pledge.item} to {state.name_of(share.seat)}' for share in pledge.shares)}"
