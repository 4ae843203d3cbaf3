"""Commands for a match that the GM has finished with."""

from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import app
from gmtool.text import for_a_shell

Name = Annotated[str, typer.Argument(metavar="NAME", show_default=False)]


@app.command()
def put_away(name: Name) -> None:
    """Put a match out of sight. Nothing of it is lost.

    \b
    Example: gmtool put-away cruise
    """
    from gmtool.match import put_away

    output.tell(put_away.put_away(name).notes)


@app.command()
def bring_back(name: Annotated[str, typer.Argument(metavar="[NAME]", show_default=False)] = "") -> None:
    """Bring back a match that was put away, or list those.

    \b
    Example: gmtool bring-back cruise
    """
    from gmtool.match import put_away

    if name:
        output.tell(put_away.bring_back(name).notes)
        output.next_is(f"gmtool status --game {for_a_shell(name)}")
    elif names := put_away.names():
        output.say(*names)
        output.next_is("gmtool bring-back NAME")
    else:
        output.note("No match is put away.")


@app.command()
def delete(name: Name, yes: Annotated[bool, typer.Option("--yes", help="You are sure.")] = False) -> None:
    """Delete a match that was put away, for good.

    \b
    Example: gmtool delete cruise --yes
    """
    from gmtool.match import put_away

    output.tell(put_away.delete(name, yes).notes)
