"""A match as it stands. Only `fold.apply` changes it."""

from dataclasses import dataclass, field
from datetime import datetime

from gmtool.engine import entries as e
from gmtool.engine.ledger import Event, Ledger, Post
from gmtool.rules.load import Table, Value
from gmtool.rules.schema import Ability, Role, Rules
from gmtool.text import account


@dataclass(eq=False, repr=False)
class Seat:
    id: str
    name: str
    role: str = ""
    earlier: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    # The aliases that are forum accounts: the present holder's, and those of earlier holders.
    accounts: list[str] = field(default_factory=list)
    old_accounts: list[str] = field(default_factory=list)
    out: e.Removed | None = None
    out_in: str = ""
    left: bool = False
    won: bool = False
    weight: int | None = None
    uses: dict[str, int] = field(default_factory=dict)
    aimed: dict[tuple[str, int], tuple[str, ...]] = field(default_factory=dict)
    learned: list[tuple[str, e.Learned]] = field(default_factory=list)
    prepared: dict[str, e.Prepared] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [self.name, *self.earlier, *self.aliases]


@dataclass(eq=False, repr=False)
class Phase:
    kind: e.PhaseKind
    number: int
    opened: datetime
    deadline: datetime
    start: Event
    living: list[str]
    weights: dict[str, int]
    bounds: dict[str, str] = field(default_factory=dict)
    orders: list[e.Ordered] = field(default_factory=list)
    # For each order, how many its sender's team had then.
    team_sizes: list[int] = field(default_factory=list)
    closed: e.Closed | None = None
    closed_serial: int | None = None
    question: e.Question | None = None
    answers: dict[e.Question, str] = field(default_factory=dict)
    fates: dict[str, str] = field(default_factory=dict)
    dictated: dict[str, str] = field(default_factory=dict)
    removed: list[e.Removed] = field(default_factory=list)
    story: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return phase_title(self.kind, self.number)

    @property
    def is_ballot(self) -> bool:
        return self.kind != "night"

    def mark(self, side: str) -> str:
        """The line by which the GM's own post is known in the thread."""
        return f"{self.title} is {'open' if side == 'from' else 'closed'}."


def phase_title(kind: str, number: int) -> str:
    if kind == "election":
        return f"Day {number} election" if number else "First election"
    return f"{kind.title()} {number}"


@dataclass(eq=False, repr=False)
class Pm:
    seat: str
    to: str
    kind: str
    text: str
    sent: bool = False


@dataclass(eq=False, repr=False)
class State:
    name: str
    seed: str
    created: datetime
    table: Table
    rules: Rules
    settings: dict[str, Value] = field(default_factory=dict)
    seats: dict[str, Seat] = field(default_factory=dict)
    deal: e.Dealt | None = None
    phases: list[Phase] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    marks: dict[str, Post] = field(default_factory=dict)
    offices: dict[str, str] = field(default_factory=dict)
    introduced: set[str] = field(default_factory=set)
    winners: list[str] = field(default_factory=list)
    over: bool = False
    posts: list[e.Posted] = field(default_factory=list)
    pms: list[Pm] = field(default_factory=list)
    received: set[str] = field(default_factory=set)
    thread_url: str = ""
    serial: int = 0
    doubts_numbered: int = 0

    @property
    def phase(self) -> Phase:
        return self.phases[-1]

    @property
    def stage(self) -> str:
        return "over" if self.over else self.phase.kind if self.phases else "signup"

    @property
    def gms(self) -> list[str]:
        return [name.strip() for name in str(self.settings.get("gm", "")).split("|") if name.strip()]

    def ballots(self) -> list[Phase]:
        return [phase for phase in self.phases if phase.is_ballot]

    def open_ballot(self) -> Phase | None:
        return self.phase if self.stage in ("day", "election") and not self.phase.closed else None

    def living(self) -> list[str]:
        return [key for key, seat in self.seats.items() if not seat.out]

    def gone(self) -> set[str]:
        return {key for key, seat in self.seats.items() if seat.out}

    def known_as(self) -> dict[str, list[str]]:
        return {key: seat.names for key, seat in self.seats.items()}

    def name_of(self, target: str) -> str:
        return self.seats[target].name if target in self.seats else target

    def names_of(self, targets: "tuple[str, ...] | list[str]") -> list[str]:
        return [self.name_of(target) for target in targets]

    def accounts(self) -> dict[str, str]:
        """The seat of each forum account. A nickname is none: anyone could register it."""
        seats = self.seats.values()
        return (
            {account(alias): seat.id for seat in seats for alias in (*seat.old_accounts, *seat.accounts)}
            | {account(name): seat.id for seat in seats for name in seat.earlier}
            | {account(seat.name): seat.id for seat in seats}
        )

    def role(self, seat: str) -> Role:
        return self.rules.roles[self.seats[seat].role]

    def abilities(self, seat: str) -> dict[str, Ability]:
        return self.rules.abilities(self.seats[seat].role)

    def members(self, team: str) -> list[str]:
        return [seat for seat in self.living() if self.role(seat).team == team]

    def team_size(self, seat: str) -> int:
        return len(self.members(self.role(seat).team))

    def weight(self, seat: str) -> int:
        held = self.seats[seat]
        return held.weight if held.weight is not None else self.role(seat).vote_weight if held.role else 1

    def uses_left(self, seat: str, verb: str) -> int | None:
        return self.seats[seat].uses.get(verb, self.abilities(seat)[verb].uses)

    def knows_team(self, seat: str) -> bool:
        return self.role(seat).team in self.introduced or self.role(seat).knows_team

    def allies(self, seat: str) -> list[str]:
        """The living players whom a seat has been told of."""
        role = self.role(seat)
        team = self.members(role.team) if self.knows_team(seat) else []
        return [s for s in self.living() if s != seat and (s in team or self.seats[s].role in role.knows)]
