"""Where posts come from on the command line: files, folders, URLs, a pipe or the clipboard."""

import contextlib
import os
import stat
import sys
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import clipboard, sources
from gmtool.forum.posts import Source
from gmtool.language import signups
from gmtool.text import decode, read_bytes, tidy, within


def gather(named: Sequence[str] | None, known: Collection[str], author: str = "", copied: bool = False) -> list[Source]:
    author = tidy(author)
    if copied or not (named or is_piped()):
        return [_from_clipboard(known, author)]
    found: list[Source] = []
    for name in named or ["-"]:
        if name == "-":
            data = within(sys.stdin.buffer.read(limits.SOURCE_BYTES + 1), limits.SOURCE_BYTES, "The paste")
            found.append(sources.from_bytes(data, "The paste", known, author))
        elif name.lower().startswith(("http://", "https://")):
            found += _fetch(name)
        else:
            found += sources.from_path(Path(name), known, author)
    return found


def is_piped() -> bool:
    with contextlib.suppress(OSError, AttributeError):
        return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    return sys.stdin is not None


def _from_clipboard(known: Collection[str], author: str) -> Source:
    copied = clipboard.read()
    within((copied.html + copied.text).encode(errors="replace"), limits.SOURCE_BYTES, "The clipboard")
    return sources.from_copy(copied, "The clipboard", known, author)


def _fetch(url: str) -> Iterator[Source]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    from gmtool.forum import fetch

    columns = (TextColumn("Fetching the thread"), BarColumn(), TextColumn("{task.completed} pages"))
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("", total=None)
        try:
            for page in fetch.thread(url):
                progress.advance(task)
                yield page
        except KeyboardInterrupt:
            if not progress.tasks[0].completed:
                raise Refusal("Stopped before the first page.", "Nothing was read.") from None
            yield Source("", [], ["Stopped. The pages so far are kept; go on with: gmtool read --thread"])


def player_list(file: Path) -> signups.Signups:
    most = limits.SMALL_FILE_BYTES
    data = within(sys.stdin.buffer.read(most + 1), most, "The list") if str(file) == "-" else read_bytes(file, most)
    if data.startswith(sources.NOT_TEXT):
        raise Refusal(f"{file} is not a text file.", "Save it as CSV or as plain text.")
    return signups.read(decode(data), str(file))
