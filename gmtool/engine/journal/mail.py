"""Whatever goes out: each post and PM has an id and a state."""

import itertools
from dataclasses import dataclass, field
from enum import StrEnum, auto

from gmtool.engine.dice import sha256
from gmtool.engine.journal import entries as e

ID_CHARS = 8


class Stage(StrEnum):
    WAITING = auto()
    # The forum has it, and has not been seen to show it.
    HANDED = auto()
    SENT = auto()
    WITHDRAWN = auto()


@dataclass(eq=False, repr=False)
class Pm:
    id: str
    seat: str
    to: str
    kind: str
    text: str
    # The entry that queued it, and the place of that phase among all.
    serial: int
    phase: int
    sent: bool = False
    withdrawn: bool = False
    # As in `Queued`.
    refuses: bool = False
    verb: str = ""
    needs_a_look: bool = False


@dataclass(eq=False, repr=False)
class Publication:
    id: str
    post: e.Posted
    serial: int
    withdrawn: bool = False
    checked: e.Checked | None = None


@dataclass(eq=False, repr=False)
class Delivery:
    """What has passed between gmtool and the forum. No undo takes any of it back."""

    connection: e.Connected | None = None
    # The latest, even after it has ended.
    last_connection: e.Connected | None = None
    # The forum's id for each account that was checked.
    members: dict[str, int] = field(default_factory=dict)
    # Whether each chore worked when it was last rehearsed.
    rehearsed: dict[e.Chore, bool] = field(default_factory=dict)
    # By item.
    handed: dict[str, e.Handed] = field(default_factory=dict)
    delivered: dict[str, list[e.Delivered]] = field(default_factory=dict)
    # Known, at some time, not to be on the forum.
    bounced: set[str] = field(default_factory=set)
    first_post: list[e.Refreshed] = field(default_factory=list)
    # Of every post and PM that stands.
    ids: set[str] = field(default_factory=set)

    def unused_id(self, *what: str) -> str:
        """It comes from the text, so what is undone and made again the same is known to have gone out already."""
        text = sha256(*what)
        ids = (sha256(text, alike)[:ID_CHARS] for alike in itertools.count(1))
        return next(item for item in ids if item not in self.ids)

    def has_failed(self, chore: e.Chore) -> bool:
        return self.connection is not None and self.rehearsed.get(chore) is False

    def parts_out(self, item: str) -> int:
        return max((each.part for each in self.delivered.get(item, ())), default=0)

    def is_delivered(self, item: str) -> bool:
        return any(each.part == each.parts for each in self.delivered.get(item, ()))

    def apply(self, entry: e.DeliveryEntry) -> None:
        match entry:
            case e.Connected():
                if not self.last_connection or self.last_connection.forum != entry.forum:
                    self.members, self.rehearsed = {}, {}
                self.connection = self.last_connection = entry
            case e.Rehearsed():
                self.rehearsed |= dict.fromkeys(entry.works, True) | dict.fromkeys(entry.fails, False)
            case e.Disconnected():
                self.connection = None
            case e.Identified():
                self.members[entry.account] = entry.member
            case e.Handed():
                self.handed |= dict.fromkeys(entry.items, entry)
            case e.Bounced() | e.Delivered():
                for item in entry.items:
                    self.handed.pop(item, None)
                    if isinstance(entry, e.Delivered):
                        self.delivered.setdefault(item, []).append(entry)
                    else:
                        self.bounced.add(item)
            case e.Unmarked():
                self.delivered = {item: parts for item, parts in self.delivered.items() if item not in entry.items}
            case e.Refreshed():
                self.first_post.append(entry)
