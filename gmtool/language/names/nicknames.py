"""What a vote calls its target, for the GM to keep as a nickname."""

import re

MOST_WORDS = 3
LONGEST = 30
# All up to the word for voting, or else a label such as "Lynch:", or a command such as "##lynch".
KEYWORD = re.compile(r"(?i)^(?:.*?\bvote\b|[^\s:]+ ?:|[#!/]+\w+)\W*(for )?")


def nickname_in(vote: str) -> str:
    """Empty if it is too long to be one."""
    target = KEYWORD.sub("", vote, count=1).strip(" .!?")
    return target if len(target.split()) <= MOST_WORDS and len(target) <= LONGEST else ""
