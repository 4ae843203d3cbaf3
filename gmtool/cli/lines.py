"""Posts, PMs and requests as lines for a terminal."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from gmtool.cli.wording import cause, program, worded
from gmtool.engine.journal.post_labels import with_its_label
from gmtool.match.orders.refusals import NotForTheSender
from gmtool.messages import some
from gmtool.publish.labels import post_label
from gmtool.text import listing, plural, sentences, tidy
from gmtool.wording import views

if TYPE_CHECKING:
    from gmtool.forum.posts import RawPost
    from gmtool.match.orders.follow_up import PmRead
    from gmtool.match.orders.held_pms import HeldPm
    from gmtool.match.requests import Request
    from gmtool.match.thread.doubts import Doubt
    from gmtool.match.thread.read_report import ReadReport

MOST_LINES = 40
MOST_REQUESTS = 10


def doubt(one: Doubt) -> str:
    words = views.doubted_words(one)
    heading = f"Doubt {one.id}, {with_its_label(one.post)} by {one.author or 'someone'}:"
    return sentences(heading, f'"{words}"' if words else "", f"– {one.reason.clause}.", views.meanwhile(one))


def read_report(report: ReadReport) -> list[str]:
    seen_before = f", and {report.repeats} seen before" if report.repeats else ""
    lines = [f"Read {plural(report.new, 'new post')}{seen_before}."]
    if len(report.counted) > MOST_LINES:
        lines.append(f"Counted {len(report.counted)} votes. These are the last, and --json lists them all:")
    for vote in report.counted[-MOST_LINES:]:
        line = f"  counted {post_label(vote.post)}: {vote.voter} → {vote.target}"
        lines.append(f"{line} ({views.how(vote)})" if views.how(vote) else line)
    ignored: defaultdict[str, list[str]] = defaultdict(list)
    heeded = report.heeded()
    for post, author, reason in report.ignored:
        part = "a part of" if post in heeded else ""
        ignored[reason.clause].append(sentences(part, post_label(post), author))
    lines += [f"  ignored, as {reason}: {some(posts)}" for reason, posts in ignored.items()]
    return lines + [f"  {doubt(each)}" for each in report.doubts[:MOST_LINES]] + requests(report.requests)


def request(one: Request) -> str:
    if not one.author:
        return f"Request {one.id}: {one.text}"
    where = "by PM" if one.post is None else with_its_label(one.post)
    return f'Request {one.id}, {where}: {one.author} {views.request(one)}: "{one.text}"'


def requests(waiting: list[Request]) -> list[str]:
    if not waiting:
        return []
    heading = f"{plural(len(waiting), 'request')} to see to. To list them, or mark them done: {program()} requests"
    return [heading, *(f"  {request(each)}" for each in waiting[-MOST_REQUESTS:])]


def held_pm(pm: HeldPm) -> list[str]:
    reason = cause(pm.reason) if pm.reason else views.why_held(pm)
    guess = f"It may mean: {listing(pm.suggested, 'or')}." if pm.suggested else ""
    return [f'PM {pm.id}, from {pm.sender}: "{tidy(pm.text)}"', f"    {sentences(reason, guess)}"]


def pm_read(pm: PmRead, with_its_reply: bool = True) -> list[str]:
    heading = f'{"Entered" if pm.entered else "NOT ENTERED"}, from {pm.sender or "someone"}: "{pm.text}"'
    if isinstance(pm.outcome, NotForTheSender):
        return [heading, f"    {worded(pm.outcome)}"]
    waits = [f"    It waits for your ruling, as PM {pm.held}."] if pm.held else []
    return [heading, f"    {'Reply: ' if with_its_reply else ''}{worded(*pm.replies)}", *waits]


def inspected(post: RawPost) -> str:
    if post.number is not None:
        label = f"#{post.number}"
    elif post.id is not None:
        label = f"id {post.id}"
    else:
        label = "-"
    remarks = [post.edit_notice, *(problem.value for problem in (post.unread, post.suspect) if problem)]
    pieces = [*post.body.bold(), *(f"({remark})" for remark in remarks if remark)]
    return f"{label} {post.author or '?'}: {' | '.join(pieces)}".rstrip()
