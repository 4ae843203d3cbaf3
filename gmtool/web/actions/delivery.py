"""The forms that talk to the forum."""

from collections.abc import Callable
from pathlib import Path

from flask import request

from gmtool.errors import Worded
from gmtool.forum.refusals import LoginRefused
from gmtool.match import access, clock
from gmtool.match.delivery import login, notes, outgoing, refusals, sending, sessions, syncing, watch_chores, watching
from gmtool.match.match import Match
from gmtool.match.setup import settings
from gmtool.text import plural
from gmtool.web import visit
from gmtool.web.actions.table import NO_SUCH_FORM, action, errand, public, secret
from gmtool.web.console_state import Desk
from gmtool.web.jobs import Job
from gmtool.web.progress import Onlooker
from gmtool.web.views import LogEntry, News
from gmtool.web.visit import sent, ticked
from gmtool.web.wording import worded

RULINGS = {"there": outgoing.mark_as_there, "missing": outgoing.mark_as_missing, "withdraw": outgoing.withdraw}


@errand
def connect(path: Path) -> News:
    with access.change(path) as match:
        if sent("thread") and sent("thread") != match.state.thread:
            settings.change(match, "thread", sent("thread"))
    password = request.form.get("password", "")
    done = login.connect(path, sent("account"), password, ticked("allow_http"))
    visit.desk().password = password if notes.PasswordNotKept() in done.notes else ""
    visit.desk().password_is_for = sessions.site_of(match.state).base
    # Who has written to the GM is a secret.
    old_pms = [note for note in done.notes if isinstance(note, notes.OldPmsLeft)]
    return News([worded(note) for note in done.notes if note not in old_pms], secret_notes=list(old_pms))


@errand
def disconnect(path: Path) -> News:
    stop_watching(path)
    visit.desk().password = ""
    return public(login.disconnect(path).notes)


def _on_the_line(path: Path, onlooker: Onlooker, work: Callable[[sessions.Line], None]) -> None:
    desk = onlooker.desk
    if sessions.connection_of(access.look(path).state).forum != desk.password_is_for:
        desk.password = ""
    try:
        with sessions.opened(path, onlooker) as forum:
            work(forum)
    except LoginRefused:
        desk.password = ""
        raise


def _onlooker(desk: Desk, job: Job) -> Onlooker:
    return Onlooker(desk, job, lambda words: desk.unseen.append(words))


@errand
def sync(path: Path) -> News:
    desk = visit.desk()
    access.look(path).need_play()

    def read(forum: sessions.Line) -> None:
        synced = syncing.sync(forum, move="do")
        forum.onlooker.read(synced)
        report = synced.report
        desk.outcome = News([worded(note) for note in report.notes], reading=report) if report else None

    desk.begin("Reading the forum.", lambda job: _on_the_line(path, _onlooker(desk, job), read))
    return News()


@errand
def send(path: Path) -> News:
    desk, shown = visit.desk(), request.form.getlist("item")
    leave, count = outgoing.Leave(ticked("now"), ticked("anyway")), ticked("count")

    def deliver(forum: sessions.Line) -> None:
        with sending.alone(forum):
            forum.onlooker.read(sending.catch_up(forum, count))
            for left in sending.Run(forum, leave, shown).send():
                if not isinstance(left.why, refusals.BehindAPost):
                    desk.unsent.append(worded(left))

    desk.begin("Posting and sending.", lambda job: _on_the_line(path, _onlooker(desk, job), deliver))
    return News()


@action
def settle(match: Match) -> News:
    if sent("ruling") not in RULINGS:
        raise Worded(*NO_SUCH_FORM)
    return secret(RULINGS[sent("ruling")](match, sent("item")).notes)


@errand
def watch(path: Path) -> News:
    desk, match = visit.desk(), access.look(path)
    match.need_dealt()
    sessions.connection_of(match.state)
    plan = watch_chores.plan(sent("every"), sent("counts"), sent("remind"), ticked("close"))
    if desk.is_watching or watching.is_watched(path):
        raise refusals.AlreadyWatched()
    job = desk.watcher = Job("Watching.")
    onlooker = Onlooker(desk, job, lambda words: desk.log.append(LogEntry(clock.now(), words)))

    def keep_watch(forum: sessions.Line) -> None:
        on_watch = desk.watch = watching.Watch(forum, plan)
        with watching.alone(path):
            while not on_watch.is_over:
                rest = on_watch.round()
                desk.looked_at = clock.now()
                _log_the_reading(onlooker)
                job.rest(0 if on_watch.is_over else rest.total_seconds())

    job.start(lambda job: _on_the_line(path, onlooker, keep_watch))
    job.give_it_a_moment()
    return News()


def _log_the_reading(onlooker: Onlooker) -> None:
    report, onlooker.report = onlooker.report, None
    if report:
        onlooker.say(f"Read {plural(report.new, 'new post')}. {worded(*report.notes)}")


@errand
def stop_watching(path: Path) -> News:
    _stop(visit.desk().watcher)
    return News(["The watch has stopped."])


@errand
def stop(path: Path) -> News:
    _stop(visit.desk().job)
    return News(["Stopped. Whatever has yet to go out still waits."])


def _stop(job: Job | None) -> None:
    if job:
        job.stop.set()
        job.give_it_a_moment()
