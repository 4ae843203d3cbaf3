"""The GM's views as lines for a terminal."""

from collections import defaultdict
from typing import TYPE_CHECKING

from gmtool.cli import output
from gmtool.cli.wording import cause, program, worded
from gmtool.forum.posts import RawPost
from gmtool.match.activity import PlayerActivity
from gmtool.match.doubts import Doubt
from gmtool.match.read_report import ReadReport
from gmtool.match.refusals import NotForTheSender
from gmtool.match.requests import Request
from gmtool.match.secret_status import Secrets
from gmtool.match.settings import CurrentSetting
from gmtool.match.status import PlayerStatus, Status
from gmtool.publish import labels
from gmtool.publish.rulebook import AbilityText, GameText
from gmtool.text import listing, plural, sentences, tidy
from gmtool.wording import reasons, views
from gmtool.wording.phrases import post_label, some

if TYPE_CHECKING:
    from gmtool.match.glossary import Glossary
    from gmtool.match.held import HeldPm
    from gmtool.match.inbox import PmRead

MOST_LINES = 40
MOST_REQUESTS = 10


def doubt(one: Doubt) -> str:
    words = views.doubted_words(one)
    heading = f"Doubt {one.id}, post {one.post} by {one.author or 'someone'}:"
    return sentences(heading, f'"{words}"' if words else "", f"– {reasons.worded(one.reason)}.", views.meanwhile(one))


def read_report(report: ReadReport) -> list[str]:
    seen_before = f", and {report.repeats} seen before" if report.repeats else ""
    lines = [f"Read {plural(report.new, 'new post')}{seen_before}."]
    if len(report.counted) > MOST_LINES:
        lines.append(f"Counted {len(report.counted)} votes. These are the last, and --json lists them all:")
    for vote in report.counted[-MOST_LINES:]:
        line = f"  counted {post_label(vote.post)}: {vote.voter} → {vote.target}"
        lines.append(f"{line} ({views.how(vote)})" if views.how(vote) else line)
    ignored: defaultdict[str, list[str]] = defaultdict(list)
    for post, author, reason in report.ignored:
        part = "a part of" if report.is_heeded(post) else ""
        ignored[reasons.worded(reason)].append(sentences(part, post_label(post), author))
    lines += [f"  ignored, as {reason}: {some(posts)}" for reason, posts in ignored.items()]
    return lines + [f"  {doubt(each)}" for each in report.doubts[:MOST_LINES]] + requests(report.requests)


def request(one: Request) -> str:
    if not one.author:
        return f"Request {one.id}: {one.text}"
    where = "by PM" if one.post is None else f"post {one.post}"
    return f'Request {one.id}, {where}: {one.author} {views.request(one)}: "{one.text}"'


def requests(waiting: list[Request]) -> list[str]:
    if not waiting:
        return []
    heading = f"{plural(len(waiting), 'request')} to see to. To list them, or mark them done: {program()} requests"
    return [heading, *(f"  {request(each)}" for each in waiting[-MOST_REQUESTS:])]


def held_pm(pm: "HeldPm") -> list[str]:
    reason = cause(pm.reason) if pm.reason else views.why_held(pm)
    guess = f"It may mean: {listing(pm.suggested, 'or')}." if pm.suggested else ""
    return [f'PM {pm.id}, from {pm.sender}: "{tidy(pm.text)}"', f"    {sentences(reason, guess)}"]


def pm_read(pm: "PmRead", with_its_reply: bool = True) -> list[str]:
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
    remarks = [post.edit_notice, *(reasons.CLAUSES[problem] for problem in (post.unread, post.suspect) if problem)]
    pieces = [*post.body.bold(), *(f"({remark})" for remark in remarks if remark)]
    return f"{label} {post.author or '?'}: {' | '.join(pieces)}".rstrip()


def show_status(status: Status, secrets: Secrets | None) -> None:
    output.say(f"{status.name} ({status.game}): {status.title}{', closed' if status.closed else ''}")
    if status.deadline:
        output.say(f"Deadline: {status.deadline_text}{'. It has passed.' if status.deadline_passed else ''}")
    if status.unconfirmed:
        output.say(f"Yet to confirm: {', '.join(status.unconfirmed)}")
    for office, holder in status.offices.items():
        output.say(f"{office.replace('-', ' ').title()}: {holder}")
    if winners := secrets.winners if secrets else status.winners:
        output.say(f"Winners: {', '.join(winners)}")
    if secrets:
        _show_secrets(status, secrets)
        return
    living = [player.name for player in status.players if not player.out]
    output.say(f"In ({len(living)}): {', '.join(living)}")
    if out := [player for player in status.players if player.out]:
        names = [f"{player.name} ({player.shown})" if player.shown else player.name for player in out]
        output.say(f"Out ({len(out)}): {', '.join(names)}")


def _show_secrets(status: Status, secrets: Secrets) -> None:
    output.table(
        ["Player", "Role", "Team", "Uses left", "Now"], [_secret_row(each, secrets) for each in status.players]
    )
    output.say(*map(views.team_choice, secrets.teams))
    if question := secrets.question:
        output.say(f"Waiting for {question.player or 'you'}: {question.verb} {' or '.join(question.options)}?")
    if secrets.time_to_post:
        output.say(views.time_to_post(secrets.time_to_post))


def _secret_row(player: PlayerStatus, secrets: Secrets) -> list[str]:
    hidden = secrets.players[player.name]
    uses = ", ".join(f"{verb} {left}" for verb, left in hidden.uses.items())
    now = [views.order(sent) for sent in secrets.sent if sent.player == player.name]
    now += [f"yet to act: {verb}" for verb in secrets.waiting.get(player.name, [])]
    return [player.name, hidden.role or "", hidden.team or "", uses, "out" if player.out else "; ".join(now)]


def show_game(game: GameText, glossary: "Glossary") -> None:
    output.say(f"{game.title}. {game.about}")
    for team in game.teams:
        output.say("", sentences(f"{team.name}:", team.goal, *(ability.about for ability in team.abilities)))
        for role in team.roles:
            output.say(f"  {role.id}: {sentences(role.about, *map(_ability, role.abilities))}")
    output.say("", 'Write a role in your own words, as [TEAM] [MODIFIER]... ROLE..., such as "2-Shot Bulletproof".')
    if glossary.teams:
        output.say(f"More teams: {', '.join(glossary.teams)}.")
    for heading, terms in (
        ("More roles", glossary.roles),
        ("Modifiers", glossary.modifiers),
        ("Setups", glossary.setups),
    ):
        if terms:
            output.say("", f"{heading}:")
        for term in terms:
            verbs = f"({', '.join(term.verbs)})" if term.verbs else ""
            output.say(f"  {', '.join([term.name, *term.words])}: {sentences(term.about, verbs)}")
    output.say("")
    rows = [(each.key, labels.setting(each.default), _with_choices(each.about, each.choices)) for each in game.settings]
    output.table(["Setting", "Default", ""], rows)


def _ability(ability: AbilityText) -> str:
    return sentences(ability.about, *ability.limits, f"({ability.order})" if ability.order else "")


def show_settings(settings: list[CurrentSetting]) -> None:
    rows = []
    for setting in settings:
        about = sentences(_with_choices(setting.about, setting.choices), "(locked)" if setting.locked else "")
        rows.append((setting.key, labels.setting(setting.value), about))
    output.table(["Setting", "Value", ""], rows)


def show_activity(players: list[PlayerActivity]) -> None:
    rows = []
    for player in players:
        last = "" if player.last_post is None else f"{player.last_post} {player.last_time}"
        name = f"{player.name} (for {', '.join(player.earlier)})" if player.earlier else player.name
        rows.append((name, player.posts, last, player.missed, views.suggestion(player)))
    output.table(["Player", "Posts", "Last post", "Missed ballots", "Suggestion"], rows)


def _with_choices(about: str, choices: list[str]) -> str:
    return sentences(about, " | ".join(choices))
