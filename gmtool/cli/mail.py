"""Commands for the posts and PMs that go out."""

from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Copy, Day, Election, Game, Json, Part, app, changing_if, looking
from gmtool.errors import Worded

if TYPE_CHECKING:
    from gmtool.engine.state import Pm
    from gmtool.match.open_match import Match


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

    match = looking(game)
    found = outbox.post(match, kind, day, election)
    parts = match.for_the_forum(found.text)
    if json:
        output.as_json({"kind": found.kind, "text": "\n\n".join(parts), "parts": parts})
    else:
        output.paste(parts, copy, part)
    output.finish(match)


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
    from gmtool.cli.wording import for_a_shell, program
    from gmtool.match import outbox, seats

    if player and everyone:
        raise typer.BadParameter("give a player or --all, not both")
    if mark_sent and not (player or everyone):
        raise Worded("--mark-sent needs to know whose PMs.", "Name a player, or add --all.")
    if copy and not player:
        raise Worded(
            "--copy takes one player's PMs at a time, so that none goes to the wrong reader.", "Name a player."
        )
    with changing_if(mark_sent, game) as match:
        seat = seats.named(match.state, player) if player else ""
        pms = outbox.pms(match.state, seat, history)
        # Shown before they are marked, so that a failure to copy marks none.
        if json:
            output.as_json([{"to": pm.to, "kind": pm.kind, "text": _whole(match, [pm]), "sent": pm.sent} for pm in pms])
        elif player and pms:
            output.note(f"To {match.state.name_of(seat)} alone:")
            output.paste(match.for_the_forum(outbox.as_one(pms), pm=True), copy, part)
        elif not mark_sent:
            _show_by_recipient(match, pms, in_full=everyone)
        done = outbox.mark_sent(match, seat) if mark_sent else None
    if not pms:
        output.note("There are no unsent PMs for them." if player else "There are no unsent PMs.")
    if not history and (not pms or (everyone and mark_sent)):
        output.note(f"To see those that are marked as sent: {program()} pm PLAYER --history")
    if done:
        output.tell(done.notes)
    waiting = outbox.pms(match.state, "" if mark_sent else seat)
    if not waiting:
        output.finish(match)
    elif seat and not mark_sent:
        output.next_is(f"Send it, then: {program()} pm {for_a_shell(waiting[0].to)} --mark-sent")
    else:
        output.next_is(f"{program()} pm {for_a_shell(waiting[0].to)} --copy --mark-sent")


def _whole(match: "Match", pms: list["Pm"]) -> str:
    from gmtool.match import outbox

    return "\n\n".join(match.for_the_forum(outbox.as_one(pms), pm=True))


def _show_by_recipient(match: "Match", pms: list["Pm"], in_full: bool) -> None:
    for name in dict.fromkeys(each.to for each in pms):
        theirs = [each for each in pms if each.to == name]
        if in_full:
            output.say(f"════════ To {name} alone ════════")
            print(_whole(match, theirs) + "\n")
        else:
            kinds = [f"{each.kind} (sent)" if each.sent else each.kind for each in theirs]
            output.say(f"{name}: {', '.join(kinds)}")
