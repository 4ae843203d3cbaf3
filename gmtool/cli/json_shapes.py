"""What `--json` prints. Scripts rely on every key here, so one may be added but never removed."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from gmtool.cli.wording import cause, worded
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost
from gmtool.match.players.activity import PlayerActivity
from gmtool.match.requests import Request
from gmtool.match.secret_status import Secrets
from gmtool.match.status import Status
from gmtool.match.thread.doubts import Doubt
from gmtool.match.thread.read_report import ReadReport
from gmtool.match.votes.tallies import Standing
from gmtool.publish import labels
from gmtool.wording import board, views

if TYPE_CHECKING:
    from gmtool.match.books.amend import Amendment
    from gmtool.match.delivery.outgoing import Outgoing
    from gmtool.match.match import Match
    from gmtool.match.orders.follow_up import PmRead
    from gmtool.match.orders.held_pms import HeldPm
    from gmtool.match.setup.pack import Pack

Json = dict[str, object]


def doubts(every: Sequence[Doubt]) -> list[Json]:
    return [vars(doubt) | {"text": views.doubted_words(doubt), "reason": doubt.reason.clause} for doubt in every]


def requests(every: Sequence[Request]) -> list[Json]:
    return [vars(request) for request in every]


def held_pm(pm: "HeldPm") -> Json:
    reason = cause(pm.reason) if pm.reason else views.why_held(pm)
    return {"id": pm.id, "from": pm.sender, "text": pm.text, "reason": reason, "suggested": pm.suggested}


def tally(standing: Standing | None) -> Json:
    if not standing:
        return {"ballot": None, "votes": {}, "totals": {}, "not_voting": [], "majority": None, "doubts": [], "gaps": []}
    majority = standing.majority
    return {
        "ballot": labels.title(standing.phase),
        "votes": standing.votes,
        "totals": standing.totals,
        "not_voting": standing.not_voting,
        "majority": {"target": majority.name, "post": majority.post} if majority else None,
        "doubts": doubts(standing.doubts),
        "gaps": [each.text for each in standing.gaps],
    }


def read_report(report: ReadReport) -> Json:
    return {
        "new": report.new,
        "repeats": report.repeats,
        "counted": [
            {"post": vote.post, "voter": vote.voter, "target": vote.target, "how": views.how(vote)}
            for vote in report.counted
        ],
        "ignored": [
            {"post": post, "author": author, "reason": reason.clause} for post, author, reason in report.ignored
        ],
        "doubts": doubts(report.doubts),
        "requests": requests(report.requests),
        "notes": [worded(note) for note in report.notes],
    }


def inspected(post: RawPost) -> Json:
    problem = post.unread or post.suspect
    return {
        "author": post.author,
        "number": post.number,
        "id": post.id,
        "bold": post.body.bold(),
        "time": post.time.isoformat() if post.time else post.shown_time or None,
        "url": post.url or None,
        "edited": post.edit_notice or None,
        "problem": problem.value if problem else None,
    }


def pm_read(pm: "PmRead") -> Json:
    problem = ""
    if isinstance(pm.outcome, Refusal):
        problem = cause(pm.outcome) if pm.replies else worded(pm.outcome)
    return {
        "from": pm.sender,
        "text": pm.text,
        "entered": pm.entered,
        "reply": worded(*pm.replies),
        "problem": problem,
        "held": pm.held,
    }


def deadline(facts: Status) -> Json:
    return {
        "deadline": facts.deadline.isoformat() if facts.deadline else None,
        "deadline_text": facts.deadline_text,
        "deadline_passed": facts.deadline_passed,
    }


def status(facts: Status) -> Json:
    return asdict(facts) | deadline(facts)


def secret_status(facts: Status, secrets: Secrets) -> Json:
    return status(facts) | {
        "winners": secrets.winners,
        "players": [asdict(player) | asdict(secrets.players[player.name]) for player in facts.players],
        "question": asdict(secrets.question) if secrets.question else None,
        "advice": board.time_to_post(secrets.time_to_post),
        "orders": [{"player": sent.player, "verb": sent.verb, "order": board.order(sent)} for sent in secrets.sent],
        "gifts": secrets.gifts,
        "secret_votes": secrets.secret_votes,
        "waiting": secrets.waiting,
        "teams": [
            {"team": choice.team, "verb": choice.verb, "agree": choice.agree, "text": board.team_choice(choice)}
            for choice in secrets.teams
        ],
    }


def activity(player: PlayerActivity) -> Json:
    return vars(player) | {"advice": board.ADVICE[player.advice]}


def message(one: "Outgoing") -> Json:
    held = cause(one.hold) if one.hold else None
    return {"id": one.id, "to": one.to or None, "kind": one.kind, "state": one.stage, "held": held, "parts": one.parts}


def pack(match: "Match", packed: "Pack") -> Json:
    def whole(text: str, pm: bool = False) -> str:
        return "\n\n".join(match.for_the_forum(text, pm))

    return {
        "opening": whole(packed.opening),
        "roles": [vars(each) | {"pm": whole(each.pm, pm=True), "flip": whole(each.flip)} for each in packed.roles],
        "night": [vars(turn) for turn in packed.night],
        "meetings": [vars(meeting) for meeting in packed.meetings],
        "warnings": [worded(note) for note in packed.warnings],
    }


def amendment(found: "Amendment") -> Json:
    return {
        "private": [{"player": each.player, "text": worded(each)} for each in found.private],
        "public": [{"player": each.player, "text": worded(each), "override": each.command} for each in found.public],
    }
