"""What one player may know. Each field but `to` is a template's variable, as docs/templates.md lists them."""

from typing import ClassVar

from gmtool.publish.rulebook import AbilityText, ChosenSetting
from gmtool.rules.schema import Commands
from gmtool.values import Value

# In every PM


class OwnAbility(AbilityText):
    left: int | None
    # What the letter has yet to say of it.
    letter: str
    # The one that lends it, if any.
    item: str = ""


class OwnItem(Value):
    name: str
    count: int
    about: str
    may_give: bool


class Finding(Value):
    when: str
    kind: str
    verb: str
    targets: list[str]
    finding: str
    seen: list[str]


class Circle(Value):
    """A group whose members know one another, and perhaps no more than that."""

    name: str
    others: list[str]
    trusted: bool
    # The address of its private topic.
    topic: str = ""


class You(Value):
    name: str
    role: str
    about: str
    # The same and more, said to the player. Empty if the ruleset does not say it so.
    letter: str
    # Whom everyone knows that they play, and whom the cast has dealt them.
    character: str
    secret_character: str
    story: str
    safeclaim: str
    holds: list[OwnItem]
    note: str
    circles: list[Circle]
    team: str
    goal: str
    abilities: list[OwnAbility]
    # Everyone whom they have been told of: their known `teammates`, and the `known` others.
    allies: list[str]
    teammates: list[str]
    known: list[str]
    # Each of the `known` has one of these.
    known_roles: list[str]
    knows_team: bool
    apart: bool
    meets_later: bool
    chat: str
    # The address of their private topic, if they have one.
    topic: str
    out: bool
    learned: list[Finding]
    # Whom they win by getting voted out.
    targets: list[str]


class Player(Value):
    you: You
    commands: Commands


# In each kind of PM


class PrivateView(Value):
    """A PM's variables. It names its one reader, so it cannot be queued for another."""

    template: ClassVar[str]

    to: str


class Role(PrivateView):
    template = "role"
    # They are asked to reply before the match begins.
    confirm: bool = False


class Conversion(PrivateView):
    template = "conversion"


class Introduction(PrivateView):
    template = "introduction"

    joined: str = ""


class Question(Value):
    kind: str
    verb: str
    options: list[str]


class Prompt(PrivateView):
    template = "prompt"

    question: Question


class Results(PrivateView):
    template = "result"

    results: list[Finding]


class Correction(Results):
    template = "correction"

    night: str


class Items(PrivateView):
    """Each change is such as "2 NAME"."""

    template = "items"

    gained: list[str]
    lost: list[str]


class Status(PrivateView):
    template = "status"

    orders: list[str]


class Replacement(PrivateView):
    template = "replacement"

    old: str
    orders: list[str]
    confirm: bool = False


class Reminder(PrivateView):
    template = "reminder"

    owed: list[str]
    # Their orders whose target has left the game.
    void: tuple[str, ...] = ()


class Prod(PrivateView):
    template = "prod"
    silence: str
    number: int


class Topic(PrivateView):
    template = "topic"


class Settings(PrivateView):
    template = "settings"

    settings: list[ChosenSetting]


class Chat(PrivateView):
    template = "chat"

    sender: str
    message: str


class GmMessage(PrivateView):
    """The GM's own words, which come as its flavor."""

    template = "message"


class ToASpectator(PrivateView):
    """The address of their topic, or else the GM's own words, which come as its flavor."""

    template = "spectator"

    name: str
    topic: str = ""


class Reply(PrivateView):
    template = "reply"

    reply: str
