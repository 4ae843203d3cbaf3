"""The terms on which an ability is used, whatever its effects. Modifiers set most of them."""

from collections.abc import Iterator
from typing import Literal

from gmtool.engine.abilities.parts import Known, Part
from gmtool.errors import Fault

Kind = Literal["killing", "protective", "investigative", "blocking", "other"]


class Terms(Part):
    # With no order, dice choose the target.
    compulsive: bool = False
    # Whose team the target must be on, for it to work.
    works_on: Literal["anyone", "own-team", "other-teams"] = "anyone"
    only_team: str = ""
    # Its player dies unless the target is truly on this team.
    dies_unless_team: str = ""
    # Its target is a player who is out.
    on_the_out: bool = False
    # What someone who notices it is told, if not what its effects say.
    kind: Kind | None = None
    # What the target is told. {sender} is its player.
    loud: str = ""
    # Of a player's orders that share this word, only the last stands.
    one_of: str = ""
    # It is sent in place of that verb, which may be the team's.
    in_place_of: str = ""
    # Its player does nothing else that night.
    alone: bool = False
    # In a loop of changers of one stage, nobody need be asked.
    goes_first: bool = False
    # The part of a stacked role that it came from.
    power: str = ""

    def faults(self, known: Known) -> Iterator[Fault]:
        for key, team in (("only_team", self.only_team), ("dies_unless_team", self.dies_unless_team)):
            if team:
                yield from known.team(key, team)
        if self.in_place_of:
            yield from known.verb("in_place_of", self.in_place_of)

    def describe(self) -> list[str]:
        found = []
        if self.on_the_out:
            found.append("It names a player who is out.")
        if self.compulsive:
            found.append("It must be used: with no order, dice choose the target.")
        if self.works_on == "own-team":
            found.append("It works only on a player of the same team.")
        elif self.works_on == "other-teams":
            found.append("It works only on a player of another team.")
        if self.loud:
            found.append("The target is told who visited.")
        if self.in_place_of:
            found.append(f'It is sent in place of "{self.in_place_of}".')
        if self.alone:
            found.append("No other order can be sent that night.")
        return found
