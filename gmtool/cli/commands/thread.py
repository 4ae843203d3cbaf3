"""Commands for the thread and its votes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import (
    Author,
    Clipboard,
    Copy,
    Day,
    Election,
    First,
    Flavor,
    Game,
    Json,
    Last,
    Part,
    Sources,
    app,
    changing,
    looking,
)
from gmtool.errors import Worded

if TYPE_CHECKING:
    from gmtool.forum.posts import Source


@app.command()
def read(
    sources: Sources = None,
    author: Author = "",
    first: First = None,
    last: Last = None,
    thread: Annotated[bool, typer.Option("--thread", help="Go on from the last page that was fetched.")] = False,
    new_thread: Annotated[bool, typer.Option("--new-thread", help="The match goes on in this other thread.")] = False,
    clipboard: Clipboard = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Read thread posts, and say what was counted, ignored and doubted.

    With no source it reads a pipe, or else the page that you just copied in your browser. Before the start, it reads
    the sign-up thread.

    \b
    Example: gmtool read
             gmtool read page1.html page2.html
    """
    from gmtool.cli import lines
    from gmtool.cli.gather import gather, is_piped, with_progress
    from gmtool.cli.wording import program
    from gmtool.match.thread import import_posts, post_reader

    # Fetching is slow, so it is done before the match is locked.
    before = looking(game)
    before.need_not_over()
    named = list(sources or [])
    if thread:
        if not before.state.thread_url:
            raise Worded("No thread has been fetched yet.", f"Give its address once: {program()} read URL")
        named.append(before.state.thread_url)
    only_bounds = (first, last) != (None, None) and not (named or clipboard or is_piped())
    found = [] if only_bounds else gather(named, post_reader.context(before.state, author), clipboard)
    if not before.state.deal and found:
        _read_the_sign_ups(found, json, game)
        return
    with changing(game) as match, with_progress(found) as watched:
        report = import_posts.read(match, watched, first, last, new_thread).report
    if json:
        from gmtool.cli import json_shapes

        output.as_json(json_shapes.read_report(report))
    else:
        output.say(*lines.read_report(report))
        output.tell(report.notes)
    output.finish_in_public(match)


def _read_the_sign_ups(found: list["Source"], json: bool, game: str) -> None:
    from gmtool.cli.wording import worded
    from gmtool.match.setup import signup_thread

    with changing(game) as match:
        done = signup_thread.read(match, found)
    state, notes = match.state, [worded(note) for note in done.notes]
    if json:
        players = state.names_of(state.seats)
        output.as_json({"players": players, "spectators": state.spectators, "reserves": state.reserves, "notes": notes})
    else:
        output.say(*notes)
    output.finish_in_public(match)


@app.command()
def tally(
    day: Day = None,
    election: Election = False,
    until: Annotated[
        str, typer.Option(metavar="POST", help="The count as it stood at that post.", show_default=False)
    ] = "",
    flavor: Flavor = "",
    copy: Copy = False,
    part: Part = 0,
    json: Json = False,
    game: Game = "",
) -> None:
    """Print the vote count, ready to post.

    \b
    Example: gmtool tally --copy
    """
    from gmtool.match.votes import tallies

    match = looking(game)
    standing = tallies.tally(match.state, day, election, until)
    if json:
        from gmtool.cli import json_shapes

        output.as_json(json_shapes.tally(standing))
    elif standing:
        output.paste(match.for_the_forum(match.post_text(standing.public, flavor)), copy, part)
        output.tell(standing.warnings)
    else:
        output.note("There has been no ballot yet.")
    output.finish_in_public(match)


@app.command()
def vote(
    voter: Annotated[str, typer.Argument(metavar="VOTER", show_default=False)],
    target: Annotated[
        list[str], typer.Argument(metavar="TARGET", help="A player, abstain or unvote.", show_default=False)
    ],
    secret: Annotated[bool, typer.Option("--secret", help="A second vote, which no post attributes.")] = False,
    game: Game = "",
) -> None:
    """Enter a vote in the public ballot by hand.

    \b
    Example: gmtool vote Ann Bob
    """
    from gmtool.match.books import secret_votes
    from gmtool.match.votes import rulings

    with changing(game) as match:
        done = (secret_votes.cast if secret else rulings.vote)(match, voter, " ".join(target))
    output.finish_in_public(match, done)


@app.command()
def count(
    players: Annotated[Path, typer.Option(metavar="FILE", help="One name a line, or a CSV.", show_default=False)],
    sources: Sources = None,
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE")] = "classic",
    gm: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="An account to ignore.", show_default=False)
    ] = None,
    forum: Annotated[str, typer.Option(metavar="F", help="Whose markup to write.")] = "phpbb",
    author: Author = "",
    first: First = None,
    last: Last = None,
    copy: Copy = False,
    part: Part = 0,
    json: Json = False,
) -> None:
    """Count one day's votes, with no match file.

    \b
    Example: gmtool count day1.html --players players.txt --gm Saffron
    """
    from gmtool.cli import json_shapes, lines
    from gmtool.cli.gather import gather, player_list, with_progress
    from gmtool.cli.wording import worded
    from gmtool.match.thread import post_reader
    from gmtool.match.votes import one_day

    listed = player_list(players)
    match = one_day.open_day(rules, listed.players, gm or [], forum)
    # Nothing is kept, so a post that cannot matter need not be read.
    found = gather(
        sources, post_reader.context(match.state, author), wanted=post_reader.PostReader(match.state).may_matter
    )
    with with_progress(found) as watched:
        standing, report = one_day.count(match, watched, first, last)
    if json:
        output.as_json(json_shapes.tally(standing) | {"notes": [worded(note) for note in report.notes]})
    else:
        output.paste(match.for_the_forum(match.post_text(standing.public)), copy, part)
        output.note(*lines.read_report(report))
    output.tell([*listed.notes, *report.notes])
    output.next_is("To rule on doubts and to run the whole match: gmtool new --help")


@app.command()
def inspect(sources: Sources = None, author: Author = "", clipboard: Clipboard = False, json: Json = False) -> None:
    """Show the posts and the bold text that gmtool sees. Needs no match.

    \b
    Example: gmtool inspect page1.html
    """
    from gmtool.cli import json_shapes, lines
    from gmtool.cli.gather import gather
    from gmtool.forum.posts import Context
    from gmtool.forum.sources.notes import NoMarkup
    from gmtool.text import tidy

    found = gather(sources, Context(author=tidy(author)), clipboard)
    posts = [post for source in found for post in source.posts if post.author or post.body.bold() or post.id]
    if json:
        output.as_json({"posts": [json_shapes.inspected(post) for post in posts]})
    else:
        output.say(*map(lines.inspected, posts))
    output.tell(note for source in found for note in source.notes)
    if any(post.plain for post in posts):
        output.tell([NoMarkup()])
    output.next_is("If that looks right, count it with gmtool read, or gmtool count.")
