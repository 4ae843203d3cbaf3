"""The program that needs no Python. A double click opens the console, and with arguments it is `gmtool`."""

import contextlib
import multiprocessing
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from typing import NoReturn

import platformdirs

from gmtool import cli
from gmtool.cli import output
from gmtool.errors import Refusal, Worded
from gmtool.publish import apart
from gmtool.store import disk

NAME = "gmtool"
LIBRARIES = "LD_LIBRARY_PATH"
# In seconds, for another copy that is still starting.
PATIENCE = 30


def main() -> None:
    multiprocessing.freeze_support()
    if sys.argv[1:] == [apart.AS_THE_HELPER]:
        apart.serve()
    elif sys.argv[1:]:
        cli.run()
    else:
        try:
            _open_the_console()
        except KeyboardInterrupt:
            pass
        except Refusal as refusal:
            _give_up(refusal)
        except OSError as fault:
            _give_up(Worded(f"{fault.filename}: {fault.strerror}.", "Check that you may write there."))


def _give_up(refusal: Refusal) -> NoReturn:
    output.complain(refusal)
    # The window of a double click would close before that is read.
    with contextlib.suppress(EOFError):
        input("Press Enter to close this window.")
    sys.exit(1)


def _open_the_console() -> None:
    """A second double click leads to the console that is open already."""
    from gmtool.web import server

    # It holds the key, so it stays out of the documents, which may be copied to a cloud.
    address_file = platformdirs.user_state_path(NAME, appauthor=False, ensure_exists=True) / "address"
    home = platformdirs.user_documents_path() / NAME
    with contextlib.ExitStack() as while_it_runs:
        with disk.claim(address_file, "starting", PATIENCE):
            if not while_it_runs.enter_context(disk.claim(address_file, "console")):
                _show(address_file.read_text(encoding="utf-8"))
                return
            home.mkdir(parents=True, exist_ok=True)
            os.chdir(home)
            console, address = server.listen(0, None, may_quit=True)
            disk.write_privately(address_file, address.encode())
        output.say(
            "gmtool is open in your browser. If you do not see it, open this address, and keep it to yourself:",
            address,
            f"Your matches are in {home}.",
            "Leave this window open while you use gmtool. To close both, press Quit gmtool under Matches.",
        )
        sys.stdout.flush()
        # Some browsers do not return until they are closed.
        threading.Thread(target=_show, args=[address], daemon=True).start()
        console.serve_forever()


def _show(address: str) -> None:
    with _the_systems_libraries():
        webbrowser.open(address)


@contextlib.contextmanager
def _the_systems_libraries() -> Iterator[None]:
    """On Linux the program runs on libraries of its own, which a browser must not be started with."""
    own = os.environ.get(LIBRARIES)
    if own is None or not getattr(sys, "frozen", False):
        yield
        return
    os.environ[LIBRARIES] = os.environ.get(f"{LIBRARIES}_ORIG", "")
    try:
        yield
    finally:
        os.environ[LIBRARIES] = own


if __name__ == "__main__":
    main()
