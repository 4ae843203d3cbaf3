"""Runs a GM's own template in another process, as no sandbox can stop one that runs long or fills the memory."""

import atexit
import contextlib
import faulthandler
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cache

from gmtool import limits
from gmtool.errors import Refusal

AS_THE_HELPER = "--fill-in-templates"

_one_at_a_time = threading.Lock()


@cache
def _helper() -> subprocess.Popen[bytes]:
    """It lasts for as long as this program does, since starting it is slow."""
    is_a_built_program = getattr(sys, "frozen", False)
    command = [sys.executable, AS_THE_HELPER] if is_a_built_program else [sys.executable, "-P", "-m", __name__]
    helper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    atexit.register(_end, helper)
    return helper


def _end(helper: subprocess.Popen[bytes]) -> None:
    helper.kill()
    with contextlib.suppress(OSError, ValueError):
        helper.communicate()


def call(function: Callable[..., str], *given: object) -> str | None:
    """None if it had to be stopped."""
    with _one_at_a_time:
        if _helper().poll() is not None:
            _helper.cache_clear()
        helper = _helper()
        assert helper.stdin and helper.stdout
        try:
            pickle.dump((function, given), helper.stdin)
            helper.stdin.flush()
            answer: str | tuple[type[Refusal], dict[str, object]] = pickle.load(helper.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            _end(helper)
            return None
    if isinstance(answer, str):
        return answer
    kind, fields = answer
    raise kind(**fields)


def serve() -> None:
    """The helper's side."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits.TEMPLATE_MEMORY_BYTES, limits.TEMPLATE_MEMORY_BYTES))
    with contextlib.suppress(EOFError):
        while True:
            function, given = pickle.load(sys.stdin.buffer)
            # This ends the process even in the middle of one long sum.
            faulthandler.dump_traceback_later(limits.TEMPLATE_SECONDS, exit=True)
            try:
                answer = function(*given)
            except Refusal as refusal:
                answer = type(refusal), vars(refusal)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
