"""The story of a phase in words: for the GM's preview, and for the players once the match is over."""

from typing import assert_never

from gmtool.engine.abilities import story as s
from gmtool.engine.abilities.effects.effect import Stage
from gmtool.messages import ANYONE
from gmtool.publish import labels
from gmtool.text import listing, plural, sentences, the, without_repeats
from gmtool.values import Value

TIE_BREAKS = {
    s.TieBreak.HOLDER_IS_TIED: "is one of the two tied, so it falls on",
    s.TieBreak.STANDING_VOTE: "settles the tie with a standing vote for",
    s.TieBreak.CHOICE: "settles the tie by choosing",
}


class Told(Value):
    text: str
    rule: str = ""


def _details(lines: list[s.Line]) -> list[str]:
    return [text for line in lines if (text := told(line).text)]


def _rules(own: str, details: list[s.Line]) -> str:
    """An action's own rule, and that of each thing that befell it."""
    return sentences(*without_repeats([own, *(told(line).rule for line in details)]))


def told(line: s.Line) -> Told:
    match line:
        case s.NobodyChosen():
            rule = "" if line.had_leaders else "No player has the votes that the ballot needs."
            return Told("The vote chooses nobody.", rule)
        case s.Chosen():
            rule = "More than half of the votes end the ballot." if line.by_majority else "The most votes decide."
            return Told(f"The vote falls on {line.name or 'nobody'}.", rule)
        case s.TiedForNobody():
            return Told(f"The vote is tied between {listing(line.names)}.", "A tie chooses nobody.")
        case s.TooFewVotes():
            return Told("The vote chooses nobody.", f"It takes at least {plural(line.least, 'vote')}.")
        case s.FirstToTheTotal():
            tie = f"The vote is tied between {listing(line.tied)}"
            return Told(f"{tie}, and falls on {line.name}.", "A tie goes to whoever reached that total first.")
        case s.AllTiedGo():
            return Told(f"The vote is tied, and falls on {listing(line.names)}.", "In a tie, all of the tied go.")
        case s.RunOff():
            rule = "The votes are dropped, and the day goes on for half its length."
            return Told(f"The vote is tied, so there is a run-off between {listing(line.names)}.", rule)
        case s.TieBroken():
            return Told(f"{line.office} {line.holder} {TIE_BREAKS[line.how]} {line.name}.", line.rule)
        case s.TieLeftToDice():
            return Told(f"The {line.office} leaves the tie to the dice.", line.rule)
        case s.DiceRolled():
            return Told(f"The dice choose {line.name} from {listing(line.options)}.")
        case s.Elected():
            return Told(f"{line.name} is elected {line.office}.")
        case s.VotedOut():
            return Told(f"{line.who} is voted out.")
        case s.Acted():
            order = f"{line.who}: {labels.order(line.verb, line.targets, True, line.text)}."
            return Told(" ".join([order, *_details(line.details)]), _rules(line.rule, line.details))
        case s.Parted():
            return Told(" ".join(_details(line.details)), _rules(line.rule, line.details))
        case s.Said():
            return Told(line.text, line.rule)
        case s.Stranded():
            return Told(f"{line.who} goes with the last of their team.", line.rule)
        case s.TookOver():
            return Told(f"{line.who} takes over from {line.leaver}.", line.rule)
        case s.CalledOff():
            return Told(f'There is no "{line.verb}" tonight, because of it.')
        case s.FirstInLoop(by_stage=True):
            order = ", ".join(stage.name.lower() for stage in (Stage.SWAP, Stage.BLOCK, Stage.REDIRECT))
            return Told(f"It goes first in a loop, by the order {order}.")
        case s.FirstInLoop():
            return Told("It goes first in a loop.")
        case s.NobodyActed():
            return Told("Nobody acts.")
        case s.OrderTooLate():
            return Told(f"An order from {line.who} does not count.", line.why.message(ANYONE).cause)
        case s.OrderVoid():
            order = labels.order(line.verb, line.targets)
            return Told(
                f"An order from {line.who} does not count: {order}.",
                "Its target had left the game, or come back to it.",
            )
        case s.TeamUndecided():
            rule = "The whole team must agree." if line.needs_all else "The team's vote chose nobody."
            team = the(line.team, "The")
            return Told(f'{team} settle on nobody for "{line.verb}".', rule)
        case s.ToldButSpent():
            return Told(f'{line.who} is told about {listing(line.victims)}, but has no "{line.verb}" left.', line.rule)
        case s.Declined():
            return Told(f"{line.who} does not {line.verb} {listing(line.victims)}.", line.rule)
        case s.TriedToSave():
            upshot = "It spares them." if line.worked else "It does not help them."
            return Told(f"{line.who}: {line.verb} {line.name}. {upshot}", line.rule)
        case s.Immune():
            return Told(f"{line.who} cannot be voted out." if line.by_vote else f"{line.who} is immune.", line.rule)
        case s.SparedByGm():
            return Told(f"The GM spares {line.name}.")
        case s.TakenByGm():
            return Told(f"The GM takes {line.name}.")
        case s.ToldByGm():
            return Told(f"The GM tells {line.who}: {line.text}")
        case _:
            assert_never(line)
