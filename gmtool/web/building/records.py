"""The players, and the history."""

from gmtool.match import history, secret_status
from gmtool.match.match import Match
from gmtool.match.players import activity
from gmtool.publish import labels
from gmtool.web import views


def players(match: Match, secrets: bool) -> views.Players:
    state, rules = match.state, match.state.rules
    active = {player.name: player for player in activity.of_the_living(match)} if state.deal else {}
    hidden = secret_status.secrets_of(state).players if secrets else {}
    return views.Players(
        seats=[
            views.SeatRow(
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
        verbs=sorted({verb for role in rules.roles.values() for verb in role.abilities if secrets}),
    )


def history_screen(match: Match, secrets: bool) -> views.History:
    """Even that the last step was a secret one is a secret."""
    if not secrets:
        return views.History(history.public_log(match)[::-1], "", "")
    last, undone = history.to_undo(match), history.to_redo(match)
    return views.History(history.secret_log(match)[::-1], last.did if last else "", undone.did if undone else "")
