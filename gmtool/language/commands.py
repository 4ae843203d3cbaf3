"""A game's own commands in a PM, such as asking for one's status."""

import re
from collections.abc import Collection
from typing import Literal

from gmtool.language.order_words import CANCEL, PASS, PLEASANTRY
from gmtool.rules.schema import Commands
from gmtool.values import Value

CommandKind = Literal["chat", "status", "settings", "leave"]


class Command(Value):
    kind: CommandKind
    message: str = ""


def read(commands: Commands, text: str) -> Command | None:
    if commands.chat:
        chat = re.fullmatch(rf"{_pattern(commands, commands.chat)}[\s:]*(?P<message>.*)", text)
        if chat:
            return Command("chat", chat["message"].strip())
    others: dict[CommandKind, str] = {"status": commands.status, "settings": commands.settings, "leave": commands.leave}
    for kind, word in others.items():
        if word.strip() and re.fullmatch(rf"{_pattern(commands, word)}\W*", PLEASANTRY.sub("", text)):
            return Command(kind)
    return None


def _pattern(commands: Commands, word: str) -> str:
    prefix = rf"(?:{re.escape(commands.prefix)}\s+)?" if commands.prefix else ""
    words = r"\s+".join(re.escape(each) for each in word.split())
    return rf"(?is)\W*{prefix}{words}\b"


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
    if has_a_verb or PASS.search(order) or CANCEL.search(order):
        return [order, *found]
    return found
