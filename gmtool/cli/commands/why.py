"""Commands that answer the GM's questions about the thread."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gmtool.cli import output
from gmtool.cli.app import First, Game, Json, Last, Sources, app, looking
from gmtool.errors import Worded


@app.command()
def why(
    subject: Annotated[str, typer.Argument(metavar="PLAYER_OR_POST", show_default=False)],
    json: Json = False,
    game: Game = "",
) -> None:
    """Say what became of each thing that looked like a vote.

    \b
    Example: gmtool why Ann
             gmtool why 120
    """
    from gmtool.cli.wording import program
    from gmtool.match.thread import why
    from gmtool.publish import labels
    from gmtool.wording import views

    match = looking(game)
    verdicts = why.why(match, subject)
    if json:
        keys = ("post", "author", "text", "fate", "target")
        rows = [
            {key: vars(each)[key] for key in keys}
            | {"reason": views.grounds(each), "ballot": labels.title(each.ballot) if each.ballot else None}
            for each in verdicts
        ]
        output.as_json({"posts": rows})
    else:
        output.say(*map(views.verdict, verdicts))
    if not verdicts:
        output.note(f"Nothing there looked like a vote. To count one: {program()} review --post POST --as NAME")
    if any(each.can_be_overruled for each in verdicts):
        output.note(f"To overrule a reading: {program()} review --post POST --as NAME, or --ignore")
    if not all(each.can_be_overruled for each in verdicts):
        output.note(
            f"Only a post in the open ballot can be overruled. To move its bounds: {program()} read --from POST. "
            f"To reopen a closed ballot: {program()} undo"
        )
    output.finish_in_public(match)


@app.command()
def thread(
    by: Annotated[str, typer.Option(metavar="NAME", help="One player's posts.", show_default=False)] = "",
    search: Annotated[
        str, typer.Option(metavar="WORDS", help="Posts that have all of these words.", show_default=False)
    ] = "",
    day: Annotated[int | None, typer.Option(metavar="N", help="One day's posts.", show_default=False)] = None,
    json: Json = False,
    game: Game = "",
) -> None:
    """Show or search the posts that were read.

    \b
    Example: gmtool thread --by Ann --day 2
             gmtool thread --search lighthouse
    """
    from gmtool.match.thread.search import find_posts
    from gmtool.wording import views

    match = looking(game)
    found = find_posts(match, by, search, day)
    if json:
        output.as_json({"posts": [vars(post) for post in found.posts]})
    else:
        output.say(*map(views.thread_post, found.posts))
    if not found.posts:
        output.note("No post that was read fits.")
    output.tell(found.notes)
    output.finish_in_public(match)


@app.command()
def audit(
    sources: Sources = None,
    players: Annotated[
        Path | None, typer.Option(metavar="FILE", help="To audit one day with no match file.", show_default=False)
    ] = None,
    gm: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Whose counts to check.", show_default=False)
    ] = None,
    rules: Annotated[str, typer.Option(metavar="NAME_OR_FILE", help="With --players.")] = "classic",
    first: First = None,
    last: Last = None,
    json: Json = False,
    game: Game = "",
) -> None:
    """Find your own vote counts in the thread, and compare each with gmtool's.

    \b
    Example: gmtool audit
             gmtool audit day1.html --players players.txt --gm Saffron
    """
    from gmtool.cli.gather import gather, player_list
    from gmtool.cli.wording import program
    from gmtool.forum.markup import dialects
    from gmtool.match.thread import post_reader
    from gmtool.match.votes import audits, one_day
    from gmtool.wording import views

    if players:
        day = one_day.open_day(rules, player_list(players).players, gm or [], dialects.DEFAULT)
        found = audits.of_a_day(day, gather(sources, post_reader.context(day.state, author="")), first, last)
        advice = "Read the posts that it names. To run a whole match: gmtool new --help"
    elif sources or gm:
        raise Worded("A source or --gm needs --players FILE.", "Add that, or leave them out to audit your match.")
    else:
        found = audits.of_the_match(looking(game), first, last)
        advice = f"To see how a post was read: {program()} why POST"
    if json:
        output.as_json({"counts": [asdict(count) for count in found.counts]})
    else:
        output.say(*views.audit(found.counts))
    output.tell(found.notes)
    output.next_is(advice)
