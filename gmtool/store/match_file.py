"""The match file's text. Commands only ever add steps to it, so that a GM's own comments survive."""

import contextlib
import dataclasses
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import tomli_w
from pydantic import AwareDatetime

from gmtool.engine.journal.state import State
from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Fault, Faults, Refusal
from gmtool.records import TomlTable, build, parse_toml
from gmtool.store import reason_codes, refusals, tables
from gmtool.store.journal import Journal, Move, Step
from gmtool.store.lines import Place, line_of
from gmtool.store.verify import NumberTaken
from gmtool.values import Value

FORMAT = 3
OLD_FORMATS = (1, 2)
HEADING = "# A gmtool match. It holds every secret: keep it from the players.\n"
END = "[end] # gmtool looks for this line, to know that the file is whole.\n"
END_LINE = re.compile(r"(?m)^[ \t]*\[[ \t]*end[ \t]*\]")
FORMAT_LINE = re.compile(r"(?m)^format *= *(\d{1,9})\b")


class _Header(Value):
    format: int
    name: str
    seed: str
    created: AwareDatetime
    rules: TomlTable


class _StoredStep(Value):
    id: int
    at: AwareDatetime
    by: str
    did: str
    move: Move = "do"
    takes_back: tuple[int, ...] = ()
    brings_back: tuple[int, ...] = ()
    entry: tuple[object, ...] = ()


@dataclass(eq=False)
class MatchFile:
    # As it is on the disk.
    data: bytes
    format: int
    journal: Journal
    steps_saved: int
    # Where its last line begins, once gmtool has written it.
    _end: int | None = None

    def with_its_new_steps(self) -> bytes:
        steps = self.journal.steps
        before, end = self._around_the_end()
        return b"".join([before, *(_encoded(_step_text(step)) for step in steps[self.steps_saved :]), end])

    def is_now(self, data: bytes) -> None:
        """It has been saved, as `with_its_new_steps` gave it."""
        self._end = len(data) - len(self._around_the_end()[1])
        self.data, self.format, self.steps_saved = data, FORMAT, len(self.journal.steps)
        self.journal.is_unsaved = False

    def _around_the_end(self) -> tuple[bytes | memoryview, bytes]:
        if self._end is not None:
            return memoryview(self.data)[: self._end], self.data[self._end :]
        text = _decoded(self.data)
        *_, end = END_LINE.finditer(text)
        before = text[: end.start()] if self.format == FORMAT else self._written_afresh(text)
        return _encoded(before), _encoded(text[end.start() :])

    def _written_afresh(self, old: str) -> str:
        """In today's format. Each of the GM's comments follows the step that it stood in."""
        from gmtool.store import migration

        state, steps = self.journal.state, self.journal.steps[: self.steps_saved]
        pieces = [_header_text(state.name, state.seed, state.created, state.first_table), *map(_step_text, steps)]
        for place, comments in enumerate(migration.comments(old.removeprefix(HEADING))):
            pieces[place] += "".join(f"{comment}\n" for comment in comments)
        return "".join(pieces)


def of_steps(state: State, steps: list[Step]) -> bytes:
    header = _header_text(state.name, state.seed, state.created, state.first_table)
    return _encoded("".join([header, *map(_step_text, steps), END]))


def begin(name: str, seed: str, created: datetime, rules: TomlTable) -> bytes:
    return _encoded(_header_text(name, seed, created, rules) + END)


def _header_text(name: str, seed: str, created: datetime, rules: TomlTable) -> str:
    return f"{HEADING}{tomli_w.dumps(dataclasses.asdict(_Header(FORMAT, name, seed, created, rules)))}\n"


def _step_text(step: Step) -> str:
    stored = _StoredStep(step.id, step.at, step.by, step.did, step.move, step.takes_back, step.brings_back)
    pieces = ["[[step]]\n" + tomli_w.dumps(tables.without_defaults(stored))]
    for entry in step.entries:
        # Dumped alone, so that tomli-w cannot choose to write the list of entries inline.
        alone = tomli_w.dumps({"step": {"entry": tables.written(entry)}}, multiline_strings=True)
        pieces.append(alone.replace("[step.entry]", "[[step.entry]]", 1))
    return "\n".join(pieces) + "\n"


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def _decoded(data: bytes) -> str:
    """A code page is not guessed at: it has dropped letters, and the next save would keep the damage."""
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()


def parse(data: bytes, source: str) -> MatchFile:
    try:
        text = _decoded(data)
    except UnicodeDecodeError as fault:
        raise refusals.NotUtf8(source, line=data.count(b"\n", 0, fault.start) + 1) from None
    stated = FORMAT_LINE.search(text)
    if stated and int(stated[1]) > FORMAT:
        raise refusals.NewerFormat(source, int(stated[1]))
    try:
        table = parse_toml(text, source)
    except Refusal as problem:
        raise refusals.Unparsable(problem) from None
    if "end" not in table or not END_LINE.search(text):
        raise refusals.CutShort(source)
    journal = _Reader(text, source).journal(table)
    return MatchFile(data, table["format"], journal, len(journal.steps))


class _Reader:
    """Reports whatever is wrong with its line."""

    def __init__(self, text: str, source: str) -> None:
        self.text = text
        self.source = source
        self.place = Place()

    def journal(self, table: TomlTable) -> Journal:
        with self._reporting():
            rows = table.pop("step", [])
            if table.pop("end") or not isinstance(rows, list):
                raise Faults([Fault(("end",), refusals.EndMisplaced())])
            header = build(_Header, table)
            journal = Journal(
                State(header.name, header.seed, header.created, header.rules, compile_rules(header.rules, {}))
            )
            if header.format == FORMAT:
                self._read(journal, rows)
            elif header.format in OLD_FORMATS:
                self._read_old(journal, rows)
            else:
                raise Faults([Fault(("format",), refusals.NoSuchFormat(header.format))])
            journal.is_unsaved = False
            return journal

    def _read(self, journal: Journal, rows: list[object]) -> None:
        ids = set()
        for step_place, row in enumerate(rows):
            self.place = Place(step_place)
            stored = build(_StoredStep, row)
            if stored.id in ids:
                raise Faults([Fault(("id",), NumberTaken(stored.id))])
            ids.add(stored.id)
            step = Step(
                stored.id, stored.at, stored.by, stored.did, stored.move, [], stored.takes_back, stored.brings_back
            )
            for entry_place, table in enumerate(stored.entry):
                self.place = Place(step_place, entry_place)
                step.entries.append(tables.read(table, reason_codes.read))
            journal.stack(step)
        self._fold(journal)

    def _read_old(self, journal: Journal, rows: list[object]) -> None:
        from gmtool.store import migration

        old = migration.OldSteps(journal)
        for step_place, row in enumerate(rows):
            self.place = Place(step_place)
            stored = build(migration.OldStep, row)
            step = old.step(stored)
            for entry_place, table in enumerate(stored.entry):
                self.place = Place(step_place, entry_place)
                step.entries.append(tables.read(table, old.reason_of))
                old.note(step.entries[-1])
            journal.stack(step)
        self._fold(journal)
        old.number_what_is_undone()

    def _fold(self, journal: Journal) -> None:
        places = {step: place for place, step in enumerate(journal.steps)}
        for step in journal.in_force():
            for entry_place in range(len(step.entries)):
                self.place = Place(places[step], entry_place)
                journal.replay(step, entry_place)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, LookupError, ValueError, TypeError) as error:
            problem = error if isinstance(error, Refusal) else refusals.DoesNotFit()
            raise refusals.BadLine(self.source, line_of(self.text, self.place, problem), problem) from None
