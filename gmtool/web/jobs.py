"""Work that outlasts a request: talking to the forum, and weighing a setup."""

import contextvars
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from gmtool.errors import Refusal, Worded
from gmtool.match import clock
from gmtool.store import match_cache

# In seconds. Most jobs are done by then, and so need no screen of their own.
WORTH_WAITING = 2.5


class Stopped(Exception):
    """By the GM."""


@dataclass
class Job:
    # Safe in a screenshot.
    doing: str
    is_running: bool = True
    trouble: Refusal | None = None
    ended_at: datetime | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    _thread: threading.Thread | None = None

    def start(self, work: Callable[["Job"], None]) -> None:
        """It goes on in the name of whoever asked for it."""
        self._thread = threading.Thread(target=contextvars.copy_context().run, args=[self._run, work], daemon=True)
        self._thread.start()

    def _run(self, work: Callable[["Job"], None]) -> None:
        trouble: Refusal | None = Worded("The console could not finish that.", "Try it again.")
        try:
            work(self)
            trouble = None
        except Stopped:
            trouble = None
        except Refusal as refusal:
            trouble = refusal
        finally:
            match_cache.hand_on()
            self.ended_at, self.trouble, self.is_running = clock.now(), trouble, False

    def give_it_a_moment(self) -> None:
        if self._thread:
            self._thread.join(WORTH_WAITING)

    def rest(self, seconds: float) -> None:
        if self.stop.wait(seconds):
            raise Stopped
