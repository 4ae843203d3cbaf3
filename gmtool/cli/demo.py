"""Invented players play a whole match: the engine's own loop, at a table that types the real commands."""

import contextlib
import io
import shlex
import tempfile
from pathlib import Path
from random import Random

import typer

from gmtool.cli import output
from gmtool.cli.app import app
from gmtool.cli.gather import cast_in
from gmtool.engine.journal.entries import Question
from gmtool.engine.journal.state import State
from gmtool.match import access, advancing
from gmtool.match.outbox import outbox
from gmtool.match.setup import rulesets
from gmtool.match.setup.custom_roles import CustomRoles
from gmtool.match.thread import doubts
from gmtool.publish import labels
from gmtool.rules.finding import bundled, locate
from gmtool.simulate import loop, random_bots
from gmtool.store import disk

NAMES = "Ann Bob Cordelia Dan Eli Fay Gil Hal Ivo Marcus Marcy Oda Pia Quin Rex Sam Tia".split()
GM = "Saffron"
MATCH = Path("games/example.toml")
SEED = 29
USUAL_PLAYERS = 13
TALLIES_SHOWN = 2

ACCUSATIONS = [
    "Too quiet by half. [b]Vote: {}[/b]",
    "That story has changed twice now. [b]Vote: {}[/b]",
    "[b]Vote: {}[/b], and I hope I am wrong.",
    "I have a bad feeling about this one. [b]vote {}[/b]",
    "Fine, I am convinced. [b]Vote: {}[/b]",
]
PRAISE = ["A steady hand. [b]Vote: {}[/b]", "[b]Vote: {}[/b], who was first out of bed.", "Why not? [b]Vote: {}[/b]"]
ORDERS = ["Hi! Tonight I'd like to {}, thanks.", "{}", "{} please"]
# To show a doubt, a typo and a quote.
UNTIDY_POSTS = [
    ("Cordelia", "[b]Vote: Marc[/b]"),
    ("Marcy", "[b]Vote: Cordeila[/b]"),
    ("Marcus", "[quote=Marcy][b]Vote: Cordeila[/b][/quote] Can you not spell?"),
]
MEANT_BY_MARC = "Marcy"

CAST = Path(__file__).with_name("demo-cast.csv")
THEME = [
    "settings title 'The Skerry Light'",
    "settings name.town 'Islanders, Islander'",
    "settings name.mafia 'Wreckers, Wrecker'",
    "settings reveal full",
    "item define harpoon --role '1-Shot Vigilante' --on-leaving killer",
    "item define pearl --about 'It is worth nothing to you, but someone is looking for three.'",
    "cast cast.csv",
    "note 'The storm reaches the island.' --on 'night 2'",
]
WANTED, ENOUGH, GIFTS_A_NIGHT = "pearl", 3, 2


def play(rules: str, forum: str, has_a_theme: bool = False) -> str:
    """The finished match file."""
    table_of_rules, game = rulesets.load(rules)
    size = len(CustomRoles(table_of_rules, game, {}).setup(game.deal.setup)[0]) or max(USUAL_PLAYERS, game.deal.fewest)
    if has_a_theme:
        size = len(cast_in(CAST).rows)
    names = [*NAMES, *(f"Guest{number}" for number in range(size))][:size]
    if rules.lower() not in bundled():
        rules = str(locate(rules).resolve())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        table = _TypingTable()
        table.sign_up(rules, forum, names)
        if has_a_theme:
            table.set_the_theme()
        table.start()
        loop.play(table, random_bots.RandomPlayers(Random(SEED)))
        return disk.bytes_of(MATCH).decode()


def _run(*words: str) -> None:
    typer.secho(f"\n$ gmtool {shlex.join(words)}", bold=True, fg="cyan")
    _run_as_it_is(*words)


def _run_as_it_is(*words: str) -> None:
    app(["--game", MATCH.stem, *words], standalone_mode=False)


def _write(name: str, lines: list[str]) -> None:
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    typer.secho(f"\n{name}:", bold=True, fg="cyan")
    output.say(*(f"  | {line}" for line in lines))


class _TypingTable:
    def __init__(self) -> None:
        self.dice = Random(SEED)
        self.posts_made = 0

    @property
    def state(self) -> State:
        return access.look(MATCH).state

    def sign_up(self, rules: str, forum: str, names: list[str]) -> None:
        _write("players.txt", [f"{number}. {name}" for number, name in enumerate(names, 1)])
        _run(
            *f"new {MATCH.stem} --players players.txt --gm {GM} --seed {SEED} --rules".split(), rules, "--forum", forum
        )

    def set_the_theme(self) -> None:
        _write("cast.csv", CAST.read_text(encoding="utf-8").splitlines())
        for command in THEME:
            _run(*shlex.split(command))

    def start(self) -> None:
        _run("start")
        self._send_pms()

    def take_votes(self, votes: loop.Votes, /) -> None:
        state = self.state
        posts = [(GM, f"[b]{labels.boundary_line(state.phase.boundary('from'))}[/b]")]
        if not self.posts_made and all(author in state.living() for author, _ in UNTIDY_POSTS):
            posts += UNTIDY_POSTS
        phrases = PRAISE if state.phase.kind == "election" else ACCUSATIONS
        posts += [(voter, self.dice.choice(phrases).format(target)) for voter, target in votes]
        numbered = enumerate(posts, self.posts_made + 1)
        _write("thread.txt", [f"#{number} {author}: {text}" for number, (author, text) in numbered])
        self.posts_made += len(posts)
        _run("read", "thread.txt")
        for doubt in doubts.all_open(self.state):
            _run("review", str(doubt.id), "--as", MEANT_BY_MARC)
        if len(state.ballots()) <= TALLIES_SHOWN:
            _run("tally")

    def take_orders(self, orders: loop.Orders, /) -> None:
        by_sender: dict[str, list[str]] = {}
        for seat, order in orders:
            by_sender.setdefault(seat, []).append(
                labels.order(order.verb, order.targets, order.does == "order", order.text)
            )
        for seat, gift in self._gifts():
            by_sender.setdefault(seat, []).append(gift)
        if by_sender:
            pms = [f"{seat}: {self.dice.choice(ORDERS).format(' and '.join(sent))}" for seat, sent in by_sender.items()]
            _write("pms.txt", pms)
            _run("inbox", "pms.txt")
        if self.state.phase.number == 1:
            _run("status", "--secrets")
            _run("next", "--dry-run")

    def _gifts(self) -> list[tuple[str, str]]:
        """In the example theme game, everyone pays the third party."""
        state = self.state
        takers = [seat for seat in state.living() if state.rules.teams[state.team(seat)].stands_aside and state.cast]
        givers = [seat for seat in state.living() if state.count_of(seat, WANTED) and seat not in takers]
        return [(giver, f"give my {WANTED} to {taker}") for taker in takers[:1] for giver in givers[:GIFTS_A_NIGHT]]

    def _keep_the_books(self) -> None:
        state = self.state
        for key, seat in state.seats.items():
            if state.holdings(key).get(WANTED, 0) >= ENOUGH and not (seat.won or state.over):
                _run("override", "win", key)
        if self.state.requests:
            _run("requests", "--secrets", "--all", "--done")

    def take_answer(self, question: Question, choice: str) -> None:
        if not question.seat:
            _run("answer", choice)
        elif choice:
            _run("act", question.seat, question.verb, choice)
        else:
            _run("act", question.seat, "pass")

    def advance(self) -> None:
        if advancing.not_ready(access.look(MATCH), force=False):
            _run("next", "--force")
        else:
            _run("next")
        if self.state.cast:
            self._keep_the_books()
        self._send_pms()

    def _send_pms(self) -> None:
        """Shows the longest PM of each kind."""
        unsent = sorted(outbox.pms(self.state), key=lambda pm: len(pm.text))
        longest = {pm.kind: pm.to for pm in unsent}
        for player in dict.fromkeys(longest.values()):
            _run("pm", player, "--mark-sent")
        if unsent:
            with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
                _run_as_it_is("pm", "--all", "--mark-sent")
