"""Tries the built program as its user would, with no Python on its path: python tests/program.py dist/gmtool"""

import contextlib
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

PATIENCE = 180
# Windows starts no program without these.
FROM_THE_SYSTEM = ("SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "LOCALAPPDATA")


class Program:
    def __init__(self, file, home):
        self.file, self.home = file, home
        self.environment = {key: os.environ[key] for key in FROM_THE_SYSTEM if key in os.environ}
        self.environment |= {"PATH": str(home), "HOME": str(home), "NO_PROXY": "*"}

    def start(self, *words):
        return subprocess.Popen(
            [self.file, *words],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *words):
        running = self.start(*words)
        said, _ = running.communicate(timeout=PATIENCE)
        assert running.returncode == 0, said[-3000:]
        return said


def try_the_commands(program):
    assert "the end[/b]" in program.run("demo")
    assert "Town" in program.run("balance", "Goon, Cop, 3 VT", "--games", "1500")

    Path("players.txt").write_text("Zoë\nRenée\nAndré\nJürgen\nFrançois\n", encoding="utf-16")
    Path("own").mkdir()
    Path("own/opening.j2").write_text("{{ living | length }} come aboard.", encoding="utf-8")
    settings = ["--set", "templates=own", "--set", "timezone=Europe/Paris"]
    program.run("new", "trial", "--rules", "classic", "--players", "players.txt", "--gm", "Saffron", *settings)
    assert "5 come aboard." in program.run("start")
    Path("page.html").write_text("<b>Vote: Renée</b>", encoding="utf-8")
    assert "Zoë → Renée" in program.run("read", "page.html", "--author", "Zoë")
    # It is only checked and kept. Nothing is sent.
    program.run("notify", "json://127.0.0.1:9")


def try_a_double_click(program):
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    with program.start() as running:
        try:
            running.stdout.readline()
            address = running.stdout.readline().strip()
            origin = address.partition("/?")[0]
            home = Path(running.stdout.readline().strip().removeprefix("Your matches are in ").removesuffix("."))

            def ask(path, form=None):
                with browser.open(
                    urllib.request.Request(origin + path, form, {"Origin": origin}), timeout=PATIENCE
                ) as answer:
                    return answer.read()

            assert b"Play a practice game" in ask(address.removeprefix(origin))
            assert b"seven bots" in ask("/matches/practice", b"zone=Asia/Tokyo")
            assert home.parent.name == "Documents"
            assert (home / "games").is_dir()
            assert b"Your first game" in ask("/manual/first-game")
            assert ask("/manual/pictures/doubt.png").startswith(b"\x89PNG")
            assert "gmtool is open" not in program.run(), "a second double click must only lead to the first console"
            assert b"gmtool is closed" in ask("/matches/quit", b"")
            assert running.wait(PATIENCE) == 0
        finally:
            running.terminate()


if __name__ == "__main__":
    file = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try_the_commands(Program(file, Path(folder)))
        try_a_double_click(Program(file, Path(folder)))
    print("The program works.")
