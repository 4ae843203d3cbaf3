"""The number or id by which later entries know an entry. It is stored, so deleting one step shifts no other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State

# Doubts and held PMs are ruled on by one command, so they share their numbers.
Doubted = e.Voted | e.Edited | e.Held
# The entries of steps that are undone, and may yet be redone.
SetAside = Sequence[Sequence[e.Entry]]
Numbered = TypeVar("Numbered", e.Requested, e.Held)


def given(state: State, entry: e.Entry, set_aside: SetAside) -> e.Entry:
    """The entry with its number or id, if it needs one and has none."""
    match entry:
        case e.Voted(number=0, excerpt=""):
            return entry
        case e.Voted(number=0) | e.Edited(number=0):
            return replace(entry, number=state.ledger.by_key[entry.post].doubt_id or _next_doubt(state, set_aside))
        case e.Held(number=0):
            number = _as_before(entry, set_aside, state.phase.held) or _next_doubt(state, set_aside)
            return replace(entry, number=number)
        case e.Requested(number=0):
            number = _as_before(entry, set_aside, state.requests) or _next_request(state, set_aside)
            return replace(entry, number=number)
        case e.Jotted(number=0):
            return replace(entry, number=state.notes_numbered + 1)
        case e.Entered(number=0):
            return replace(entry, number=state.ledger.next_label(by_hand=True))
        case e.Noted(number=0) if any(post.number is None and post.id is None for post in entry.posts):
            return replace(entry, number=state.ledger.next_label(by_hand=False))
        case e.Posted(item=""):
            return replace(entry, item=_item(state, entry.kind, entry.basis or entry.text))
        case e.Queued(item=""):
            return replace(entry, item=_item(state, state.name_of(entry.seat), entry.kind, entry.text))
    return entry


def _next_doubt(state: State, set_aside: SetAside) -> int:
    taken = [entry.number for entries in set_aside for entry in entries if isinstance(entry, Doubted)]
    return max([state.doubts_numbered, *taken]) + 1


def _next_request(state: State, set_aside: SetAside) -> int:
    taken = [entry.number for entries in set_aside for entry in entries if isinstance(entry, e.Requested)]
    return max([state.requests_numbered, *taken]) + 1


def _as_before(entry: Numbered, set_aside: SetAside, waiting: dict[int, Numbered]) -> int:
    """What gmtool enters again after an undo keeps its number."""
    for entries in set_aside:
        for old in entries:
            if isinstance(old, type(entry)) and replace(old, number=0) == entry and old.number not in waiting:
                return old.number
    return 0


def _item(state: State, *what: str) -> str:
    """Each deal has its own ids, and none can be guessed from a text."""
    return state.delivery.unused_id(state.seed, state.deal.salt if state.deal else "", *what)
