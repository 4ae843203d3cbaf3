"""A game's own commands in a PM, such as asking for one's status."""

import re
from collections.abc import Collection
from typing import Literal

from gmtool.language.grammar import lexicon
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.wordlist import Word, WordReader, all_mean, has
from gmtool.language.names.roster import Roster
from gmtool.rules.schema import Commands
from gmtool.values import Value

CommandKind = Literal["chat", "status", "settings", "leave"]
COURTESIES = (Sense.GREETS, Sense.WISHES, Sense.POLITE, Sense.FILLER, Sense.NOW, Sense.GM)
PUNCTUATION = (Sense.STOP, Sense.COMMA, Sense.QUESTION_MARK, Sense.COLON, Sense.QUOTE_MARK)
LONGEST_COMMAND = 200


class Command(Value):
    kind: CommandKind
    message: str = ""


def read(commands: Commands, text: str) -> Command | None:
    if commands.chat:
        chat = re.fullmatch(rf"\W*{_pattern(commands, commands.chat)}[\s:]*(?P<message>(?s:.*))", text, re.IGNORECASE)
        if chat:
            return Command("chat", chat["message"].strip())
    others: dict[CommandKind, str] = {"status": commands.status, "settings": commands.settings, "leave": commands.leave}
    for kind, word in others.items():
        is_short = len(text) <= LONGEST_COMMAND
        found = (
            re.search(rf"(?<!\w){_pattern(commands, word)}", text, re.IGNORECASE) if word.strip() and is_short else None
        )
        if found and all_mean(_words(f"{text[: found.start()]} {text[found.end() :]}"), *COURTESIES, *PUNCTUATION):
            return Command(kind)
    return None


def _pattern(commands: Commands, word: str) -> str:
    prefix = rf"(?:{re.escape(commands.prefix)}\s+)?" if commands.prefix else ""
    words = r"\s+".join(re.escape(each) for each in word.split())
    return rf"{prefix}{words}\b"


def _words(text: str) -> list[Word]:
    return WordReader(lexicon.of(), Roster({})).read(text)


def sections(commands: Commands, verbs: Collection[str], text: str) -> list[str]:
    """A PM that mixes the game's commands with an order, as one text for each. The order comes first."""
    order = ""
    found: list[str] = []
    is_chatting = False
    for line in text.splitlines(keepends=True):
        has_the_prefix = line.lower().split()[:1] == [commands.prefix.lower()]
        if command := read(commands, line):
            found.append(line)
            is_chatting = command.kind == "chat"
        elif is_chatting and not has_the_prefix:
            found[-1] += line
        else:
            order += line
            is_chatting = False
    if not found:
        return [text]
    has_a_verb = any(word in verbs for word in re.findall(r"\w+", order.lower()))
    if has_a_verb or has(_words(order), Sense.PASSES, Sense.NOBODY, Sense.WITHDRAWS, Sense.UNVOTE):
        return [order, *found]
    return found
