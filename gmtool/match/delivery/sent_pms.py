"""Finding gmtool's PMs among those that the GM has sent. Each has its ids at the end of its subject."""

import itertools
import re
from collections.abc import Sequence
from functools import partial

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import ID_CHARS, Delivery
from gmtool.engine.journal.state import State
from gmtool.forum.protocol import Forum

# Another match's PMs are unknown too, and may fill many pages.
MOST_BATCHES = 20
ID = f"[0-9a-f]{{{ID_CHARS}}}"
TAG = re.compile(rf"\[(?P<items>{ID}(?: {ID})*)(?: (?P<part>\d+)/(?P<parts>\d+))?\]")


def tag(handed: e.Handed) -> str:
    items = " ".join(handed.items)
    return f"[{items}]" if handed.parts == 1 else f"[{items} {handed.part}/{handed.parts}]"


def _tagged(subjects: list[str]) -> list[e.Delivered]:
    tags = filter(None, map(TAG.search, subjects))
    return [e.Delivered(tuple(each["items"].split()), int(each["part"] or 1), int(each["parts"] or 1)) for each in tags]


def earlier(state: State, seat: str) -> tuple[str, ...]:
    """The ids of the PMs that have gone to a seat."""
    return tuple(pm.id for pm in state.pms if pm.seat == seat and state.delivery.parts_out(pm.id))


def is_there(forum: Forum, handed: e.Handed, thorough: bool, earlier: Sequence[str]) -> bool:
    """Unless `thorough`, only the newest are seen. Release 2 gave only the first id."""

    def has_it(subjects: list[str]) -> bool:
        return any((each.items[0], each.part) == (handed.items[0], handed.part) for each in _tagged(subjects))

    if has_it(forum.sent_replies(earlier)):
        return True
    return has_it(forum.sent_subjects(go_on=lambda subjects: thorough and not has_it(subjects)))


def _is_known(delivery: Delivery, sent: e.Delivered) -> bool:
    return all(delivery.parts_out(item) >= sent.part for item in sent.items)


def unknown_replies(forum: Forum, state: State, seat: str) -> list[e.Delivered]:
    return [each for each in _tagged(forum.sent_replies(earlier(state, seat))) if not _is_known(state.delivery, each)]


def unknown(forum: Forum, delivery: Delivery) -> list[e.Delivered]:
    """Those that the match has no record of, as after an older copy of its file is put back."""
    is_known = partial(_is_known, delivery)
    batches = itertools.count(1)

    def go_on(subjects: list[str]) -> bool:
        return bool(_tagged(subjects)) and not any(map(is_known, _tagged(subjects))) and next(batches) < MOST_BATCHES

    return [each for each in _tagged(forum.sent_subjects(go_on)) if not is_known(each)]
