"""The command line. Commands import their use cases late, so that each starts fast."""

import gc
import io
import sys
from collections.abc import Sequence

from gmtool.cli.app import app
from gmtool.cli.commands import (  # noqa: F401 - they add the commands
    balance,
    books,
    cast,
    console,
    delivery,
    demo,
    orders,
    outbox,
    override,
    put_away,
    report,
    requests,
    review,
    setup,
    sharing,
    status,
    thread,
    why,
)
from gmtool.cli.output import complain
from gmtool.errors import Refusal, Worded

OBJECTS_BETWEEN_COLLECTIONS = 200_000


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # Redirected on Windows, output would be in a code page that lacks most names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        app(arguments, prog_name="gmtool", windows_expand_args=False)
    except Refusal as refusal:
        complain(refusal)
        sys.exit(1)
    except OSError as fault:
        complain(Worded(f"{fault.filename or 'The system'}: {fault.strerror}.", "Check that, and try again."))
        sys.exit(1)


def run() -> None:
    """The program itself. A command's objects live until it ends, so looking for garbage among them is time lost."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        main()
    finally:
        gc.freeze()
