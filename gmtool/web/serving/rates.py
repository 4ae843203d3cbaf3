"""How often someone may do a thing."""

import threading
from collections import deque
from datetime import datetime, timedelta

from gmtool.match import clock

# Past this many, the one that was heard from longest ago is forgotten.
MOST_KEPT = 10_000


class Rate:
    def __init__(self, most: int, span: timedelta) -> None:
        self.most = most
        self.span = span
        self._times: dict[object, deque[datetime]] = {}
        self._lock = threading.Lock()

    def is_spent(self, who: object) -> bool:
        with self._lock:
            times = self._times.get(who, deque())
            return len(times) == self.most and clock.now() - times[0] < self.span

    def count(self, who: object) -> None:
        with self._lock:
            self._times[who] = self._times.pop(who, deque(maxlen=self.most))
            self._times[who].append(clock.now())
            if len(self._times) > MOST_KEPT:
                del self._times[next(iter(self._times))]

    def allows(self, who: object) -> bool:
        """And counts it if so."""
        if self.is_spent(who):
            return False
        self.count(who)
        return True
