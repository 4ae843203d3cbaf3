"""What a vote calls its target, for the GM to keep as a nickname."""

import re

MOST_WORDS = 3
LONGEST = 30


def nickname_in(vote: str) -> str:
    """Empty if it is too long to be one."""
    target = re.sub(r"(?i)^.*?\bvote\b\W*(for )?", "", vote, count=1).strip(" .!?")
    return target if len(target.split()) <= MOST_WORDS and len(target) <= LONGEST else ""
