"""What a vote calls its target, for the GM to keep as a nickname."""

import re
from collections.abc import Sequence

MOST_WORDS = 3
LONGEST = 30
# All up to the word for voting, or else a label such as "Lynch:", or a command such as "##lynch".
KEYWORD = re.compile(r"(?i)^(?:.*?\bvote\b|[^\s:]+ ?:|[#!/]+\w+)\W*(for )?")
BETWEEN_NAMES = re.compile(r"(?i)[,;/&+]|\s(?:and|or)\s")


def nickname_in(vote: str, fits: Sequence[str] = ()) -> str:
    """Empty if it is too long to be one, or is a list. `fits` are the players whom it may mean."""
    target = KEYWORD.sub("", vote, count=1).strip(" .!?")
    if BETWEEN_NAMES.search(target) or (len(fits) > 1 and len(target.split()) > 1):
        return ""
    return target if len(target.split()) <= MOST_WORDS and len(target) <= LONGEST else ""
