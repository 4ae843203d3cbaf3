"""Posts that are built to make a reader slow, and how the time to read them grows."""

import contextlib
import json
import time

from gmtool.errors import Refusal
from gmtool.forum.sources import sources
from gmtool.language.votes.targets import Targets
from gmtool.language.votes.vote_reader import Custom, VoteReader

BBCODE = ["[b]", "[/b]", "[quote]", "[/quote]", "[quote=", "[b]Vote: ", "[code]", "[", "**", "*a ", "> ", "`", "vote "]
HTML = ["<b>", "<blockquote>", "</div>", "<b>Vote: </b>", "<a href='", "<!--", "<table><td>", "<b>x</b> ", "&amp"]
TRANSCRIPT = ["#1 ", "\n#2 Ann: [quote]", "\nAnn: ", "\n", ":", "\n[quote=Ann][/quote]"]
PIECES = {"bbcode": BBCODE, "markdown": BBCODE, "html": HTML, "transcript": TRANSCRIPT}


def paste(form, piece, times):
    text = piece * times
    return f"#1 Ann: {text}" if form == "transcript" else json.dumps({"number": 1, "author": "Ann", form: text})


def seconds(text):
    began = time.process_time()
    with contextlib.suppress(Refusal):
        reader = VoteReader(
            Targets({"Ann": ["Ann"], "Bob": ["Bob"]}, set(), []), Custom(bare_names=True, prefix="GAME")
        )
        for post in sources.from_text(text, "The paste", sources.Context(["Ann"])).posts:
            reader.read(post.body, "Ann")
    return time.process_time() - began


def measure():
    rows = []
    for form, pieces in PIECES.items():
        for piece in pieces:
            small, large = (seconds(paste(form, piece, size // len(piece))) for size in (50_000, 400_000))
            # Below a fiftieth of a second, the ratio is noise.
            rows.append((large / max(small, 0.02), large, f"{form} {piece!r}"))
    growth, slowest = max(rows), max(rows, key=lambda row: row[1])
    print(f"8 times the text takes at most {growth[0]:.1f} times as long ({growth[2]})")
    print(f"the slowest post of 400,000 characters takes {slowest[1]:.1f} s ({slowest[2]})")


if __name__ == "__main__":
    measure()
