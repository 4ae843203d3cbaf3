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


class CarriedChanged(Difference):
    item: str
    gains: bool

    def worded(self, to: Audience) -> str:
        return f'{self.player} {"now carries" if self.gains else "no longer carries"} "{self.item}".'


class CarriedNotCorrected(Note):
    name: str
    item: str
    gains: bool

    def worded(self, to: Audience) -> str:
        would = f'{self.name} would {"" if self.gains else "not "}have carried "{self.item}"'
        return f"{would}. That is over by now, so whatever came of it stays. Overrule it if you wish."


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


def _new_roles(outcome: Resolution) -> dict[str, str]:
    """But for a backup's, which follows from who leaves."""
    became = {each.seat: each.role for each in outcome.entries if isinstance(each, e.Became)}
    return {seat: role for seat, role in became.items() if seat in outcome.converts or seat in outcome.stripped}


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
        elif _new_roles(before).get(key) != _new_roles(after).get(key):
            role = _new_roles(after).get(key, then.seats[key].role)
            known = state.rules.roles.get(role)
            command = "" if seat.out or seat.role == role or not known else f"override role {name} {for_a_shell(role)}"
            what = f"would have ended the night as {known.name if known else 'another role'}"
            found.append(Overrule(seat.name, what, command, "Change the role"))
    for entry in after.entries:
        if isinstance(entry, e.Appointed) and entry not in before.entries:
            name, title = state.name_of(entry.seat), state.rules.offices[entry.office].name
            command = f"override office {entry.office} {for_a_shell(name)}"
            found.append(Overrule(name, f"would have become {title}", command, "Appoint"))
    for entry in (each for each in after.entries if each not in before.entries):
        found += _would_have(state, entry, gone)
    for entry in (each for each in before.entries if each not in after.entries):
        found += _would_not_have(state, entry)
    for entry in before.entries:
        if isinstance(entry, e.Linked) and entry not in after.entries:
            found.append(Overrule(state.name_of(entry.seat), "would not have joined a group, and stays in it", ""))
    return found


def _would_have(state: State, entry: e.Entry, gone: list[str]) -> list[Overrule]:
    match entry:
        case e.Returned():
            name = state.name_of(entry.seat)
            command = f"override return {for_a_shell(name)}" if state.seats[entry.seat].out else ""
            return [Overrule(name, "would have come back", command, "Bring back")]
        case e.Exposed():
            return [Overrule(state.name_of(entry.seat), "would have had their role made public", "")]
        case e.Cried():
            return [Overrule("The thread", f'would have been told: "{entry.text}"', "")]
        case e.Removed() if entry.seat in gone and (out := state.seats[entry.seat].out) and out.shown != entry.shown:
            what = f"would have been revealed as {entry.shown}" if entry.shown else "would not have been revealed"
            return [Overrule(state.name_of(entry.seat), what, "")]
    return []


def _would_not_have(state: State, entry: e.Entry) -> list[Overrule]:
    match entry:
        case e.Returned():
            return [Overrule(state.name_of(entry.seat), "would have stayed out", "")]
        case e.Exposed():
            return [Overrule(state.name_of(entry.seat), "would not have had their role made public", "")]
        case e.Cried():
            return [Overrule("The thread", f'would not have been told: "{entry.text}"', "")]
    return []
