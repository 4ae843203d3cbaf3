"""Commands for the thread and its votes."""

import sys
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
    Flavor,
    Game,
    Json,
    Part,
    Sources,
    app,
    changing,
    changing_if,
    looking,
)
from gmtool.errors import Worded

if TYPE_CHECKING:
    from gmtool.engine.posts import Post
    from gmtool.match.open_match import Match

First = Annotated[
    str | None, typer.Option("--from", metavar="POST", help="The ballot's first post.", show_default=False)
]
Last = Annotated[str | None, typer.Option("--to", metavar="POST", help="The ballot's last post.", show_default=False)]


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

    With no source it reads a pipe, or else the page that you just copied in your browser.

    \b
    Example: gmtool read
             gmtool read page1.html page2.html
    """
    from gmtool.cli import lines, shapes
    from gmtool.cli.gather import gather, is_piped, with_progress
    from gmtool.cli.wording import program
    from gmtool.match import reading, seeing

    # Fetching is slow, so it is done before the match is locked.
    before = looking(game)
    before.need_play()
    named = list(sources or [])
    if thread:
        if not before.state.thread_url:
            raise Worded("No thread has been fetched yet.", f"Give its address once: {program()} read URL")
        named.append(before.state.thread_url)
    only_bounds = (first, last) != (None, None) and not (named or clipboard or is_piped())
    found = [] if only_bounds else gather(named, seeing.context(before.state, author), clipboard)
    with changing(game) as match, with_progress(found) as watched:
        report = reading.read(match, watched, first, last, new_thread).report
    if json:
        output.as_json(shapes.read_report(report))
    else:
        output.say(*lines.read_report(report))
        output.tell(report.notes)
    output.finish(match)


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
    from gmtool.match import counting

    match = looking(game)
    standing = counting.tally(match.state, day, election, until)
    if json:
        from gmtool.cli import shapes

        output.as_json(shapes.tally(standing))
    elif standing:
        output.paste(match.for_the_forum(match.post_text(standing.public, flavor)), copy, part)
        output.tell(standing.warnings)
    else:
        output.note("There has been no ballot yet.")
    output.finish(match)


@app.command()
def review(
    doubt: Annotated[
        int | None, typer.Argument(metavar="[ID]", help="The doubt to rule on.", show_default=False)
    ] = None,
    target: Annotated[
        str, typer.Option("--as", metavar="TARGET", help="Count it as a vote for TARGET.", show_default=False)
    ] = "",
    ignore: Annotated[bool, typer.Option("--ignore", help="Strike the post's vote.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Keep the present reading.")] = False,
    post: Annotated[str, typer.Option("--post", metavar="POST", help="Rule on any post.", show_default=False)] = "",
    voter: Annotated[
        str, typer.Option(metavar="NAME", help="Whose vote it is, for an unknown account.", show_default=False)
    ] = "",
    remember: Annotated[bool, typer.Option("--remember", help="Keep the nickname as an alias.")] = False,
    accept_all: Annotated[bool, typer.Option("--accept-all", help="Keep every present reading.")] = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """List the doubts, or rule on one. At a terminal, walk through them.

    \b
    Example: gmtool review 1 --as Marcy
             gmtool review --post 120 --ignore
    """
    from gmtool.cli import shapes
    from gmtool.cli.walk import walk
    from gmtool.match import doubts, ruling

    rulings = [given for given in (target or voter, ignore, keep, accept_all) if given]
    subjects = [given for given in (doubt is not None, post) if given]
    if len(rulings) > 1 or (rulings and len(subjects) != (0 if accept_all else 1)):
        raise typer.BadParameter(
            "give a doubt's ID or --post POST, with one of --as, --ignore and --keep; or --accept-all"
        )
    if not (rulings or subjects or json) and sys.stdin and sys.stdin.isatty():
        walk(game)
        output.finish(looking(game))
        return
    with changing_if(bool(rulings), game) as match:
        subject = _subject(match, doubt, post)
        if accept_all:
            done = ruling.accept_all(match)
        elif subject and rulings:
            done = ruling.rule(match, subject, ruling.Ruling(target, voter, ignore, remember))
        else:
            done = None
            _list_doubts(match, subject, json)
    if json:
        output.as_json({"doubts": shapes.doubts(doubts.all_open(match.state))})
    output.finish(match, done)


def _subject(match: "Match", doubt: int | None, post: str) -> "Post | None":
    from gmtool.match import counting, ruling

    if doubt is not None:
        return ruling.doubted_post(match, doubt)
    return counting.find_post(match.state, post) if post else None


def _list_doubts(match: "Match", only: "Post | None", json: bool) -> None:
    from gmtool.cli import lines
    from gmtool.cli.wording import program
    from gmtool.match import doubts

    listed = [doubt for doubt in doubts.all_open(match.state) if not only or doubt.post == only.label]
    if not json:
        for doubt in listed:
            output.say(lines.doubt(doubt), f"    {doubt.excerpt}")
    output.note(f"Rule with: {program()} review ID --as NAME, --ignore or --keep" if listed else "There are no doubts.")


@app.command()
def vote(
    voter: Annotated[str, typer.Argument(metavar="VOTER", show_default=False)],
    target: Annotated[
        list[str], typer.Argument(metavar="TARGET", help="A player, abstain or unvote.", show_default=False)
    ],
    game: Game = "",
) -> None:
    """Enter a vote in the public ballot by hand.

    \b
    Example: gmtool vote Ann Bob
    """
    from gmtool.match import ruling

    with changing(game) as match:
        done = ruling.vote(match, voter, " ".join(target))
    output.finish(match, done)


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
    from gmtool.cli import lines, shapes
    from gmtool.cli.gather import gather, player_list, with_progress
    from gmtool.cli.wording import worded
    from gmtool.match import one_day, seeing

    listed = player_list(players)
    match = one_day.open_day(rules, listed.players, gm or [], forum)
    # Nothing is kept, so a post that cannot matter need not be read.
    found = gather(sources, seeing.context(match.state, author), wanted=seeing.PostReader(match.state).may_matter)
    with with_progress(found) as watched:
        standing, report = one_day.count(match, watched, first, last)
    if json:
        output.as_json(shapes.tally(standing) | {"notes": [worded(note) for note in report.notes]})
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
    from gmtool.cli import lines, shapes
    from gmtool.cli.gather import gather
    from gmtool.forum.notes import NoMarkup
    from gmtool.forum.posts import Context
    from gmtool.text import tidy

    found = gather(sources, Context(author=tidy(author)), clipboard)
    posts = [post for source in found for post in source.posts if post.author or post.body.bold() or post.id]
    if json:
        output.as_json({"posts": [shapes.inspected(post) for post in posts]})
    else:
        output.say(*map(lines.inspected, posts))
    output.tell(note for source in found for note in source.notes)
    if any(post.plain for post in posts):
        output.tell([NoMarkup()])
    output.next_is("If that looks right, count it with gmtool read, or gmtool count.")
