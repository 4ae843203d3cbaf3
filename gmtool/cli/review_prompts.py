"""Walks a GM at a terminal through the doubts and the unread PMs, saving each ruling as it is made."""

from collections.abc import Sequence

import typer

from gmtool.cli import lines, output
from gmtool.cli.app import changing, looking
from gmtool.errors import Refusal
from gmtool.match.orders import held_pms, player_pm
from gmtool.match.thread import doubts
from gmtool.match.thread.doubts import Doubt
from gmtool.match.thread.site_words import CouldLearn
from gmtool.match.votes import rulings
from gmtool.match.votes.rulings import CouldRemember, Ruling

LATER = "later"
IGNORE = "ignore"


def walk(game: str, secrets: bool) -> None:
    put_off = _through_doubts(game)
    if secrets:
        put_off |= _through_pms(game)
    output.note("The rest can wait." if put_off else "There are no doubts.")


def _through_doubts(game: str) -> set[int]:
    put_off: set[int] = set()
    while waiting := [doubt for doubt in doubts.all_open(looking(game).state) if doubt.id not in put_off]:
        doubt = waiting[0]
        output.note("", lines.doubt(doubt), f"    {doubt.excerpt}")
        chosen = _ask(doubt)
        if not chosen:
            put_off.add(doubt.id)
            continue
        try:
            with changing(game) as match:
                done = rulings.rule(match, rulings.doubted_post(match, doubt.id), chosen)
            output.tell(note for note in done.notes if not isinstance(note, CouldRemember | CouldLearn))
        except Refusal as refusal:
            output.complain(refusal)
    return put_off


def _through_pms(game: str) -> set[int]:
    put_off: set[int] = set()
    while waiting := [pm for pm in held_pms.all_waiting(looking(game).state) if pm.id not in put_off]:
        pm = waiting[0]
        output.note("", *lines.held_pm(pm))
        answer = _choose("The order, or ignore or later", pm.suggested)
        try:
            if answer.lower() in ("", LATER):
                put_off.add(pm.id)
            elif answer.lower() == IGNORE:
                with changing(game) as match:
                    output.tell(held_pms.dismiss(match, pm.id).notes)
            else:
                with changing(game) as match:
                    acted = held_pms.enter_as(match, pm.id, answer)
                    reply = player_pm.reply_pm(match, acted)
                output.paste(match.for_the_forum(reply, pm=True))
        except Refusal as refusal:
            output.complain(refusal)
    return put_off


def _choose(prompt: str, suggested: Sequence[str]) -> str:
    """A number stands for one of the suggestions."""
    numbered = {str(number): each for number, each in enumerate(suggested, 1)}
    if numbered:
        output.note("    " + "   ".join(f"{number}: {each}" for number, each in numbered.items()))
        prompt = f"A number, or {prompt[0].lower()}{prompt[1:]}"
    answer: str = typer.prompt(prompt, default=LATER, err=True).strip()
    return numbered.get(answer, answer)


def _ask(doubt: Doubt) -> Ruling | None:
    answer = _choose("A player's name, or ignore, keep or later", doubt.suggested)
    if answer.lower() == LATER:
        return None
    if answer.lower() in ("", IGNORE, "keep"):
        return Ruling(ignore=answer.lower() == IGNORE)
    voter = typer.prompt("Whose vote is it?", err=True) if doubt.needs_voter else ""
    word = doubt.could_remember
    remember = bool(word) and typer.confirm(f'Remember "{word}" for next time?', err=True)
    return Ruling(answer, voter, remember=remember)
