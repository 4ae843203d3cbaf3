"""A new match, and its start."""

import secrets
from collections.abc import Sequence

from gmtool.engine import deal, phases
from gmtool.errors import Refusal
from gmtool.language.signups import Signups
from gmtool.match import clock, players, settings, store
from gmtool.match.sitting import Sitting
from gmtool.publish import public
from gmtool.rules.load import load
from gmtool.store import journal
from gmtool.text import plural


def new(name: str, rules: str, signups: Signups, chosen: Sequence[tuple[str, str]], seed: int | None = None) -> Sitting:
    path = store.path_for(name)
    text = journal.begin(path.stem, secrets.token_hex(16) if seed is None else str(seed), clock.now(), load(rules))
    # Tried in memory first, so that a refusal does not even leave a folder behind.
    _fill(store.look(path, text), signups, chosen)
    with store.change(path, text) as sitting:
        _fill(sitting, signups, chosen)
    return sitting


def _fill(sitting: Sitting, signups: Signups, chosen: Sequence[tuple[str, str]]) -> None:
    state = sitting.state
    for key, value in (dict([("forum", "phpbb"), *chosen])).items():
        settings.change(sitting, key, value)
    players.add(sitting, signups.players)
    if state.seats and all(seat.role for seat in state.seats.values()):
        deal.deal(state)
    sitting.tell(*signups.notes)
    sitting.done(f"Created {sitting.path.as_posix()}: {state.rules.title}, with {plural(len(state.seats), 'player')}.")
    if state.seed.lstrip("-").isdecimal() and len(state.seed) < 20:
        sitting.tell("Players could guess a small --seed from the opening post's hash. Leave it out in a real match.")
    if not state.gms:
        sitting.tell("Name the GM, so that your own posts are never read as votes: gmtool settings gm NAME")


def start(sitting: Sitting, flavor: str = "") -> None:
    state = sitting.state
    if state.deal:
        raise Refusal("The match has already started.", "To see its first post again: gmtool post opening")
    sitting.record(deal.deal(state))
    sitting.record(*phases.opening(state, sitting.now))
    sitting.publish("opening", public.opening(state) | {"flavor": flavor}, state.phase.mark("from"))
    for seat in state.seats:
        sitting.queue(seat, "role")
    sitting.done(f"Dealt the roles, and opened: {state.phase.title}.")
