"""Whether a post shows a text that gmtool wrote."""

import re

from gmtool.language.loose_text import LooseText
from gmtool.publish.markup import ACTIVE

TAG = re.compile(r"\[/?[a-z*]+(?:=[^\]\n]*)?\]", re.IGNORECASE)
# A forum may shorten it.
LINK = re.compile(r"(?i)https?:|www\.")


def share_of(markup: str, shown: str) -> float:
    """Of the lines that no forum changes by itself."""
    lines, text = [TAG.sub("", line) for line in markup.split("\n")], LooseText(shown)
    steady = [line for line in lines if any(map(str.isalnum, line)) and not (ACTIVE.search(line) or LINK.search(line))]
    # By sentence, so that one censored word does not outweigh a short post.
    sentences = [each for line in steady for each in line.split(". ") if any(map(str.isalnum, each))]
    return len([each for each in sentences if each in text]) / len(sentences) if sentences else 0
