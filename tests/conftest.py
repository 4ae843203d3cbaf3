import functools
import gc
import os
import shutil
import ssl
import subprocess
from pathlib import Path

import keyring
import pytest
import sampling
import typer.main
from hypothesis import HealthCheck, Phase, settings
from keyring.backend import KeyringBackend

pytest.register_assert_rewrite("table")

from table import GM  # noqa: E402

from gmtool.cli import OBJECTS_BETWEEN_COLLECTIONS  # noqa: E402

# Chromium would otherwise spend a second on each window's address bar.
COSTLY_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument"
# Chromium heeds only the last list, so this repeats those of Playwright's that call out or upset its waiting.
UNWANTED_FEATURES = (
    "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,"
    "Translate,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding"
)

# An example is often a whole match, so shrinking one would take minutes.
settings.register_profile(
    "seeded",
    phases=[Phase.explicit, Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Typer rebuilds every command on each call, which would be most of the suite's time.
typer.main.get_command = functools.cache(typer.main.get_command)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run every case of the exhaustive tests, not a sample")


def pytest_configure(config):
    sampling.is_long = config.getoption("--long")


@pytest.fixture(scope="session", autouse=True)
def quick_plumbing():
    """Spares this process the work that no test can see. A gmtool that a test starts as a program does all of it."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda handle: None)
        # Each HTTP client would read all of the trusted certificates.
        patch.setattr(ssl, "create_default_context", functools.cache(ssl.create_default_context))
        # Each of those programs would compile the whole source.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """No test meets a real match, or the clipboard of whoever runs it."""
    monkeypatch.chdir(tmp_path)
    for name in ("GMTOOL_GAME", "GMTOOL_PASSWORD", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "*")


class Safe(KeyringBackend):
    priority = 1

    def __init__(self):
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get((service, username))

    def set_password(self, service, username, password):
        self.kept[service, username] = password

    def delete_password(self, service, username):
        self.kept.pop((service, username), None)


@pytest.fixture(autouse=True)
def safe(monkeypatch):
    """No test meets the keyring of whoever runs it, in this process or another."""
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    keyring.set_keyring(Safe())
    return keyring.get_keyring()


@pytest.fixture
def gm():
    return GM()


@pytest.fixture(scope="session")
def program():
    """Finds a program that a test needs. CI sets GMTOOL_NO_SKIPS, so that there a missing one fails."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            (pytest.fail if os.environ.get("GMTOOL_NO_SKIPS") else pytest.skip)(f"needs {names[0]} on PATH")
        return found

    return find


@pytest.fixture(scope="module")
def chromium(program):
    """Starts the system's Chromium, which talks to nothing but what a test opens."""
    path = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    flags = [
        "--disable-background-networking",
        "--disable-gpu",
        f"--disable-features={COSTLY_FEATURES},{UNWANTED_FEATURES}",
    ]
    with sync_playwright() as driver:
        yield functools.partial(driver.chromium.launch, executable_path=path, args=flags)


@pytest.fixture
def screen(program, monkeypatch):
    """A display with a clipboard of its own."""
    program("xclip")
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().decode().strip())
        yield
        server.terminate()


@pytest.fixture(scope="session")
def axe():
    """The source of axe-core."""
    if not (file := os.environ.get("GMTOOL_AXE")):
        (pytest.fail if os.environ.get("GMTOOL_NO_SKIPS") else pytest.skip)("needs GMTOOL_AXE, the path of axe.min.js")
    return Path(file).read_text(encoding="utf-8")
