"""Commands for the posts and PMs that go out."""

from contextlib import nullcontext
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Copy, Day, Election, Game, Json, Part, app, changing, looking
from gmtool.errors import Refusal


@app.command()
def post(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="[KIND]", help="opening, final, verdict, morning, notice, players or ending.", show_default=False
        ),
    ] = "",
    day: Day = None,
    election: Election = False,
    copy: Copy = False,
    part: Part = 0,
    json: Json = False,
    game: Game = "",
) -> None:
    """Print a public post again, as it was. The default is the latest.

    \b
    Example: gmtool post morning --day 2 --copy
    """
    from gmtool.match import outbox

    sitting = looking(game)
    found = outbox.post(sitting, kind, day, election)
    parts = sitting.written(found.text)
    if json:
        output.as_json({"kind": found.kind, "text": "\n\n".join(parts), "parts": parts})
    else:
        output.paste(parts, copy, part)
    output.finish(sitting)


@app.command()
def pm(
    player: Annotated[
        str, typer.Argument(metavar="[PLAYER]", help="Print their PMs, and nothing else.", show_default=False)
    ] = "",
    everyone: Annotated[bool, typer.Option("--all", help="Everyone's.")] = False,
    mark_sent: Annotated[bool, typer.Option("--mark-sent", help="Take them out of the outbox.")] = False,
    history: Annotated[bool, typer.Option("--history", help="Include those that were sent.")] = False,
    copy: Copy = False,
    part: Part = 0,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show the outbox, or print one player's PMs.

    \b
    Example: gmtool pm Lou --copy --mark-sent
    """
    from gmtool.match import outbox
    from gmtool.text import quoted

    if player and everyone:
        raise typer.BadParameter("give a player or --all, not both")
    if mark_sent and not (player or everyone):
        raise Refusal("--mark-sent needs to know whose PMs.", "Name a player, or add --all.")
    if copy and not player:
        raise Refusal(
            "--copy takes one player's PMs at a time, so that none goes to the wrong reader.", "Name a player."
        )
    with changing(game) if mark_sent else nullcontext(looking(game)) as sitting:
        seat = sitting.seat(player) if player else ""
        pms = outbox.letters(sitting.state, seat, history)
        names = list(dict.fromkeys(each.to for each in pms))
        if json:
            texts = ["\n\n".join(sitting.written(each.text, pm=True)) for each in pms]
            output.as_json(
                [{"to": m.to, "kind": m.kind, "text": t, "sent": m.sent} for m, t in zip(pms, texts, strict=True)]
            )
        elif player and pms:
            output.note(f"To {sitting.state.name_of(seat)} alone:")
            output.paste(sitting.written(outbox.joined(pms), pm=True), copy, part)
        for name in names if not (json or player) else ():
            theirs = [each for each in pms if each.to == name]
            if not everyone:
                output.say(f"{name}: {', '.join(each.kind + ' (sent)' * each.sent for each in theirs)}")
            elif not mark_sent:
                output.say(f"════════ To {name} alone ════════")
                print("\n\n".join(sitting.written(outbox.joined(theirs), pm=True)) + "\n")
        if mark_sent:
            outbox.mark_sent(sitting, seat)
    output.note(*["There are no unsent PMs" + " for them" * bool(player) + "."] * (not pms))
    if not history and (not pms or (everyone and mark_sent)):
        output.note("To see those that are marked as sent: gmtool pm PLAYER --history")
    waiting = outbox.letters(sitting.state, "" if mark_sent else seat)
    if not waiting:
        output.finish(sitting)
        return
    output.note(*sitting.notes)
    first = quoted(waiting[0].to)
    output.next_is(
        f"Send it, then: gmtool pm {first} --mark-sent"
        if seat and not mark_sent
        else f"gmtool pm {first} --copy --mark-sent"
    )
