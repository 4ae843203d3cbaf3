"""The match, its game and its settings as tables for a terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmtool.cli import output
from gmtool.publish import labels
from gmtool.text import sentences
from gmtool.wording import board

if TYPE_CHECKING:
    from gmtool.match.players.activity import PlayerActivity
    from gmtool.match.secret_status import Secrets
    from gmtool.match.setup.glossary import Glossary
    from gmtool.match.setup.settings import CurrentSetting
    from gmtool.match.status import PlayerStatus, Status
    from gmtool.publish.rulebook import AbilityText, GameText
    from gmtool.rules.schema import Rules


def show_status(status: Status, secrets: Secrets | None, rules: Rules) -> None:
    output.say(f"{status.name} ({status.game}): {status.title}{', closed' if status.closed else ''}")
    if status.deadline:
        output.say(f"Deadline: {status.deadline_text}{'. It has passed.' if status.deadline_passed else ''}")
    if status.unconfirmed:
        output.say(f"Yet to confirm: {', '.join(status.unconfirmed)}")
    for office, holder in status.offices.items():
        output.say(f"{rules.offices[office].name}: {holder}")
    if winners := secrets.winners if secrets else status.winners:
        output.say(f"Winners: {', '.join(rules.teams[team].name for team in winners)}")
    for title, names in (("Spectators", status.spectators), ("Reserves", status.reserves)):
        if names:
            output.say(f"{title}: {', '.join(names)}")
    if secrets:
        _show_secrets(status, secrets, rules)
        return
    living = [player.name for player in status.players if not player.out]
    output.say(f"In ({len(living)}): {', '.join(living)}")
    if out := [player for player in status.players if player.out]:
        names = [f"{player.name} ({player.shown})" if player.shown else player.name for player in out]
        output.say(f"Out ({len(out)}): {', '.join(names)}")


def _show_secrets(status: Status, secrets: Secrets, rules: Rules) -> None:
    output.table(
        ["Player", "Role", "Team", "Uses left", "Now"], [_secret_row(each, secrets, rules) for each in status.players]
    )
    output.say(*(f"{name} holds: {board.holdings(each)}" for name, each in secrets.players.items() if each.holds))
    output.say(*(f"{voter} votes in secret: {target}" for voter, target in secrets.secret_votes.items()))
    output.say(*map(board.team_choice, secrets.teams))
    if question := secrets.question:
        output.say(f"Waiting for {question.player or 'you'}: {question.verb} {' or '.join(question.options)}?")
    if secrets.time_to_post:
        output.say(board.time_to_post(secrets.time_to_post))


def _secret_row(player: PlayerStatus, secrets: Secrets, rules: Rules) -> list[str]:
    hidden = secrets.players[player.name]
    uses = ", ".join(f"{verb} {left}" for verb, left in hidden.uses.items())
    now = [board.order(sent) for sent in secrets.sent if sent.player == player.name]
    now += [f"yet to act: {verb}" for verb in secrets.waiting.get(player.name, [])]
    now = ["out"] if player.out else [*now, *secrets.gifts.get(player.name, [])]
    if hidden.won:
        now.append("has won")
    name = f"{player.name} as {hidden.character}" if hidden.character else player.name
    role = rules.roles[hidden.role].name if hidden.role else ""
    team = rules.teams[hidden.team].name if hidden.team else ""
    return [name, role, team, uses, "; ".join(now)]


def show_game(game: GameText, glossary: Glossary) -> None:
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
        first, *more = labels.setting(setting.value).split("\n")
        rows += [(setting.key, first, about), *(("", line, "") for line in more)]
    output.table(["Setting", "Value", ""], rows)


def show_activity(players: list[PlayerActivity]) -> None:
    rows = []
    for player in players:
        last = "" if player.last_post is None else f"{player.last_post} {player.last_time}"
        name = f"{player.name} (for {', '.join(player.earlier)})" if player.earlier else player.name
        rows.append((name, player.posts, last, player.missed, board.suggestion(player)))
    output.table(["Player", "Posts", "Last post", "Missed ballots", "Suggestion"], rows)


def _with_choices(about: str, choices: list[str]) -> str:
    return sentences(about, " | ".join(choices))
