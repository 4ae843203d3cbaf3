"""A new match like an earlier one: its rules, cast, items, look and settings, and none of its players or its seed."""

from dataclasses import replace
from pathlib import Path

from gmtool.engine.journal import entries as e
from gmtool.match.match import Match

# These belong to one playing.
LEFT_BEHIND = ("thread", "topic.")


def entries(model: Match, path: Path) -> list[e.Entry]:
    """For a match at `path` that begins with the model's own game."""
    state, found = model.state, list[e.Entry]()
    for entry in (entry for step in model.journal.standing for entry in step.entries):
        if isinstance(entry, e.Switched):
            found.clear()
        elif isinstance(entry, e.Defined):
            found.append(_without_the_deal(entry))
    for key, value in state.settings.items():
        is_elsewhere = key == "templates" and value and model.path.parent.resolve() != path.parent.resolve()
        if not key.startswith(LEFT_BEHIND) or key in state.rules.settings:
            found.append(e.Set(key, str((model.path.parent / str(value)).resolve()) if is_elsewhere else value))
    found += state.items.values()
    if state.cast:
        found.append(e.Recast(tuple(replace(row, player="") for row in state.cast)))
    return found


def _without_the_deal(defined: e.Defined) -> e.Defined:
    """What the setup setting came to is worked out again at the start, as it may be changed until then."""
    if "deal" not in defined.patch:
        return defined
    return e.Defined({key: table for key, table in defined.patch.items() if key in ("roles", "teams")})
