"""Commands for sharing a match."""

import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Game, Json, app, looking, match_path

if TYPE_CHECKING:
    from gmtool.match.sharing.invitations import Invitation

USUAL_PORT = 8765


class As(StrEnum):
    GM = auto()
    READER = auto()
    PLAYER = auto()


@app.command()
def serve(
    host: Annotated[str, typer.Option(metavar="H", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = USUAL_PORT,
    url: Annotated[str, typer.Option(metavar="ADDRESS", help="The address that people use.", show_default=False)] = "",
    allow_http: Annotated[
        bool, typer.Option("--allow-http", help="Let secrets leave this computer unencrypted.")
    ] = False,
    link: Annotated[bool, typer.Option(help="Print a link that lets one browser in as the owner.")] = True,
) -> None:
    """Run the console for several people, and for as long as the matches last.

    \b
    Example: gmtool serve --url https://mafia.example.org
    """
    from gmtool.match.sharing import invitations
    from gmtool.store.games import GAMES
    from gmtool.web.serving import shared_server

    with shared_server.listening(host, port, url, allow_http) as server:
        if link:
            _show(invitations.invite_the_owner(GAMES))
            output.next_is("Open that link within a week. It lets one browser in as the owner. Ctrl+C ends the server.")
        else:
            output.note(f"Serving at {server.origin}")
        sys.stdout.flush()
        server.run()


def _show(invitation: "Invitation") -> None:
    output.say(invitation.link)
    if invitation.origin and sys.stderr.isatty():
        import segno

        segno.make(invitation.link, error="l").terminal(sys.stderr, compact=True)
    if not invitation.origin:
        output.note("gmtool serve has not run here yet. Put the address that it prints in front of that.")


@app.command()
def owner(
    log_out: Annotated[bool, typer.Option("--log-out", help="Shut out every browser that came in so.")] = False,
) -> None:
    """Make a link that lets one more browser in to the server as its owner.

    \b
    Example: gmtool owner
    """
    from gmtool.match.sharing import invitations
    from gmtool.store.games import GAMES

    if log_out:
        invitations.log_the_owner_out(GAMES)
        output.note("No browser is the owner's any more.")
        output.next_is("To come in again: gmtool owner")
    else:
        _show(invitations.invite_the_owner(GAMES))
        output.next_is("Open that link within a week, and show it to nobody. It works once.")


@app.command()
def invite(
    name: Annotated[str, typer.Argument(metavar="NAME", show_default=False)],
    standing: Annotated[As, typer.Option("--as", case_sensitive=False, help="A reader sees every secret too.")],
    json: Json = False,
    game: Game = "",
) -> None:
    """Make a link that lets a co-GM, a reader or a player in to this match on the server.

    \b
    Example: gmtool invite Juniper --as gm
    """
    from gmtool.match.sharing import invitations
    from gmtool.store.server.people import Standing

    made = invitations.invite(looking(game), name, Standing(standing))
    if json:
        output.as_json({"name": made.name, "as": made.standing, "path": made.path, "link": made.link})
    else:
        _show(made)
    lasts = "on any device, until you revoke it" if standing is As.PLAYER else "once, within a week"
    output.next_is(f"Send that link to {made.name} alone. It works {lasts}.")


@app.command()
def people(json: Json = False, game: Game = "") -> None:
    """List who has been invited to this match.

    \b
    Example: gmtool people
    """
    from gmtool.cli.wording import program
    from gmtool.match.sharing import invitations

    guests = invitations.guests(looking(game))
    if json:
        rows = [
            {"name": one.name, "as": one.standing, "by": one.invited_by, "browsers": one.browsers} for one in guests
        ]
        output.as_json({"people": rows})
    elif guests:
        headings = ["Name", "As", "Invited by", "Browsers"]
        output.table(headings, [(one.name, one.standing, one.invited_by, str(one.browsers)) for one in guests])
    else:
        output.say("Nobody has been invited.")
    output.next_is(f"To invite someone: {program()} invite NAME --as gm, reader or player")


@app.command()
def revoke(
    name: Annotated[str, typer.Argument(metavar="[NAME]", show_default=False)] = "",
    players: Annotated[bool, typer.Option("--players", help="End every player's link.")] = False,
    game: Game = "",
) -> None:
    """Shut someone out of this match at once.

    \b
    Example: gmtool revoke Juniper
    """
    from gmtool.cli.wording import program
    from gmtool.match.sharing import invitations

    if not (name or players):
        raise typer.BadParameter("give a NAME, or --players.")
    match = looking(game)
    if name:
        output.tell(invitations.revoke(match, name).notes)
    if players:
        output.tell(invitations.revoke_the_players(match).notes)
    output.next_is(f"To see who is left: {program()} people")


@app.command()
def notify(
    address: Annotated[
        str, typer.Argument(metavar="[ADDRESS]", help="An Apprise address, or off.", show_default=False)
    ] = "",
    co_gm: Annotated[str, typer.Option("--for", metavar="NAME", help="A co-GM.", show_default=False)] = "",
    test: Annotated[bool, typer.Option("--test", help="Send a test there now.")] = False,
    game: Game = "",
) -> None:
    """Say where to tell a GM that something needs them, or list who is told.

    \b
    Example: gmtool notify ntfys://ntfy.sh/a-long-secret-word --test
    """
    from gmtool.cli.wording import program
    from gmtool.match.delivery import notifying

    match = looking(game)
    if address:
        output.tell(notifying.set_address(match, address, co_gm).notes)
    if test:
        output.tell(notifying.send_a_test(match, co_gm).notes)
    if not (address or test):
        lines = [f"{each.name or 'The owner'}, by {each.service}" for each in notifying.listeners(match)]
        output.say(*lines or ["Nobody is notified."])
    output.next_is(f"Notifications go out while gmtool serve or {program()} watch is running.")


@app.command("export")
def export_match(file: Annotated[Path, typer.Argument(metavar="FILE", show_default=False)], game: Game = "") -> None:
    """Write the match, its thread and its templates as one file. It holds every secret.

    \b
    Example: gmtool export harbour.zip
    """
    from gmtool.match.sharing import handover

    output.tell(handover.export_to(match_path(game), file).notes)
    output.next_is(f"On the other computer: gmtool import {file.name}")


@app.command("import")
def import_match(
    file: Annotated[Path, typer.Argument(metavar="FILE", show_default=False)],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="Another name for it.", show_default=False)] = "",
) -> None:
    """Take over a match that was exported. Nothing is overwritten.

    \b
    Example: gmtool import harbour.zip
    """
    from gmtool import limits
    from gmtool.files import read_bytes
    from gmtool.match.sharing import handover

    path, done = handover.imported(read_bytes(file, limits.SOURCE_BYTES), name)
    output.finish(looking(path.stem), done)
