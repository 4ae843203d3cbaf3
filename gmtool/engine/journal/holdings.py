"""What a player carries: a named count on a seat."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass
class Holding:
    count: int = 0
    # For an item that lends abilities: the uses that are gone, by verb, of all its copies together.
    spent: Counter[str] = field(default_factory=Counter)

    def split_off(self, count: int, uses_of_one: Mapping[str, int]) -> "Holding":
        """The copies that have been used go first."""
        is_all_of_it = count >= self.count
        taken = Holding(min(count, self.count))
        for verb, spent in self.spent.items():
            taken.spent[verb] = spent if is_all_of_it else min(spent, count * uses_of_one.get(verb, 0))
        self.count -= taken.count
        self.spent.subtract(taken.spent)
        return taken

    def add(self, other: "Holding") -> None:
        self.count += other.count
        self.spent.update(other.spent)
