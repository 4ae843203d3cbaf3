"""What players and the GM alike call a phase, a post, a target and an order."""

from collections.abc import Sequence

from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal.entries import Ordered, Pledged
from gmtool.engine.journal.state import State
from gmtool.engine.phases import Boundary, PhaseId
from gmtool.text import listing, sentences, so_many

# It leads a player's words in the GM's post. When that post is read back, their line is passed over.
CRY = "From a player, and not from the GM:"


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


def order(verb: str, names: Sequence[str], is_aimless: bool = False, text: str = "") -> str:
    """With no names it is a pass, unless it is an order that takes none."""
    whom = " and ".join(names) or ("" if is_aimless or text else "nobody")
    return sentences(verb, whom, text if text.isalpha() or not text else f'"{text}"')


def as_sent(state: State, sent: Order | Ordered) -> str:
    return order(sent.verb, state.names_of(sent.targets), sent.does == "order", sent.text)


def setting(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def post_label(label: int | str) -> str:
    return post_number(label) or str(label)


def gift(state: State, pledge: Pledged) -> str:
    if len(pledge.shares) == 1:
        return f"give {so_many(pledge.shares[0].count, pledge.item)} to {state.name_of(pledge.shares[0].seat)}"
    return f"give {listing(f'{share.count} {pledge.item} to {state.name_of(share.seat)}' for share in pledge.shares)}"


def own_page(link: str) -> str:
    return f"Your own page shows your role, and takes your orders. Show this link to nobody: {link}"
