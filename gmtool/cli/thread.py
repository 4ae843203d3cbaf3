"""Commands for the thread and its votes."""

import sys
from pathlib import Path
from typing import Annotated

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
    looking,
)
from gmtool.errors import Refusal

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
    from gmtool.cli.gather import gather, is_piped
    from gmtool.match import digest, reading

    # Fetching is slow, so it is done before the match is locked.
    before = looking(game)
    before.need_play()
    if thread and not before.state.thread_url:
        raise Refusal("No thread has been fetched yet.", "Give its address once: gmtool read URL")
    named = [*(sources or []), *[before.state.thread_url] * thread]
    only_bounds = (first, last) != (None, None) and not (named or clipboard or is_piped())
    found = [] if only_bounds else gather(named, reading.known_names(before.state), author, clipboard)
    with changing(game) as sitting:
        report = digest.report(sitting.state, reading.read(sitting, found, first, last))
    if json:
        output.as_json(report)
    else:
        output.say(*digest.lines(report))
        output.note(*report["notes"])
    output.finish(sitting)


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
    from gmtool.engine import ballot
    from gmtool.match import counting

    sitting = looking(game)
    state, phase = sitting.state, counting.find_ballot(sitting.state, day, election)
    count = (
        ballot.result(state, phase, counting.find_post(state, until) if until else None) if phase else ballot.Count([])
    )
    if json:
        output.as_json(counting.as_json(state, phase, count))
    elif phase:
        output.paste(sitting.written(counting.as_post(sitting, phase, count, flavor)), copy, part)
        output.note(*counting.warnings(state, phase, count))
    else:
        output.note("There has been no ballot yet.")
    output.finish(sitting)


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
    from gmtool.match import counting, doubts

    rulings = bool(target or voter) + ignore + keep + accept_all
    if rulings > 1 or (rulings and (doubt is not None) + bool(post) != (not accept_all)):
        raise typer.BadParameter(
            "give a doubt's ID or --post POST, with one of --as, --ignore and --keep; or --accept-all"
        )
    if rulings:
        with changing(game) as sitting:
            if accept_all:
                doubts.accept_all(sitting)
            else:
                found = counting.find_post(sitting.state, post) if doubt is None else doubts.by_id(sitting, doubt)
                doubts.rule(sitting, found, target, ignore, voter)
                doubts.offer(sitting, found, remember)
    elif sys.stdin and sys.stdin.isatty() and not json and doubt is None and not post:
        from gmtool.cli.walk import walk

        sitting = walk(game)
    else:
        sitting = looking(game)
        one = (
            doubts.by_id(sitting, doubt)
            if doubt is not None
            else counting.find_post(sitting.state, post)
            if post
            else None
        )
        rows = [row for row in doubts.open_rows(sitting.state) if not one or row["post"] == one.label]
        for row in [] if json else rows:
            output.say(doubts.line(row), f"    {row['excerpt']}")
        output.note("Rule with: gmtool review ID --as NAME, --ignore or --keep" if rows else "There are no doubts.")
    if json:
        output.as_json({"doubts": doubts.open_rows(sitting.state)})
    output.finish(sitting)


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
    from gmtool.match import doubts

    with changing(game) as sitting:
        doubts.vote(sitting, voter, " ".join(target))
    output.finish(sitting)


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
    from gmtool.cli.gather import gather, player_list
    from gmtool.engine import ballot
    from gmtool.forum import dialects
    from gmtool.match import counting, digest, reading

    listed = player_list(players)
    sitting = counting.one_day(rules, listed.players, gm or [], dialects.find(forum))
    state = sitting.state
    haul = reading.read(sitting, gather(sources, reading.known_names(state), author), first, last)
    found = ballot.count(state, state.phase)
    report = digest.report(state, haul, found)
    if json:
        output.as_json(counting.as_json(state, state.phase, found) | {"notes": report["notes"]})
    else:
        output.paste(sitting.written(counting.as_post(sitting, state.phase, found)), copy, part)
        output.note(*digest.lines(report))
    output.note(*listed.notes, *report["notes"])
    output.next_is("To rule on doubts and to run the whole match: gmtool new --help")


@app.command()
def inspect(sources: Sources = None, author: Author = "", clipboard: Clipboard = False, json: Json = False) -> None:
    """Show the posts and the bold text that gmtool sees. Needs no match.

    \b
    Example: gmtool inspect page1.html
    """
    from gmtool.cli.gather import gather
    from gmtool.forum.sources import NO_MARKUP

    found = gather(sources, [], author, clipboard)
    posts = [post for source in found for post in source.posts if post.author or post.body.bold() or post.id]
    rows = [
        {
            "author": post.author,
            "number": post.number,
            "id": post.id,
            "bold": post.body.bold(),
            "time": post.time.isoformat() if post.time else post.shown_time or None,
            "url": post.url or None,
            "edited": post.edit_notice or None,
            "problem": post.unread or post.suspect or None,
        }
        for post in posts
    ]
    if json:
        output.as_json({"posts": rows})
    for post in [] if json else posts:
        label = f"#{post.number}" if post.number is not None else f"id {post.id}" if post.id is not None else "-"
        remarks = [*post.body.bold(), *(f"({each})" for each in (post.edit_notice, post.unread, post.suspect) if each)]
        output.say(f"{label} {post.author or '?'}: {' | '.join(remarks)}".rstrip())
    output.note(*(note for source in found for note in source.notes), *[NO_MARKUP] * any(post.plain for post in posts))
    output.next_is("If that looks right, count it with gmtool read, or gmtool count.")
