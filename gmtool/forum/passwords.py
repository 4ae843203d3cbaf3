"""The GM's password, in the system's keyring. Each is kept under its forum's address, and so is given to no other."""

import contextlib
import os

import keyring
from keyring.errors import KeyringError

SERVICE = "gmtool"
VARIABLE = "GMTOOL_PASSWORD"


def _entry(forum: str, account: str) -> str:
    return f"{account} at {forum}"


def from_the_environment() -> str:
    return os.environ.get(VARIABLE, "")


def recall(forum: str, account: str) -> str:
    """Empty if none is kept."""
    with contextlib.suppress(KeyringError):
        return keyring.get_password(SERVICE, _entry(forum, account)) or from_the_environment()
    return from_the_environment()


def keep(forum: str, account: str, password: str) -> bool:
    """False if there is no keyring that is safe. One of low priority, such as those that write a plain file, is not."""
    store = keyring.get_keyring()
    first = next(iter(getattr(store, "backends", [store])), store)
    if first.priority < 1:
        return False
    try:
        first.set_password(SERVICE, _entry(forum, account), password)
    except KeyringError:
        return False
    return True


def forget(forum: str, account: str) -> None:
    with contextlib.suppress(KeyringError):
        keyring.delete_password(SERVICE, _entry(forum, account))
