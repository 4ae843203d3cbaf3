"""A file can be edited by hand, so an entry may name what is not there."""

from collections.abc import Collection, Iterable

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import SPECTATOR, State
from gmtool.errors import NoSuch, Refusal, Thing
from gmtool.messages import Audience, Message
from gmtool.values import Value

BEFORE_THE_START = (
    e.Joined,
    e.Relisted,
    e.Withdrew,
    e.Aliased,
    e.Unaliased,
    e.Renamed,
    e.Respelt,
    e.Replaced,
    e.Set,
    e.Defined,
    e.Switched,
    e.Recast,
    e.Described,
    e.Benched,
    e.Wished,
    e.Jotted,
    e.Erased,
    e.Dealt,
)


class BeforeTheDeal(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("it comes before the deal.")


class AfterTheDeal(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("it comes after the deal.")


class NotOneRoleEach(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("it must give one role to each seat.")


class CannotJoin(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} cannot join here.")


class PostNotRead(Refusal):
    post: str

    def message(self, to: Audience) -> Message:
        return Message(f"no post {self.post} was read before it.")


class NumberTaken(Refusal):
    number: int

    def message(self, to: Audience) -> Message:
        return Message(f"an earlier one has the number {self.number}. Give it one of its own.")


class NotHeld(Refusal):
    item: str

    def message(self, to: Audience) -> Message:
        return Message(f'its giver does not have that many of "{self.item}" here.')


def verify(state: State, entry: e.Entry) -> None:
    """Raises a refusal if the entry cannot come next."""
    if not state.deal and not isinstance(entry, (*BEFORE_THE_START, e.DeliveryEntry)):
        raise BeforeTheDeal()
    match entry:
        case e.Voted() | e.Edited():
            _was_read(state, entry.post)
            _are_targets(state, (reading.target for reading in entry.readings))
            return
        case e.Requested() if entry.number in state.requests:
            raise NumberTaken(entry.number)
        case e.Held() if entry.number in state.phase.held:
            raise NumberTaken(entry.number)
        case e.Requested() if entry.post:
            _was_read(state, entry.post)
        case e.Marked() | e.Tallied() | e.Dated() | e.Noticed() | e.Ruled():
            _was_read(state, entry.post)
        case e.Noted() if entry.before:
            _was_read(state, entry.before)
        case e.Paged():
            _was_read(state, entry.first)
        case e.Joined() if state.deal or entry.name in state.seats:
            raise CannotJoin(entry.name)
        case e.Respelt() if state.deal or (entry.name in state.seats and entry.name != entry.seat):
            raise CannotJoin(entry.name)
        case e.Switched() if state.deal:
            raise AfterTheDeal()
        case e.Relisted() if state.deal:
            raise CannotJoin(entry.seat)
        case e.Dealt():
            if entry.roles.keys() != state.seats.keys():
                raise NotOneRoleEach()
            _exist(Thing.ROLE, entry.roles.values(), state.rules.roles)
            if sorted(entry.rows) != list(range(len(state.cast))):
                raise NotOneRoleEach()
        case e.Recast():
            _exist(Thing.ROLE, (row.role for row in entry.rows), state.rules.roles)
            _exist(Thing.ITEM, (held.item for row in entry.rows for held in row.holds), state.items)
        case e.Described():
            _exist(Thing.ROLE, [entry.lends], state.rules.roles)
        case e.Passed():
            _can_pass(state, entry)
        case e.Pledged():
            _exist(Thing.ITEM, [entry.item], state.items)
            _exist(Thing.SEAT, (share.seat for share in entry.shares), state.seats)
        case e.Amended():
            _can_amend(state, entry)
        case e.Queued() | e.Sent() if entry.seat.startswith(SPECTATOR):
            return
        case e.Closed():
            _are_targets(state, (*entry.leaders, entry.first))
            for vote in filter(None, (*entry.votes, entry.majority)):
                _common_keys(state, vote)
        case e.Narrowed():
            _are_targets(state, entry.between)
        case e.Asked() | e.Offered() | e.Answered():
            _common_keys(state, entry.question)
        case e.Ended():
            _exist(Thing.TEAM, entry.winners, state.rules.teams)
        case e.Learned():
            _exist(Thing.SEAT, entry.seen, state.seats)
    _common_keys(state, entry)


def _can_pass(state: State, entry: e.Passed) -> None:
    _exist(Thing.ITEM, [entry.item], state.items)
    _exist(Thing.SEAT, [entry.giver, entry.taker], state.seats)
    if entry.count < 1 or (entry.giver and state.count_of(entry.giver, entry.item) < entry.count):
        raise NotHeld(entry.item)


def _can_amend(state: State, entry: e.Amended) -> None:
    nights = [str(phase.number) for phase in state.phases[:-1] if phase.kind == "night"]
    _exist(Thing.NIGHT, [str(entry.night)], nights)
    _exist(Thing.SEAT, entry.corrected, state.seats)
    for part in (*entry.orders, *entry.pledges, *entry.answers, *entry.learned, *entry.aimed):
        _common_keys(state, part)


def _common_keys(state: State, value: Value) -> None:
    """Those that mean the same wherever they stand."""
    keys = vars(value)
    _exist(Thing.SEAT, [keys.get("seat", ""), *keys.get("targets", ())], state.seats)
    _exist(Thing.ROLE, [keys.get("role", "")], state.rules.roles)
    _exist(Thing.TEAM, [keys.get("team", "")], state.rules.teams)
    _exist(Thing.OFFICE, [keys.get("office", "")], state.rules.offices)
    _are_targets(state, [keys.get("target", "")])


def _was_read(state: State, key: str) -> None:
    if key not in state.ledger.by_key:
        raise PostNotRead(key)


def _are_targets(state: State, targets: Iterable[str]) -> None:
    for target in targets:
        if target not in state.seats and target not in ("", e.ABSTAIN, e.UNVOTE):
            raise NoSuch(Thing.SEAT, target, list(state.seats))


def _exist(thing: Thing, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name and name not in known:
            raise NoSuch(thing, name, list(known))
