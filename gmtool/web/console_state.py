"""What the console keeps in mind about a match between requests. None of it is saved."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from threading import Lock

from gmtool.errors import Refusal, Worded
from gmtool.forum.discourse.keys import KeyRequest
from gmtool.forum.posts import Source
from gmtool.match.delivery.watching import Watch
from gmtool.simulate.balance import Balance, Trial
from gmtool.simulate.fair_setups import Suggestions
from gmtool.values import Value
from gmtool.web.jobs import Job
from gmtool.web.news import News

LOG_LINES = 200


class LogEntry(Value):
    at: datetime
    text: str


@dataclass
class ConsoleState:
    # Secret notes. They wait until secrets are next shown.
    unseen: list[str] = field(default_factory=list)
    # What could not be sent. Secret too.
    unsent: list[str] = field(default_factory=list)
    # How many posts the match had when the GM last saw that nothing secret waits.
    clear_at: int | None = None
    # Only if no keyring would keep it.
    password: str = field(default="", repr=False)
    password_is_for: str = ""
    key_request: KeyRequest | None = None
    job: Job | None = None
    # What the job has to say, until it is shown.
    outcome: News | None = None
    watcher: Job | None = None
    watch: Watch | None = None
    log: deque[LogEntry] = field(default_factory=lambda: deque(maxlen=LOG_LINES))
    # What has been pasted for each count of one day, by its token.
    pastes: dict[str, list[Source]] = field(default_factory=dict)
    weighed: tuple[Trial, Balance] | None = None
    suggested: Suggestions | None = None
    _starting: Lock = field(default_factory=Lock)

    @property
    def busy_with(self) -> str:
        return self.job.doing if self.job and self.job.is_running else ""

    @property
    def is_watching(self) -> bool:
        return self.watcher is not None and self.watcher.is_running

    def begin(self, doing: str, work: Callable[[Job], None]) -> None:
        with self._starting:
            if self.busy_with:
                raise Worded(f"The console is busy: {self.busy_with}", "Wait for that, or stop it.")
            job = self.job = Job(doing)
        job.start(work)
        job.give_it_a_moment()

    def take_unseen(self) -> list[str]:
        unseen, self.unseen = self.unseen, []
        return unseen

    def take_unsent(self) -> list[str]:
        unsent, self.unsent = self.unsent, []
        return unsent

    def take_outcome(self) -> News | None:
        outcome, self.outcome = self.outcome, None
        return outcome

    def take_trouble(self) -> Refusal | None:
        for job in (self.job, self.watcher):
            if job and job.trouble:
                trouble, job.trouble = job.trouble, None
                return trouble
        return None
