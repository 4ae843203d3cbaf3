"""Commands for the posts and PMs that go out."""

from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Copy, Day, Election, Game, Json, Part, app, changing, changing_if, looking
from gmtool.errors import Worded

if TYPE_CHECKING:
    from gmtool.engine.journal.mail import Pm
    from gmtool.match.match import Match


@app.command()
def post(
    kind: Annotated[
        str,
        typer.Argument(
            metavar="[KIND]",
            help="opening, final, verdict, morning, notice, players, votes, ending or first.",
            show_default=False,
        ),
    ] = "",
    day: Day = None,
    election: Election = False,
    copy: Copy = False,
    part: Part = 0,
    mark_posted: Annotated[
        bool, typer.Option("--mark-posted", help="Say that the new posts are in the thread, for the players' pages.")
    ] = False,
    mark_unposted: Annotated[bool, typer.Option("--mark-unposted", help="Take that back.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Print a public post again, as it was. The default is the latest.

    \b
    Example: gmtool post morning --day 2 --copy
    """
    from gmtool.match.outbox import outbox, published

    if mark_posted or mark_unposted:
        with changing(game) as match:
            done = published.mark_unposted(match) if mark_unposted else published.mark_posted(match)
        output.finish_in_public(match, done)
        return
    match = looking(game)
    found = outbox.post(match, kind, day, election)
    parts = match.for_the_forum(found.text)
    if json:
        output.as_json({"kind": found.kind, "text": "\n\n".join(parts), "parts": parts})
    else:
        output.paste(parts, copy, part)
    output.finish_in_public(match)


@app.command()
def pm(
    player: Annotated[
        str, typer.Argument(metavar="[PLAYER]", help="Print their PMs, and nothing else.", show_default=False)
    ] = "",
    everyone: Annotated[bool, typer.Option("--all", help="Everyone's.")] = False,
    mark_sent: Annotated[bool, typer.Option("--mark-sent", help="Take them out of the outbox.")] = False,
    mark_unsent: Annotated[bool, typer.Option("--mark-unsent", help="Put their last PM back in the outbox.")] = False,
    item: Annotated[
        str, typer.Option("--id", metavar="ID", help="Which PM to put back or drop.", show_default=False)
    ] = "",
    drop: Annotated[bool, typer.Option("--drop", help="Withdraw their latest unsent PM.")] = False,
    open_: Annotated[bool, typer.Option("--open", help="Open the forum's form for a PM, filled in.")] = False,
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
    from gmtool.cli.wording import program
    from gmtool.match import seats
    from gmtool.match.outbox import outbox

    if player and everyone:
        raise typer.BadParameter("give a player or --all, not both")
    if mark_sent and not (player or everyone):
        raise Worded("--mark-sent needs to know whose PMs.", "Name a player, or add --all.")
    for flag, is_given in (("--copy", copy), ("--open", open_), ("--mark-unsent", mark_unsent), ("--drop", drop)):
        if is_given and not player:
            cause = f"{flag} takes one player's PMs at a time, so that none goes to the wrong reader."
            raise Worded(cause, "Name a player.")
    if drop:
        with changing(game) as match:
            dropped = outbox.drop(match, seats.reader_named(match.state, player), item)
        output.finish(match, dropped)
        return
    if mark_unsent:
        with changing(game) as match:
            undone = outbox.mark_unsent(match, seats.reader_named(match.state, player), item)
        output.finish(match, undone)
        return

    with changing_if(mark_sent, game) as match:
        seat = seats.reader_named(match.state, player) if player else ""
        pms = outbox.pms(match.state, seat, history)
        parts = match.for_the_forum(outbox.text_to_send(match, pms), pm=True) if player and pms else []
        first = outbox.post_to_come_first(match, pms)
        # Shown before they are marked, so that a failure to copy marks none.
        if json:
            output.as_json([_shape(match, pm) for pm in pms])
        elif parts:
            output.note(f"To {match.state.name_of(seat)} alone:")
            output.paste(parts, copy, part)
            _offer_the_link(match, pms, parts, part or 1, open_)
        elif not mark_sent:
            _show_by_recipient(match, pms, in_full=everyone)
        # One part alone has reached the clipboard or the form.
        shown = part or (1 if copy or open_ else len(parts))
        done = None
        if mark_sent:
            done = outbox.mark_part_sent(match, seat, shown) if parts else outbox.mark_sent(match, seat)

    if first and not (everyone and mark_sent):
        output.tell([first])
    if not pms:
        output.note("There are no unsent PMs for them." if player else "There are no unsent PMs.")
    if not history and (not pms or (everyone and mark_sent)):
        output.note(f"To see those that are marked as sent: {program()} pm PLAYER --history")
    if done:
        output.tell(done.notes)
    _next_pm(match, seat, "--open" if open_ else "--copy", shown + 1 if shown < len(parts) else 0, mark_sent)


def _next_pm(match: "Match", seat: str, how: str, next_part: int, marked: bool) -> None:
    from gmtool.cli.wording import program
    from gmtool.match.outbox import outbox
    from gmtool.text import for_a_shell

    waiting = outbox.pms(match.state, "" if marked and not next_part else seat)
    if not waiting or (match.state.delivery.connection and not seat):
        output.finish(match)
        return
    command = f"{program()} pm {for_a_shell(waiting[0].to)}"
    if next_part:
        output.next_is(f"Send it, then: {command} --part {next_part} {how} --mark-sent")
    elif seat and not marked:
        output.next_is(f"Send it, then: {command} --mark-sent")
    else:
        output.next_is(f"{command} {how} --mark-sent")


def _offer_the_link(match: "Match", pms: list["Pm"], parts: list[str], part: int, opens: bool) -> None:
    import webbrowser

    from gmtool.cli.wording import program
    from gmtool.match.outbox import pm_links
    from gmtool.text import for_a_shell

    link = pm_links.for_pms(match, pms, part)
    if not opens:
        if link:
            output.note(f"To open the forum's form for it: {program()} pm {for_a_shell(pms[0].to)} --open")
        return
    if not link:
        raise Worded(
            "gmtool knows no PM form for this match's forum.", f"Give its address: {program()} settings thread URL"
        )
    if not link.has_text:
        from gmtool.forum.clipboard import clipboard

        clipboard.write(parts[part - 1])
        output.note("The link cannot hold the text, so paste that: it is on the clipboard.")
    if not link.has_recipient:
        output.note(f"The link cannot name the reader, so address it to {pms[0].to} alone.")
    if not webbrowser.open(link.address):
        raise Worded("No browser could be opened.", "--json gives the link. It is as secret as the PM.")


def _shape(match: "Match", pm: "Pm") -> dict[str, object]:
    from gmtool.match.outbox import outbox, pm_links

    link = pm_links.for_pms(match, [pm])
    return {
        "to": pm.to,
        "kind": pm.kind,
        "text": _whole(match, [pm]),
        "sent": pm.sent,
        "id": pm.id,
        "state": outbox.stage(match.state, pm),
        "link": link.address if link else None,
    }


def _whole(match: "Match", pms: list["Pm"]) -> str:
    from gmtool.match.outbox import outbox

    return "\n\n".join(match.for_the_forum(outbox.text_to_send(match, pms), pm=True))


def _show_by_recipient(match: "Match", pms: list["Pm"], in_full: bool) -> None:
    for name in dict.fromkeys(each.to for each in pms):
        theirs = [each for each in pms if each.to == name]
        if in_full:
            output.say(f"════════ To {name} alone ════════")
            print(_whole(match, theirs) + "\n")
        else:
            kinds = [f"{each.kind} (sent)" if each.sent else each.kind for each in theirs]
            output.say(f"{name}: {', '.join(kinds)}")
