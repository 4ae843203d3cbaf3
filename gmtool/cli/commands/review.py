"""The command for the GM's rulings on doubts, on any post, and on PMs that could not be read."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, Json, Secrets, app, changing, changing_if, looking

if TYPE_CHECKING:
    from gmtool.engine.journal.posts import Post
    from gmtool.match.match import Match
    from gmtool.match.orders.enter_orders import Acted


@app.command()
def review(
    doubt: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="The doubt to rule on.", show_default=False)
    ] = None,
    target: Annotated[
        str,
        typer.Option(
            "--as", metavar="TARGET", help="Count it as a vote for TARGET, or a PM as that order.", show_default=False
        ),
    ] = "",
    ignore: Annotated[bool, typer.Option("--ignore", help="Strike the post's vote.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Keep the present reading.")] = False,
    post: Annotated[str, typer.Option("--post", metavar="POST", help="Rule on any post.", show_default=False)] = "",
    voter: Annotated[
        str, typer.Option(metavar="NAME", help="Whose vote it is, for an unknown account.", show_default=False)
    ] = "",
    remember: Annotated[
        bool, typer.Option("--remember", help="Keep the nickname, the account or the word for voting.")
    ] = False,
    accept_all: Annotated[bool, typer.Option("--accept-all", help="Keep every present reading.")] = False,
    secrets: Secrets = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """List the doubts, or rule on one. At a terminal, walk through them.

    With --secrets, also the PMs that could not be read.

    \b
    Example: gmtool review 1 --as Marcy
             gmtool review --post 120 --ignore
             gmtool review 4 --as "shoot Bob"
    """
    from gmtool.cli.review_prompts import walk
    from gmtool.match.orders import held_pms
    from gmtool.match.votes import rulings

    given = [each for each in (target or voter, ignore, keep, accept_all) if each]
    subjects = [each for each in (doubt is not None, post) if each]
    if len(given) > 1 or (given and len(subjects) != (0 if accept_all else 1)):
        raise typer.BadParameter(
            "give a doubt's ID or --post POST, with one of --as, --ignore and --keep; or --accept-all"
        )
    if not (given or subjects or json) and sys.stdin and sys.stdin.isatty():
        walk(game, secrets)
        output.finish(looking(game))
        return
    if doubt is not None and given and held_pms.is_held(looking(game).state, doubt):
        _rule_on_a_pm(game, doubt, target, ignore, json)
        return
    with changing_if(bool(given), game) as match:
        subject = _subject(match, doubt, post)
        if accept_all:
            done = rulings.accept_all(match)
        elif subject and given:
            done = rulings.rule(match, subject, rulings.Ruling(target, voter, ignore, remember))
        else:
            done = None
            _list_doubts(match, subject, json, secrets)
    if json:
        _as_json(match, secrets)
    if secrets:
        output.finish(match, done)
    else:
        output.finish_in_public(match, done)


def _as_json(match: "Match", secrets: bool) -> None:
    from gmtool.cli import json_shapes
    from gmtool.match.orders import held_pms
    from gmtool.match.thread import doubts

    pms = {"pms": [json_shapes.held_pm(pm) for pm in held_pms.all_waiting(match.state)]} if secrets else {}
    output.as_json({"doubts": json_shapes.doubts(doubts.all_open(match.state)), **pms})


def _rule_on_a_pm(game: str, number: int, order: str, ignore: bool, json: bool) -> None:
    from gmtool.match.notes import Done
    from gmtool.match.orders import held_pms, player_pm

    with changing(game) as match:
        if order:
            outcome: Acted | Done = held_pms.enter_as(match, number, order)
        else:
            outcome = held_pms.dismiss(match, number) if ignore else held_pms.keep(match, number)
        reply = "" if isinstance(outcome, Done) else player_pm.reply_pm(match, outcome)
    if json:
        _as_json(match, secrets=True)
    elif reply:
        output.paste(match.for_the_forum(reply, pm=True))
    output.finish(match, Done(outcome.notes), secrets=True)


def _subject(match: "Match", doubt: int | None, post: str) -> "Post | None":
    from gmtool.match import lookups
    from gmtool.match.votes import rulings

    if doubt is not None:
        return rulings.doubted_post(match, doubt)
    return lookups.find_post(match.state, post) if post else None


def _list_doubts(match: "Match", only: "Post | None", json: bool, secrets: bool) -> None:
    from gmtool.cli import lines
    from gmtool.cli.wording import program
    from gmtool.match.orders import held_pms
    from gmtool.match.thread import doubts

    pms = held_pms.all_waiting(match.state) if secrets else []
    listed = [doubt for doubt in doubts.all_open(match.state) if not only or doubt.post == only.label]
    if not json:
        for doubt in listed:
            output.say(lines.doubt(doubt), f"    {doubt.excerpt}")
        for pm in pms:
            output.say(*lines.held_pm(pm))
    if pms:
        output.note(f'Rule with: {program()} review ID --as "ORDER", or --ignore')
        return
    output.note(f"Rule with: {program()} review ID --as NAME, --ignore or --keep" if listed else "There are no doubts.")
