"""A new match, and its start."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from gmtool.engine import deal, turns
from gmtool.engine.journal import entries as e
from gmtool.errors import SecretRefusal
from gmtool.forum.markup import dialects
from gmtool.language.setup.casts import Cast
from gmtool.language.setup.signups import Signups
from gmtool.match import access, clock
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import private_topics
from gmtool.match.outbox.announcements import ParagraphKept
from gmtool.match.setup import (
    cast,
    custom_roles,
    gm_notes,
    like,
    rulesets,
    settings,
    setup_warnings,
    signup,
    table_size,
)
from gmtool.match.setup.signup import AlreadyStarted
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels, private_views, public
from gmtool.store import games, match_file
from gmtool.text import plural
from gmtool.values import Value

SEED_BYTES = 16
# The GM gives a whole number. gmtool draws hexadecimal digits.
CHOSEN_SEED = re.compile(r"-?\d+")
# Anyone could try every seed below this against the opening post's hash.
GUESSABLE = 10**19


class RoleCount(Value):
    name: str
    team: str
    count: int


class SeedIsGuessable(Note):
    def worded(self, to: Audience) -> str:
        return "Players could guess a small seed from the opening post's hash. Leave it out in a real match."


class GmNotNamed(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f"{to.gmtool} settings gm NAME", console="see the settings.")
        return f"Name the GM, so that your own posts are never read as votes: {how}"


class ListedAsInPlay(SecretRefusal):
    name: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f'To take over a running match: {to.gmtool} start --phase "day 3"',
            console="Put that right under “Take over a running match”, or take the match over there.",
        )
        return Message(f"{self.name} is marked as out, in office or with uses spent.", how)


class Plan(Value):
    """What a new match is made from. It has either `rules` or a match to be `like`."""

    rules: str
    signups: Signups
    chosen: Mapping[str, str]
    cast: Cast | None = None
    like: Path | None = None


def new(name: str, plan: Plan, seed: int | None) -> tuple[Match, Done]:
    return new_at(games.path_for(name), plan, seed)


def new_at(path: Path, plan: Plan, seed: int | None) -> tuple[Match, Done]:
    model = access.look(plan.like) if plan.like else None
    table = model.state.game_table if model else rulesets.load(plan.rules).table
    inherited: list[e.Entry] = like.entries(model, path) if model else [e.Set("forum", dialects.DEFAULT)]
    seed_text = secrets.token_hex(SEED_BYTES) if seed is None else str(seed)
    data = match_file.begin(path.stem, seed_text, clock.now(), table)
    # Tried in memory first, so that a refusal does not even leave a folder behind.
    _fill(access.trial(path, data), plan, inherited)
    with access.create(path, data) as match:
        done = _fill(match, plan, inherited)
    done.notes.extend(match.warnings)
    if seed is not None and abs(seed) < GUESSABLE:
        done.notes.append(SeedIsGuessable())
    if not match.state.gms:
        done.notes.append(GmNotNamed())
    return match, done


def _fill(match: Match, plan: Plan, inherited: list[e.Entry]) -> Done:
    state = match.state
    match.record(*(entry for entry in inherited if not (isinstance(entry, e.Set) and entry.key in plan.chosen)))
    for key, value in plan.chosen.items():
        settings.change(match, key, value)
    signed_up = signup.add(match, plan.signups)
    of_the_cast = cast.change(match, plan.cast).notes if plan.cast else []
    if state.seats and all(seat.role and not seat.is_listed_as_in_play for seat in state.seats.values()):
        # A setup that cannot be dealt is refused now, and not at the start.
        deal.deal(custom_roles.as_it_would_start(state))
    players = plural(len(state.seats), "player")
    return match.done(
        f"Created {match.path.as_posix()}: {state.rules.title}, with {players}.",
        *signed_up.notes[1:],
        *([] if state.cast else custom_roles.of_the_setup(state)),
        *table_size.warnings(state),
        *of_the_cast,
    )


def redeals(match: Match) -> int:
    """How many deals were undone. Players may have seen them, so none comes again unless the GM chose the seed."""
    if CHOSEN_SEED.fullmatch(match.state.seed):
        return 0
    return len([entry for step in match.journal.steps for entry in step.entries if isinstance(entry, e.Dealt)])


def would_deal(match: Match) -> list[RoleCount]:
    """Secret: the roles that starting now would deal, though not to whom."""
    state = custom_roles.as_it_would_start(match.state)
    dealt = Counter(deal.deal(state, redeals(match)).roles.values())
    roles, teams = state.rules.roles, state.rules.teams
    return [RoleCount(role.name, teams[role.team].name, dealt[key]) for key, role in roles.items() if dealt[key]]


def start(match: Match, flavor: str = "", wait: bool = False) -> Done:
    """With `wait`, the clock and the opening post wait until the players have confirmed their roles."""
    state = match.state
    if state.deal:
        raise AlreadyStarted()
    if in_play := [seat.name for seat in state.seats.values() if seat.is_listed_as_in_play]:
        raise ListedAsInPlay(in_play[0])
    custom_roles.define_the_setup(match)
    turns.start(match, match.now, redeals(match))
    if wait:
        match.record(e.Awaited(), *([e.Drafted(flavor)] if flavor else []))
    else:
        match.publish(public.opening(state), flavor, state.phase.boundary("from"))
    for seat in state.seats:
        match.queue(private_views.Role(seat, confirm=wait))
    private_topics.tell_the_spectators(match)
    gm_notes.bring_up_those_due(match)
    match.warnings += setup_warnings.of_the_setup(state, setup_warnings.rows_as_dealt(state))
    if wait:
        return match.done("Dealt the roles.", *([ParagraphKept()] if flavor else []))
    return match.done(f"Dealt the roles, and opened: {labels.title(state.phase.id)}.")
