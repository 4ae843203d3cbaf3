"""Invented players play a whole match through the real commands. They peek at the rules to stay within them."""

import contextlib
import io
import random
import shlex
import tempfile
from pathlib import Path

import typer

from gmtool.cli import output
from gmtool.cli.app import app
from gmtool.engine import ballot, orders, phases
from gmtool.engine.state import State
from gmtool.errors import Refusal
from gmtool.match import advancing, store
from gmtool.rules.lineup import fixed_setup
from gmtool.rules.load import bundled, compile_rules, load, locate

NAMES = "Ann Bob Cordelia Dan Eli Fay Gil Hal Ivo Marcus Marcy Oda Pia Quin Rex Sam Tia".split()
GM, MATCH, SEED, MOST_PHASES = "Saffron", Path("games/example.toml"), 29, 200
ACCUSATIONS = [
    "Too quiet by half. [b]Vote: {}[/b]",
    "That story has changed twice now. [b]Vote: {}[/b]",
    "[b]Vote: {}[/b], and I hope I am wrong.",
    "I have a bad feeling about this one. [b]vote {}[/b]",
    "Fine, I am convinced. [b]Vote: {}[/b]",
]
PRAISE = ["A steady hand. [b]Vote: {}[/b]", "[b]Vote: {}[/b], who was first out of bed.", "Why not? [b]Vote: {}[/b]"]
ORDERS = ["Hi! Tonight I'd like to {}, thanks.", "{}", "{} please"]


def play(rules: str, forum: str) -> str:
    """The finished match file."""
    compiled = compile_rules(load(rules), {})
    size = len(fixed_setup(compiled)) or max(13, compiled.deal.fewest)
    rules = rules if rules.lower() in bundled() else str(locate(rules).resolve())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        _Table().play(rules, forum, (NAMES + [f"Guest{n}" for n in range(size)])[:size])
        return store.text_of(MATCH)


class _Table:
    def __init__(self) -> None:
        self.dice, self.posts = random.Random(SEED), 0

    @property
    def state(self) -> State:
        return store.look(MATCH).state

    def run(self, *words: str, shown: bool = True) -> None:
        if shown:
            typer.secho(f"\n$ gmtool {shlex.join(words)}", bold=True, fg="cyan")
        with contextlib.ExitStack() as hushed:
            for redirect in () if shown else (contextlib.redirect_stdout, contextlib.redirect_stderr):
                hushed.enter_context(redirect(io.StringIO()))
            app(["--game", "example", *words] if words[0] != "new" else list(words), standalone_mode=False)

    def paste(self, name: str, lines: list[str]) -> None:
        Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        typer.secho(f"\n{name}:", bold=True, fg="cyan")
        output.say(*(f"  | {line}" for line in lines))

    def play(self, rules: str, forum: str, names: list[str]) -> None:
        self.paste("players.txt", [f"{at}. {name}" for at, name in enumerate(names, 1)])
        self.run(*f"new example --players players.txt --gm {GM} --seed {SEED} --rules".split(), rules, "--forum", forum)
        self.run("start")
        for _ in range(MOST_PHASES):
            self.send_mail()
            if self.state.over:
                return
            self.ballot() if self.state.phase.is_ballot else self.night()
            self.close()
        raise Refusal("The demo's players cannot finish this game.", "Check that a team can win by the day's votes.")

    def send_mail(self) -> None:
        unsent = [pm for pm in self.state.pms if not pm.sent]
        for pm in {pm.kind: pm for pm in sorted(unsent, key=lambda pm: len(pm.text))}.values():
            self.run("pm", pm.to, "--mark-sent")
        self.run("pm", "--all", "--mark-sent", shown=False)

    def ballot(self) -> None:
        state = self.state
        living = self.dice.sample(state.living(), len(state.living()))
        found_out = [seat for seat in living if state.allies(seat)]
        favourite = found_out[0] if found_out and self.dice.random() < 0.6 else living[0]
        rival = next(seat for seat in living if seat != favourite)
        words = PRAISE if state.phase.kind == "election" else ACCUSATIONS
        others = [seat for seat in living if seat not in (favourite, rival)]
        votes = [(favourite, rival), (rival, favourite), *((seat, rival) for seat in others[: len(others) // 3])]
        votes += [(seat, favourite) for seat in others[len(others) // 3 :] + others[: len(others) // 5]]
        lines = [(GM, f"[b]{state.phase.mark('from')}[/b]")]
        if not self.posts and {"Marcus", "Marcy", "Cordelia"} <= set(living):
            lines += [("Cordelia", "[b]Vote: Marc[/b]"), ("Marcy", "[b]Vote: Cordeila[/b]")]
            lines += [("Marcus", "[quote=Marcy][b]Vote: Cordeila[/b][/quote] Can you not spell?")]
            votes = [vote for vote in votes if vote[0] != "Cordelia"]
        lines += [(voter, self.dice.choice(words).format(target)) for voter, target in votes]
        self.paste("thread.txt", [f"#{self.posts + at} {who}: {text}" for at, (who, text) in enumerate(lines, 1)])
        self.posts += len(lines)
        self.run("read", "thread.txt")
        state = self.state
        for fate in ballot.count(state, state.phase).doubts:
            self.run("review", str(fate.post.doubt), "--as", "Marcy")
        if len(state.ballots()) < 3:
            self.run("tally")

    def night(self) -> None:
        state, lines = self.state, []
        agreed: dict[str, list[str]] = {}
        for seat in state.living():
            wishes = []
            for verb, ability in orders.available(state, seat).items():
                targets = [
                    t for t in orders.legal_targets(state, seat, verb) if t != seat and t not in state.allies(seat)
                ]
                if len(targets) >= ability.targets and (ability.uses is None or self.dice.random() < 0.5):
                    picked = self.dice.sample(targets, ability.targets)
                    wishes.append(f"{verb} {' and '.join(agreed.setdefault(verb, picked) if ability.poll else picked)}")
            if orders.available(state, seat):
                lines.append(f"{seat}: {self.dice.choice(ORDERS).format(' and '.join(wishes) or 'pass')}")
        if lines:
            self.paste("pms.txt", lines)
            self.run("inbox", "pms.txt")
        if state.phase.number == 1:
            self.run("status", "--secrets")
            self.run("next", "--dry-run")

    def close(self) -> None:
        at = len(self.state.phases)
        while len((state := self.state).phases) == at and not state.over:
            if (question := phases.unanswered(state)) and question.seat:
                self.run("pm", question.seat, "--mark-sent")
                eager = question.kind != "pending" or self.dice.random() < 0.4
                self.run("act", question.seat, *([question.verb, question.options[0]] if eager else ["pass"]))
            self.run("next", *["--force"] * bool(advancing.not_ready(store.look(MATCH), force=False)))
