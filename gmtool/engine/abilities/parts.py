"""What the parts of an ability have in common: each has its own keys, and checks them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from gmtool.errors import Fault, Thing, Worded
from gmtool.rules.schema import Keys, Rules
from gmtool.rules.soundness import must_exist


@dataclass(frozen=True)
class Known:
    """The names in a ruleset. Each check takes the ability's key, and the name that it gives."""

    rules: Rules
    tags: Collection[str]
    verbs: Collection[str]

    def role(self, key: str, name: str) -> Iterator[Fault]:
        return must_exist((key,), Thing.ROLE, name, self.rules.roles)

    def team(self, key: str, name: str) -> Iterator[Fault]:
        return must_exist((key,), Thing.TEAM, name, self.rules.teams)

    def office(self, key: str, name: str) -> Iterator[Fault]:
        return must_exist((key,), Thing.OFFICE, name, self.rules.offices)

    def tag(self, key: str, name: str) -> Iterator[Fault]:
        return must_exist((key,), Thing.TAG, name, self.tags)

    def verb(self, key: str, name: str) -> Iterator[Fault]:
        return must_exist((key,), Thing.VERB, name, self.verbs)

    def wrong(self, key: str, words: str) -> Iterator[Fault]:
        """Any other fault. The words follow the key and a colon, and say what to do."""
        yield Fault((key,), Worded(words))


class Part(Keys):
    """A trigger, a condition, the limits or an effect. Its fields are keys of the ability's table, with defaults.

    Two parts may read the same key, if they give it the same type.
    """

    def faults(self, known: Known) -> Iterator[Fault]:
        """What is wrong with its keys, beyond their types."""
        return iter(())
