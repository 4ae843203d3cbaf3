"""Typed records from TOML, with faults in words that a GM can act on."""

import dataclasses
import re
import types
import typing
from functools import cache
from typing import Any, ClassVar, TypeVar

import tomli
from pydantic import ConfigDict, TypeAdapter, ValidationError

from gmtool.errors import Refusal, suggest

T = TypeVar("T")
Key = tuple[str | int, ...]


class Record:
    """The base of dataclasses that refuse keys which they do not know."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")


class Faults(Exception):
    def __init__(self, faults: list[tuple[Key, str]]) -> None:
        super().__init__("; ".join(f"{dotted(key)}: {text}" for key, text in faults))
        self.faults = faults


def dotted(key: Key) -> str:
    return ".".join(str(part) for part in key if isinstance(part, str))


def parse_toml(text: str, source: str, remedy: str = "Mend that line.") -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as fault:
        line = text.split("\n")[fault.lineno - 1]
        hint = ""
        if re.search("[“”‘’„]", line):
            hint = ' It has curly quotes, where TOML needs straight ones (").'
        elif re.search("[\xa0\u200b\u202f\ufeff]", line):
            hint = " It has a non-breaking or invisible space: type the line again."
        raise Refusal(f"{source}, line {fault.lineno}: {fault.msg}.{hint}", remedy) from None
    except RecursionError:
        raise Refusal(f"{source} is nested too deeply.", remedy) from None


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def build(kind: type[T], data: object) -> T:
    try:
        return typing.cast(T, _adapter(typing.cast(type, kind)).validate_python(data))
    except ValidationError as error:
        faults = [(f["loc"], _explain(kind, f["loc"], f["type"], f["msg"], f["input"])) for f in error.errors()]
        raise Faults(faults) from None


def _explain(root: type, key: Key, fault: str, message: str, value: object) -> str:
    if fault == "unexpected_keyword_argument":
        return "there is no such key. " + suggest(str(key[-1]), _keys_at(root, key[:-1]))
    if fault == "missing":
        return "this key is missing. Add it."
    if fault == "literal_error":
        return f'"{value}" is not allowed. ' + suggest(str(value), re.findall(r"'([^']+)'", message))
    if fault == "tuple_type":
        return f'this must be a list, such as ["{value}"].'
    if fault in ("dataclass_type", "dict_type"):
        return "this must be a table of keys."
    wanted = {"int": "this must be a whole number", "bool": "this must be true or false", "string": "this must be text"}
    return f"{wanted.get(fault.partition('_')[0]) or message.replace('Input should', 'this must')}, not {value!r}."


def _keys_at(kind: Any, key: Key) -> list[str]:
    if isinstance(kind, types.UnionType):
        return _keys_at(typing.get_args(kind)[0], key)
    if dataclasses.is_dataclass(kind):
        fields = {field.name: field.type for field in dataclasses.fields(kind)}
        return _keys_at(fields.get(str(key[0])), key[1:]) if key else list(fields)
    inner = [argument for argument in typing.get_args(kind) if argument is not Ellipsis]
    return _keys_at(inner[-1], key[1:]) if inner and key else []
