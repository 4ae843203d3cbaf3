"""The players: their names, substitutes and removals, and overruling the rules."""

from gmtool.engine.journal.entries import Destiny
from gmtool.errors import Worded
from gmtool.match import meanwhile, overrides, secret_status
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.players import activity, bench, names, roster_changes
from gmtool.match.players.activity import PlayerActivity
from gmtool.match.secret_status import PlayerSecrets
from gmtool.publish import labels
from gmtool.values import Value
from gmtool.web.news import News
from gmtool.web.registry import NO_SUCH_FORM, View, about, action, in_public, public, screen, secret
from gmtool.web.this_request import chosen, sent, ticked

DESTINIES: dict[str, Destiny] = {"spared": "spared", "taken": "taken"}


class SeatRow(Value):
    name: str
    aliases: list[str]
    earlier: list[str]
    out: str
    shown: str
    activity: PlayerActivity | None
    secret: PlayerSecrets | None


class Players(View):
    seats: list[SeatRow]
    # The ruleset's names, by id.
    roles: dict[str, str]
    teams: dict[str, str]
    titles: dict[str, str]
    verbs: list[str]


@screen("players")
def players_screen(match: Match, secrets: bool) -> Players:
    state, rules = match.state, match.state.rules
    active = {player.name: player for player in activity.of_the_living(match)} if state.deal else {}
    hidden = secret_status.secrets_of(state).players if secrets else {}
    every_verb = [verb for role in rules.roles.values() for verb in role.abilities if secrets]
    return Players(
        seats=[
            SeatRow(
                name=seat.name,
                aliases=[*seat.aliases, *filter(None, [seat.character])],
                earlier=seat.earlier,
                out=labels.out_in(state, key),
                shown=seat.out.shown if seat.out else "",
                activity=active.get(seat.name),
                secret=hidden.get(seat.name),
            )
            for key, seat in state.seats.items()
        ],
        roles={key: role.name for key, role in rules.roles.items() if secrets},
        teams={key: team.name for key, team in rules.teams.items() if secrets},
        titles={key: office.name for key, office in rules.offices.items()},
        verbs=sorted({*every_verb, *(verb for each in hidden.values() for verb in each.uses)}),
    )


@action
def replace(match: Match) -> News:
    return public(roster_changes.replace(match, chosen("player"), sent("new"), sent("flavor"), sent("after")).notes)


@action
def remove(match: Match) -> News:
    return public(roster_changes.remove(match, chosen("player"), sent("flavor"), sent("after")).notes)


@action
@about(lambda: meanwhile.nothing)
@in_public
def alias(match: Match) -> News:
    player, name = chosen("player"), sent("alias")
    match sent("kind"):
        case "name":
            done = names.rename(match, player, name)
        case "character":
            done = names.cast_as(match, player, name)
        case "forget":
            done = names.drop_alias(match, player, name)
        case kind:
            done = names.alias(match, player, name, is_account=kind == "account")
    return public(done.notes)


@action
def add_to_the_bench(match: Match) -> News:
    return public(bench.add(match, [chosen("name")], "spectator" if sent("place") == "spectator" else "reserve").notes)


@action
def override(match: Match) -> News:
    if sent("kind") == "end":
        winners = [chosen("value"), *filter(None, [sent("also")])]
        return secret(overrides.end(match, winners, sent("flavor")).notes)
    return secret(_override(match, sent("kind"), chosen("player")).notes)


def _override(match: Match, kind: str, player: str) -> Done:
    match kind:
        case "return":
            return overrides.bring_back(match, player, sent("after"))
        case "role":
            return overrides.role(match, player, chosen("value"))
        case "uses":
            return overrides.uses(match, player, chosen("verb"), sent("value"))
        case "weight":
            return overrides.weight(match, player, sent("value"), sent("after"))
        case "office":
            return overrides.office(match, chosen("value"), player)
        case "win":
            return overrides.win(match, player)
        case "pm":
            return overrides.message(match, player, sent("value"))
        case "result":
            return overrides.result(match, player, "" if ticked("by_the_rules") else chosen("value"))
        case "fate":
            return overrides.fate(match, player, DESTINIES.get(chosen("value"), "rules"))
    raise Worded(*NO_SUCH_FORM)
