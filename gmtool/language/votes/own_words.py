"""A site's own words for voting, which the GM has taught a match."""

import re
from collections.abc import Iterable

from gmtool.language.styled import Body
from gmtool.values import Value


class OwnWords(Value):
    """Each is a word or a short phrase, and is read wherever the English one would be."""

    vote: tuple[str, ...] = ()
    unvote: tuple[str, ...] = ()
    no_elimination: tuple[str, ...] = ()


class Translator:
    """Puts the English word in place of each, so that nothing else in the reader needs to know of them."""

    def __init__(self, own: OwnWords, names: Iterable[str]) -> None:
        english = {f"no {word}": "no elimination" for word in own.vote} | {f"un{word}": "Unvote" for word in own.vote}
        english |= dict.fromkeys(own.vote, "Vote") | dict.fromkeys(own.unvote, "Unvote")
        english |= dict.fromkeys(own.no_elimination, "no elimination")
        self.english = {_key(word): meant for word, meant in english.items() if word.strip()}
        # A name that holds such a word stays as it is.
        phrases = sorted({*self.english, *map(_key, names)}, key=len, reverse=True)
        self.pattern = re.compile("|".join(map(_as_a_whole, phrases)), re.IGNORECASE)

    def may_be_in(self, lower: str) -> bool:
        return any(phrase.split()[0] in lower for phrase in self.english)

    def in_english(self, body: Body) -> Body:
        texts, styles, done = [], bytearray(), 0
        for found in self.pattern.finditer(body.text) if self.may_be_in(body.text.lower()) else ():
            if meant := self.english.get(_key(found[0])):
                meant += " " if body.text[found.end() : found.end() + 1].isalnum() else ""
                texts += [body.text[done : found.start()], meant]
                styles += body.styles[done : found.start()] + bytes([body.styles[found.start()]]) * len(meant)
                done = found.end()
        return Body("".join(texts) + body.text[done:], styles + body.styles[done:])


def _key(phrase: str) -> str:
    return " ".join(phrase.lower().split())


def _as_a_whole(phrase: str) -> str:
    words = r"[ \xa0]+".join(map(re.escape, phrase.split()))
    return rf"(?<!\w){words}(?!\w)" if phrase[-1].isalnum() else rf"(?<!\w){words}"
