"""The GM's last word. Each override is an entry like any other, so it is logged and can be undone."""

from collections.abc import Sequence
from typing import Literal

from gmtool.engine import entries as e
from gmtool.engine import phases
from gmtool.errors import Refusal, suggest
from gmtool.match import advancing, clock
from gmtool.match.players import NOTHING
from gmtool.match.sitting import Sitting
from gmtool.publish.times import stated, zone
from gmtool.rules.lineup import find_role
from gmtool.rules.schema import duration
from gmtool.text import clean, fold, listing


def bring_back(sitting: Sitting, name: str) -> None:
    sitting.need_play()
    seat = sitting.seat(name)
    held = sitting.state.seats[seat]
    if not held.out:
        raise Refusal(f"{held.name} is still in the game.", "Name a player who is out.")
    sitting.record(e.Returned(seat))
    sitting.publish("notice", NOTHING | {"returned": held.name})
    sitting.done(f"Brought {held.name} back.")


def role(sitting: Sitting, name: str, typed: str) -> None:
    sitting.need_play()
    state, seat = sitting.state, sitting.living_seat(name)
    old_team = state.role(seat).team
    sitting.record(e.Became(seat, find_role(state.rules, typed)))
    advancing.tell_of_new_role(sitting, seat, old_team)
    sitting.done(f"{state.name_of(seat)} is now: {state.role(seat).name}.")
    if phases.ending(state):
        sitting.tell("As the teams now stand, the match will end with this phase.")


def uses(sitting: Sitting, name: str, verb: str, left: int) -> None:
    sitting.need_play()
    state, seat = sitting.state, sitting.seat(name)
    own = state.role(seat).abilities
    if verb.lower() not in own:
        raise Refusal(f'{state.name_of(seat)} has no ability "{verb}" of their own.', suggest(verb, own))
    sitting.record(e.Granted(seat, verb.lower(), left))
    sitting.done(f'Uses of "{verb.lower()}" left to {state.name_of(seat)}: {left}.')


def weight(sitting: Sitting, name: str, votes: int) -> None:
    sitting.need_play()
    seat = sitting.living_seat(name)
    sitting.record(e.Weighted(seat, votes))
    sitting.done(f"The vote of {sitting.state.name_of(seat)} now counts as {votes}.")


def office(sitting: Sitting, typed: str, name: str) -> None:
    sitting.need_play()
    state = sitting.state
    key = next((k for k, held in state.rules.offices.items() if fold(typed) in (fold(k), fold(held.name))), None)
    if not key:
        raise Refusal(f'There is no office "{typed}".', suggest(typed, state.rules.offices))
    seat = "" if fold(name) in ("", "nobody") else sitting.living_seat(name)
    title = state.rules.offices[key].name
    sitting.record(e.Appointed(key, seat))
    sitting.publish("notice", NOTHING | {"appointed": {"name": title, "holder": state.name_of(seat)}})
    sitting.done(f"{state.name_of(seat) or 'Nobody'} is now {title}.")


def message(sitting: Sitting, name: str, text: str) -> None:
    sitting.need_dealt()
    seat = sitting.seat(name)
    held = sitting.state.seats[seat]
    if held.left or not text.strip():
        raise Refusal(
            f"{held.name} has left, and gets no PMs." if held.left else "The PM is empty.", "Nothing was queued."
        )
    sitting.queue(seat, "message", {"flavor": text})
    sitting.done(f"Queued a PM to {held.name}.")


def fate(sitting: Sitting, name: str, word: Literal["spared", "taken", "rules"]) -> None:
    sitting.need_play()
    seat = sitting.living_seat(name)
    sitting.record(e.Fated(seat, word))
    outcome = "left to the rules" if word == "rules" else f"{word}, whatever else happens"
    sitting.done(f"When {sitting.state.phase.title} is resolved, {sitting.state.name_of(seat)} is {outcome}.")


def result(sitting: Sitting, name: str, text: str) -> None:
    sitting.need_play()
    if sitting.state.stage != "night":
        raise Refusal("A result can be changed only before its night is resolved.", "Undo that, or use override pm.")
    seat = sitting.living_seat(name)
    sitting.record(e.Dictated(seat, clean(text).strip()))
    sitting.done(f"At dawn, {sitting.state.name_of(seat)} is told: {text or 'what the rules say'}")


def end(sitting: Sitting, typed: Sequence[str], flavor: str = "") -> None:
    sitting.need_play()
    teams = sitting.state.rules.teams
    known = {fold(word): key for key, team in teams.items() for word in (team.member, team.name, key)}
    named = [] if [fold(word) for word in typed] == ["draw"] else typed
    for word in named:
        if fold(word) not in known:
            raise Refusal(f'There is no team "{word}".', suggest(word, [*teams, "draw"]))
    winners = tuple(dict.fromkeys(known[fold(word)] for word in named))
    sitting.record(e.Ended(winners))
    advancing.publish_ending(sitting, flavor)
    sitting.done(f"Ended the match. The winner: {listing(teams[key].name for key in winners)}.")


def deadline(sitting: Sitting, typed: str) -> None:
    sitting.need_play()
    state, typed = sitting.state, typed.strip()
    if typed[:1] in ("+", "-") and (span := duration(typed[1:])):
        moved = state.phase.deadline + (span if typed[0] == "+" else -span)
    else:
        moved = clock.read_time(typed, zone(state), sitting.now, ahead=True)
    if abs(moved.year - sitting.now.year) > 10:
        raise Refusal(f"That would be in the year {moved.year}.", "Check the date.")
    sitting.record(e.Rescheduled(moved))
    sitting.done(f"Moved the deadline of {state.phase.title} to {stated(state, moved)}.")
    sitting.tell("That time has already passed." if moved < sitting.now else "Tell the players.")
