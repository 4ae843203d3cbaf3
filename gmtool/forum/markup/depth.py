"""Drops HTML tags that are nested past the limit: a parser's time grows with the square of the depth."""

import re
from collections import Counter, deque

from gmtool import limits

# A noncharacter, left where tags were dropped.
TOO_DEEP = "\ufdd0"
# So few that they parse quickly however they nest.
FEW_TAGS = 5 * limits.PAGE_NESTING
NEVER_NESTED = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|wbr|p|li|dd|dt|t[drh]|tbody|option")
TAG = re.compile(r"<(?P<slash>/?)(?P<name>[a-zA-Z][\w-]{0,30}+)[^<>]*+>")


def limited(markup: str) -> str:
    if len(markup) > FEW_TAGS and markup.count("<") - markup.count("</") > FEW_TAGS:
        return TAG.sub(_OpenTags().replacement, markup)
    return markup


class _OpenTags:
    def __init__(self) -> None:
        self.innermost_first = deque[str]()
        self.counts = Counter[str]()

    def replacement(self, tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        if NEVER_NESTED.fullmatch(name):
            return tag[0]
        if not tag["slash"]:
            return self._open(name, tag[0])
        return self._close(name, tag[0]) if self.counts[name] else tag[0]

    def _open(self, name: str, written: str) -> str:
        depth = len(self.innermost_first)
        self.innermost_first.appendleft(name)
        self.counts[name] += 1
        if depth < limits.PAGE_NESTING:
            return written
        return TOO_DEEP if depth == limits.PAGE_NESTING else ""

    def _close(self, name: str, written: str) -> str:
        if len(self.innermost_first) <= limits.PAGE_NESTING:
            self.innermost_first.remove(name)
            self.counts[name] -= 1
            return written
        # What was left open inside is closed too, or it would use up the depth of the posts that follow.
        closers, inner = "", ""
        while inner != name:
            inner = self.innermost_first.popleft()
            self.counts[inner] -= 1
            was_kept = len(self.innermost_first) < limits.PAGE_NESTING
            if was_kept:
                closers += f"</{inner}>"
        return closers
