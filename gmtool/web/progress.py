"""The console, while gmtool talks to the forum."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from gmtool.match.delivery.sessions import Synced
from gmtool.match.thread.read_report import ReadReport
from gmtool.messages import Note
from gmtool.web import wording
from gmtool.web.console_state import ConsoleState
from gmtool.web.jobs import Job


@dataclass
class Progress:
    console: ConsoleState
    job: Job
    # Where its words go. They are secret.
    say: Callable[[str], None]
    # The latest that had anything new.
    report: ReadReport | None = None

    def tell(self, note: Note) -> None:
        self.say(wording.worded(note))
        self.job.rest(0)

    def read(self, synced: Synced) -> None:
        if synced.report and synced.has_news:
            self.report = synced.report
        for pm in synced.inbox.pms:
            self.say(wording.pm_read(pm))
        for note in synced.inbox.notes:
            self.say(wording.worded(note))

    def wait(self, seconds: float) -> None:
        doing = self.job.doing
        for left in range(math.ceil(seconds), 0, -1):
            self.job.doing = f"Waiting {left} s for the forum."
            self.job.rest(1)
        self.job.doing = doing

    def key_in_mind(self) -> str:
        return self.console.line.password

    def ask_for_the_password(self, account: str) -> str:
        return self.console.line.password
