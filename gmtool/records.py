"""Typed records from TOML, with each fault at its key."""

import dataclasses
import re
import types
import typing
from functools import cache
from typing import Any, TypeVar

import tomli
from pydantic import TypeAdapter, ValidationError

from gmtool import errors
from gmtool.errors import Fault, Faults, Key, Refusal, Shape

T = TypeVar("T")
# A TOML table that has not been checked yet.
TomlTable = dict[str, Any]

# By the first word of pydantic's name for the error.
SHAPES = {
    "tuple": Shape.LIST,
    "dataclass": Shape.TABLE,
    "dict": Shape.TABLE,
    "int": Shape.WHOLE_NUMBER,
    "bool": Shape.TRUE_OR_FALSE,
    "string": Shape.TEXT,
}


def parse_toml(text: str, source: str) -> TomlTable:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as fault:
        line = text.split("\n")[fault.lineno - 1]
        has_curly_quotes = bool(re.search("[“”‘’„]", line))
        has_odd_space = bool(re.search("[\xa0\u200b\u202f\ufeff]", line))
        raise errors.NotToml(source, fault.lineno, fault.msg, has_curly_quotes, has_odd_space) from None
    except RecursionError:
        raise errors.NestedTooDeeply(source) from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def build(kind: type[T], data: object) -> T:
    """Raises `Faults` if the data does not fit."""
    try:
        return typing.cast(T, _adapter(typing.cast(Any, kind)).validate_python(data))
    except ValidationError as error:
        faults = [
            Fault(found["loc"], _problem(kind, found["loc"], found["type"], found["msg"], found["input"]))
            for found in error.errors()
        ]
        raise Faults(faults) from None


def _problem(root: type, key: Key, error: str, message: str, given: object) -> Refusal:
    if error == "unexpected_keyword_argument":
        return errors.UnknownKey(str(key[-1]), _keys_at(root, key[:-1]))
    if error == "missing":
        return errors.MissingKey()
    if error == "literal_error":
        return errors.NotAllowed(str(given), re.findall(r"'([^']+)'", message))
    if shape := SHAPES.get(error.partition("_")[0]):
        return errors.WrongShape(shape, given)
    return errors.WrongValue(message, given)


def _keys_at(kind: Any, key: Key) -> list[str]:
    """The keys that the table at `key` may have."""
    if isinstance(kind, types.UnionType):
        return _keys_at(typing.get_args(kind)[0], key)
    if dataclasses.is_dataclass(kind):
        fields = {field.name: field.type for field in dataclasses.fields(kind)}
        if not key:
            return list(fields)
        return _keys_at(fields.get(str(key[0])), key[1:])
    held = [argument for argument in typing.get_args(kind) if argument is not Ellipsis]
    if held and key:
        return _keys_at(held[-1], key[1:])
    return []
