"""A match as it stands. Only `fold.apply` changes it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.holdings import Holding
from gmtool.engine.journal.ledger import Ledger
from gmtool.engine.journal.mail import Delivery, Pm, Publication
from gmtool.engine.journal.posts import Event, Post
from gmtool.engine.phases import Boundary, PhaseId, Side
from gmtool.records import TomlTable
from gmtool.rules.schema import PhaseKind, Role, Rules, SettingValue
from gmtool.text import account, is_among

Progress = Literal["signup", "confirming", "election", "day", "night", "over"]
GM_SEPARATOR = "|"
# In place of a team, for the topic of those who are out.
OUT = "out"
# Before a spectator's name, where a seat's id would stand. They may once have held a seat.
SPECTATOR = "spectator: "


@dataclass(eq=False, repr=False)
class Seat:
    id: str
    name: str
    role: str = ""
    # Those who held it before.
    earlier: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    # For a substitute: the name under which they took it, and the entry at which they did.
    taken_as: str = ""
    taken_at: int = 0
    character: str = ""
    # The aliases that are forum accounts: the present holder's, and those of earlier holders.
    accounts: list[str] = field(default_factory=list)
    old_accounts: list[str] = field(default_factory=list)
    out: e.Removed | None = None
    # None too if they were out before gmtool took the match over.
    out_in: PhaseId | None = None
    # Its row of the player list.
    listed: e.Joined | None = None
    announced: e.Confirmed | None = None
    # Those that it has joined, beside its role's.
    circles: list[str] = field(default_factory=list)
    # Those of a role that it lost. The others are not told, so to them it is still a member.
    former_circles: list[str] = field(default_factory=list)
    # The circles whose members leave the game together.
    bonds: list[str] = field(default_factory=list)
    # The thread has been told its role, by another's ability.
    exposed: bool = False
    # Wants no more PMs.
    left: bool = False
    won: bool = False
    # It has won by itself, on the GM's word.
    credited: bool = False
    # Its row of the cast.
    row: e.CastRow | None = None
    holds: dict[str, Holding] = field(default_factory=dict)
    # These two are set only where they may differ from the role's.
    weight: int | None = None
    uses: dict[str, int] = field(default_factory=dict)
    # Whom it chose, by verb and phase.
    aimed: dict[tuple[str, PhaseId], tuple[str, ...]] = field(default_factory=dict)
    # What it chose from an ability's list, by verb and phase.
    chose: dict[tuple[str, PhaseId], str] = field(default_factory=dict)
    # Whom an ability is fixed on, by verb.
    assigned: dict[str, str] = field(default_factory=dict)
    learned: list[tuple[PhaseId, e.Learned]] = field(default_factory=list)
    prepared: dict[str, e.Prepared] = field(default_factory=dict)

    @property
    def is_listed_as_in_play(self) -> bool:
        """Whether its row tells how it stands in a match that is already running."""
        return self.listed is not None and bool(self.listed.out or self.listed.uses or self.listed.office)

    @property
    def note(self) -> str:
        if self.row and self.row.note:
            return self.row.note
        return self.listed.note if self.listed else ""

    @property
    def names(self) -> list[str]:
        return [self.name, *self.earlier, *self.aliases, *filter(None, [self.character])]


@dataclass(eq=False, repr=False)
class Phase:
    kind: PhaseKind
    number: int
    opened: datetime
    deadline: datetime
    start: Event
    # As they were when it opened.
    living: list[str]
    weights: dict[str, int]
    bounds: dict[Side, str] = field(default_factory=dict)
    # The thread that their labels are of.
    bounds_thread: int = 1
    # Each order, with how many its sender's team had then.
    orders: list[tuple[e.Ordered, int]] = field(default_factory=list)
    # PMs that wait for a ruling, by number.
    held: dict[int, e.Held] = field(default_factory=dict)
    # The highest id of a PM that was read in it.
    last_pm: int = 0
    # The id of the PM that gave each seat's latest answer.
    answered_by: dict[str, int] = field(default_factory=dict)
    closed: e.Closed | None = None
    closed_serial: int | None = None
    locked: bool = False
    silenced: set[str] = field(default_factory=set)
    # By the serial of its event.
    narrowings: dict[int, e.Narrowed] = field(default_factory=dict)
    # Set once there is a run-off.
    first_deadline: datetime | None = None
    question: e.Question | None = None
    offers: list[e.Question] = field(default_factory=list)
    answers: dict[e.Question, str] = field(default_factory=dict)
    destinies: dict[str, e.Destiny] = field(default_factory=dict)
    dictated: dict[str, str] = field(default_factory=dict)
    removed: list[e.Removed] = field(default_factory=list)
    story: tuple[str, ...] = ()
    # Where in the story the latest lines begin, which are those of its outcome once it is over.
    outcome_from: int = 0
    paragraph: str = ""
    epilogue: str = ""
    # By seat and item.
    pledges: dict[tuple[str, str], e.Pledged] = field(default_factory=dict)
    amendments: list[e.Amended] = field(default_factory=list)

    id: PhaseId = field(init=False)

    def __post_init__(self) -> None:
        self.id = PhaseId(self.kind, self.number)

    @property
    def is_ballot(self) -> bool:
        return self.kind != "night"

    @property
    def only_targets(self) -> tuple[str, ...]:
        """Empty while anyone can be voted for."""
        return list(self.narrowings.values())[-1].between if self.narrowings else ()

    def boundary(self, side: Side) -> Boundary:
        return Boundary(self.id, side)


class Census:
    """Who is living, and on which team."""

    def __init__(self, seats: dict[str, Seat], rules: Rules) -> None:
        self.living = [key for key, seat in seats.items() if not seat.out]
        self.members: defaultdict[str, list[str]] = defaultdict(list)
        self.insiders: defaultdict[str, list[str]] = defaultdict(list)
        self.apart: list[str] = []
        self.heirs: list[str] = []
        for key in self.living:
            if role := rules.roles.get(seats[key].role):
                self.members[role.team].append(key)
                if role.apart:
                    self.apart.append(key)
                else:
                    self.insiders[role.team].append(key)
                if role.takes_over:
                    self.heirs.append(key)

    def drop(self, seat: str) -> None:
        for seats in (self.living, self.apart, self.heirs, *self.members.values(), *self.insiders.values()):
            if seat in seats:
                seats.remove(seat)


@dataclass(eq=False, repr=False)
class State:
    name: str
    seed: str
    created: datetime
    # The ruleset as it was frozen into the match, and with the settings filled in.
    table: TomlTable
    rules: Rules
    settings: dict[str, SettingValue] = field(default_factory=dict)
    seats: dict[str, Seat] = field(default_factory=dict)
    deal: e.Dealt | None = None
    cast: tuple[e.CastRow, ...] = ()
    items: dict[str, e.Described] = field(default_factory=dict)
    # Those with no seat, by name, in the order in which they came.
    bench: dict[str, e.Bench] = field(default_factory=dict)
    # By account.
    wishes: dict[str, e.Wished] = field(default_factory=dict)
    # The GM's own, by number.
    notes: dict[int, e.Jotted] = field(default_factory=dict)
    notes_numbered: int = 0
    phases: list[Phase] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    # The GM's own posts that opened or closed a phase.
    boundary_posts: dict[Boundary, Post] = field(default_factory=dict)
    offices: dict[str, str] = field(default_factory=dict)
    # The teams that have met.
    introduced: set[str] = field(default_factory=set)
    # Each power whose enabler has left, with that seat.
    disabled: dict[str, str] = field(default_factory=dict)
    winners: list[str] = field(default_factory=list)
    over: bool = False
    skips_a_day: bool = False
    # The first phase waits for the players, and these have answered.
    confirming: bool = False
    confirmed: set[str] = field(default_factory=set)
    publications: list[Publication] = field(default_factory=list)
    delivery: Delivery = field(default_factory=Delivery)
    synced_pm: int = 0
    # Each with its entry's serial.
    absences: list[tuple[int, e.Requested]] = field(default_factory=list)
    pms: list[Pm] = field(default_factory=list)
    # PMs from the forum that have yet to be handled, by id.
    arrived: dict[int, e.Arrived] = field(default_factory=dict)
    received: set[str] = field(default_factory=set)
    # PMs that gave no order, each with the phase that it was read in.
    refused: dict[str, Phase] = field(default_factory=dict)
    # Those that wait, by number.
    requests: dict[int, e.Requested] = field(default_factory=dict)
    requests_numbered: int = 0
    # The GM's counts, each with the number that it gives itself.
    tallies: dict[Post, int] = field(default_factory=dict)
    thread_url: str = ""
    # The addresses of the pages that were fetched, by the id of the post that began each.
    page_urls: dict[int, str] = field(default_factory=dict)
    # The forum's ids of the threads whose pages were read.
    topics: list[str] = field(default_factory=list)
    # By number, each as it was last read.
    pages: dict[int, e.Paged] = field(default_factory=dict)
    # How many entries have been applied.
    serial: int = 0
    doubts_numbered: int = 0
    # Asked for at every step of a night, so it is kept until someone joins, comes back or changes role.
    kept_census: Census | None = None
    # The ruleset before any entry added to it: the one that the match was made with, and that of its present game.
    first_table: TomlTable = field(init=False)
    game_table: TomlTable = field(init=False)

    def __post_init__(self) -> None:
        self.first_table = self.game_table = self.table

    @property
    def phase(self) -> Phase:
        return self.phases[-1]

    @property
    def progress(self) -> Progress:
        if self.over:
            return "over"
        if self.confirming:
            return "confirming"
        return self.phase.kind if self.phases else "signup"

    @property
    def phases_begun(self) -> int:
        return 0 if self.confirming else len(self.phases)

    @property
    def gms(self) -> list[str]:
        listed = str(self.settings.get("gm", "")).split(GM_SEPARATOR)
        return [name.strip() for name in listed if name.strip()]

    @property
    def timezone(self) -> str:
        return str(self.settings.get("timezone", ""))

    @property
    def forum_timezone(self) -> str:
        return str(self.settings.get("forum_timezone", ""))

    @property
    def language(self) -> str:
        return self.own_setting("language", "en")

    @property
    def vote_style(self) -> str:
        return self.own_setting("vote_style", "bold")

    @property
    def title(self) -> str:
        return self.own_setting("title", "") or self.rules.title

    @property
    def show_roles(self) -> str:
        chosen = self.own_setting("show_roles", "usual")
        if chosen != "usual":
            return chosen
        if self.cast:
            return "none"
        return "setup" if self.rules.deal.name else "list"

    @property
    def thread(self) -> str:
        return self.own_setting("thread", "")

    @property
    def prod_after(self) -> str:
        return self.own_setting("prod_after", "")

    @property
    def posts(self) -> list[e.Posted]:
        """All but the counts."""
        return [each.post for each in self.publications if each.post.kind != "tally"]

    def topic(self, whose: str) -> str:
        return self.own_setting(f"topic.{whose}", "")

    def topic_of(self, seat: str) -> tuple[str, str] | None:
        """Whose private topic a seat may be told of, and its address. A team's would show who is on it."""
        if self.seats[seat].out:
            return None if self.may_post_when_out(seat) else (OUT, self.topic(OUT))
        team = self.team(seat)
        return (team, self.topic(team)) if team in self.introduced and not self.role(seat).apart else None

    def own_setting(self, key: str, default: str) -> str:
        """A GM's ruleset may have had a setting of this name before gmtool did."""
        return default if key in self.rules.settings else str(self.settings.get(key, default))

    @property
    def spectators(self) -> list[str]:
        return [name for name, place in self.bench.items() if place == "spectator"]

    @property
    def reserves(self) -> list[str]:
        return [name for name, place in self.bench.items() if place in ("reserve", "waiting")]

    def count_of(self, seat: str, item: str) -> int:
        held = self.seats[seat].holds.get(item)
        return held.count if held else 0

    def holdings(self, seat: str) -> dict[str, int]:
        """Those of a player who is out are gone."""
        held = self.seats[seat]
        return {} if held.out else {item: holding.count for item, holding in held.holds.items()}

    def pledges_of(self, seat: str) -> list[e.Pledged]:
        return [pledge for (giver, _), pledge in sorted(self.phase.pledges.items()) if giver == seat and pledge.shares]

    def reads_note(self, role: str) -> bool:
        """Whether a player of that role is told their note. A third party's is its goal."""
        found = self.rules.roles[role]
        return found.reads_note or (self.rules.teams[found.team].stands_aside and not found.goal)

    def ballots(self) -> list[Phase]:
        return [phase for phase in self.phases if phase.is_ballot and not self.confirming]

    def open_ballot(self) -> Phase | None:
        if self.progress in ("day", "election") and not self.phase.closed:
            return self.phase
        return None

    def takes_orders(self) -> bool:
        return self.progress == "night" and not self.phase.closed

    def held_pms(self) -> dict[int, e.Held]:
        held = self.phase.held if self.phases and not self.over else {}
        return {number: pm for number, pm in held.items() if not self.seats[pm.seat].out}

    def living(self) -> list[str]:
        return list(self._census().living)

    def _census(self) -> Census:
        if not self.kept_census:
            self.kept_census = Census(self.seats, self.rules)
        return self.kept_census

    def unconfirmed(self) -> list[str]:
        return [seat for seat in self.living() if seat not in self.confirmed] if self.confirming else []

    def gone(self) -> set[str]:
        return {key for key, seat in self.seats.items() if seat.out}

    def known_as(self) -> dict[str, list[str]]:
        return {key: seat.names for key, seat in self.seats.items()}

    def name_of(self, target: str) -> str:
        """A seat's present holder. Any other target stays as it is."""
        return self.seats[target].name if target in self.seats else target.removeprefix(SPECTATOR)

    def target_name(self, target: str) -> str:
        return self.rules.words.abstain if target == e.ABSTAIN else self.name_of(target)

    def names_of(self, targets: Iterable[str]) -> list[str]:
        return [self.name_of(target) for target in targets]

    def accounts(self) -> dict[str, str]:
        """The seat of each forum account. A nickname is none: anyone could register it."""
        seats = self.seats.values()
        others = {account(alias): seat.id for seat in seats for alias in (*seat.old_accounts, *seat.accounts)}
        earlier = {account(name): seat.id for seat in seats for name in seat.earlier}
        present = {account(seat.name): seat.id for seat in seats}
        return others | earlier | present

    def may_be_the_gm(self, author: str) -> bool:
        """With no GM named, anyone who is not a player may be."""
        return is_among(author, self.gms) if self.gms else account(author) not in self.accounts()

    def posts_by_the_gm(self) -> list[Post]:
        posts = [post for post in self.ledger.posts() if not post.by_hand]
        authors = set(filter(self.may_be_the_gm, {post.author for post in posts}))
        return [post for post in posts if post.author in authors]

    def role(self, seat: str) -> Role:
        return self.rules.roles[self.seats[seat].role]

    def who(self, seat: str) -> str:
        """A player's name and role, for the story."""
        held = self.seats[seat]
        return f"{held.name} ({self.rules.roles[held.role].name})"

    def team(self, seat: str) -> str:
        return self.rules.roles[self.seats[seat].role].team

    def members(self, team: str) -> list[str]:
        return list(self._census().members.get(team, ()))

    def insiders(self, team: str) -> list[str]:
        """Its members, but for any who work apart."""
        return list(self._census().insiders[team])

    def apart(self) -> list[str]:
        """The living who work apart from their team."""
        return list(self._census().apart)

    def heirs(self) -> list[str]:
        """The living who may take over another's role."""
        return list(self._census().heirs)

    def team_sizes(self) -> dict[str, int]:
        """Of the teams that have anyone left."""
        return {team: len(members) for team, members in self._census().members.items() if members}

    def team_size(self, seat: str) -> int:
        return len(self._census().insiders[self.team(seat)])

    def circles(self, seat: str) -> list[str]:
        return [*self.role(seat).circles, *self.seats[seat].circles]

    def fellows(self, seat: str, circle: str) -> list[str]:
        """As far as the seat knows."""
        others = [other for other in self.living() if other != seat]
        return [other for other in others if circle in (*self.circles(other), *self.seats[other].former_circles)]

    def open_offers(self) -> list[e.Question]:
        phase = self.open_ballot()
        return [question for question in phase.offers if question not in phase.answers] if phase else []

    def weight(self, seat: str) -> int:
        held = self.seats[seat]
        weight = self.role(seat).vote_weight if held.role else 1
        if held.weight is not None:
            weight = held.weight
        if not held.holds:
            return weight
        carried = [self.items[name] for name in held.holds]
        lent = [self.rules.roles[item.lends].vote_weight for item in carried if item.lends]
        if 0 in (weight, *lent) or any(item.voteless for item in carried):
            return 0
        return max([weight, *lent]) + sum(held.holds[item.name].count for item in carried if item.extra_vote)

    def weights(self) -> dict[str, int]:
        roles = self.rules.roles
        return {
            key: roles[seat.role].vote_weight
            if seat.role and seat.weight is None and not seat.holds
            else self.weight(key)
            for key, seat in self.seats.items()
        }

    def may_post_when_out(self, seat: str) -> bool:
        """Such a player is not told of the topic where the others who are out may speak freely."""
        lent = [self.items[name].lends for name in self.seats[seat].holds]
        return any(self.rules.roles[role].lingers for role in (self.seats[seat].role, *lent) if role)

    def is_silenced(self, seat: str) -> bool:
        return any(self.items[name].silences for name in self.seats[seat].holds)

    def end_of(self, item: e.Described) -> int:
        """The number of the last day or night of a copy that is given now. 0 if it never ends."""
        if item.ends == "never":
            return 0
        kind, number = self.phase.id
        if kind == "night":
            first = number if (item.ends, self.rules.first_phase) == ("day", "night") else number + 1
        else:
            first = number + 1 if (item.ends, self.rules.first_phase) == ("night", "night") else number
        return max(first, 1) + item.lasts - 1

    def knows_team(self, seat: str) -> bool:
        return self.team(seat) in self.introduced or self.role(seat).knows_team

    def told_of(self, seat: str) -> list[str]:
        """The living players whom a seat has been told of, on any team."""
        role = self.role(seat)
        team = self.insiders(role.team) if self.knows_team(seat) else []
        others = [other for other in (self.living() if role.knows else team) if other != seat]
        return [other for other in others if other in team or self.seats[other].role in role.knows]

    def teammates(self, seat: str) -> list[str]:
        """Those whom a seat knows to be on its team. Knowing of roles on several teams does not tell which they are."""
        role = self.role(seat)
        if not (role.trusts or role.knows or self.knows_team(seat)):
            return []
        trusted = [other for circle in role.trusts for other in self.fellows(seat, circle)]
        if not self.knows_team(seat) and not (role.knows and self._knows_only_its_own(role)):
            return trusted
        known = [other for other in self.told_of(seat) if self.team(other) == role.team]
        return [other for other in self.living() if other in known or other in trusted] if trusted else known

    def _knows_only_its_own(self, role: Role) -> bool:
        return all(self.rules.roles[known].team == role.team for known in role.knows)
