"""The Win32 calls behind the clipboard."""

import ctypes
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int, c_size_t, c_uint, c_void_p, c_wchar_p
from typing import Any

from gmtool.errors import Refusal
from gmtool.messages import Audience, Message

UNICODE_TEXT = 13
MOVEABLE = 2
TRIES = 10
PAUSE_SECONDS = 0.05


class ClipboardBusy(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("Another program is holding the clipboard.", "Try again in a moment.")


class WindowsRefused(Refusal):
    def message(self, to: Audience) -> Message:
        by_hand = "Copy the text from the terminal instead."
        return Message("Windows did not take the text.", by_hand)


@contextmanager
def _opened() -> Iterator[tuple[Any, Any]]:
    user, kernel = (vars(ctypes)["WinDLL"](name) for name in ("user32", "kernel32"))
    # Without these, ctypes cuts 64-bit handles down to 32 bits.
    for function, arguments, result in (
        (user.CreateWindowExW, [c_uint, c_wchar_p, c_wchar_p, c_uint, *[c_int] * 4, *[c_void_p] * 4], c_void_p),
        (user.DestroyWindow, [c_void_p], c_uint),
        (user.OpenClipboard, [c_void_p], c_uint),
        (user.RegisterClipboardFormatW, [c_wchar_p], c_uint),
        (user.GetClipboardData, [c_uint], c_void_p),
        (user.SetClipboardData, [c_uint, c_void_p], c_void_p),
        (kernel.GlobalAlloc, [c_uint, c_size_t], c_void_p),
        (kernel.GlobalLock, [c_void_p], c_void_p),
        (kernel.GlobalUnlock, [c_void_p], c_uint),
        (kernel.GlobalSize, [c_void_p], c_size_t),
    ):
        function.argtypes, function.restype = arguments, result
    with _window(user) as window:
        for _ in range(TRIES):
            if user.OpenClipboard(window):
                break
            time.sleep(PAUSE_SECONDS)
        else:
            raise ClipboardBusy()
        try:
            yield user, kernel
        finally:
            user.CloseClipboard()


@contextmanager
def _window(user: Any) -> Iterator[int]:
    """One that is never shown. A clipboard that was opened with no window refuses new data."""
    window = user.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, None, None, None, None)
    if not window:
        raise WindowsRefused()
    try:
        yield window
    finally:
        user.DestroyWindow(window)


def get(form: str) -> bytes:
    """A registered form by its name, or with no name the text."""
    with _opened() as (user, kernel):
        handle = user.GetClipboardData(user.RegisterClipboardFormatW(form) if form else UNICODE_TEXT)
        if not handle or not (address := kernel.GlobalLock(handle)):
            return b""
        data = ctypes.string_at(address, kernel.GlobalSize(handle))
        kernel.GlobalUnlock(handle)
        return data


def put(text: bytes) -> None:
    with _opened() as (user, kernel):
        handle = kernel.GlobalAlloc(MOVEABLE, len(text))
        ctypes.memmove(kernel.GlobalLock(handle), text, len(text))
        kernel.GlobalUnlock(handle)
        user.EmptyClipboard()
        if not user.SetClipboardData(UNICODE_TEXT, handle):
            raise WindowsRefused()
