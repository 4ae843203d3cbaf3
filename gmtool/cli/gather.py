"""Where posts come from on the command line: files, folders, URLs, a pipe or the clipboard."""

import contextlib
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from gmtool import limits
from gmtool.errors import Worded
from gmtool.files import decode, read_bytes, within
from gmtool.forum import links
from gmtool.forum.clipboard import clipboard
from gmtool.forum.posts import Context, RawPost, Source
from gmtool.forum.sources import sources
from gmtool.forum.sources.notes import FetchInterrupted
from gmtool.language.setup import signups

if TYPE_CHECKING:
    from gmtool.language.setup.casts import Cast

PIPE = "-"


def gather(
    named: Sequence[str] | None,
    context: Context,
    copied: bool = False,
    wanted: Callable[[str, str], bool] | None = None,
) -> list[Source]:
    """Posts that are not `wanted` may come empty, but only from a lone file: sources are lined up by their texts."""
    if copied or not (named or is_piped()):
        return [_from_clipboard(context)]
    names = named or [PIPE]
    found: list[Source] = []
    for name in names:
        if name == PIPE:
            found.append(sources.from_bytes(_from_pipe(limits.SOURCE_BYTES, "The paste"), "The paste", context))
        elif links.is_address(name):
            found += _fetch(name)
        else:
            found += sources.from_path(Path(name), context, wanted if len(names) == 1 else None)
    return found


@contextlib.contextmanager
def with_progress(found: list[Source]) -> Iterator[list[Source]]:
    """At a terminal, shows how many of their posts have been read."""
    if not sys.stderr.isatty():
        yield found
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = (TextColumn("Reading the thread"), BarColumn(), TextColumn("{task.completed:,} posts"))
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=None)

        def counted(posts: Iterable[RawPost]) -> Iterator[RawPost]:
            for post in posts:
                progress.advance(task)
                yield post

        yield [replace(source, posts=counted(source.posts)) for source in found]


def is_piped() -> bool:
    with contextlib.suppress(OSError, AttributeError):
        return not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    return sys.stdin is not None


def _from_pipe(most: int, name: str) -> bytes:
    return within(sys.stdin.buffer.read(most + 1), most, name)


def _from_clipboard(context: Context) -> Source:
    copied = clipboard.read()
    within((copied.html + copied.text).encode(errors="replace"), limits.SOURCE_BYTES, "The clipboard")
    return sources.from_copy(copied, "The clipboard", context)


def _fetch(url: str) -> Iterator[Source]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    from gmtool.forum.sources import fetch

    columns = (TextColumn("Fetching the thread"), BarColumn(), TextColumn("{task.completed} pages"))
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("", total=None)
        try:
            for page in fetch.thread(url):
                progress.advance(task)
                yield page
        except KeyboardInterrupt:
            if not progress.tasks[0].completed:
                raise Worded("Stopped before the first page.", "Nothing was read.") from None
            yield Source("", [], [FetchInterrupted()])


def player_list(file: Path) -> signups.Signups:
    return signups.read(_small_text(file), str(file))


def cast_in(file: Path) -> "Cast":
    from gmtool.language.setup import casts

    return casts.read(_small_text(file), str(file))


def _small_text(file: Path) -> str:
    most = limits.SMALL_FILE_BYTES
    data = _from_pipe(most, "The list") if str(file) == PIPE else read_bytes(file, most)
    if data.startswith(sources.NOT_TEXT):
        raise Worded(f"{file} is not a text file.", "Save it as CSV or as plain text.")
    return decode(data)
