"""Commands for how the match stands, and for its history."""

from contextlib import nullcontext
from typing import Annotated, Any

import typer

from gmtool.cli import output
from gmtool.cli.app import Copy, Game, Json, app, changing, looking, match_path

Secrets = Annotated[bool, typer.Option("--secrets", help="Show what only the GM may know.")]


@app.command()
def status(
    player: Annotated[
        str, typer.Option("--as", metavar="PLAYER", help="What that player knows, as a PM.", show_default=False)
    ] = "",
    secrets: Secrets = False,
    copy: Copy = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show the phase, the deadline, who is in, and the next step.

    \b
    Example: gmtool status --secrets
    """
    from gmtool.match import status as use
    from gmtool.publish import private

    if player and secrets:
        raise typer.BadParameter("give --as or --secrets, not both")
    sitting = looking(game)
    facts = use.all_facts(sitting) if secrets else use.open_facts(sitting)
    if player:
        sitting.need_dealt()
        seat = sitting.seat(player)
        own = private.standing(sitting.state, seat)
        facts |= private.player(sitting.state, seat) | own
        if not json:
            output.paste(sitting.written(sitting.compose(seat, "status", own), pm=True), copy)
    elif not json:
        _show(facts, secrets)
    if json:
        output.as_json(facts)
    output.finish(sitting, secrets=secrets)


def _show(facts: dict[str, Any], secrets: bool) -> None:
    output.say(f"{facts['name']} ({facts['game']}): {facts['title']}" + ", closed" * facts["closed"])
    if facts["deadline"]:
        output.say(f"Deadline: {facts['deadline_text']}" + ". It has passed." * facts["deadline_passed"])
    output.say(*(f"{office.replace('-', ' ').title()}: {name}" for office, name in facts["offices"].items()))
    output.say(*[f"Winners: {', '.join(facts['winners'])}"] * bool(facts["winners"]))
    living = [row["name"] for row in facts["players"] if not row["out"]]
    out = [row["name"] + f" ({row['shown']})" * bool(row["shown"]) for row in facts["players"] if row["out"]]
    if not secrets:
        output.say(f"In ({len(living)}): {', '.join(living)}", *[f"Out ({len(out)}): {', '.join(out)}"] * bool(out))
        return
    rows = []
    for row in facts["players"]:
        uses = ", ".join(f"{verb} {left}" for verb, left in row["uses"].items())
        sent = [order["order"] for order in facts["orders"] if order["player"] == row["name"]]
        owes = [f"yet to act: {verb}" for verb in facts["waiting"].get(row["name"], [])]
        rows.append(
            (row["name"], row["role"] or "", row["team"] or "", uses, "out" if row["out"] else "; ".join(sent + owes))
        )
    output.table(["Player", "Role", "Team", "Uses left", "Now"], rows)
    output.say(*(team["text"] for team in facts["teams"]))
    if question := facts["question"]:
        output.say(f"Waiting for {question['player'] or 'you'}: {question['verb']} {' or '.join(question['options'])}?")
    output.say(*filter(None, [facts["advice"]]))


@app.command(context_settings={"ignore_unknown_options": True})
def deadline(
    when: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WHEN]", help="36h, +12h, fri 20:00, or an ISO time.", show_default=False),
    ] = None,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show or move the deadline.

    \b
    Example: gmtool deadline fri 20:00
    """
    from gmtool.match import overriding, status

    with changing(game) if when else nullcontext(looking(game)) as sitting:
        sitting.need_play()
        if when:
            overriding.deadline(sitting, " ".join(when))
    facts = status.open_facts(sitting)
    if json:
        output.as_json({key: facts[key] for key in ("deadline", "deadline_text", "deadline_passed")})
    else:
        output.say(
            f"The deadline for {facts['title']} is {facts['deadline_text']}."
            + " It has passed." * facts["deadline_passed"]
        )
    output.finish(sitting)


@app.command()
def activity(
    remind: Annotated[bool, typer.Option("--remind", help="Queue a PM to each who has yet to vote or act.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show who has gone quiet.

    \b
    Example: gmtool activity --remind
    """
    from gmtool.match import activity as use

    with changing(game) if remind else nullcontext(looking(game)) as sitting:
        rows = use.rows(sitting)
        if remind:
            use.remind(sitting)
    if json:
        output.as_json(rows)
    else:
        last = ["" if row["last_post"] is None else f"{row['last_post']} {row['last_time']}" for row in rows]
        cells = [
            (row["name"], row["posts"], at, row["missed"], row["advice"]) for row, at in zip(rows, last, strict=True)
        ]
        output.table(["Player", "Posts", "Last post", "Missed ballots", "Suggestion"], cells)
    output.finish(sitting)


@app.command()
def undo(game: Game = "") -> None:
    """Take back the last command that changed the match. Repeat it to go further back.

    \b
    Example: gmtool undo
    """
    from gmtool.match import history

    with changing(game) as sitting:
        history.undo(sitting)
    output.note(*sitting.notes)
    output.finish(looking(str(sitting.path)))


@app.command()
def redo(game: Game = "") -> None:
    """Restore what undo took back.

    \b
    Example: gmtool redo
    """
    from gmtool.match import history

    with changing(game) as sitting:
        history.redo(sitting)
    output.note(*sitting.notes)
    output.finish(looking(str(sitting.path)))


@app.command()
def log(secrets: Secrets = False, json: Json = False, game: Game = "") -> None:
    """Show the history.

    \b
    Example: gmtool log --secrets
    """
    from gmtool.match import history

    sitting = looking(game)
    rows = history.log(sitting, secrets)
    if json:
        output.as_json(rows)
    for row in [] if json else rows:
        output.say(
            f"{row['at']}  {row['text']}" + " (undone)" * row["undone"], *(f"{'':20}{line}" for line in row["story"])
        )
    output.finish(sitting)


@app.command()
def check(
    restore: Annotated[bool, typer.Option("--restore", help="Go back to the last good copy.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Validate the match file, after an edit by hand or a mishap.

    \b
    Example: gmtool check --restore
    """
    from gmtool.match import store

    path = match_path(game)
    if restore:
        kept = store.restore(path)
        output.note("Restored the last good copy." + f" The file that it replaced is kept as {kept}." * bool(kept))
    sitting = store.look(path)
    if json:
        output.as_json({"file": str(path), "sound": True})
    else:
        output.say(f"{path} is sound.")
    output.finish(sitting)
