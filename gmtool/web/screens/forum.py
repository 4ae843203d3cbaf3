"""Logging in to the forum, sending what waits, and keeping watch."""

from collections.abc import Callable
from pathlib import Path

from flask import request

from gmtool.engine.journal.entries import Connected
from gmtool.errors import Worded
from gmtool.forum import connections, passwords, sites
from gmtool.forum.refusals import LoginRefused
from gmtool.match import access, clock, secret_status
from gmtool.match.delivery import (
    first_post,
    login,
    outgoing,
    sending,
    sessions,
    syncing,
    watch_chores,
    watch_state,
    watching,
)
from gmtool.match.delivery.login import OldPmsLeft, PasswordNotKept
from gmtool.match.delivery.outgoing import CameMeanwhile, Outgoing, TooSoon
from gmtool.match.delivery.watch_chores import Plan
from gmtool.match.delivery.watching import AlreadyWatched
from gmtool.match.match import Match
from gmtool.messages import Note
from gmtool.text import plural
from gmtool.values import Value
from gmtool.web import this_request
from gmtool.web.console_state import ConsoleState, LogEntry
from gmtool.web.jobs import Job
from gmtool.web.news import News
from gmtool.web.progress import Progress
from gmtool.web.registry import NO_SUCH_FORM, View, action, errand, public, screen, secret
from gmtool.web.this_request import sent, ticked
from gmtool.web.wording import worded

RULINGS = {"there": outgoing.mark_as_there, "missing": outgoing.mark_as_missing, "withdraw": outgoing.withdraw}


class Dispatch(Value):
    messages: list[Outgoing]
    has_one_too_soon: bool
    has_one_overtaken: bool
    first_post_is_behind: bool
    # What the watch is held up by, and what it has done.
    standing: list[Note]
    log: list[LogEntry]
    awaits_a_ruling: bool


class Forum(View):
    thread: str
    accounts: list[str]
    connection: Connected | None
    needs_a_password: bool
    is_plain_http: bool
    plan: Plan | None = None
    is_watched_here: bool = False
    dispatch: Dispatch | None = None


@screen("forum")
def forum_screen(match: Match, secrets: bool) -> Forum:
    state, console = match.state, this_request.console_state()
    site, connection = sites.of(state.thread), state.delivery.connection
    if not (site and connection and site.base == connection.forum):
        is_plain = site is not None and not connections.is_encrypted_or_local(site)
        return Forum(state.thread, state.gms, None, needs_a_password=True, is_plain_http=is_plain)
    has_a_password = console.password or passwords.recall(connection.forum, connection.account)
    watch = console.watch if console.is_watching else None
    return Forum(
        thread=state.thread,
        accounts=state.gms,
        connection=connection,
        needs_a_password=not has_a_password,
        is_plain_http=connection.plain_http,
        plan=watch.plan if watch else None,
        is_watched_here=console.is_watching,
        dispatch=_dispatch(match) if secrets and state.deal else None,
    )


def _dispatch(match: Match) -> Dispatch:
    console, waiting = this_request.console_state(), outgoing.waiting(match)
    return Dispatch(
        messages=waiting,
        has_one_too_soon=any(isinstance(each.hold, TooSoon) for each in waiting),
        has_one_overtaken=any(isinstance(each.hold, CameMeanwhile) for each in waiting),
        first_post_is_behind=first_post.is_behind(match),
        standing=list(console.watch.standing) if console.watch and console.is_watching else [],
        log=list(console.log)[::-1],
        awaits_a_ruling=secret_status.awaits_a_ruling(match.state),
    )


@errand
def connect(path: Path) -> News:
    password = request.form.get("password", "")
    done = login.connect(path, sent("account"), password, ticked("allow_http"), sent("thread"))
    this_request.console_state().password = password if PasswordNotKept() in done.notes else ""
    this_request.console_state().password_is_for = sessions.site_of(access.look(path).state).base
    # Who has written to the GM is a secret.
    old_pms = [note for note in done.notes if isinstance(note, OldPmsLeft)]
    return News([worded(note) for note in done.notes if note not in old_pms], secret_notes=list(old_pms))


@errand
def disconnect(path: Path) -> News:
    stop_watching(path)
    this_request.console_state().password = ""
    return public(login.disconnect(path).notes)


def _in_a_session(path: Path, progress: Progress, work: Callable[[sessions.Session], None]) -> None:
    console = progress.console
    if sessions.connection_of(access.look(path).state).forum != console.password_is_for:
        console.password = ""
    try:
        with sessions.opened(path, progress) as forum:
            work(forum)
    except LoginRefused:
        console.password = ""
        raise


def _progress(console: ConsoleState, job: Job) -> Progress:
    return Progress(console, job, lambda words: console.unseen.append(words))


@errand
def sync(path: Path) -> News:
    console = this_request.console_state()
    access.look(path).need_not_over()

    def read(forum: sessions.Session) -> None:
        synced = syncing.sync(forum)
        forum.progress.read(synced)
        report = synced.report
        console.outcome = News([worded(note) for note in report.notes], reading=report) if report else None

    console.begin("Reading the forum.", lambda job: _in_a_session(path, _progress(console, job), read))
    return News()


@errand
def send(path: Path) -> News:
    console, shown = this_request.console_state(), request.form.getlist("item")
    waivers, count = outgoing.Waivers(ticked("now"), ticked("anyway")), ticked("count")

    def deliver(forum: sessions.Session) -> None:
        with sending.alone(forum):
            forum.progress.read(sending.catch_up(forum, count))
            for left in sending.Run(forum, waivers, shown).send():
                console.unsent.append(worded(left))

    console.begin("Posting and sending.", lambda job: _in_a_session(path, _progress(console, job), deliver))
    return News()


@action
def settle(match: Match) -> News:
    if sent("ruling") not in RULINGS:
        raise Worded(*NO_SUCH_FORM)
    return secret(RULINGS[sent("ruling")](match, sent("item")).notes)


@errand
def watch(path: Path) -> News:
    console, match = this_request.console_state(), access.look(path)
    match.need_dealt()
    sessions.connection_of(match.state)
    plan = watch_chores.plan(sent("every"), sent("counts"), sent("remind"), ticked("close"))
    if console.is_watching or watch_state.of(path):
        raise AlreadyWatched()
    job = console.watcher = Job("Watching.")
    progress = Progress(console, job, lambda words: console.log.append(LogEntry(clock.now(), words)))

    def keep_watch(forum: sessions.Session) -> None:
        on_watch = console.watch = watching.Watch(forum, plan)
        with watching.alone(path):
            while not on_watch.is_over:
                rest = on_watch.round()
                _log_the_reading(progress)
                job.rest(0 if on_watch.is_over else rest.total_seconds())

    job.start(lambda job: _in_a_session(path, progress, keep_watch))
    job.give_it_a_moment()
    return News()


def _log_the_reading(progress: Progress) -> None:
    report, progress.report = progress.report, None
    if report:
        progress.say(f"Read {plural(report.new, 'new post')}. {worded(*report.notes)}")


@errand
def stop_watching(path: Path) -> News:
    _stop(this_request.console_state().watcher)
    return News(["The watch has stopped."])


@errand
def stop(path: Path) -> News:
    _stop(this_request.console_state().job)
    return News(["Stopped. Whatever has yet to go out still waits."])


def _stop(job: Job | None) -> None:
    if job:
        job.stop.set()
        job.give_it_a_moment()
