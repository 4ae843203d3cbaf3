"""A game's own commands in the thread, such as "PREFIX VOTE Bob". They count on a line of their own, bold or not."""

import re
from collections.abc import Collection, Iterator
from itertools import islice

from gmtool import limits
from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw
from gmtool.language.styled import BOLD, Body
from gmtool.language.votes.lines import LOOK_AHEAD, Find, shown
from gmtool.language.votes.targets import Targets

# One more than a post may hold, so that too many are noticed.
MOST_READ = limits.VOTES_IN_A_POST + 1


class CommandVotes:
    def __init__(self, targets: Targets, prefix: str, night_verbs: Collection[str]) -> None:
        self.targets = targets
        self.night_verbs = night_verbs
        self.on_own_line = re.compile(rf"(?im)^[^\w\n]*{re.escape(prefix)}[^\w\n]+(?P<verb>\w+)(?P<rest>.*)$")
        self.mid_line = re.compile(rf"(?i)\b{re.escape(prefix)}[^\w\n]+(?P<verb>vote|abstain|unvote)\b(?P<rest>.*)")

    def take_out(self, body: Body, voter: str) -> Iterator[Find]:
        """Blanks each command's line, so that it is not read again as a bold vote."""
        for line in islice(self.on_own_line.finditer(body.text), MOST_READ):
            if reading := self._read(line, voter):
                yield Find(line.start("verb"), reading)
                body.text = body.text[: line.start()] + " " * len(line[0]) + body.text[line.end() :]
        for command in islice(self.mid_line.finditer(body.text), MOST_READ):
            place = command.start("verb")
            is_a_bold_vote = body.styles[place] & BOLD and command["verb"].lower() != ABSTAIN
            if not is_a_bold_vote and (reading := self._read(command, voter)):
                yield Find(place, reading._replace(trust="unclear", reason=Flaw.NOT_ON_OWN_LINE))

    def _read(self, command: re.Match[str], voter: str) -> Reading | None:
        verb, words = command["verb"].lower(), shown(command[0])
        if verb == "vote":
            return self.targets.read(words, command["rest"].strip(" :")[:LOOK_AHEAD], voter)
        if verb in (ABSTAIN, UNVOTE):
            return Reading(words, verb)
        if verb in self.night_verbs:
            return Reading(words, trust="ignored", reason=Flaw.NIGHT_ORDER)
        return None
