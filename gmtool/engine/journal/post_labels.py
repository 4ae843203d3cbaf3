"""A post with no number gets a label of gmtool's own, such as p3. A sentence says what that stands for."""

import re

BY_HAND, PASTED = "h", "p"
# Before a post's id, in its key.
BY_ID = "id "
OWN_LABEL = re.compile(rf"(?P<letter>[{BY_HAND}{PASTED}])\d+")


def is_gmtools_own(label: int | str) -> bool:
    return OWN_LABEL.fullmatch(str(label)) is not None


def post_called(label: int | str) -> str:
    own = OWN_LABEL.fullmatch(str(label))
    if not own:
        return f"post {label}"
    return "a vote entered by hand" if own["letter"] == BY_HAND else "a post with no number"


def starting_a_sentence(label: int | str) -> str:
    called = post_called(label)
    return called[0].upper() + called[1:]


def with_its_label(label: int | str) -> str:
    """For a terminal, where the GM needs the label to name the post."""
    return f"{post_called(label)} ({label})" if is_gmtools_own(label) else post_called(label)
