"""The clipboard's HTML form, which keeps the bold that its text form loses."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass

from gmtool.errors import Refusal
from gmtool.text import decode

INSTEAD = "Or save the page (Ctrl+S) and name the file, or use gmtool web."
PACKAGES = {"xclip": "xclip", "wl-paste": "wl-clipboard", "wl-copy": "wl-clipboard"}


@dataclass(frozen=True)
class Copied:
    html: str = ""
    text: str = ""
    address: str = ""


def system() -> str:
    if sys.platform in ("win32", "darwin"):
        return sys.platform
    return "wayland" if os.environ.get("WAYLAND_DISPLAY") else "x11"


def read() -> Copied:
    match system():
        case "win32":
            from gmtool.forum import clipboard_windows as windows

            markup, address = from_cf_html(windows.get("HTML Format"))
            return Copied(markup, windows.get("").decode("utf-16-le", "replace").partition("\0")[0], address)
        case "darwin":
            found = re.search(rb"HTML((?:[0-9A-Fa-f]{2})+)", _run("osascript", "-e", "the clipboard as «class HTML»"))
            return Copied(decode(bytes.fromhex(found[1].decode())) if found else "", decode(_run("pbpaste")))
        case "wayland":
            listing, paste = ["wl-paste", "--list-types"], ["wl-paste", "--no-newline", "--type"]
            forms = ["text/html", "text/plain;charset=utf-8", "chromium/x-source-url"]
        case _:
            paste = ["xclip", "-selection", "clipboard", "-o", "-t"]
            listing, forms = [*paste, "TARGETS"], ["text/html", "UTF8_STRING", "chromium/x-source-url"]
    offered = _run(*listing).split()
    return Copied(*(decode(_run(*paste, form)) if form.encode() in offered else "" for form in forms))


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
            from gmtool.forum import clipboard_windows as windows

            windows.put(text.replace("\n", "\r\n").encode("utf-16-le") + b"\0\0")
        case "darwin":
            _run("pbcopy", sending=text)
        case "wayland":
            _run("wl-copy", "--type", "text/plain;charset=utf-8", sending=text)
        case _:
            _run("xclip", "-selection", "clipboard", "-i", sending=text)


def _run(program: str, *arguments: str, sending: str | None = None) -> bytes:
    if program == "xclip" and not os.environ.get("DISPLAY"):
        raise Refusal("There is no desktop here, and so no clipboard.", "Use a file instead.")
    if not shutil.which(program):
        package = PACKAGES.get(program, program)
        raise Refusal(f"The clipboard needs the program {program}.", f"Install the package {package}. {INSTEAD}")
    try:
        done = subprocess.run(
            [program, *arguments],
            input=(sending or "").encode(),
            # A program that holds the clipboard lives on, and would keep a pipe open.
            stdout=subprocess.PIPE if sending is None else subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "LC_ALL": "en_US.UTF-8"} if program.startswith("pb") else None,
            timeout=10,
        )
    except (OSError, subprocess.TimeoutExpired):
        raise Refusal(f"{program} did not answer.", f"Copy again. {INSTEAD}") from None
    if done.returncode and sending is not None:
        raise Refusal(f"{program} could not reach the clipboard.", "Copy the text from the terminal instead.")
    return b"" if done.returncode else done.stdout or b""
