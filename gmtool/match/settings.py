"""A match's settings: gmtool's own, which never lock, and its ruleset's, which lock at the start."""

import os
from pathlib import Path

from gmtool.engine import entries as e
from gmtool.engine.state import State
from gmtool.errors import Refusal, suggest
from gmtool.forum import dialects
from gmtool.match.sitting import Sitting
from gmtool.publish import rulebook
from gmtool.publish.rulebook import View
from gmtool.publish.times import find_zone
from gmtool.records import Faults
from gmtool.rules.load import Value, read_setting
from gmtool.rules.schema import Setting
from gmtool.text import account, tidy

SHORTEST_POST = 200
OWN = {
    "forum": Setting(default="phpbb", about="Whose markup posts and PMs are written in."),
    "timezone": Setting(default="UTC", about="The zone of deadlines, such as Europe/Paris."),
    "gm": Setting(default="", about="The GM's forum name. Separate several with |."),
    "templates": Setting(default="", about="A folder of your own templates."),
    "max_length": Setting(default=0, about="The longest post that your forum takes. 0 is its usual limit."),
}


def listed(state: State) -> list[View]:
    return [
        {
            "key": key,
            "value": state.settings.get(key, setting.default),
            "about": setting.about,
            "choices": list(dialects.all_dialects()) if key == "forum" else list(setting.choices),
            "locked": key not in OWN and state.deal is not None,
            "secret": setting.secret,
        }
        for key, setting in (OWN | state.rules.settings).items()
    ]


def change(sitting: Sitting, typed_key: str, typed: str) -> None:
    state, key = sitting.state, typed_key.strip().lower().replace("-", "_")
    known = OWN | state.rules.settings
    key = typed_key if typed_key in known else key
    if key not in known:
        raise Refusal(f'There is no setting "{typed_key}".', suggest(key, known))
    if key not in OWN and state.deal:
        raise Refusal(
            f"{key} is a rule, and rules lock at the start.", "See gmtool override --help, or gmtool deadline."
        )
    value = _checked(sitting, key, read_setting(key, known[key], tidy(typed)))
    try:
        sitting.record(e.Set(key, value))
    except Faults as error:
        raise Refusal(f'{key} cannot be "{typed}":', error.faults[0][1]) from None
    sitting.did = f"Set {key} to {rulebook.shown(typed if key == 'templates' else value) or 'nothing'}."


def _checked(sitting: Sitting, key: str, value: Value) -> Value:
    text = str(value)
    if key == "forum":
        return dialects.find(text)
    if key == "timezone":
        return str(find_zone(text))
    if key == "gm" and (playing := [gm for gm in text.split("|") if account(gm) in sitting.state.accounts()]):
        raise Refusal(f"{playing[0]} cannot be both a player and the GM.", "Take them off one of the two lists.")
    if key == "max_length" and 0 < int(value) < SHORTEST_POST:
        raise Refusal(f"max_length cannot be under {SHORTEST_POST}.", "Use 0 for the forum's usual limit.")
    if key == "templates" and text:
        if not Path(text).is_dir():
            raise Refusal(f"There is no folder {text}.", "Create it, and put your templates in it.")
        # From the match file, so that it is found from any folder.
        return text if Path(text).is_absolute() else Path(os.path.relpath(text, sitting.path.parent)).as_posix()
    return value
