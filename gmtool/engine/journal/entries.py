"""The journal's vocabulary. Entries are past tense, and a seat is known by its first holder's name.

A match file spells each kind as its class's name in lower case, and each key as its field's name.
A new entry leaves its own `number` or `item` empty, and `entry_numbers.given` fills that in.
"""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import AwareDatetime

from gmtool.engine.journal.reasons import ReadingReason
from gmtool.engine.phases import Boundary, Side
from gmtool.records import TomlTable
from gmtool.rules.schema import PhaseKind, SettingValue
from gmtool.values import Value

# The two targets of a vote that are not seats.
ABSTAIN = "abstain"
UNVOTE = "unvote"

# Between the name of a circle and the seat that began it.
OWN_CIRCLE = " / "

Does = Literal["order", "pass", "cancel"]
Trust = Literal["sure", "likely", "unclear", "ignored"]
Destiny = Literal["spared", "taken", "rules"]
RequestKind = Literal["question", "away", "replace", "count", "action", "breach", "topic", "message", "note"]
Ending = Literal["never", "day", "night"]
Wish = Literal["in", "out", "spectate", "reserve"]
Bench = Literal["spectator", "reserve", "waiting", "none"]
# A post by a player who is out, or at night, or with no vote by one who is silenced.
Breach = Literal["out", "night", "silenced"]
PostKind = Literal["opening", "tally", "final", "verdict", "morning", "notice", "players", "ending", "first", "votes"]


def circle_name(circle: str) -> str:
    return circle.partition(OWN_CIRCLE)[0]


def topic_of_a_circle(circle: str) -> str:
    """What follows "topic." in its setting: the circle's name in the plural, and then any letter or founder."""
    first, *rest = circle.lower().replace(OWN_CIRCLE, " ").split()
    return "-".join([f"{first}s", *rest])


class Reading(NamedTuple):
    """Words that look like a vote, and what they were taken to mean."""

    words: str
    target: str = ""
    # A likely reading counts until the GM rules on it. An unclear one does not.
    trust: Trust = "sure"
    # Only a sure reading of the name itself has none.
    reason: ReadingReason | None = None


class Heading(NamedTuple):
    """All that is kept of a post besides its votes."""

    author: str
    number: int | None = None
    id: int | str | None = None
    sent: datetime | None = None
    # Of its text, to notice an edit.
    checksum: str = ""
    # It came from a paste that had lost its bold.
    plain: bool = False
    # Its time on the forum's clock, where the page shows no zone.
    wall: datetime | None = None


class Question(Value):
    """Put to a seat, or with no seat to the GM. An empty answer is silence."""

    kind: Literal["pending", "target", "tie", "loop"]
    seat: str
    verb: str
    options: tuple[str, ...]


class Vote(Value):
    seat: str
    target: str
    post: int | str
    url: str = ""


# The roster and the settings


class UsesLeft(Value):
    verb: str
    left: int


class Joined(Value):
    name: str
    role: str = ""
    aliases: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    # From a match that was running before gmtool took it over.
    out: bool = False
    uses: tuple[UsesLeft, ...] = ()
    office: str = ""
    # Whom they play in the story.
    character: str = ""
    # What their role PM tells them, for a role that reads it.
    note: str = ""


class Relisted(Value):
    """Before the start, a seat's row of the player list is put right."""

    seat: str
    role: str = ""
    out: bool = False
    uses: tuple[UsesLeft, ...] = ()
    office: str = ""
    note: str = ""


class Withdrew(Value):
    """Before the start."""

    seat: str


class Aliased(Value):
    seat: str
    alias: str
    # Posts and PMs under that name are the seat's too.
    account: bool = False
    # It is whom they play in the story.
    character: bool = False


class Unaliased(Value):
    seat: str
    alias: str


class Renamed(Value):
    """The same player, under a new name."""

    seat: str
    name: str


class Respelt(Value):
    """Before the start, a name is put right. The seat takes it as its id, and the old one is free."""

    seat: str
    name: str


class Replaced(Value):
    seat: str
    name: str


class Left(Value):
    """A player who is out wants no more PMs."""

    seat: str


class Set(Value):
    key: str
    value: SettingValue


class Defined(Value):
    """Keys that the ruleset gains: roles in the GM's words, and what a setup changes."""

    patch: TomlTable


class Switched(Value):
    """Before the start, another game. The roles, cast and items of the old one go, with the settings named here."""

    rules: TomlTable
    forgets: tuple[str, ...] = ()


class Stock(Value):
    item: str
    count: int = 1


class CastRow(Value):
    """One seat of a theme game. All of it is secret. `story` and `flip` are in the GM's own markup."""

    role: str
    character: str = ""
    story: str = ""
    safeclaim: str = ""
    flip: str = ""
    holds: tuple[Stock, ...] = ()
    note: str = ""
    # The name of the player whom it is fixed to.
    player: str = ""


class Recast(Value):
    """With no rows, the match has no cast."""

    rows: tuple[CastRow, ...] = ()


class Described(Value):
    """What a thing that players carry is. With only a name, it is a plain count."""

    name: str
    # The role whose abilities it lends.
    lends: str = ""
    about: str = ""
    # Its holder cannot give it away.
    fixed: bool = False
    # Only the GM knows of it.
    hidden: bool = False
    on_leaving: Literal["gone", "killer"] = "gone"
    # Each copy ends with a day or a night, so many of those after it was given.
    ends: Ending = "never"
    lasts: int = 1
    # Its holder leaves the game when it ends.
    fatal: bool = False
    voteless: bool = False
    extra_vote: bool = False
    silences: bool = False


class Benched(Value):
    """Someone with no seat. One who is `waiting` would play, and takes the first seat that falls free."""

    name: str
    place: Bench


class Wished(Value):
    """Someone's latest word in the sign-up thread, with its post's id or number."""

    author: str
    wish: Wish
    rank: int = 0


class Dealt(Value):
    roles: dict[str, str]
    # Empty if gmtool took the match over, and so dealt nothing.
    salt: str
    # Each seat's place in the cast, if there is one.
    rows: tuple[int, ...] = ()


RosterEntry = (
    Joined
    | Relisted
    | Withdrew
    | Aliased
    | Unaliased
    | Renamed
    | Respelt
    | Replaced
    | Left
    | Set
    | Defined
    | Switched
    | Recast
    | Described
    | Benched
    | Wished
    | Dealt
)

# Phases, and what players send during them


class Opened(Value):
    phase: PhaseKind
    number: int
    at: AwareDatetime
    deadline: AwareDatetime


class Awaited(Value):
    """The first phase waits until the players have confirmed their roles."""


class Acknowledged(Value):
    seat: str


class Began(Value):
    """The wait is over, and the first phase's clock starts."""

    at: AwareDatetime
    deadline: AwareDatetime


class Rescheduled(Value):
    deadline: AwareDatetime


class Closed(Value):
    """Votes and orders are locked. For a ballot, this is its Final Vote."""

    votes: tuple[Vote, ...] = ()
    totals: dict[str, int] | None = None
    leaders: tuple[str, ...] = ()
    majority: Vote | None = None
    at: AwareDatetime | None = None
    # Of several leaders, the one who has had that total for longest.
    first: str = ""


class Locked(Value):
    """Each vote that stands is final from here, and so is each that is cast later."""


class Narrowed(Value):
    """The votes are dropped, and only these can be voted for."""

    between: tuple[str, ...]
    # Set for a run-off, and not for a challenge.
    deadline: AwareDatetime | None = None


class Asked(Value):
    question: Question


class Offered(Value):
    """A question that holds nothing up, as the day goes on."""

    question: Question


class Answered(Value):
    question: Question
    choice: str = ""
    pm: int = 0


class Ordered(Value):
    """With no verb, a pass or a cancel covers all of the seat's orders."""

    seat: str
    does: Does
    at: AwareDatetime
    verb: str = ""
    targets: tuple[str, ...] = ()
    # `at` is when the PM was sent, and not just when the GM entered it.
    timed: bool = False
    # The GM lets it count even if it was late.
    waived: bool = False
    # The forum's id for its PM. Ids rise with time.
    pm: int = 0
    # A message, or a choice from its ability's list.
    text: str = ""


class Held(Value):
    """A PM that may hold an order, and could not be read. It waits for the GM."""

    seat: str
    text: str
    bold: tuple[str, ...] = ()
    # Those that it seems to be about.
    verbs: tuple[str, ...] = ()
    sent: AwareDatetime | None = None
    pm: int = 0
    # It was read, and is an order that the GM plays by hand.
    by_hand: bool = False
    number: int = 0

    def is_overtaken_by(self, order: Ordered, read_later: bool) -> bool:
        """Whether its sender has since said what they meant."""
        if order.seat != self.seat or (order.verb and self.verbs and order.verb not in self.verbs):
            return False
        if order.pm and self.pm:
            return order.pm >= self.pm
        return order.at >= self.sent if order.timed and self.sent else read_later


class Dismissed(Value):
    """The GM has ruled on a held PM."""

    number: int


class Prepared(Value):
    """An answer to a question that may come."""

    seat: str
    verb: str
    does: Does
    targets: tuple[str, ...] = ()
    # It outlasts this phase.
    lasting: bool = False
    pm: int = 0


class Drafted(Value):
    """The GM's own paragraph, for the post that will open the next phase."""

    text: str
    # It ends the post.
    is_epilogue: bool = False


class Share(Value):
    seat: str
    count: int = 1


class Pledged(Value):
    """To whom a seat gives an item tonight, in place of what it said before. With no shares, it keeps it."""

    seat: str
    item: str
    shares: tuple[Share, ...] = ()
    pm: int = 0


class Whispered(Value):
    """A seat's secret vote, beside its public one."""

    seat: str
    target: str


class Fated(Value):
    """The GM's word on how this phase ends for a seat."""

    seat: str
    fate: Destiny


class Dictated(Value):
    """The GM's word on what a seat learns tonight."""

    seat: str
    text: str


class Explained(Value):
    story: tuple[str, ...]


class Ended(Value):
    winners: tuple[str, ...] = ()


PhaseEntry = (
    Opened
    | Awaited
    | Acknowledged
    | Began
    | Rescheduled
    | Closed
    | Locked
    | Narrowed
    | Asked
    | Offered
    | Answered
    | Ordered
    | Held
    | Dismissed
    | Prepared
    | Drafted
    | Pledged
    | Whispered
    | Fated
    | Dictated
    | Explained
    | Ended
)

# The thread. `post` is a post's key in the ledger.


class Noted(Value):
    """Posts that were read."""

    posts: tuple[Heading, ...]
    # Where they go if they have no number or id to place them by. Empty is at the end.
    before: str = ""
    # In the label of the first that has no number or id, such as p3. The others follow on.
    number: int = 0


class Voted(Value):
    post: str
    readings: tuple[Reading, ...]
    url: str = ""
    # The words around a reading that may be doubted, and the doubt's number.
    excerpt: str = ""
    number: int = 0


class Edited(Value):
    post: str
    readings: tuple[Reading, ...] = ()
    excerpt: str = ""
    # It was missing from its page.
    gone: bool = False
    # The doubt's.
    number: int = 0


class Dated(Value):
    """A post's time, worked out again after the forum's zone was set."""

    post: str
    sent: AwareDatetime | None = None


class Marked(Value):
    """A GM's post that opens or closes a phase. An old file may hold a line that names none."""

    post: str
    boundary: Boundary | None


class Bounded(Value):
    """The GM's own choice of a ballot's first or last post, by its label. Empty lifts the bound."""

    side: Side
    post: str = ""


class Ruled(Value):
    post: str
    ruling: Literal["keep", "ignore", "count"]
    target: str = ""
    # Whose vote it is, if not its author's.
    seat: str = ""


class Entered(Value):
    """A vote that the GM entered by hand."""

    seat: str
    target: str
    # In its label, such as h2.
    number: int = 0


class Placed(Value):
    """The change to the roster in the last so many entries has a place in the thread."""

    entries: int
    at: AwareDatetime
    # The label of the post that the GM said it follows.
    after: str = ""


class Announced(Value):
    """The line by which the last change's notice will be known."""

    notice: str


class Noticed(Value):
    """A GM's post that gives such a notice."""

    post: str
    notice: str


class Tallied(Value):
    """A GM's post that gives a vote count."""

    post: str
    number: int = 0


class Threaded(Value):
    """The match goes on in a new thread, whose posts are numbered afresh."""


class Located(Value):
    """The forum's id for the thread."""

    topic: str


class Paged(Value):
    """A page that was read: its number, the last one's, its first post, and how many it had."""

    page: int
    pages: int
    first: str
    posts: int


class Fetched(Value):
    url: str
    # The id of the page's first post, if it shows one.
    first: int = 0


ThreadEntry = (
    Noted
    | Voted
    | Edited
    | Dated
    | Marked
    | Bounded
    | Ruled
    | Entered
    | Placed
    | Announced
    | Noticed
    | Tallied
    | Threaded
    | Located
    | Paged
    | Fetched
)

# Outcomes, whether the rules or the GM decided them


class Rolled(Value):
    options: tuple[str, ...]
    result: str


class Aimed(Value):
    seat: str
    verb: str
    targets: tuple[str, ...]
    # Its choice from the ability's list.
    choice: str = ""


class Assigned(Value):
    """The player whom a seat's ability is fixed on from now."""

    seat: str
    verb: str
    target: str


class Spent(Value):
    seat: str
    verb: str


class Granted(Value):
    """Sets the uses that are left."""

    seat: str
    verb: str
    uses: int


class Weighted(Value):
    """Sets what a seat's vote counts as."""

    seat: str
    weight: int


class Learned(Value):
    """Reaches the seat by PM at dawn. The kind `text` says just its `finding`."""

    seat: str
    verb: str
    kind: Literal["role", "team", "visits", "visitors", "test", "circle", "nothing", "victim", "text", "letter", "bond"]
    targets: tuple[str, ...] = ()
    finding: str = ""
    seen: tuple[str, ...] = ()
    # A question has already told them, so no PM is needed.
    told: bool = False


class Removed(Value):
    seat: str
    tag: str
    # What the thread is told that they were, and the role that this is true of.
    shown: str = ""
    role: str = ""


class Cleared(Value):
    seat: str


class Confirmed(Value):
    """The thread is told what a seat is."""

    seat: str
    shown: str
    team: str


class Exposed(Value):
    """The thread is told a seat's role, by another's ability."""

    seat: str
    role: str


class Cried(Value):
    """A player's message for the thread. It names no sender."""

    text: str


class Skipped(Value):
    """The next day will not be played."""


class Linked(Value):
    """A seat joins a circle."""

    seat: str
    circle: str
    # Its members leave the game together.
    fatal: bool = False


class Returned(Value):
    seat: str


class Became(Value):
    seat: str
    role: str


class Appointed(Value):
    """With no seat, the office is left empty."""

    office: str
    seat: str = ""


class Introduced(Value):
    team: str


class Won(Value):
    """One seat wins, and play goes on."""

    team: str
    seat: str


class Credited(Value):
    """The GM says that one seat has won, whatever becomes of its team."""

    seat: str


class Passed(Value):
    """An item changes hands. With no giver it comes from the GM, and with no taker it is gone."""

    item: str
    count: int
    giver: str = ""
    taker: str = ""
    # For one that ends: the number of its last day or night.
    until: int = 0


class Amended(Value):
    """What one seat should have sent in a night that is over, and how that night now reads."""

    night: int
    orders: tuple[Ordered, ...] = ()
    pledges: tuple[Pledged, ...] = ()
    answers: tuple[Prepared, ...] = ()
    story: tuple[str, ...] = ()
    # The seats whose results differ, and all that they now learn that night.
    corrected: tuple[str, ...] = ()
    learned: tuple[Learned, ...] = ()
    aimed: tuple[Aimed, ...] = ()


OutcomeEntry = (
    Rolled
    | Credited
    | Passed
    | Amended
    | Aimed
    | Assigned
    | Exposed
    | Cried
    | Skipped
    | Spent
    | Granted
    | Weighted
    | Learned
    | Removed
    | Cleared
    | Confirmed
    | Linked
    | Returned
    | Became
    | Appointed
    | Introduced
    | Won
)

# Posts and PMs. Texts are in gmtool's own markup, so that they can be printed for any forum.


class Posted(Value):
    kind: str
    text: str
    day: int = 0
    election: bool = False
    # The GM's own paragraph in an opening post.
    flavor: str = ""
    # It must not be published sooner, or its timing would show whether a secret question was asked.
    not_before: AwareDatetime | None = None
    # For a count: a hash of the thread and the votes that it was made from.
    basis: str = ""
    item: str = ""


class Queued(Value):
    seat: str
    kind: str
    text: str
    # It turns an order down, so a later order makes it needless: one with that verb, or with any if there is none.
    refuses: bool = False
    verb: str = ""
    # It quotes what the GM pasted, perhaps under the wrong name, so it is never sent before they have seen it.
    needs_a_look: bool = False
    item: str = ""


class Sent(Value):
    """The GM has sent those PMs by hand. With no `items`, it is all of the seat's so far."""

    seat: str
    items: tuple[str, ...] = ()


class Unsent(Value):
    item: str


class Withdrawn(Value):
    item: str


class Reworded(Value):
    """A PM that has yet to go out."""

    item: str
    text: str


class Checked(Value):
    """The forum was read after this post closed a phase. `missed` says that a vote or a PM had been waiting there."""

    item: str
    missed: bool = False


class Synced(Value):
    """The forum's inbox is read up to the PM with this id."""

    pm: int


class Picked(Value):
    """An order that was chosen from lists, so that there are no words to read."""

    does: Does
    verb: str
    targets: tuple[str, ...] = ()
    text: str = ""


class Arrived(Value):
    """A player's PM as the forum showed it. What it comes to is worked out again after an undo."""

    # Below 0 for what a player sent from their own page.
    pm: int
    author: str
    text: str
    # When it was read, and how many phases had begun by then as far as the players knew.
    at: AwareDatetime
    phases: int
    bold: tuple[str, ...] = ()
    # When it was sent, or else its time on the forum's clock.
    sent: AwareDatetime | None = None
    wall: datetime | None = None
    # As in `Received`.
    fingerprint: str = ""
    picked: Picked | None = None

    @property
    def is_from_a_page(self) -> bool:
        return self.pm < 0


class Handled(Value):
    """The PM that arrived with this id is entered, answered or before the GM."""

    pm: int


class Received(Value):
    """A hash of a player's PM, so that it is not entered twice."""

    message: str
    pm: int = 0
    # It may be read again in this phase.
    refused: bool = False


class Requested(Value):
    """Something for the GM to see to. With no post, it came by PM, and is secret."""

    kind: RequestKind
    author: str
    text: str
    post: str = ""
    breach: Breach | None = None
    number: int = 0


class Attended(Value):
    """The GM has seen to a request."""

    number: int


class Jotted(Value):
    """A note of the GM's own. It may be about a seat, and may come up in a phase."""

    text: str
    seat: str = ""
    phase: PhaseKind | None = None
    phase_number: int = 0
    number: int = 0


class Erased(Value):
    """The GM has no more use for a note."""

    number: int


MailEntry = (
    Posted
    | Jotted
    | Erased
    | Queued
    | Sent
    | Unsent
    | Withdrawn
    | Reworded
    | Checked
    | Synced
    | Arrived
    | Handled
    | Received
    | Requested
    | Attended
)


# What has passed between gmtool and the forum. No undo takes these back.


class Connected(Value):
    forum: str
    account: str
    # The newest PM that was in the inbox before gmtool first read it.
    last_pm: int = 0
    # The GM lets the password go unencrypted.
    plain_http: bool = False
    # What the GM logs in with, if it is not the name that their posts show.
    login: str = ""


Chore = Literal["read-thread", "post", "send-pms", "read-pms"]


class Rehearsed(Value):
    """What was tried on the forum before any secret went there."""

    works: tuple[Chore, ...]
    fails: tuple[Chore, ...]


class Disconnected(Value):
    pass


class Identified(Value):
    """The forum has exactly one member of this name."""

    account: str
    member: int


class Handed(Value):
    """It is saved before the forum is given the items, so that after a crash they are looked for and not sent again."""

    items: tuple[str, ...]
    at: AwareDatetime
    part: int = 1
    parts: int = 1
    # The id of the thread's last post just before.
    mark: str = ""
    # The forum has answered, and refused nothing.
    taken: bool = False


class Bounced(Value):
    """The forum does not have them."""

    items: tuple[str, ...]


class Delivered(Value):
    items: tuple[str, ...]
    part: int = 1
    parts: int = 1
    # The id of the post that shows it, if it is known.
    post: str = ""


class Unmarked(Value):
    """The GM had said that these posts were in the thread, and takes that back."""

    items: tuple[str, ...]


class Refreshed(Value):
    """A hash of a text for the first post. It is `settled` once it stands there, or cannot."""

    checksum: str
    settled: bool = False


DeliveryEntry = Connected | Rehearsed | Disconnected | Identified | Handed | Bounced | Delivered | Unmarked | Refreshed

Entry = RosterEntry | PhaseEntry | ThreadEntry | OutcomeEntry | MailEntry | DeliveryEntry
