"""Two theme games that differ only in their secrets look the same in public, and to a player who has none of them."""

import re

import regatta
from at_the_console import Console

PUBLIC = ["status", "status --json", "log", "tally", "tally --json", "activity", "report", "requests", "thread"]
PUBLIC += ["post first", "post players", "post votes", "report --format csv", "why Ann", "why Eli", "pm Cora --history"]
SCREENS = ["", "cast", "books", "players", "thread", "posts", "history", "settings", "outbox"]
SEAL = re.compile(r"\b[0-9a-f]{64}\b")


def other_rows():
    """Cora stays as she is, and so does Dan, who is flipped."""
    rows = [list(row) for row in regatta.ROWS]
    for place, row in enumerate(rows):
        if row[-1] not in ("Cora", "Dan"):
            row[1:7] = [f"Guest {place}", "Another tale.", f"Alias {place}", "Another end.", "2 oar", ""]
    rows[0][0], rows[6][0] = "Neutral Doctor", "Cop"
    return rows


def play(gm, rows, voter, secrets):
    regatta.start(gm, "reveal=card", rows=rows)
    gm.thread("Ann: [b]Vote: The Umpire[/b]", "Bob: [b]Vote: Dan[/b]")
    gm(f"vote {voter} Dan --secret")
    seen = [gm("review").all]
    gm("review 1 --ignore")
    gm.resolve()
    seen.append(gm.refused("act Cora give flare to Ann"))
    gm.act("Kurt kill Dan")
    gm.resolve()
    for command in secrets:
        gm(command)
    console = Console(gm)
    seen += [gm(command).all for command in (*PUBLIC, "post morning", "post final", "post votes --day 1")]
    seen += [console.page(screen).css_first("body").text() for screen in SCREENS]
    gm.restart()
    return [SEAL.sub("", text) for text in seen]


def test_nothing_shows_a_character_an_item_a_note_a_win_a_secret_voter_or_an_amendment(gm):
    secrets = [
        "item move Bob Eli flare",
        "note Hush --on 'day 2'",
        "override win Gil",
        "amend Ann investigate Kurt --night 1",
        "settings colour.neutral gold",
    ]
    assert play(gm, regatta.ROWS, "Ann", secrets) == play(gm, other_rows(), "Eli", [])
