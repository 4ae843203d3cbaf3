"""Every typed value has its words in both front ends, and the console's never name a command."""

import importlib
import pkgutil
import re
import types
import typing
from datetime import UTC, datetime
from enum import Enum

import pytest

import gmtool
from gmtool import errors
from gmtool.cli import wording as terminal
from gmtool.engine.abilities import story
from gmtool.engine.journal import reasons
from gmtool.engine.phases import Boundary, PhaseId
from gmtool.language import boundaries
from gmtool.match.next_steps import NextStep
from gmtool.match.notes import Did
from gmtool.messages import ANYONE, Note
from gmtool.publish import labels
from gmtool.publish.story import told
from gmtool.web import wording as console
from gmtool.web.step_buttons import STEPS

for module in pkgutil.walk_packages(gmtool.__path__, "gmtool."):
    importlib.import_module(module.name)

COMMAND = re.compile(
    r"--[a-z]|\bgmtool (act|activity|answer|check|count|deadline|inbox|new|next|override|player|pm|post|read|review"
    r"|send|settings|start|sync|status|tally|undo|vote|web)\b|\boverride \w"
)
SIMPLE = {
    str: "UTC",
    int: 2,
    object: "x",
    datetime: datetime(2031, 3, 3, tzinfo=UTC),
    errors.Refusal: errors.MissingKey(),
    Note: Did("Done."),
}


def example(kind, flag):
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is bool:
        return flag
    if kind in SIMPLE:
        return SIMPLE[kind]
    if origin is typing.Literal:
        return arguments[0]
    if origin in (types.UnionType, typing.Union):
        return example(arguments[0], flag)
    if origin in (list, tuple):
        return origin(example(each, flag) for each in arguments if each is not Ellipsis)
    if origin is dict:
        return {example(arguments[0], flag): example(arguments[1], flag)}
    if issubclass(kind, Enum):
        return next(iter(kind))
    hints = typing.get_type_hints(kind)
    names = [name for name, hint in hints.items() if typing.get_origin(hint) is not typing.ClassVar]
    return kind(*(example(hints[name], flag) for name in names))


def leaves(kind):
    return [leaf for child in kind.__subclasses__() for leaf in leaves(child)] or [kind]


def examples_of(union):
    return [
        each for kind in typing.get_args(union) for each in (kind if issubclass(kind, Enum) else [example(kind, True)])
    ]


@pytest.mark.parametrize("base", [errors.Refusal, Note])
def test_each_refusal_and_note_is_worded_by_both(base):
    assert len(leaves(base)) > 40
    for kind in leaves(base):
        for flag in (False, True):
            value = example(kind, flag)
            assert terminal.worded(value), kind
            assert not COMMAND.search(console.worded(value)), kind
            assert not COMMAND.search(value.worded(ANYONE)), kind


def test_each_next_step_is_worded_by_both():
    assert set(terminal.steps()) == set(STEPS) == set(NextStep)
    assert all(COMMAND.search(words) or "gmtool report" in words for words in terminal.steps().values())
    assert not any(COMMAND.search(button.about + button.label) for button in STEPS.values())


def test_each_reason_and_each_line_of_a_story_has_words_of_its_own():
    every = [*examples_of(reasons.Reason), *(reasons.UnsureVote(hunch, ("Ann",)) for hunch in reasons.Hunch)]
    assert len({reason.clause for reason in every}) == len(every)
    lines = examples_of(story.Line)
    assert len({told(line) for line in lines}) == len(lines)


@pytest.mark.parametrize("side", ["from", "to"])
@pytest.mark.parametrize("phase", [("election", 0), ("election", 2), ("day", 2), ("night", 10)])
def test_each_boundary_is_read_back_from_its_line(phase, side):
    boundary = Boundary(PhaseId(*phase), side)
    assert boundaries.find(f"Good morning! {labels.boundary_line(boundary)} Vote.") == [boundary]
