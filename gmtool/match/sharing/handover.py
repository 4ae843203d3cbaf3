"""Giving a whole match to another GM, or keeping a copy of it."""

import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

from gmtool import limits, remedies
from gmtool.engine.journal import entries as e
from gmtool.errors import Refusal
from gmtool.files import read_bytes
from gmtool.match import access
from gmtool.match.match import Match
from gmtool.match.notes import Did, Done
from gmtool.messages import Audience, Message, Note
from gmtool.publish.render import TemplatesMissing
from gmtool.store import archive, bundle, disk, games, match_file
from gmtool.store.bundle import Bundle
from gmtool.store.server import database

# What the `templates` setting holds inside an export, in place of any folder's name.
OWN_FOLDER = "templates"
TEMPLATE_SUFFIXES = (".j2", ".jinja", ".jinja2", ".txt", ".bbcode", ".md", ".html")


class HoldsEverySecret(Note):
    def worded(self, to: Audience) -> str:
        return "It holds every secret of the match, and no password, key or link. Give it only to a GM."


class ArrivedDisconnected(Note):
    def worded(self, to: Audience) -> str:
        cause = "It was logged in to its forum, and this copy is not, so that the two never both send."
        return f"{cause} Make sure that the other has logged out. {remedies.connect(to)}"


class WouldOverwrite(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal="To give it another name, add --name NAME.", console="Give it another name.")
        return Message(f"{self.path} exists already, and importing never overwrites.", how)


class NotAnExport(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.path} exists already, and is not an earlier export.", "Choose another name.")


class NamesAFolder(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("Its templates setting names a folder, as no exported match does.", "Export it again.")


def exported(path: Path) -> bytes:
    with disk.locked(path):
        match = access.look(path)
        data = _with_templates_in(match, OWN_FOLDER)
        packed = bundle.packed(Bundle(path.stem, data, archive.everything(path), _templates(match)))
    # What could not be imported is of no use as a copy.
    bundle.unpacked(packed)
    return packed


def export_to(path: Path, file: Path) -> Done:
    """It may take the place of an earlier export, and of nothing else."""
    if file.exists() and not zipfile.is_zipfile(file):
        raise NotAnExport(str(file))
    disk.write_privately(file, exported(path))
    return Done([Did(f"Exported the match to {file}."), HoldsEverySecret()])


def _is_a_folder_setting(entry: e.Entry) -> bool:
    return isinstance(entry, e.Set) and entry.key == "templates" and entry.value != ""


def _with_templates_in(match: Match, folder: str) -> bytes:
    """In every step, so that no undo can bring back a folder of the other computer."""
    steps = match.journal.steps
    if not any(_is_a_folder_setting(entry) for step in steps for entry in step.entries):
        return match.data
    moved = [
        replace(
            step, entries=[e.Set("templates", folder) if _is_a_folder_setting(each) else each for each in step.entries]
        )
        for step in steps
    ]
    return match_file.of_steps(match.state, moved)


def _templates(match: Match) -> dict[str, bytes]:
    """Only text that a template could include, as the folder may hold anything, such as other matches."""
    folder = match.own_templates()
    if not folder:
        return {}
    if not folder.is_dir():
        raise TemplatesMissing(str(folder))
    found = {}
    for file in sorted(folder.rglob("*")):
        name = file.relative_to(folder).as_posix()
        is_hidden = any(part.startswith(".") for part in name.split("/"))
        if file.suffix.lower() in TEMPLATE_SUFFIXES and file.is_file() and not is_hidden:
            found[name] = read_bytes(file, limits.SMALL_FILE_BYTES)
        if len(found) > limits.TEMPLATES_IN_A_BUNDLE:
            raise bundle.BundleTooLarge()
    return found


def imported(data: bytes, name: str = "") -> tuple[Path, Done]:
    given = bundle.unpacked(data)
    path = games.path_for(name or given.name)
    folder, trial = path.with_suffix(".templates"), access.trial(path, given.match)
    folders = [entry for step in trial.journal.steps for entry in step.entries if _is_a_folder_setting(entry)]
    if any(entry != e.Set("templates", OWN_FOLDER) for entry in folders):
        raise NamesAFolder()
    file = match_file.parse(_with_templates_in(trial, folder.name), str(path))
    match = Match(file.journal, path, trial.now, file.data, move="fact", did="Imported the match, logged out.")
    was_connected = match.state.delivery.connection is not None
    if was_connected:
        match.record(e.Disconnected())
        match.end_step()
    with disk.locked(path):
        for taken in (games.PUT_AWAY / path.name, path, folder, archive.beside(path), disk.backup_of(path)):
            if taken.exists():
                raise WouldOverwrite(str(taken))
        if games.is_taken(path):
            raise WouldOverwrite(str(path))
        try:
            _write(path, given, folder if folders else None, file.with_its_new_steps())
        except (Refusal, OSError):
            shutil.rmtree(folder, ignore_errors=True)
            archive.beside(path).unlink(missing_ok=True)
            raise
    return path, Done([Did(f"Imported {path}."), *([ArrivedDisconnected()] if was_connected else [])])


def _write(path: Path, given: Bundle, folder: Path | None, data: bytes) -> None:
    """The match file comes last, so that there is never one without the rest."""
    database.forget(path)
    if folder:
        folder.mkdir()
        for name, template in given.templates.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(template)
    if given.versions:
        archive.keep(path, given.versions)
    disk.save(path, data)
