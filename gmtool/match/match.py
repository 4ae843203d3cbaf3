"""A match that one command has open: it records entries, and writes posts and PMs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.phases import Boundary, PhaseId
from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.match.notes import Did, Done
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels, public
from gmtool.publish.private_views import PrivateView
from gmtool.publish.public_views import Leaver, PublicView
from gmtool.store.journal import GMTOOL, THE_GM, Journal, Move, Step
from gmtool.text import clean
from gmtool.times import find_zone

if TYPE_CHECKING:
    from gmtool.store.archive import Version


@dataclass(eq=False, repr=False)
class Match:
    journal: Journal
    path: Path
    now: datetime
    # Of its file, when it was opened.
    data: bytes = b""
    # The steps that this command has finished, and the one that it is making.
    steps: list[Step] = field(default_factory=list)
    by: str = THE_GM
    did: str = ""
    move: Move = "do"
    entries: list[e.Entry] = field(default_factory=list)
    # The posts that this command has read, for the archive. A count with no file keeps none.
    keeps_texts: bool = True
    versions: "list[Version]" = field(default_factory=list)
    # False for someone who may read the match, and may not have any player's link.
    shows_links: bool = True
    # For the GM, beside whatever the command returns.
    warnings: list[Note] = field(default_factory=list)

    @property
    def state(self) -> State:
        return self.journal.state

    @property
    def serial_when_opened(self) -> int:
        return self.state.serial - len(self.entries)

    @property
    def zone(self) -> tzinfo:
        return find_zone(self.state.timezone)

    @property
    def forum(self) -> str:
        return str(self.state.settings.get("forum", dialects.DEFAULT))

    @property
    def recorded(self) -> list[e.Entry]:
        """By this command, in all of its steps."""
        return [*(entry for step in self.steps for entry in step.entries), *self.entries]

    @property
    def new_posts(self) -> list[e.Posted]:
        return [entry for entry in self.recorded if isinstance(entry, e.Posted)]

    def time_of(self, serial: int) -> datetime:
        step = self.journal.step_of(serial)
        return step.at if step else self.now

    def need_dealt(self) -> None:
        if not self.state.deal:
            raise NotStarted()

    def need_play(self) -> None:
        self.need_dealt()
        self.need_not_over()

    def need_not_over(self) -> None:
        if self.state.over:
            raise MatchIsOver()

    def need_begun(self) -> None:
        self.need_play()
        if self.state.confirming:
            raise StillConfirming()

    def record(self, *entries: e.Entry) -> None:
        for entry in entries:
            self.entries.append(self.journal.apply(entry, self.move))

    def begin_step(self, move: Move, did: str) -> None:
        """One of gmtool's own, after whatever this command has recorded so far."""
        self.end_step()
        self.move, self.by, self.did = move, GMTOOL, did

    def end_step(self, takes_back: Sequence[Step] = (), brings_back: Sequence[Step] = ()) -> None:
        """Whatever is recorded next is another. One with nothing in it is dropped."""
        if self.entries or takes_back or brings_back:
            step = Step(self.journal.highest_id + 1, self.now, self.by, clean(self.did), self.move, self.entries)
            step.takes_back = tuple(each.id for each in takes_back)
            step.brings_back = tuple(each.id for each in brings_back)
            self.journal.add(step)
            self.steps.append(step)
        self.entries = []

    def done(self, did: str, *notes: Note) -> Done:
        """Names the step for the history, and tells the GM the same."""
        self.did = did
        return Done([Did(did), *notes])

    def post_text(self, view: PublicView, flavor: str = "") -> str:
        from gmtool.publish import render

        return render.post(public.common(self.state), view, flavor, self.own_templates())

    def flip_text(self, player: Leaver) -> str:
        from gmtool.publish import render

        return render.flip(public.common(self.state), player, self.own_templates())

    def pm_text(self, view: PrivateView, flavor: str = "") -> str:
        from gmtool.publish import private, render

        player = private.player(self.state, view.to) if view.to in self.state.seats else None
        return render.pm(public.common(self.state), player, view, flavor, self.own_templates())

    def own_templates(self) -> Path | None:
        folder = str(self.state.settings.get("templates", ""))
        return (self.path.parent / folder).resolve() if folder else None

    def publish(
        self,
        view: PublicView,
        flavor: str = "",
        boundary: Boundary | None = None,
        about: PhaseId | None = None,
        not_before: datetime | None = None,
        epilogue: str = "",
    ) -> None:
        text = self.post_text(view, flavor)
        # The thread's boundaries hang on this line, so a GM's own template cannot leave it out.
        if boundary and labels.boundary_line(boundary) not in text:
            text += f"\n\n{labels.boundary_line(boundary)}"
        if epilogue.strip():
            text += f"\n\n{clean(epilogue).strip()}"
        day, election = (about.number, about.kind == "election") if about else (0, False)
        kept = flavor if view.template == "opening" else ""
        self.record(e.Posted(view.template, text, day, election, kept, not_before))

    def queue(self, view: PrivateView, flavor: str = "") -> None:
        seat = self.state.seats.get(view.to)
        if not (seat and seat.left):
            self.record(e.Queued(view.to, view.template, self.pm_text(view, flavor)))

    def for_the_forum(self, text: str, pm: bool = False) -> list[str]:
        """A post or PM in the forum's own markup, in as many parts as its limit needs."""
        most = self.state.settings.get("max_length", 0)
        return list(_in_parts(self.forum, text, most if isinstance(most, int) else 0, pm))


@lru_cache(maxsize=512)
def _in_parts(forum: str, text: str, most: int, pm: bool) -> tuple[str, ...]:
    """Cached, as all that waits is looked over again before each one is sent."""
    return tuple(dialects.all_dialects()[dialects.find(forum)].parts(clean(text), most, pm))


class NotStarted(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"Deal the roles first: {to.gmtool} start", console="Deal the roles first.")
        return Message("The match has not started.", how)


class MatchIsOver(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"See {to.gmtool} post ending, or take the last step back: {to.gmtool} undo",
            console="To go back, see History.",
        )
        return Message("The match is over.", how)


class StillConfirming(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"To begin: {to.gmtool} next", console="Begin the match first.")
        return Message("The players are still confirming their roles.", how)
