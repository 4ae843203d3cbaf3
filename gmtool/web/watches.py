"""The console's sessions with a forum, and its watches. On a shared server a watch outlasts a restart."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from pydantic import TypeAdapter

from gmtool.forum.refusals import LoginRefused
from gmtool.match import access, clock
from gmtool.match.delivery import sessions, watch_state, watching
from gmtool.match.delivery.watch_chores import Plan
from gmtool.match.delivery.watching import AlreadyWatched
from gmtool.store import match_cache
from gmtool.store.server import database, watches
from gmtool.text import plural
from gmtool.web.console_state import ConsoleState, Line, LogEntry
from gmtool.web.jobs import Job
from gmtool.web.progress import Progress
from gmtool.web.wording import worded

KEPT = TypeAdapter(tuple[timedelta, timedelta | None, timedelta | None, bool])


def in_a_session(path: Path, progress: Progress, work: Callable[[sessions.Session], None]) -> None:
    line, connection = progress.console.line, access.look(path).state.delivery.connection
    if not connection or connection.forum != line.password_is_for:
        line.password = ""
    try:
        with sessions.to_read(path, progress) as forum:
            work(forum)
    except LoginRefused:
        line.password = ""
        raise


def start(line: Line, path: Path, plan: Plan, is_to_last: bool) -> Job:
    if line.is_watching or watch_state.of(path):
        raise AlreadyWatched()
    job = line.watcher = Job("Watching.")
    progress = Progress(ConsoleState(line), job, lambda words: line.log.append(LogEntry(clock.now(), words)))
    if is_to_last:
        watches.keep(path, _as_text(plan))

    def keep_watch(forum: sessions.Session) -> None:
        on_watch = line.watch = watching.Watch(forum, plan)
        with watching.alone(path):
            while not on_watch.is_over:
                rest = on_watch.round()
                _log_the_reading(progress)
                # So that the match is held in memory only once.
                match_cache.hand_on()
                job.rest(0 if on_watch.is_over else rest.total_seconds())
        _forget(path)

    job.start(lambda job: in_a_session(path, progress, keep_watch))
    return job


def stop(line: Line, path: Path) -> None:
    _forget(path)
    if job := line.watcher:
        job.stop.set()
        job.give_it_a_moment()
        job.trouble = None


def _forget(path: Path) -> None:
    if database.exists(path.parent):
        watches.forget(path)


def resume(line: Line, path: Path, kept: str) -> None:
    every, counts, remind, close = KEPT.validate_json(kept)
    start(line, path, Plan(every, counts, remind, close), is_to_last=True)


def _as_text(plan: Plan) -> str:
    return KEPT.dump_json((plan.every, plan.counts, plan.remind, plan.close)).decode()


def _log_the_reading(progress: Progress) -> None:
    report, progress.report = progress.report, None
    if report:
        progress.say(f"Read {plural(report.new, 'new post')}. {worded(*report.notes)}")
