"""The terminal, while gmtool talks to the forum."""

import contextlib
import math
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo

import typer
from rich.console import Console
from rich.progress import track

from gmtool.cli import lines, output, wording
from gmtool.match import clock
from gmtool.match.delivery.sessions import Synced
from gmtool.messages import Note


@dataclass
class Terminal:
    # Set if each line is to begin with its time.
    zone: tzinfo | None = None

    def _time(self) -> str:
        return f"{clock.now().astimezone(self.zone):%a %H:%M}  " if self.zone else ""

    def tell(self, note: Note) -> None:
        output.note(self._time() + wording.worded(note))

    def read(self, synced: Synced, even_nothing: bool = False) -> None:
        report = synced.report
        if report and (even_nothing or synced.has_news):
            first, *rest = lines.read_report(report)
            output.say(self._time() + first, *rest)
            output.tell(report.notes)
        for pm in synced.inbox.pms:
            output.say(*lines.pm_read(pm, with_its_reply=False))
        output.tell(synced.inbox.notes)

    def wait(self, seconds: float) -> None:
        whole = math.ceil(seconds)
        if not sys.stderr.isatty():
            output.note(f"{self._time()}Waiting {whole} s for the forum.")
            time.sleep(whole)
            return
        for _ in track(range(whole), "Waiting for the forum", console=Console(stderr=True), transient=True):
            time.sleep(1)

    @contextlib.contextmanager
    def busy(self, doing: str) -> Iterator[None]:
        with Console(stderr=True).status(doing) if sys.stderr.isatty() else contextlib.nullcontext():
            yield

    def key_in_mind(self) -> str:
        return ""

    def ask_for_the_password(self, account: str) -> str:
        if not (sys.stdin and sys.stdin.isatty()):
            return ""
        return str(typer.prompt(f"The forum's password for {account}", hide_input=True, err=True))
