"""A setup as a GM types or posts it: "2 ROLES, ROLE, ROLE x1", or a list with bullets, headings and descriptions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from gmtool import limits
from gmtool.language.setup.notes import DescriptionSkipped
from gmtool.messages import Note
from gmtool.rules.refusals import SetupTooLarge

# Commas inside brackets or quotes part no roles.
ITEM = re.compile(r"""(?:\([^()]*\)|"[^"]*"|“[^”]*”|[^,\n])+""")
LINE = re.compile(r"""(?:\([^()\n]*\)|"[^"\n]*"|“[^”\n]*”|[^;\n])+""")
MARKUP = re.compile(
    r"(?i)\[/?(?:b|i|u|list|ul|ol|color|size|center|spoiler|font)(?:=[^\]\n]*)?\]|\*\*|__|\[/(?:\*|li)\]"
)
BULLET = re.compile(r"^\s*(?:[-–—*•·●○▪■►>+]+|\[\*\]|\[li\]|#?\d{1,3}\s?[.):]|\(\d{1,3}\)|#\d{1,3}\b)\s*")
NUMBER_AND_DASH = re.compile(r"^\s*(?P<number>\d{1,3})\s+[-–—]\s+")
HEADING = re.compile(r"[\s#=]*(?:[Tt]he )?(?P<team>\w[\w -]{0,30}?)\s*(?:\(\d+\)|\[\d+\])?\s*(?::|[\s#=]*$)")
DASH = re.compile(r"\s+[-–—]+\s+|\s*[–—]\s*|:\s+")
AND = re.compile(r"(?i)(?<=\S)\s+(?:and|&)\s+")
LEADING_WORDS = re.compile(r"^(?:and )?(?:[Aa]n? )?")
COUNT_AFTER = re.compile(r"(?i)(?P<role>.+?)\s*(?:(?:[*×]|\sx)\s*|[(\[][x×]?(?=\d+[)\]]))(?P<count>\d{1,6})[)\]]?")
# A number is no count in "2 Shot ROLE" or "3rd Party".
COUNT_BEFORE = re.compile(r"(?i)[x×]?(?P<count>\d{1,6})\s*(?:[*×]\s*|x\s*|\s+)(?![\s-]*shots?\b)(?P<role>\S.*)")


class Words(Protocol):
    """What a game's words can mean."""

    def is_a_role(self, typed: str, /) -> bool: ...

    def is_a_team(self, typed: str, /) -> bool: ...

    def is_a_team_and_a_role(self, typed: str, /) -> bool: ...


@dataclass
class Listed:
    # The words of each seat's role.
    roles: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


class _Line(NamedTuple):
    text: str
    has_a_bullet: bool


def read(typed: str, words: Words) -> Listed:
    found = Listed()
    described = ""
    for team, item in _items(_lines(typed), words):
        text = BULLET.sub("", item).strip()
        role, count, description = _parts(LEADING_WORDS.sub("", text), words)
        runs_on = described and not BULLET.match(item) and text[:1].islower() and not words.is_a_role(role)
        if runs_on:
            found.notes.append(DescriptionSkipped(described, text))
            continue
        described = role if description else ""
        if description:
            found.notes.append(DescriptionSkipped(role, description))
        if len(found.roles) + count > limits.PLAYERS:
            raise SetupTooLarge()
        if role:
            found.roles += [_on_the_team(team, role, words)] * count
    return found


def _lines(typed: str) -> list[_Line]:
    """A number and a dash are a bullet if the numbers run 1, 2, 3, and otherwise a count."""
    texts = [text for text in LINE.findall(MARKUP.sub("", typed).replace("[*]", "\n[*]")) if text.strip()]
    numbers = [int(found["number"]) for text in texts if (found := NUMBER_AND_DASH.match(text))]
    is_numbered = numbers == list(range(1, len(numbers) + 1))
    texts = [NUMBER_AND_DASH.sub("- " if is_numbered else r"- \g<number> ", text) for text in texts]
    return [_Line(text, BULLET.match(text) is not None) for text in texts]


def _items(lines: Sequence[_Line], words: Words) -> Iterator[tuple[str, str]]:
    """Each with the team that heads it. A heading holds for its own line, or if it stands alone until the next."""
    team, stands_alone = "", False
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        text, heading = line.text, HEADING.match(line.text)
        if heading and _is_a_heading(heading, following, words):
            text = text[heading.end() :]
            team, stands_alone = heading["team"], not text.strip()
        elif not stands_alone:
            team = ""
        is_one_of_a_list = len(lines) > 1 and _parts(BULLET.sub("", text).split(",")[0], words)[2]
        for item in [text] if is_one_of_a_list else ITEM.findall(text):
            yield from ((team, each) for each in _either_side_of_an_and(item, words))


def _either_side_of_an_and(item: str, words: Words) -> list[str]:
    """ "ROLE and 3 ROLES" is two items, unless the whole is one role."""
    sides = AND.split(item)
    are_roles = len(sides) > 1 and all(words.is_a_role(_counted(LEADING_WORDS.sub("", side))[0]) for side in sides)
    return sides if are_roles and not words.is_a_role(_counted(item)[0]) else [item]


def _is_a_heading(heading: re.Match[str], following: _Line | None, words: Words) -> bool:
    """A team's name with nothing under it is one of its plain players."""
    name, rest = heading["team"], heading.string[heading.end() :].strip()
    has_a_colon = heading[0].endswith(":")
    if words.is_a_team_and_a_role(name):
        if has_a_colon:
            return not rest or words.is_a_role(_parts(rest.split(",")[0], words)[0])
        return following is not None and following.has_a_bullet
    if not words.is_a_team(name):
        return False
    under = HEADING.fullmatch(following.text) if following else None
    return has_a_colon or (following is not None and not (under and words.is_a_team(under["team"])))


def _parts(text: str, words: Words) -> tuple[str, int, str]:
    """Its role, how many there are, and its description. What follows a dash may be more of the role."""
    role, count = _counted(text)
    dash = DASH.search(text)
    if not dash or words.is_a_role(role):
        return role, count, ""
    before, before_count = _counted(text[: dash.start()])
    if words.is_a_team(before) or before.count('"') % 2 or before.count("(") > before.count(")"):
        return role, count, ""
    return before, before_count, text[dash.end() :].strip()


def _counted(text: str) -> tuple[str, int]:
    text = text.strip()
    several = COUNT_AFTER.fullmatch(text) or COUNT_BEFORE.fullmatch(text)
    return (several["role"], int(several["count"])) if several else (text, 1)


def _on_the_team(team: str, role: str, words: Words) -> str:
    """A role that can only be on another team ends no list, and keeps its own."""
    if team.lower() in role.lower():
        return role
    return role if words.is_a_role(role) and not words.is_a_role(f"{team} {role}") else f"{team} {role}"
