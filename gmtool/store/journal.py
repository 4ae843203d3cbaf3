"""The match file's text. Commands only ever add a step to it, so that a GM's own comments survive."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

import tomli_w
from pydantic import AwareDatetime

from gmtool.engine.entries import Entry
from gmtool.engine.fold import apply
from gmtool.engine.state import State
from gmtool.errors import Refusal, suggest
from gmtool.records import Faults, Key, Record, build, parse_toml
from gmtool.rules.load import Table, compile_rules

FORMAT = 1
HEADING = "# A gmtool match. It holds every secret: keep it from the players.\n"
END = "[end] # gmtool looks for this line, to know that the file is whole.\n"
MEND = "Mend the file, or go back to the last good copy: gmtool check --restore"


class Newer(Refusal):
    """A later release wrote the file."""


@dataclass(frozen=True)
class Header(Record):
    format: int
    name: str
    seed: str
    created: AwareDatetime
    rules: dict[str, Any]


@dataclass
class Step(Record):
    """What one command did. An undo or a redo is a step too, so nothing is ever erased."""

    at: AwareDatetime
    did: str
    move: Literal["do", "undo", "redo"] = "do"
    entry: list[Any] = field(default_factory=list)


@dataclass
class Journal:
    state: State
    steps: list[Step] = field(default_factory=list)
    standing: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)


def begin(name: str, seed: str, created: datetime, rules: Table) -> str:
    return HEADING + tomli_w.dumps(dataclasses.asdict(Header(FORMAT, name, seed, created, rules))) + "\n" + END


def extend(text: str, step: Step) -> str:
    written = "[[step]]\n" + tomli_w.dumps(_plain(dataclasses.replace(step, entry=[])))
    for entry in step.entry:
        table = {"step": {"entry": {"entry": type(entry).__name__.lower(), **_plain(entry)}}}
        # Dumped alone, so that tomli-w cannot choose to write the list of entries inline.
        written += "\n" + tomli_w.dumps(table, multiline_strings=True).replace("[step.entry]", "[[step.entry]]", 1)
    end = [found.start() for found in re.finditer(r"(?m)^[ \t]*\[[ \t]*end[ \t]*\]", text)][-1]
    return f"{text[:end]}{written}\n{text[end:]}"


def _plain(value: Any) -> Any:
    if not dataclasses.is_dataclass(value):
        return [_plain(each) for each in value] if isinstance(value, tuple) else value
    held = ((key, getattr(value, key.name)) for key in dataclasses.fields(value))
    return {key.name: _plain(each) for key, each in held if each != key.default and each != []}


def parse(text: str, source: str) -> Journal:
    stated = re.search(r"(?m)^format *= *(\d{1,9})\b", text)
    if stated and int(stated[1]) > FORMAT:
        raise Newer(f"{source} is in format {stated[1]}, from a newer gmtool.", "Upgrade gmtool to open it.")
    table = parse_toml(text, source, MEND)
    if "end" not in table or not re.search(r"(?m)^[ \t]*\[[ \t]*end[ \t]*\]", text):
        raise Refusal(f"{source} is cut short, or is no match: it lacks its last line, [end].", MEND)
    rows, where = table.pop("step", []), list[str | int]()
    try:
        if table.pop("end") or not isinstance(rows, list):
            raise Faults([(("end",), "only steps go before it, and nothing after it.")])
        header = build(Header, table)
        if header.format != FORMAT:
            raise Faults([(("format",), f"there is no format {header.format}.")])
        where = ["rules"]
        state = State(header.name, header.seed, header.created, header.rules, compile_rules(header.rules, {}))
        journal, places = Journal(state), {}
        for at, row in enumerate(rows):
            where = [at]
            step = build(Step, row)
            for place, written in enumerate(step.entry):
                where = [at, place]
                step.entry[place] = _entry(written)
            places[id(step)] = at
            _stack(journal, step)
        for step in journal.standing:
            for place, entry in enumerate(step.entry):
                where = [places[id(step)], place]
                apply(state, entry)
        return journal
    except Faults as error:
        key, cause = error.faults[0][0], str(error)
    except Refusal as refusal:
        key, cause = (), str(refusal)
    except (LookupError, ValueError, TypeError):
        key, cause = (), "this entry does not fit those before it."
    raise Refusal(f"{source}, line {_line(text, where, key, cause)}: {cause}", MEND)


def _entry(written: object) -> Entry:
    keys = dict(written) if isinstance(written, dict) else {}
    kind = str(keys.pop("entry", ""))
    if kind not in Entry.kinds:
        raise Faults([(("entry",), f'there is no kind of entry "{kind}". {suggest(kind, Entry.kinds)}')])
    return build(Entry.kinds[kind], keys)


def _stack(journal: Journal, step: Step) -> None:
    journal.steps.append(step)
    if step.move == "undo":
        journal.undone.append(journal.standing.pop())
    elif step.move == "redo":
        journal.standing.append(journal.undone.pop())
    else:
        journal.standing.append(step)
        journal.undone.clear()


def _line(text: str, where: Sequence[str | int], key: Key, cause: str) -> int:
    """The line of a step's entry, or better that of the key or the value at fault."""
    start, end = 0, len(text)
    for place, name in zip(where, ("step", r"step\.entry"), strict=False):
        heads = [head.start() for head in re.compile(rf"(?m)^[ \t]*\[\[{name}\]\]").finditer(text, start, end)] + [end]
        if isinstance(place, int) and place + 1 < len(heads):
            start, end = heads[place : place + 2]
    names = [part for part in key if isinstance(part, str)]
    for name in names + re.findall(r'"[^"\n]+"', cause)[: not names]:
        if found := re.compile(rf"(?<![\w-])(?<!step\.){re.escape(name)}" + r"(?=[ \t]*[=.\]])" * bool(names)).search(
            text, start, end
        ):
            start = found.start()
    return text.count("\n", 0, start) + 1
