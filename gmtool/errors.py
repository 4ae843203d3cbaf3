"""Refusals: the errors that a user can cause. Here are the base, and those of any file."""

from enum import Enum

from gmtool import limits
from gmtool.messages import ANYONE, Audience, Code, Message, suggest
from gmtool.values import Value

# A place in a TOML file, such as ("roles", "ID", "team").
Key = tuple[str | int, ...]


class Refusal(Code, Exception):
    """It has a cause and a remedy. Whoever raises one has changed nothing."""

    def message(self, to: Audience) -> Message:
        raise NotImplementedError

    def worded(self, to: Audience) -> str:
        return self.message(to).text

    def as_a_fault(self) -> str:
        """To follow a key or a line, and a colon."""
        return self.worded(ANYONE)


class SecretRefusal(Refusal):
    """Its words tell of the setup, so they are not fit for a screenshot."""


class Worded(Refusal):
    """From the two kinds of code that bring their own words: a front end, and an effect."""

    cause: str
    remedy: str = ""

    def message(self, to: Audience) -> Message:
        return Message(self.cause, self.remedy)


class Thing(Enum):
    """What can be asked for by name."""

    ROLE = "role"
    TEAM = "team"
    OFFICE = "office"
    SETTING = "setting"
    SEAT = "seat"
    ITEM = "item"
    NIGHT = "past night"
    TAG = "tag"
    VERB = "verb"
    FORUM = "forum called"
    KIND_OF_POST = "kind of post"
    KIND_OF_ENTRY = "kind of entry"


class NoSuch(Refusal):
    thing: Thing
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'There is no {self.thing.value} "{self.typed}".', suggest(self.typed, self.choices))

    def as_a_fault(self) -> str:
        if not self.typed:
            return f"name a {self.thing.value} here. {suggest('', self.choices)}"
        return f'there is no {self.thing.value} "{self.typed}". {suggest(self.typed, self.choices)}'


# Any file


class CannotRead(Refusal):
    path: str
    system_says: str

    def message(self, to: Audience) -> Message:
        return Message(f"Cannot read {self.path}: {self.system_says}.", "Check the file's name and folder.")


class TooManyBytes(Refusal):
    name: str
    most: int

    def message(self, to: Audience) -> Message:
        cause = f"{self.name} is over the limit of {self.most // limits.MEGABYTE} MB."
        return Message(cause, "Check the file, or split it.")


class NotToml(Refusal):
    source: str
    line: int
    parser_says: str
    has_curly_quotes: bool
    has_odd_space: bool

    def message(self, to: Audience) -> Message:
        cause = f"{self.source}, line {self.line}: {self.parser_says}."
        if self.has_curly_quotes:
            cause += ' It has curly quotes, where TOML needs straight ones (").'
        elif self.has_odd_space:
            cause += " It has a non-breaking or invisible space: type the line again."
        return Message(cause, "Mend that line.")


class NestedTooDeeply(Refusal):
    source: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.source} is nested too deeply.", "Mend that line.")


# One key of a TOML file


class Fault(Value):
    key: Key
    problem: Refusal

    @property
    def text(self) -> str:
        return f"{'.'.join(names_in(self.key))}: {self.problem.as_a_fault()}"


class Faults(Refusal):
    faults: list[Fault]

    def message(self, to: Audience) -> Message:
        return Message("; ".join(fault.text for fault in self.faults))


class UnknownKey(Refusal):
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f"there is no such key. {suggest(self.typed, self.choices)}")


class MissingKey(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("this key is missing. Add it.")


class NotAllowed(Refusal):
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is not allowed. {suggest(self.typed, self.choices)}')


class Shape(Enum):
    LIST = "a list"
    TABLE = "a table of keys"
    WHOLE_NUMBER = "a whole number"
    TRUE_OR_FALSE = "true or false"
    TEXT = "text"


class WrongShape(Refusal):
    wanted: Shape
    given: object

    def message(self, to: Audience) -> Message:
        if self.wanted is Shape.LIST:
            return Message(f'this must be a list, such as ["{self.given}"].')
        if self.wanted is Shape.TABLE:
            return Message("this must be a table of keys.")
        return Message(f"this must be {self.wanted.value}, not {self.given!r}.")


class WrongValue(Refusal):
    checker_says: str
    given: object

    def message(self, to: Audience) -> Message:
        return Message(f"{self.checker_says.replace('Input should', 'this must')}, not {self.given!r}.")


def names_in(key: Key) -> list[str]:
    """A key without its places in lists."""
    return [part for part in key if isinstance(part, str)]
