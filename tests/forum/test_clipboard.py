import ctypes
import os
import subprocess
import sys
from unittest import mock

import forum_pages
import pytest

from gmtool.forum.clipboard import clipboard, windows

COPIED = forum_pages.fragment([("Ann", "Ça alors. <b>Vote: Bob</b>")], "xenforo2")
posix_only = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    """Puts stand-ins for a system's clipboard programs, and nothing else, on PATH."""

    def install(system, **scripts):
        monkeypatch.setattr(clipboard, "system", lambda: system)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("DISPLAY", ":stand-in")
        for name, script in scripts.items():
            file = tmp_path / name.replace("_", "-")
            file.write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n", encoding="utf-8")
            file.chmod(0o755)

    return install


def wayland(desktop, tmp_path, form, text):
    (tmp_path / "held").write_text(text, encoding="utf-8")
    desktop("wayland", wl_paste=f'[ "$1" = --list-types ] && echo "{form}" || cat held', wl_copy="cat > copied")


@pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
def test_x11_with_a_real_browser(gm, screen, chromium):
    gm.start()
    tab = chromium(headless=False, env=dict(os.environ)).new_page()
    tab.set_content(f"<!doctype html><h1>Game</h1>{COPIED}<footer>Page 1</footer>")
    tab.keyboard.press("Control+A")
    tab.keyboard.press("Control+C")
    for _ in range(100):
        if gm.run("read --clipboard").status == 0:
            break
        tab.wait_for_timeout(100)
    assert gm.votes == {"Ann": "Bob"}
    tally = gm("tally --copy").out
    pasted = subprocess.run(["xclip", "-selection", "clipboard", "-o"], capture_output=True, encoding="utf-8")
    assert pasted.stdout + "\n" == tally
    tab.context.browser.close()


@posix_only
def test_wayland(gm, desktop, tmp_path):
    gm.start()
    wayland(desktop, tmp_path, "text/html", COPIED)
    gm("read --clipboard")
    assert gm.votes == {"Ann": "Bob"}
    assert gm("tally --copy").out == (tmp_path / "copied").read_text(encoding="utf-8") + "\n"


@posix_only
def test_macos(gm, desktop, tmp_path):
    gm.start()
    hexed = COPIED.encode().hex().upper()
    desktop("darwin", osascript=f"echo '«data HTML{hexed}»'", pbpaste="echo Vote: Bob", pbcopy="cat > copied")
    gm("read --clipboard")
    assert gm.votes == {"Ann": "Bob"}
    assert gm("tally --copy").out == (tmp_path / "copied").read_text(encoding="utf-8") + "\n"


def test_windows(gm, monkeypatch):
    gm.start()
    header = "Version:0.9\r\nStartHTML:{:010}\r\nEndHTML:{:010}\r\nSourceURL:https://forum.example/threads/1/\r\n"
    markup = f"<html><body><!--StartFragment-->{COPIED}<!--EndFragment--></body></html>".encode()
    start = len(header.format(0, 0))
    held = {"HTML Format": header.format(start, start + len(markup)).encode() + markup + b"\0", "": b"\0\0"}
    monkeypatch.setattr(clipboard, "system", lambda: "win32")
    monkeypatch.setattr(windows, "get", held.get)
    monkeypatch.setattr(windows, "put", lambda text: held.update({"": text}))
    gm("read --clipboard")
    tally = gm("tally --copy").out
    assert "Ann ([url=https://forum.example/" in tally
    assert held[""].decode("utf-16-le") == tally.rstrip("\n").replace("\n", "\r\n") + "\0"


@posix_only
@pytest.mark.parametrize(
    ("form", "text", "said"),
    [
        ("text/html", "<b>Vote: Bob</b>", "--author"),
        ("text/plain;charset=utf-8", "Ann\nToday\nI choose Bob", "no bold"),
        ("", "", "empty"),
    ],
)
def test_a_copy_that_lacks_something_says_what_to_do(gm, desktop, tmp_path, form, text, said):
    gm.start()
    wayland(desktop, tmp_path, form, text)
    assert said in gm.refused("read --clipboard")


def test_a_missing_helper_is_named_and_costs_no_post(gm, desktop):
    gm.sign_up("classic", "Ann Bob Cora Dan Eli")
    desktop("x11")
    started = gm("start --copy")
    assert "Classic Mafia" in started.out
    assert "Install the package xclip" in started.err
    assert "Install the package xclip" in gm.refused("read --clipboard")


def test_on_windows_the_clipboard_is_opened_with_a_window(monkeypatch):
    system, memory = mock.MagicMock(), ctypes.create_string_buffer(4)
    system.GlobalLock.return_value = ctypes.addressof(memory)
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: system, raising=False)
    windows.put(b"h\0\0\0")
    window = system.CreateWindowExW.return_value
    system.OpenClipboard.assert_called_once_with(window)
    system.DestroyWindow.assert_called_once_with(window)
    assert memory.raw == b"h\0\0\0"
