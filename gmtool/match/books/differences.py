"""What would have differed in an amended night. All of it is secret."""

from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.messages import Audience, Note
from gmtool.publish.private_views import Finding
from gmtool.text import for_a_shell, listing, so_many


class Difference(Note):
    """One that is private, and is applied."""

    player: str


class ResultChanged(Difference):
    was: list[Finding]
    now: list[Finding]

    def worded(self, to: Audience) -> str:
        return f"The result of {self.player} was {_in_short(self.was)}, and is now {_in_short(self.now)}."


def _in_short(results: list[Finding]) -> str:
    found = []
    for each in results:
        said = "no result" if each.kind == "nothing" else each.finding or listing(each.seen)
        found.append(f'"{said}" of {listing(each.targets)}' if each.targets else f'"{said}"')
    return listing(found) if found else "nothing"


class UsesChanged(Difference):
    verb: str
    was: int
    now: int

    def worded(self, to: Audience) -> str:
        return f'The uses of "{self.verb}" left to {self.player} go from {self.was} to {self.now}.'


class ItemMoved(Difference):
    item: str
    count: int
    giver: str

    def worded(self, to: Audience) -> str:
        return f"From {self.giver} to {self.player}: {so_many(self.count, self.item)}."


class Overrule(Note):
    """One that is not applied, with the command that would bring it about today."""

    player: str
    what: str
    # Empty if there is none, or if it is already so.
    command: str
    button: str = ""

    def worded(self, to: Audience) -> str:
        if not self.command:
            return f"{self.player} {self.what}."
        how = to.either(terminal=f"{to.gmtool} {self.command}", console=f"“{self.button}”, under Players.")
        return f"{self.player} {self.what}. To bring that about today: {how}"


class NotAsked(Note):
    name: str
    verb: str

    def worded(self, to: Audience) -> str:
        asked = f'{self.name} would have been asked about "{self.verb}"' if self.name else "You would have been asked"
        return f"{asked}, and that is taken as a pass. To give an answer, amend that too."


class UsesNotCorrected(Note):
    name: str
    verb: str

    def worded(self, to: Audience) -> str:
        return f'{self.name}\'s uses of "{self.verb}" would differ, but have since been spent or lost, so they stay.'


class ItemNotMoved(Note):
    item: str
    count: int
    giver: str
    taker: str

    def worded(self, to: Audience) -> str:
        what = so_many(self.count, self.item)
        return (
            f"{self.taker} should have {what} from {self.giver}, who no longer has that. Give it by hand if you wish."
        )


def not_applied(state: State, then: State, gone: list[str], before: Resolution, after: Resolution) -> list[Overrule]:
    """`gone` are those who were announced as leaving."""
    found = []
    for key, seat in state.seats.items():
        name = for_a_shell(seat.name)
        if key in gone and key not in after.leaving:
            command = f"override return {name}" if seat.out else ""
            found.append(Overrule(seat.name, "would have stayed in the game", command, "Bring back"))
        elif key in after.leaving and key not in gone:
            command = "" if seat.out else f"override take {name}"
            found.append(Overrule(seat.name, "would have left the game", command, "Set the fate"))
        elif before.converts.get(key) != after.converts.get(key):
            role = after.converts.get(key, then.seats[key].role)
            command = "" if seat.out or seat.role == role else f"override role {name} {for_a_shell(role)}"
            what = f"would have ended the night as {then.rules.roles[role].name}"
            found.append(Overrule(seat.name, what, command, "Change the role"))
    for entry in after.entries:
        if isinstance(entry, e.Appointed) and entry not in before.entries:
            name, title = state.name_of(entry.seat), state.rules.offices[entry.office].name
            command = f"override office {entry.office} {for_a_shell(name)}"
            found.append(Overrule(name, f"would have become {title}", command, "Appoint"))
    for entry in before.entries:
        if isinstance(entry, e.Linked) and entry not in after.entries:
            found.append(Overrule(state.name_of(entry.seat), "would not have joined a group, and stays in it", ""))
    return found
