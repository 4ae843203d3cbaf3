"""The clipboard's HTML form, which keeps the bold that its text form loses."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass

from gmtool import remedies
from gmtool.errors import Refusal
from gmtool.files import decode
from gmtool.messages import Audience, Message

TIMEOUT_SECONDS = 10
WAYLAND_TEXT = "text/plain;charset=utf-8"
X11_TEXT = "UTF8_STRING"
PACKAGES = {"xclip": "xclip", "wl-paste": "wl-clipboard", "wl-copy": "wl-clipboard"}


@dataclass(frozen=True)
class Copied:
    html: str = ""
    text: str = ""
    address: str = ""


class NoDesktop(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("There is no desktop here, and so no clipboard.", "Use a file instead.")


class ProgramMissing(Refusal):
    program: str
    package: str

    def message(self, to: Audience) -> Message:
        remedy = f"Install the package {self.package}. {remedies.save_the_page(to)}"
        return Message(f"The clipboard needs the program {self.program}.", remedy)


class ProgramSilent(Refusal):
    program: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.program} did not answer.", f"Copy again. {remedies.save_the_page(to)}")


class ProgramFailed(Refusal):
    program: str

    def message(self, to: Audience) -> Message:
        by_hand = "Copy the text from the terminal instead."
        return Message(f"{self.program} could not reach the clipboard.", by_hand)


def system() -> str:
    if sys.platform in ("win32", "darwin"):
        return sys.platform
    return "wayland" if os.environ.get("WAYLAND_DISPLAY") else "x11"


def read() -> Copied:
    match system():
        case "win32":
            from gmtool.forum.clipboard import windows as windows

            markup, address = from_cf_html(windows.get("HTML Format"))
            return Copied(markup, windows.get("").decode("utf-16-le", "replace").partition("\0")[0], address)
        case "darwin":
            found = re.search(rb"HTML((?:[0-9A-Fa-f]{2})+)", _run("osascript", "-e", "the clipboard as «class HTML»"))
            return Copied(decode(bytes.fromhex(found[1].decode())) if found else "", decode(_run("pbpaste")))
        case "wayland":
            return _read_forms(["wl-paste", "--list-types"], ["wl-paste", "--no-newline", "--type"], WAYLAND_TEXT)
        case _:
            paste = ["xclip", "-selection", "clipboard", "-o", "-t"]
            return _read_forms([*paste, "TARGETS"], paste, X11_TEXT)


def _read_forms(list_forms: list[str], paste: list[str], text_form: str) -> Copied:
    offered = _run(*list_forms).split()

    def pasted(form: str) -> str:
        return decode(_run(*paste, form)) if form.encode() in offered else ""

    return Copied(pasted("text/html"), pasted(text_form), pasted("chromium/x-source-url"))


def from_cf_html(data: bytes) -> tuple[str, str]:
    """Windows puts a header of byte offsets before the HTML. The tags around the fragment are wanted too."""
    header = dict(re.findall(rb"(?m)^(\w+):(.*?)\r?$", data.partition(b"<")[0]))
    for part in (b"HTML", b"Fragment"):
        start, end = (header.get(side + part, b"") for side in (b"Start", b"End"))
        if start.isdigit() and end.isdigit():
            return data[int(start) : int(end)].decode(errors="replace"), header.get(b"SourceURL", b"").decode("latin-1")
    return "", ""


def write(text: str) -> None:
    match system():
        case "win32":
            from gmtool.forum.clipboard import windows as windows

            windows.put(text.replace("\n", "\r\n").encode("utf-16-le") + b"\0\0")
        case "darwin":
            _run("pbcopy", sending=text)
        case "wayland":
            _run("wl-copy", "--type", WAYLAND_TEXT, sending=text)
        case _:
            _run("xclip", "-selection", "clipboard", "-i", sending=text)


def _run(program: str, *arguments: str, sending: str | None = None) -> bytes:
    if program == "xclip" and not os.environ.get("DISPLAY"):
        raise NoDesktop()
    if not shutil.which(program):
        raise ProgramMissing(program, PACKAGES.get(program, program))
    try:
        done = subprocess.run(
            [program, *arguments],
            input=(sending or "").encode(),
            # A program that holds the clipboard lives on, and would keep a pipe open.
            stdout=subprocess.PIPE if sending is None else subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "LC_ALL": "en_US.UTF-8"} if program.startswith("pb") else None,
            timeout=TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        raise ProgramSilent(program) from None
    if done.returncode == 0:
        return done.stdout or b""
    if sending is not None:
        raise ProgramFailed(program)
    return b""
