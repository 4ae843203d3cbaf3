"""Effects that hand an item over, make one, or take one."""

from collections.abc import Iterator
from dataclasses import field
from itertools import count

from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage
from gmtool.engine.abilities.parts import Known
from gmtool.engine.journal import entries as e
from gmtool.errors import Fault


class Give(Effect):
    """Any holder may, so no ruleset names this effect."""

    word = "give"
    stage = Stage.AFTERMATH

    item: str = ""
    count: int = 1

    def describe(self) -> str:
        return "A gift lands at dawn, after all else, unless either of the two leaves that night."

    @property
    def goes_last(self) -> bool:
        return True

    def apply(self, run: Resolution, action: Action) -> bool:
        if action.seat in run.leaving or action.target in run.leaving:
            action.say("It does not happen, as one of the two is gone.")
            return False
        if _left(run, action.seat, self.item) < self.count:
            action.say("They no longer have that to give.")
            return False
        run.gifts.append(e.Passed(self.item, self.count, action.seat, action.target))
        return True


def _left(run: Resolution, seat: str, item: str) -> int:
    parted_with = sum(gift.count for gift in run.gifts if (gift.giver, gift.item) == (seat, item))
    return run.state.count_of(seat, item) - parted_with


class Steal(Effect):
    word = "steal"
    stage = Stage.AFTERMATH

    def describe(self) -> str:
        return "Takes one of the target's items at dawn, by dice."

    def apply(self, run: Resolution, action: Action) -> bool:
        state, victim = run.state, action.target
        carried = [state.items[name] for name in state.seats[victim].holds if _left(run, victim, name)]
        loot = [item.name for item in carried if not (item.hidden or item.fixed)]
        if not loot or victim == action.seat or not run.leaving.keys().isdisjoint((victim, action.seat)):
            run.tell(action, action.seat, "You came away with nothing.")
            return False
        item = run.roll(f"{action.seat} {action.verb}", loot) if len(loot) > 1 else loot[0]
        run.gifts.append(e.Passed(item, 1, victim, action.seat))
        action.say(f"They take: {item}.")
        return True


class Invent(Effect):
    word = "invent"
    stage = Stage.AFTERMATH
    takes = "choice"

    # What its player may choose, each once, with the role that the item then lends.
    offers: dict[str, str] = field(default_factory=dict)

    def describe(self) -> str:
        return "Gives a player a power, as an item."

    @property
    def choices(self) -> list[str]:
        return list(self.offers)

    def faults(self, known: Known) -> Iterator[Fault]:
        if not self.offers:
            yield from known.wrong("offers", "give each choice, with the role that it lends.")
        for role in self.offers.values():
            yield from known.role("offers", role)

    def apply(self, run: Resolution, action: Action) -> bool:
        if action.target in run.leaving:
            action.say(f"It is wasted: {run.who(action.target)} is gone.")
            return False
        item = self._item(run, action.text)
        run.marks.append(e.Passed(item, 1, taker=action.target))
        action.say(f"{run.who(action.target)} receives: {item}.")
        return True

    def _item(self, run: Resolution, choice: str) -> str:
        """Its name is numbered if the match has another thing called so."""
        new = {entry.name: entry for entry in run.entries if isinstance(entry, e.Described)}
        known, role = run.state.items | new, self.offers[choice]
        names = (f"{choice} invention {number if number > 1 else ''}".strip() for number in count(1))
        name = next(name for name in names if name not in known or known[name].lends == role)
        if name not in known:
            run.record(e.Described(name, role))
        return name
