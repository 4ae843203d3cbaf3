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
class Line:
    """The match's line to its forum and its players, which all of its GMs share."""

    # How many posts the match had when a GM last saw that nothing secret waits.
    clear_at: int | None = None
    # Only if no keyring would keep it.
    password: str = field(default="", repr=False)
    password_is_for: str = ""
    watcher: Job | None = None
    watch: Watch | None = None
    log: deque[LogEntry] = field(default_factory=lambda: deque(maxlen=LOG_LINES))

    @property
    def is_watching(self) -> bool:
        return self.watcher is not None and self.watcher.is_running

    @property
    def watch_ended_at(self) -> datetime | None:
        """If it was by a fault, and nobody has seen to that."""
        return self.watcher.ended_at if self.watcher and self.watcher.trouble else None


@dataclass
class ConsoleState:
    """Each person has their own for each match, so that nobody is shown what another's form had to say."""

    line: Line
    # By token, what the latest forms did.
    news: dict[str, News] = field(default_factory=dict)
    # Secret notes. They wait until secrets are next shown.
    unseen: list[str] = field(default_factory=list)
    # What could not be sent. Secret too.
    unsent: list[str] = field(default_factory=list)
    key_request: KeyRequest | None = None
    job: Job | None = None
    # What the job has to say, until it is shown.
    outcome: News | None = None
    # What has been pasted for each count of one day, by its token.
    pastes: dict[str, list[Source]] = field(default_factory=dict)
    weighed: tuple[Trial, Balance] | None = None
    suggested: Suggestions | None = None
    _starting: Lock = field(default_factory=Lock)

    @property
    def busy_with(self) -> str:
        return self.job.doing if self.job and self.job.is_running else ""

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
        if not self.job:
            return None
        trouble, self.job.trouble = self.job.trouble, None
        return trouble


@dataclass
class Memory:
    lines: dict[str, Line] = field(default_factory=dict)
    # By match and person.
    states: dict[tuple[str, int], ConsoleState] = field(default_factory=dict)

    def line(self, match: str) -> Line:
        return self.lines.setdefault(match, Line())

    def state(self, match: str, person: int) -> ConsoleState:
        return self.states.setdefault((match, person), ConsoleState(self.line(match)))

    def forget(self, match: str) -> None:
        """So that another match of that name starts afresh."""
        self.lines.pop(match, None)
        self.states = {key: state for key, state in self.states.items() if key[0] != match}
