"""Whether a post shows a text that gmtool wrote."""

import re

from gmtool.publish.markup import ACTIVE
from gmtool.text import fold

TAG = re.compile(r"\[/?[a-z*]+(?:=[^\]\n]*)?\]", re.IGNORECASE)
# A forum may shorten it.
LINK = re.compile(r"(?i)https?:|www\.")


def share_of(markup: str, letters: str) -> float:
    """Of the lines that no forum changes by itself."""
    lines = [TAG.sub("", line) for line in markup.split("\n")]
    steady = [
        fold(line) for line in lines if any(map(str.isalnum, line)) and not (ACTIVE.search(line) or LINK.search(line))
    ]
    return len([line for line in steady if line in letters]) / len(steady) if steady else 0
