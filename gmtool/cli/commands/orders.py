"""Commands for orders, answers, and moving the match on."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Author, Clipboard, Copy, Flavor, Game, Json, Sources, app, changing, looking
from gmtool.errors import Worded

if TYPE_CHECKING:
    from gmtool.match.match import Match

Late = Annotated[bool, typer.Option("--late", help="Count it even if it was sent too late.")]


@app.command()
def act(
    player: Annotated[str, typer.Argument(metavar="PLAYER_OR_TEAM", show_default=False)],
    words: Annotated[list[str], typer.Argument(metavar="WORDS...", help="What the PM says.", show_default=False)],
    at: Annotated[
        str, typer.Option(metavar="TIME", help='When it was sent: 21:30, "fri 21:30".', show_default=False)
    ] = "",
    after: Annotated[
        str, typer.Option(metavar="POST", help="For a kill by day: the post that it follows.", show_default=False)
    ] = "",
    late: Late = False,
    standing: Annotated[bool, typer.Option("--standing", help="Their answer whenever they would be asked.")] = False,
    copy: Copy = False,
    game: Game = "",
) -> None:
    """Enter a night order, a team vote or an answer, and print the reply to send back.

    \b
    Example: gmtool act Gil guard Bob
             gmtool act Wes pass --standing
             gmtool act Pirates kidnap Bob
    """
    from gmtool.match.orders import player_pm
    from gmtool.publish.replies import to_a_player

    with changing(game) as match:
        acted = player_pm.act(match, player, " ".join(words), at, late, standing, after)
        reply = player_pm.reply_pm(match, acted)
    if match.new_posts:
        # The post is what must be pasted in public, so the private reply is kept away from it.
        output.note(f"Reply by PM: {to_a_player(acted.replies)}")
    else:
        output.paste_saved(match.for_the_forum(reply, pm=True), copy)
    output.tell(acted.notes)
    output.finish(match, copy=copy, secrets=True)


@app.command()
def inbox(
    sources: Sources = None,
    author: Author = "",
    late: Late = False,
    clipboard: Clipboard = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Read pasted PMs, and enter the orders in them.

    Takes what gmtool read takes. A simple form is one PM a line, as NAME: words.

    \b
    Example: gmtool inbox pms.txt
    """
    from gmtool.cli import json_shapes, lines
    from gmtool.cli.gather import gather
    from gmtool.cli.wording import program
    from gmtool.match.orders.inbox import read
    from gmtool.match.thread import post_reader

    before = looking(game)
    before.need_play()
    found = gather(sources, post_reader.context(before.state, author, of_pms=True), clipboard)
    with changing(game) as match:
        result = read(match, found, late)
    if json:
        output.as_json([json_shapes.pm_read(pm) for pm in result.pms])
    else:
        for pm in result.pms:
            output.say(*lines.pm_read(pm))
    output.note(f"Entered {result.entered} of {len(result.pms)}.")
    output.tell(result.notes)
    output.finish(match, secrets=True, posts=False)
    if match.new_posts:
        output.note(f"An order has taken effect, and its post must be published: {program()} post notice")


@app.command()
def answer(choice: Annotated[str, typer.Argument(metavar="CHOICE", show_default=False)], game: Game = "") -> None:
    """Answer a question that the rules put to you.

    \b
    Example: gmtool answer Rob
    """
    from gmtool.match import advancing

    with changing(game) as match:
        done = advancing.answer(match, choice)
    output.finish(match, done)


@app.command("next")
def next_(
    force: Annotated[bool, typer.Option("--force", help="Do not wait: take silence as the answer.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen and why. It holds secrets.")
    ] = False,
    flavor: Flavor = "",
    epilogue: Annotated[
        str, typer.Option(metavar="TEXT", help="A paragraph of your own to end the post.", show_default=False)
    ] = "",
    copy: Copy = False,
    json: Json = False,
    game: Game = "",
) -> None:
    """Resolve up to the next question or phase, and print the post to publish.

    \b
    Example: gmtool next --dry-run
             gmtool next --copy
    """
    from gmtool.match import advancing

    if dry_run:
        _preview(game, json)
        return
    if not force and sys.stdin and sys.stdin.isatty():
        _ask_about_gaps(looking(game))
    with changing(game) as match:
        done = advancing.advance(match, force, flavor, epilogue)
    if json:
        posts = [{"kind": post.kind, "text": "\n\n".join(match.for_the_forum(post.text))} for post in match.new_posts]
        output.as_json({"phase": match.state.progress, "number": match.state.phase.number, "posts": posts})
    output.finish(match, done, copy, secrets=True, posts=not json)


def _ask_about_gaps(match: "Match") -> None:
    from gmtool.cli.wording import program, worded
    from gmtool.match import advancing
    from gmtool.match.thread.unread import PostsUnread

    gaps = advancing.gaps_before_closing(match)
    if not gaps or advancing.not_ready(match, force=False):
        return
    if not typer.confirm(f"{worded(PostsUnread(gaps))} Close the ballot all the same?", err=True):
        raise Worded("The ballot is still open.", f"Copy what is missing, and run: {program()} read")


def _preview(game: str, json: bool) -> None:
    from gmtool.cli.wording import cause, program, worded
    from gmtool.match import advancing
    from gmtool.match.thread.unread import PostsUnread
    from gmtool.publish.story import Told
    from gmtool.wording.board import outlook

    match = looking(game)
    preview = advancing.preview(match)
    reasons = outlook(preview)
    if preview.not_ready:
        reasons.insert(0, Told(f"Not ready: {cause(preview.not_ready)}"))
    if gaps := advancing.gaps_before_closing(match):
        reasons.insert(0, Told(worded(PostsUnread(gaps))))
    if json:
        output.as_json({"reasons": [vars(reason) for reason in reasons]})
    else:
        for reason in reasons:
            output.say(reason.text)
            if reason.rule:
                output.say(f"    Rule: {reason.rule}")
    how = "To make it so without waiting" if preview.not_ready else "To make it so"
    flag = " --force" if preview.not_ready else ""
    output.next_is(f"That was a preview, and nothing has changed. {how}: {program()} next{flag}")
