"""The match file's text. Commands only ever add a step to it, so that a GM's own comments survive."""

import contextlib
import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

import tomli_w
from pydantic import AwareDatetime

from gmtool.engine import fold
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Fault, Faults, Refusal
from gmtool.records import TomlTable, build, parse_toml
from gmtool.store import refusals, tables
from gmtool.store.lines import Place, line_of
from gmtool.store.verify import verify
from gmtool.values import Value

FORMAT = 2
# Format 2 only adds kinds of entry and keys, so a file of format 1 becomes one by saying so.
FORMATS = (1, FORMAT)
HEADING = "# A gmtool match. It holds every secret: keep it from the players.\n"
END = "[end] # gmtool looks for this line, to know that the file is whole.\n"
END_LINE = re.compile(r"(?m)^[ \t]*\[[ \t]*end[ \t]*\]")
FORMAT_LINE = re.compile(r"(?m)^format *= *(\d{1,9})\b")

# An "auto" step is one that the GM did not type, and a "fact" has only what passed between gmtool and the forum.
Move = Literal["do", "undo", "redo", "auto", "fact"]


class _Header(Value):
    format: int
    name: str
    seed: str
    created: AwareDatetime
    rules: TomlTable


class _StoredStep(Value):
    at: AwareDatetime
    did: str
    move: Move = "do"
    entry: tuple[object, ...] = ()


@dataclass(eq=False)
class Step:
    """What one command did. An undo or a redo is a step too, so nothing is ever erased."""

    at: datetime
    # For the GM's history. Nothing reads it back.
    did: str
    move: Move
    entries: list[e.Entry]


@dataclass
class Journal:
    state: State
    steps: list[Step] = field(default_factory=list)
    # Those that the state is made of, and those that could be redone, the latest last.
    standing: list[Step] = field(default_factory=list)
    undone: list[Step] = field(default_factory=list)

    def apply(self, entry: e.Entry) -> None:
        verify(self.state, entry)
        fold.apply(self.state, entry)

    def goes_on_from(self, earlier: "Journal") -> bool:
        """Whether it is the same match, and has each of the other's steps. A step may have been edited since."""
        theirs = [(step.at, step.move) for step in earlier.steps]
        ours = [(step.at, step.move) for step in self.steps]
        return self.state.seed == earlier.state.seed and ours[: len(theirs)] == theirs

    def replayed(self, more: list[e.Entry]) -> "Journal":
        """A copy of the state to try things on, with `more` entries than the steps hold."""
        old = self.state
        copy = Journal(State(old.name, old.seed, old.created, old.table, compile_rules(old.table, {})))
        for entry in (*(entry for step in self.in_force() for entry in step.entries), *more):
            fold.apply(copy.state, entry)
        return copy

    def in_force(self) -> list[Step]:
        standing = set(self.standing)
        return [step for step in self.steps if step in standing or step.move == "fact"]

    def stack(self, step: Step) -> None:
        """Auto steps go and come back with the GM's step before them, or else undo could never get past them."""
        self.steps.append(step)
        if step.move == "undo":
            while self.standing[-1].move == "auto":
                self.undone.append(self.standing.pop())
            self.undone.append(self.standing.pop())
        elif step.move == "redo":
            self.standing.append(self.undone.pop())
            while self.undone and self.undone[-1].move == "auto":
                self.standing.append(self.undone.pop())
        elif step.move != "fact":
            self.standing.append(step)
            self.undone.clear()


def begin(name: str, seed: str, created: datetime, rules: TomlTable) -> str:
    header = _Header(FORMAT, name, seed, created, rules)
    return f"{HEADING}{tomli_w.dumps(dataclasses.asdict(header))}\n{END}"


def extend(text: str, step: Step) -> str:
    pieces = ["[[step]]\n" + tomli_w.dumps(tables.without_defaults(_StoredStep(step.at, step.did, step.move)))]
    for entry in step.entries:
        # Dumped alone, so that tomli-w cannot choose to write the list of entries inline.
        alone = tomli_w.dumps({"step": {"entry": tables.written(entry)}}, multiline_strings=True)
        pieces.append(alone.replace("[step.entry]", "[[step.entry]]", 1))
    text = FORMAT_LINE.sub(f"format = {FORMAT}", text, count=1)
    *_, end = END_LINE.finditer(text)
    return text[: end.start()] + "\n".join(pieces) + "\n" + text[end.start() :]


def parse(text: str, source: str) -> Journal:
    stated = FORMAT_LINE.search(text)
    if stated and int(stated[1]) > FORMAT:
        raise refusals.NewerFormat(source, int(stated[1]))
    try:
        table = parse_toml(text, source)
    except Refusal as problem:
        raise refusals.Unparsable(problem) from None
    if "end" not in table or not END_LINE.search(text):
        raise refusals.CutShort(source)
    return _Reader(text, source).journal(table)


class _Reader:
    """Reports whatever is wrong with its line."""

    def __init__(self, text: str, source: str) -> None:
        self.text = text
        self.source = source
        self.place = Place()
        self.names: set[str] = set()

    def journal(self, table: TomlTable) -> Journal:
        with self._reporting():
            rows = table.pop("step", [])
            if table.pop("end") or not isinstance(rows, list):
                raise Faults([Fault(("end",), refusals.EndMisplaced())])
            journal = Journal(_new_state(build(_Header, table)))
            for step_place, row in enumerate(rows):
                journal.stack(self._step(step_place, row))
            places = {step: place for place, step in enumerate(journal.steps)}
            for step in journal.in_force():
                for entry_place, entry in enumerate(step.entries):
                    self.place = Place(places[step], entry_place)
                    journal.apply(entry)
            return journal

    def _step(self, step_place: int, row: object) -> Step:
        self.place = Place(step_place)
        stored = build(_StoredStep, row)
        entries = []
        for entry_place, table in enumerate(stored.entry):
            self.place = Place(step_place, entry_place)
            entry = tables.read(table, self.names)
            if isinstance(entry, e.Joined | e.Renamed | e.Replaced):
                self.names.add(entry.name)
            entries.append(entry)
        return Step(stored.at, stored.did, stored.move, entries)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, LookupError, ValueError, TypeError) as error:
            problem = error if isinstance(error, Refusal) else refusals.DoesNotFit()
            raise refusals.BadLine(self.source, line_of(self.text, self.place, problem), problem) from None


def _new_state(header: _Header) -> State:
    if header.format not in FORMATS:
        raise Faults([Fault(("format",), refusals.NoSuchFormat(header.format))])
    return State(header.name, header.seed, header.created, header.rules, compile_rules(header.rules, {}))
