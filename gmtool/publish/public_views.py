"""What everyone may know. Each field is a template's variable, as docs/templates.md lists them."""

from dataclasses import field
from typing import ClassVar

from gmtool.engine.journal.entries import PostKind
from gmtool.publish.rulebook import ChosenSetting, TeamText, Voting
from gmtool.rules.schema import PhaseKind, Words
from gmtool.values import Value

# In every template


class Game(Value):
    name: str
    title: str
    about: str
    gms: list[str]
    night_length: str
    vote_style: str
    # Its rules allow for roles that the opening post does not list.
    is_open_ended: bool


class Card(Value):
    """As much of a role PM as a flip may show."""

    story: str
    abilities: list[str]
    goal: str


class Leaver(Value):
    """Each field is empty unless it is public."""

    name: str
    shown: str
    role: str = ""
    team: str = ""
    colour: str = ""
    character: str = ""
    flip: str = ""
    card: Card | None = None
    # The rules reveal something, and of this player nothing is.
    hidden: bool = False


class OutPlayer(Leaver):
    when: str = ""


class Office(Value):
    name: str
    holder: str


class OpenPhase(Value):
    title: str
    kind: PhaseKind
    number: int
    deadline: str
    opening_line: str
    majority: int
    silent: bool
    voting: Voting
    ends_on_a_majority: bool


class Common(Value):
    game: Game
    words: Words
    living: list[str]
    out: list[OutPlayer]
    offices: list[Office]
    phase: OpenPhase | None
    # Whom each player plays, by name, for those who play someone.
    characters: dict[str, str]


# In posts


class PublicView(Value):
    """A post's variables. Only these can fill a public template."""

    template: ClassVar[PostKind]


class Setup(Value):
    name: str
    about: str
    # The roles of each, such as "2 × NAME".
    variants: list[list[str]]


class Named(Value):
    """A player whose role the GM gives out."""

    name: str
    shown: str
    team: str


class Opening(PublicView):
    template: ClassVar[PostKind] = "opening"

    players: list[str]
    teams: list[TeamText]
    voting: Voting
    house_rules: list[str]
    rulings: list[str]
    settings: list[ChosenSetting]
    seal: str
    # The `show_roles` setting: list, setup or none.
    show_roles: str
    setup: Setup | None
    named: list[Named]


class PlayerList(PublicView):
    template = "players"


class Ballot(Value):
    title: str
    kind: PhaseKind
    number: int
    closed: bool
    closing_line: str
    deadline: str
    # The votes that end it, or 0 if no number does.
    needed: int
    # The unusual voting rules that are in force, in sentences.
    rules: list[str]


class Voter(Value):
    name: str
    post: str
    url: str


class Wagon(Value):
    name: str
    total: int
    voters: list[Voter]
    # No other has more.
    leads: bool
    # How many more votes would end the ballot, or 0 if no number does.
    needs: int


class Majority(Value):
    name: str
    post: int | str


class Tally(PublicView):
    template: ClassVar[PostKind] = "tally"

    ballot: Ballot
    wagons: list[Wagon]
    not_voting: list[str]
    majority: Majority | None
    # One more than the GM's counts that were read in this ballot. 0 if it has closed.
    count_number: int = 0
    time_left: str = ""


class FinalVote(Tally):
    template = "final"


class Move(Value):
    """A vote, or else someone who `left`."""

    voter: str
    # Empty for an unvote.
    target: str
    total: int
    post: str
    url: str
    left: str
    # All the votes were dropped.
    fresh_start: bool


class VoteLog(Tally):
    template = "votes"

    moves: list[Move] = field(default_factory=list)


class ClosedPhase(Value):
    title: str
    kind: PhaseKind
    number: int


class RunOff(Value):
    between: list[str]
    # The votes that each had.
    total: int


class News(Value):
    """What an unusual role or rule makes public. It is added to a post whose template leaves it out."""

    # The title of the ballot whose votes are now final.
    locked: str = ""
    runoff: RunOff | None = None
    # The challenger, and then the challenged.
    duel: list[str] = field(default_factory=list)
    exposed: list[Named] = field(default_factory=list)
    returned: list[str] = field(default_factory=list)
    # Players' own messages. Each says that it is not the GM's.
    cries: list[str] = field(default_factory=list)
    skips_a_day: bool = False


class Verdict(PublicView):
    template = "verdict"

    closed: ClosedPhase
    office: str
    tied: list[str]
    by_dice: bool
    elected: str
    cleared: str
    voted_out: list[Leaver]
    followers: list[Leaver]
    removed: list[Leaver]
    won: list[str]
    # The vote fell on them, and they stay.
    spared: str
    # The rule for a tie.
    tie: str
    news: News


class Morning(PublicView):
    template = "morning"

    closed: ClosedPhase
    gone: list[Leaver]
    named: list[Named]
    news: News


class Substitution(Value):
    old: str
    new: str


class Notice(PublicView):
    template = "notice"

    removed: list[Leaver] = field(default_factory=list)
    # By day, and then any who go with them.
    killed: list[Leaver] = field(default_factory=list)
    replaced: Substitution | None = None
    returned: str = ""
    # Whom a majority is on, after a removal.
    majority: str = ""
    appointed: Office | None = None
    news: News = field(default_factory=News)


class PostLink(Value):
    post: str
    url: str


class PhaseLinks(Value):
    """The GM's posts of one phase, as far as they have been read."""

    title: str
    began: PostLink | None
    counts: list[PostLink]
    closed: PostLink | None


class First(Opening):
    template = "first"
    # For each substitute, those who held the seat before.
    earlier: dict[str, list[str]]
    phases: list[PhaseLinks]
