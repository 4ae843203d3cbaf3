"""Logging in to the forum, sending what waits, and keeping watch."""

from pathlib import Path

from flask import request

from gmtool.engine.journal.entries import Connected
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal, Worded
from gmtool.forum import connections, passwords, sites
from gmtool.match import access, secret_status
from gmtool.match.delivery import (
    by_hand,
    first_post,
    login,
    outgoing,
    rehearsal,
    sending,
    sessions,
    syncing,
    watch_chores,
    whereabouts,
)
from gmtool.match.delivery.login import KeyNotKept, OldPmsLeft, PasswordNotKept
from gmtool.match.delivery.outgoing import CameMeanwhile, Outgoing, TooSoon
from gmtool.match.delivery.watch_chores import Plan
from gmtool.match.match import Match
from gmtool.messages import Note
from gmtool.store.server import watches as kept
from gmtool.values import Value
from gmtool.web import permits, this_request, watches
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
    # False too where gmtool cannot log in at all.
    needs_a_password: bool
    is_plain_http: bool
    login_name: str
    # Where the forum gives a key in place of taking a password.
    key_link: str
    # What the GM must do in a browser.
    by_hand: list[Refusal | Note]
    plan: Plan | None
    is_watched_here: bool
    dispatch: Dispatch | None


@screen("forum")
def forum_screen(match: Match, secrets: bool) -> Forum:
    state, console = match.state, this_request.console_state()
    site, earlier = sites.of(state.thread), state.delivery.last_connection
    connection = state.delivery.connection if sessions.is_connected(state) else None
    has_a_password = connection and (console.line.password or passwords.recall(connection.forum, connection.account))
    can_log_in = not state.thread or (site is not None and connections.can_log_in(site))
    watch = console.line.watch if console.line.is_watching else None
    left_to_do = [by_hand.for_posts(state), by_hand.for_pms(state), *by_hand.unread(state)] if connection else []
    return Forum(
        thread=state.thread,
        accounts=state.gms,
        connection=connection,
        needs_a_password=can_log_in and not has_a_password,
        is_plain_http=site is not None and not connections.is_encrypted_or_local(site),
        login_name=earlier.login if earlier and permits.may_act() else "",
        key_link=_key_link(state) if site and site.engine.has_keys and not has_a_password and permits.may_act() else "",
        by_hand=[each for each in left_to_do if each],
        plan=watch.plan if watch else None,
        is_watched_here=console.line.is_watching,
        dispatch=_dispatch(match) if secrets and state.deal else None,
    )


def _key_link(state: State) -> str:
    """The same one until it is used, as the GM comes back to this screen with its code."""
    console = this_request.console_state()
    if not console.key_request or console.key_request.base != sessions.site_of(state).base:
        console.key_request = login.key_request(state)
    return console.key_request.link if console.key_request else ""


def _dispatch(match: Match) -> Dispatch:
    console, waiting = this_request.console_state(), outgoing.waiting(match)
    return Dispatch(
        messages=waiting,
        has_one_too_soon=any(isinstance(each.hold, TooSoon) for each in waiting),
        has_one_overtaken=any(isinstance(each.hold, CameMeanwhile) for each in waiting),
        first_post_is_behind=first_post.is_behind(match),
        standing=list(console.line.watch.standing) if console.line.watch and console.line.is_watching else [],
        log=list(console.line.log)[::-1],
        awaits_a_ruling=secret_status.awaits_a_ruling(match.state),
    )


@errand
def set_thread(path: Path) -> News:
    login.set_the_thread(path, sent("thread"))
    return News()


@errand
def connect(path: Path) -> News:
    console, password = this_request.console_state(), request.form.get("password", "")
    login.set_the_thread(path, sent("thread"))
    state = access.look(path).state
    chosen, site = login.prepare(state, sent("account"), sent("login"), ticked("allow_http")), sessions.site_of(state)
    if site.engine.has_keys:
        if not (console.key_request and sent("code")):
            raise Worded("This forum gives gmtool a key, and takes no password.", "Follow the steps under Forum.")
        password = console.key_request.key_in(sent("code"))
    done = login.connect(path, chosen, password, _progress(console, Job("Logging in.")), ticked("rehearse"))
    is_unkept = any(isinstance(note, PasswordNotKept | KeyNotKept) for note in done.notes)
    console.line.password, console.line.password_is_for, console.key_request = (
        password if is_unkept else "",
        site.base,
        None,
    )
    kept.forget_password(path)
    if is_unkept and ticked("keep") and this_request.is_shared():
        kept.keep_password(path, site.base, password)
        done.notes[:] = [note for note in done.notes if not isinstance(note, PasswordNotKept | KeyNotKept)]
    # Who has written to the GM is a secret.
    old_pms = [note for note in done.notes if isinstance(note, OldPmsLeft)]
    return News([worded(note) for note in done.notes if note not in old_pms], secret_notes=list(old_pms))


@errand
def rehearse(path: Path) -> News:
    console = this_request.console_state()
    sessions.connection_of(access.look(path).state)

    def try_it(forum: sessions.Session) -> None:
        whereabouts.aim(forum)
        console.outcome = News([worded(note) for note in rehearsal.rehearse(forum, with_a_pm=True)])

    console.begin("Rehearsing.", lambda job: watches.in_a_session(path, _progress(console, job), try_it))
    return News()


@errand
def disconnect(path: Path) -> News:
    stop_watching(path)
    console = this_request.console_state()
    key, console.line.password = console.line.password, ""
    return public(login.disconnect(path, key).notes)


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

    console.begin("Reading the forum.", lambda job: watches.in_a_session(path, _progress(console, job), read))
    return News()


@errand
def send(path: Path) -> News:
    console, shown = this_request.console_state(), request.form.getlist("item")
    sessions.connection_of(access.look(path).state)
    waivers, count = outgoing.Waivers(ticked("now"), ticked("anyway")), ticked("count")

    def deliver(forum: sessions.Session) -> None:
        with sending.alone(forum):
            forum.progress.read(sending.catch_up(forum, count))
            for left in sending.Run(forum, waivers, shown).send():
                console.unsent.append(worded(left))

    console.begin("Posting and sending.", lambda job: watches.in_a_session(path, _progress(console, job), deliver))
    return News()


@action
def settle(match: Match) -> News:
    if sent("ruling") not in RULINGS:
        raise Worded(*NO_SUCH_FORM)
    return secret(RULINGS[sent("ruling")](match, sent("item")).notes)


@errand
def watch(path: Path) -> News:
    access.look(path).need_dealt()
    plan = watch_chores.plan(sent("every"), sent("counts"), sent("remind"), ticked("close"))
    watches.start(this_request.console_state().line, path, plan, this_request.is_shared()).give_it_a_moment()
    return News()


@errand
def stop_watching(path: Path) -> News:
    watches.stop(this_request.console_state().line, path)
    return News(["The watch has stopped."])


@errand
def stop(path: Path) -> News:
    if job := this_request.console_state().job:
        job.stop.set()
        job.give_it_a_moment()
    return News(["Stopped. Whatever has yet to go out still waits."])
