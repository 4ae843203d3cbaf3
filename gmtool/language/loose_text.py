"""Finding gmtool's own words in a post, though the forum may have changed their spaces and punctuation."""

import re
from itertools import accumulate

from gmtool.text import fold

# Only spaces and ASCII punctuation end one, as other marks may be part of a letter.
WORD = re.compile(r"[^\s!-/:-@\[-`{-~]+")


class LooseText:
    """A phrase is in it only from the start of a word to the end of one, so that Dan is not found in Jordan."""

    def __init__(self, text: str) -> None:
        words = [fold(word) for word in WORD.findall(text) if any(map(str.isalnum, word))]
        self.letters = "".join(words)
        self.edges = {0, *accumulate(map(len, words))}

    def spans(self, phrase: str) -> list[tuple[int, int]]:
        wanted = LooseText(phrase).letters
        if wanted not in self.letters:
            return []
        starts = [at for at in self.edges if self.letters.startswith(wanted, at)]
        return [(at, at + len(wanted)) for at in starts if at + len(wanted) in self.edges]

    def __contains__(self, phrase: str) -> bool:
        return bool(self.spans(phrase))
