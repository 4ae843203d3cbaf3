"""What a shared server does by itself: it brings the watches back, and notifies the GMs."""

import contextlib
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.match import clock
from gmtool.match.delivery import notifying, watch_state
from gmtool.store import games, match_cache
from gmtool.store.server import addresses
from gmtool.store.server import watches as kept
from gmtool.web import watches
from gmtool.web.console_state import Memory

# In seconds.
BETWEEN_LOOKS = 2
# A match whose file has not changed may still have reached its deadline.
BETWEEN_THOROUGH_LOOKS = timedelta(minutes=1)


def bring_the_watches_back(memory: Memory) -> None:
    plans = kept.plans(games.GAMES)
    for path in games.matches():
        line = memory.line(path.stem)
        line.password_is_for, line.password = kept.password(path)
        if path.stem in plans:
            # Another program may be keeping that watch now.
            with contextlib.suppress(Refusal):
                watches.resume(line, path, plans[path.stem])


@dataclass
class Notifier:
    memory: Memory
    # For each match: when it was last looked at, and how it stood.
    looked: dict[Path, tuple[datetime, object]] = field(default_factory=dict)

    def keep_on(self, stop: threading.Event) -> None:
        while not stop.wait(BETWEEN_LOOKS):
            with contextlib.suppress(Refusal):
                self.look()

    def look(self) -> None:
        listened_to = addresses.matches(games.GAMES)
        for path in games.matches():
            if path.stem in listened_to:
                # One broken match must not silence the others.
                with contextlib.suppress(Refusal, OSError):
                    self._look_at(path)
        match_cache.hand_on()

    def _look_at(self, path: Path) -> None:
        ended_at = self.memory.line(path.stem).watch_ended_at
        stands = path.stat().st_mtime_ns, ended_at
        at, stood = self.looked.get(path, (None, None))
        if at and stood == stands and clock.now() - at < BETWEEN_THOROUGH_LOOKS:
            return
        self.looked[path] = clock.now(), stands
        watch = watch_state.of(path)
        notifying.tell(path, notifying.has_failed(watch.failing_since) if watch else ended_at)
