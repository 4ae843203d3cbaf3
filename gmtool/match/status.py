"""How a match stands."""

from datetime import timedelta

from gmtool.engine import orders, phases
from gmtool.engine.state import State
from gmtool.match.sitting import Sitting
from gmtool.publish import private, public
from gmtool.publish.rulebook import View
from gmtool.publish.times import stated
from gmtool.rules.lineup import switched_off
from gmtool.rules.schema import BY_VOTE
from gmtool.text import listing


def open_facts(sitting: Sitting) -> View:
    state = sitting.state
    phase = state.phase if state.phases else None
    playing = phase if not state.over else None
    return {
        "name": state.name,
        "game": state.rules.title,
        "phase": state.stage,
        "number": phase.number if phase else 0,
        "title": playing.title if playing else "The match is over" if phase else "Sign-up",
        # That a night is locked is a secret; that a ballot is closed has been posted.
        "closed": bool(playing and playing.is_ballot and playing.closed),
        "deadline": playing.deadline.isoformat() if playing else None,
        "deadline_text": stated(state, playing.deadline) if playing else "",
        "deadline_passed": bool(playing and sitting.now >= playing.deadline),
        "winners": list(state.winners) if state.over else [],
        "offices": {key: state.name_of(seat) for key, seat in state.offices.items()},
        "players": [
            {"name": seat.name, "out": bool(seat.out), "shown": seat.out.shown if seat.out else ""}
            for seat in state.seats.values()
        ],
    }


def all_facts(sitting: Sitting) -> View:
    state, facts = sitting.state, open_facts(sitting)
    for row, (key, seat) in zip(facts["players"], state.seats.items(), strict=True):
        uses = {verb: state.uses_left(key, verb) for verb in state.abilities(key)} if seat.role else {}
        row |= {
            "role": seat.role or None,
            "team": state.role(key).team if seat.role else None,
            "uses": {verb: left for verb, left in uses.items() if left is not None},
            "aliases": list(seat.aliases),
            "weight": state.weight(key),
        }
    question = phases.unanswered(state)
    asked = question and {
        "player": state.name_of(question.seat) or None,
        "verb": question.verb,
        "kind": question.kind,
        "options": state.names_of(question.options),
    }
    return facts | {"winners": list(state.winners), "question": asked, "advice": _when_to_post(sitting)} | _night(state)


def _night(state: State) -> View:
    found: View = {"orders": [], "waiting": {}, "teams": []}
    for seat in state.living():
        for verb, answer in state.seats[seat].prepared.items():
            words = "pass" if answer.does == "pass" else " ".join([verb, *state.names_of(answer.targets)])
            found["orders"].append({"player": state.name_of(seat), "verb": verb, "order": f"if asked, {words}"})
    if state.stage != "night":
        return found
    book = orders.book(state)
    for (seat, verb), order in book.standing.items():
        found["orders"].append(
            {"player": state.name_of(seat), "verb": verb, "order": private.spoken(state, verb, order.targets)}
        )
    if not state.phase.closed:
        found["waiting"] = {state.name_of(seat): verbs for seat, verbs in orders.owed(state, book).items()}
    for key, team in state.rules.teams.items():
        for verb in team.abilities if state.members(key) else ():
            votes, leaders = book.team_votes(state, key, verb), book.team_leaders(state, key, verb)
            agree = len(votes) == len(state.members(key)) and len(set(votes.values())) == 1
            how = "locked" if (key, verb) in book.locks else "they all agree" if agree else "as it stands"
            if len(set(votes.values())) > 1 and not leaders:
                how = "they do not agree"
            if verb in orders.called_off(state, book):
                how = "called off by another order"
            choice = listing((public.target_name(state, leader) for leader in leaders), "or")
            found["teams"].append(
                {"team": key, "verb": verb, "agree": agree, "text": f"{team.name}: {verb} {choice} ({how})"}
            )
    return found


def _when_to_post(sitting: Sitting) -> str:
    """The same time whether or not anyone is asked, so that a pause shows nothing."""
    state = sitting.state
    if state.stage not in ("day", "night"):
        return ""
    off, by_day = switched_off(state.rules), state.stage == "day"
    abilities = [a for key, role in state.rules.roles.items() if key not in off for a in role.abilities.values()]
    if not any(
        a.is_ordered and (a.when == "removed" or (a.when == "pending" and (BY_VOTE in a.sees) == by_day))
        for a in abilities
    ):
        return ""
    allowance = min(state.rules.length("night") / 4, timedelta(hours=6))
    return (
        f"Post the {'verdict' if by_day else 'morning'} at {stated(state, state.phase.deadline + allowance)}, "
        "whether or not anyone is asked a question, so that the wait gives nothing away."
    )
