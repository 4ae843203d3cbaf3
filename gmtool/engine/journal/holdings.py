"""What a player carries: a named count on a seat."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass
class Holding:
    count: int = 0
    # For an item that lends abilities: the uses that are gone, by verb, of all its copies together.
    spent: Counter[str] = field(default_factory=Counter)
    # For one that ends: the number of each copy's last day or night, the soonest first.
    until: list[int] = field(default_factory=list)

    def split_off(self, count: int, uses_of_one: Mapping[str, int]) -> "Holding":
        """The copies that have been used, or that end soonest, go first."""
        is_all_of_it = count >= self.count
        taken = Holding(min(count, self.count))
        for verb, spent in self.spent.items():
            taken.spent[verb] = spent if is_all_of_it else min(spent, count * uses_of_one.get(verb, 0))
        taken.until, self.until = self.until[:count], self.until[count:]
        self.count -= taken.count
        self.spent.subtract(taken.spent)
        return taken

    def add(self, other: "Holding") -> None:
        self.count += other.count
        self.spent.update(other.spent)
        self.until = sorted([*self.until, *other.until])
