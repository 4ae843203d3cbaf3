"""The roster: joining, aliases, substitutes and removals."""

from collections.abc import Iterable

from gmtool import limits
from gmtool.engine import entries as e
from gmtool.engine import phases
from gmtool.engine.resolution import Resolution
from gmtool.errors import Refusal
from gmtool.language.signups import Signup, look
from gmtool.match import advancing, doubts
from gmtool.match.sitting import Sitting
from gmtool.publish import private, public
from gmtool.rules.lineup import find_role
from gmtool.rules.schema import BY_GM
from gmtool.text import account, fold, shorten, tidy

NOTHING: dict[str, object] = {"removed": [], "replaced": None, "returned": "", "appointed": None}


def _fit(sitting: Sitting, typed: str, own_seat: str = "") -> str:
    """A name that no vote or post could mistake for another."""
    name = tidy(typed).removeprefix("@")
    if not fold(name) or len(name) > limits.NAME_CHARS or "\ufffd" in name:
        raise Refusal(f'"{shorten(name, 70)}" cannot be a name.', f"Use 1 to {limits.NAME_CHARS} readable characters.")
    if fold(name) in (e.ABSTAIN, e.UNVOTE):
        raise Refusal(f'"{name}" would be read as a kind of vote.', "Enter them under another name.")
    if account(name) in map(account, sitting.state.gms):
        raise Refusal(f"{name} cannot be both a player and the GM.", "Take them off one of the two lists.")
    for seat in sitting.state.seats.values():
        for other in seat.names if seat.id != own_seat else ():
            if account(other) == account(name):
                whose = "is on the list already" if other == seat.name else f"already stands for {seat.name}"
                raise Refusal(f"{name} {whose}.", "Nobody takes a second seat: check the name.")
            if look(other) == look(name):
                remedy = "Enter one of them under a name that differs in more than case, accents or punctuation."
                raise Refusal(f'"{name}" and "{other}" would be confused in a vote.', remedy)
    return name


def add(sitting: Sitting, signups: Iterable[Signup]) -> None:
    state = sitting.state
    if state.deal:
        raise Refusal("Nobody joins after the start.", "They can take over a seat: gmtool player replace OLD NEW")
    for signup in signups:
        if len(state.seats) >= limits.PLAYERS:
            raise Refusal(f"A match has at most {limits.PLAYERS} players.", "Check the list.")
        if signup.out:
            raise Refusal(
                f"{signup.name} is marked as out.", "Take them off the list: only gmtool count reads that column."
            )
        aliases, earlier = (tuple(_fit(sitting, n) for n in names) for names in (signup.aliases, signup.replaces))
        role = find_role(state.rules, signup.role) if signup.role else ""
        sitting.record(e.Joined(_fit(sitting, signup.name), role, aliases, earlier))
    sitting.did = f"Signed up {', '.join(x.name for x in sitting.entries if isinstance(x, e.Joined))}."


def alias(sitting: Sitting, name: str, typed: str, is_account: bool = False) -> None:
    seat = sitting.seat(name)
    nickname = _fit(sitting, typed, seat)
    if account(nickname) not in (
        sitting.state.accounts() if is_account else map(account, sitting.state.seats[seat].names)
    ):
        sitting.record(e.Aliased(seat, nickname, is_account))
    sitting.done(f'"{nickname}" now means {sitting.state.name_of(seat)}.')
    doubts.reread(sitting)


def replace(sitting: Sitting, old: str, new: str, flavor: str = "") -> None:
    state, seat = sitting.state, sitting.living_seat(old)
    if state.deal:
        sitting.need_play()
    was, name = state.name_of(seat), _fit(sitting, new)
    if not state.deal:
        role = state.seats[seat].role
        sitting.record(e.Withdrew(seat), e.Joined(name, role))
    else:
        sitting.record(e.Replaced(seat, name))
        sitting.queue(seat, "replacement", {"old": was} | private.standing(state, seat))
        if (question := phases.unanswered(state)) and question.seat == seat:
            sitting.queue(seat, "prompt", private.question(state, question))
        sitting.publish("notice", NOTHING | {"replaced": {"old": was, "new": name}, "flavor": flavor})
    sitting.done(f"{name} replaces {was}.")


def remove(sitting: Sitting, name: str, flavor: str = "") -> None:
    state, seat = sitting.state, sitting.living_seat(name)
    sitting.done(f"Removed {state.name_of(seat)}.")
    if not state.deal:
        sitting.record(e.Withdrew(seat))
        return
    sitting.need_play()
    run = Resolution(state, {}, asks=False)
    run.remove(seat, BY_GM)
    run.settle_removals([])
    sitting.record(*run.entries)
    removed = [row for x in run.entries if isinstance(x, e.Removed) for row in public.leavers(state, [x])]
    ended = phases.ending(state)
    sitting.record(*filter(None, [ended]))
    sitting.publish("notice", NOTHING | {"removed": removed, "flavor": flavor})
    if ended:
        advancing.publish_ending(sitting)
