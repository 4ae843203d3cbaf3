"""Commands for orders, answers, and moving the match on."""

from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import Author, Clipboard, Copy, Flavor, Game, Json, Player, Sources, app, changing, looking

Late = Annotated[bool, typer.Option("--late", help="Count it even if it was sent too late.")]


@app.command()
def act(
    player: Player,
    words: Annotated[list[str], typer.Argument(metavar="WORDS...", help="What the PM says.", show_default=False)],
    at: Annotated[
        str, typer.Option(metavar="TIME", help='When it was sent: 21:30, "fri 21:30".', show_default=False)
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
    """
    from gmtool.errors import Refusal
    from gmtool.match import acting, clock
    from gmtool.publish.times import zone
    from gmtool.text import clean

    with changing(game) as sitting:
        sitting.need_play()
        seat, typed = sitting.seat(player), clean(" ".join(words))
        sent = clock.read_time(at, zone(sitting.state), sitting.now, ahead=False) if at else None
        reply = acting.act(sitting, seat, acting.typed_message(sitting.state, typed, sent, late, standing))
        parts = sitting.written(sitting.compose(seat, "reply", {"reply": reply}), pm=True)
    try:
        output.paste(parts, copy)
    except Refusal as refusal:
        output.note(f"It was not copied. {refusal}")
    output.finish(sitting, secrets=True)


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
    from gmtool.cli.gather import gather
    from gmtool.match import inbox as use
    from gmtool.match import reading

    before = looking(game)
    before.need_play()
    found = gather(sources, reading.known_names(before.state), author, clipboard)
    with changing(game) as sitting:
        rows = use.read(sitting, found, late)
    if json:
        output.as_json(rows)
    for row in [] if json else rows:
        output.say(
            f'{"Entered" if row["entered"] else "NOT ENTERED"}, from {row["from"] or "someone"}: "{row["text"]}"'
        )
        output.say(f"    Reply: {row['reply']}" if row["reply"] else f"    {row['problem']}")
    output.note(f"Entered {sum(row['entered'] for row in rows)} of {len(rows)}.")
    output.finish(sitting, secrets=True)


@app.command()
def answer(choice: Annotated[str, typer.Argument(metavar="CHOICE", show_default=False)], game: Game = "") -> None:
    """Answer a question that the rules put to you.

    \b
    Example: gmtool answer Rob
    """
    from gmtool.match import advancing

    with changing(game) as sitting:
        advancing.answer(sitting, choice)
    output.finish(sitting)


@app.command("next")
def next_(
    force: Annotated[bool, typer.Option("--force", help="Do not wait: take silence as the answer.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen and why. It holds secrets.")
    ] = False,
    flavor: Flavor = "",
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
        reasons = advancing.preview(looking(game))
        if json:
            output.as_json({"reasons": [{"text": reason.text, "rule": reason.rule} for reason in reasons]})
        for reason in [] if json else reasons:
            output.say(reason.text, *[f"    Rule: {reason.rule}"] * bool(reason.rule))
        output.next_is("That was a preview, and nothing has changed. To make it so: gmtool next")
        return
    with changing(game) as sitting:
        advancing.advance(sitting, force, flavor)
    if json:
        posts = [{"kind": post.kind, "text": "\n\n".join(sitting.written(post.text))} for post in sitting.posted]
        output.as_json({"phase": sitting.state.stage, "number": sitting.state.phase.number, "posts": posts})
    output.finish(sitting, copy, secrets=True, quiet=json)
