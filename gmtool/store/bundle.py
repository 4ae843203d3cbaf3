"""A match, its thread and its templates as one zip file. Nothing in one is trusted, and none is unpacked as it is."""

import base64
import io
import json
import re
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass

from gmtool import limits
from gmtool.engine.journal.reasons import Flaw
from gmtool.errors import Refusal
from gmtool.language.styled import Body
from gmtool.messages import Audience, Message
from gmtool.store.archive import Version
from gmtool.store.games import RESERVED_ON_WINDOWS

MATCH, THREAD, NAME, TEMPLATES = "match.toml", "thread.jsonl", "name.txt", "templates/"
PART_OF_A_PATH = re.compile(r"\w(?:[\w. -]{0,98}\w)?")
DEEPEST = 5


@dataclass
class Bundle:
    name: str
    match: bytes
    versions: list[Version]
    # By their place in the folder, with / between the parts.
    templates: dict[str, bytes]


class NotABundle(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("That is not a match that gmtool exported, or it is damaged.", "Export it again.")


class BundleTooLarge(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(
            f"That is too large. A match may unpack to {limits.BUNDLE_BYTES // limits.MEGABYTE} MB, with "
            f"{limits.TEMPLATES_IN_A_BUNDLE} templates of {limits.SMALL_FILE_BYTES // limits.MEGABYTE} MB each.",
            "If its templates folder holds other files, move them out and export it again.",
        )


class NamesAPath(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        cause = (
            f'It holds a file called "{self.name[: limits.NAME_CHARS]}", and an exported match may have no such name.'
        )
        return Message(cause, "If that is one of its templates, rename it and export the match again.")


def is_a_templates_name(name: str) -> bool:
    parts = name.split("/")
    is_plain = all(PART_OF_A_PATH.fullmatch(part) and ".." not in part for part in parts)
    is_a_device = any(RESERVED_ON_WINDOWS.fullmatch(part.partition(".")[0]) for part in parts)
    return is_plain and not is_a_device and len(parts) <= DEEPEST


def packed(bundle: Bundle) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(NAME, bundle.name)
        archive.writestr(MATCH, bundle.match)
        archive.writestr(THREAD, "".join(_line(version) for version in bundle.versions))
        for name, template in bundle.templates.items():
            archive.writestr(TEMPLATES + name, template)
    return data.getvalue()


def _line(version: Version) -> str:
    post, author, checksum, body, suspect = version
    styles = base64.b64encode(body.styles).decode()
    return json.dumps([post, author, checksum, body.text, styles, suspect.name if suspect else ""]) + "\n"


def _version(line: bytes) -> Version:
    row = json.loads(line)
    if not (isinstance(row, list) and all(isinstance(each, str) for each in row)):
        raise NotABundle()
    post, author, checksum, text, styles, suspect = row
    body = Body(text, bytearray(base64.b64decode(styles)))
    if len(body.styles) != len(text):
        raise NotABundle()
    if any(unicodedata.category(each) == "Cs" for each in post + author + checksum):
        raise NotABundle()
    return Version(post, author, checksum, body, Flaw[suspect] if suspect else None)


def unpacked(data: bytes) -> Bundle:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [each for each in archive.infolist() if each.filename not in (TEMPLATES, f"{TEMPLATES}pm/")]
            _check(files)
            # No more than its stated size is unpacked, whatever is really there.
            found = {each.filename: archive.open(each).read(each.file_size) for each in files}
        templates = {name.removeprefix(TEMPLATES): each for name, each in found.items() if name.startswith(TEMPLATES)}
        versions = [_version(line) for line in found[THREAD].splitlines()]
        return Bundle(found[NAME].decode().strip(), found[MATCH], versions, templates)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, NotImplementedError):
        raise NotABundle() from None


def _check(files: list[zipfile.ZipInfo]) -> None:
    most = {NAME: limits.SMALL_FILE_BYTES, MATCH: limits.SOURCE_BYTES, THREAD: limits.BUNDLE_BYTES}
    if not most.keys() <= {each.filename for each in files}:
        raise NotABundle()
    if (
        len(files) > len(most) + limits.TEMPLATES_IN_A_BUNDLE
        or sum(each.file_size for each in files) > limits.BUNDLE_BYTES
    ):
        raise BundleTooLarge()
    for each in files:
        name = each.filename
        if name not in most and not (name.startswith(TEMPLATES) and is_a_templates_name(name.removeprefix(TEMPLATES))):
            raise NamesAPath(name)
        if each.file_size > most.get(name, limits.SMALL_FILE_BYTES):
            raise BundleTooLarge()
        if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotABundle()
