"""A site's own words for voting, which the GM has taught a match."""

from gmtool.values import Value


class OwnWords(Value):
    """Each is a word or a short phrase, and is read wherever the English one would be."""

    vote: tuple[str, ...] = ()
    unvote: tuple[str, ...] = ()
    no_elimination: tuple[str, ...] = ()
