"""A game master for the tests: types commands as a GM would, and reads what comes back."""

import contextlib
import csv
import io
import json
import shlex
import shutil
import sys
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

import sampling
from copies import played_once

from gmtool.cli import main
from gmtool.store import match_cache

ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-m", "gmtool"]
NOON = datetime(2031, 3, 3, 12, tzinfo=UTC)
CRUISE = (
    "Lou:lookout Gil:greenhorn Wes:night-watchman Pia:photographer Sam:security-officer "
    "Ann:vacationer Bob:vacationer Cora:vacationer Dan:vacationer Eli:vacationer Kurt:pirate Rex:rebel Moe:mutineer"
)
TOWN = "Ann:townie Bob:townie Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon"


@dataclass(frozen=True)
class Said:
    status: int
    out: str
    err: str

    @property
    def all(self):
        return self.out + self.err


class Stdin(io.TextIOWrapper):
    def __init__(self, data, terminal):
        super().__init__(io.BytesIO(data if isinstance(data, bytes) else data.encode()), encoding="utf-8")
        self.terminal = terminal

    def isatty(self):
        return self.terminal


class GM:
    """Runs gmtool in this process and the current folder, on a clock that moves only when told to."""

    file = Path("games/match.toml")

    def __init__(self):
        self.now, self.posts = NOON, 0

    def run(self, command, *more, paste="", terminal=False):
        if sampling.is_long:
            # Each command then reads the file afresh, as a program of its own does.
            match_cache.forget()
        out, err, status = io.StringIO(), io.StringIO(), 0
        with (
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(err),
            mock.patch("sys.stdin", Stdin(paste, terminal)),
            mock.patch("gmtool.match.clock.now", lambda: self.now),
        ):
            try:
                main([*shlex.split(command), *map(str, more)])
            except SystemExit as end:
                status = end.code or 0
        return Said(status, out.getvalue(), err.getvalue())

    def __call__(self, command, *more, **how):
        said = self.run(command, *more, **how)
        assert said.status == 0, said.err
        return said

    def refused(self, command, *more, **how):
        """The message, once it is sure that nothing was printed or changed."""
        before = self.saved()
        said = self.run(command, *more, **how)
        assert (said.status, said.out) == (1, ""), said
        assert self.saved() == before
        return said.err

    def saved(self):
        return {path: path.read_bytes() for path in Path("games").glob("*.toml")}

    def json(self, command, *more, **how):
        return json.loads(self(command, *more, "--json", **how).out)

    def wait(self, **span):
        self.now += timedelta(**span)

    @played_once
    def sign_up(self, rules, cast, *settings, seed=1):
        """`cast` is "Ann:role Bob:role", or a list of such."""
        with Path("players.csv").open("w", encoding="utf-8", newline="") as sink:
            seats = cast.split() if isinstance(cast, str) else cast
            csv.writer(sink).writerows([("name", "role"), *(seat.partition(":")[::2] for seat in seats)])
        chosen = [word for setting in settings for word in ("--set", setting)]
        return self("new match --players players.csv --gm Saffron", "--rules", rules, "--seed", seed, *chosen)

    @played_once
    def start(self, rules="classic", cast=TOWN, *settings, seed=1):
        self.sign_up(rules, cast, *settings, seed=seed)
        return self("start")

    def restart(self):
        shutil.rmtree(self.file.parent)
        Path("players.csv").unlink(missing_ok=True)
        self.now, self.posts = NOON, 0

    def thread(self, *lines):
        """Reads "Ann: words" lines as the thread's next posts."""
        text = "".join(f"#{number} {line}\n" for number, line in enumerate(lines, self.posts + 1))
        self.posts += len(lines)
        return self("read -", paste=text)

    def vote(self, voters, target):
        return self.thread(*(f"{voter}: [b]Vote: {target}[/b]" for voter in voters.split()))

    def act(self, *orders):
        return [self(f"act {order}") for order in orders][-1]

    def resolve(self):
        """Closes the phase, with silence for every answer."""
        while (step := self.json("next --force")) and self.state["question"]:
            pass
        return "\n\n".join(post["text"] for post in step["posts"])

    def vote_out(self, target):
        self.vote(" ".join(name for name in self.living if name != target), target)
        return self.resolve()

    def pm(self, player):
        return self("pm", player).out

    def clear_outbox(self):
        self("pm --all --mark-sent")

    def post(self, kind=""):
        return self(f"post {kind}").out

    def player(self, name):
        return next(row for row in self.state["players"] if row["name"] == name)

    @property
    def state(self):
        return self.json("status --secrets")

    @property
    def phase(self):
        state = self.state
        return f"{state['phase']} {state['number']}"

    @property
    def living(self):
        return [row["name"] for row in self.state["players"] if not row["out"]]

    @property
    def out(self):
        return {row["name"] for row in self.state["players"] if row["out"]}

    @property
    def asked(self):
        return (self.state["question"] or {}).get("player")

    @property
    def votes(self):
        return self.json("tally")["votes"]

    @property
    def doubts(self):
        return self.json("tally")["doubts"]
