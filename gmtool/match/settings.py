"""A match's settings: gmtool's own, which never lock, and its ruleset's, which lock at the start."""

import os
from collections.abc import Mapping
from pathlib import Path

from gmtool.engine import entries as e
from gmtool.engine.state import GM_SEPARATOR, State
from gmtool.errors import Faults, NoSuch, Thing
from gmtool.forum import dialects
from gmtool.match import casting, dating, refusals
from gmtool.match.notes import Done
from gmtool.match.open_match import Match
from gmtool.publish import labels
from gmtool.publish.times import find_zone
from gmtool.rules.schema import Setting, SettingValue
from gmtool.rules.settings import read_setting
from gmtool.text import account, tidy
from gmtool.values import Note, Value

SHORTEST_POST = 200
OWN = {
    "forum": Setting(default=dialects.DEFAULT, about="Whose markup posts and PMs are written in."),
    "timezone": Setting(default="UTC", about="The zone of deadlines, such as Europe/Paris."),
    "forum_timezone": Setting(default="", about="The zone of the times that the forum's pages show you."),
    "title": Setting(default="", about="The match's own name, for posts and PMs. Empty uses the game's."),
    "vote_style": Setting(
        default="bold", choices=("bold", "colour", "plain"), about="What marks a vote. Bold always does."
    ),
    "language": Setting(
        default="en", choices=("en", "es", "de", "fr"), about="Whose words are read, beside the English."
    ),
    "show_roles": Setting(
        default="usual",
        choices=("usual", "list", "setup", "none"),
        about="What the opening post tells. The usual is a list, or a named setup.",
    ),
    "gm": Setting(default="", about="The GM's forum name. Separate several with |."),
    "templates": Setting(default="", about="A folder of your own templates."),
    "max_length": Setting(default=0, about="The longest post that your forum takes. 0 is its usual limit."),
}


class CurrentSetting(Value):
    key: str
    value: SettingValue
    about: str
    choices: list[str]
    locked: bool
    secret: bool


def listed(state: State) -> list[CurrentSetting]:
    return [
        CurrentSetting(
            key=key,
            value=state.settings.get(key, setting.default),
            about=setting.about,
            choices=list(dialects.all_dialects() if key == "forum" else setting.choices),
            locked=key in state.rules.settings and state.deal is not None,
            secret=setting.secret,
        )
        for key, setting in (OWN | state.rules.settings).items()
    ]


def find(state: State, typed: str) -> CurrentSetting:
    every = {setting.key: setting for setting in listed(state)}
    by_spelling = {key.lower(): setting for key, setting in every.items()}
    found = every.get(typed) or by_spelling.get(typed.strip().lower().replace("-", "_"))
    if not found:
        raise NoSuch(Thing.SETTING, typed, list(every))
    return found


def change(match: Match, typed_key: str, typed: str) -> Done:
    current = find(match.state, typed_key)
    key = current.key
    if current.locked:
        raise refusals.RuleIsLocked(key)
    if key == "vote_style" and typed.strip().lower() == "color":
        typed = "colour"
    value = _checked(match, key, read_setting(key, (OWN | match.state.rules.settings)[key], tidy(typed)))
    setup_before = match.state.rules.deal.setup
    try:
        match.record(e.Set(key, value))
    except Faults as error:
        raise refusals.BadSetting(key, typed, error.faults[0].problem) from None
    if key == "forum_timezone":
        dating.date_again(match)
    shown = typed if key == "templates" else labels.setting(value)
    found: list[Note] = []
    if match.state.rules.deal.setup != setup_before:
        found += casting.of_the_setup(match.state)
    if key in ("vote_style", "language") and match.state.deal:
        from gmtool.match import rereading

        found += rereading.reread(match)
    return match.done(f"Set {key} to {shown or 'nothing'}.", *found)


def change_all(match: Match, typed: Mapping[str, str]) -> Done:
    """Changes those that differ from how they stand, as one step."""
    changed = []
    for setting in listed(match.state):
        if setting.key in typed and typed[setting.key] != labels.setting(setting.value):
            change(match, setting.key, typed[setting.key])
            changed.append(setting.key)
    return match.done(f"Changed the settings: {', '.join(changed) or 'none'}.")


def _checked(match: Match, key: str, value: SettingValue) -> SettingValue:
    text = str(value)
    if key == "forum":
        return dialects.find(text)
    if key == "timezone" or (key == "forum_timezone" and text):
        return str(find_zone(text))
    if key == "gm":
        for name in text.split(GM_SEPARATOR):
            if account(name) in match.state.accounts():
                raise refusals.PlayerAndGm(name)
    if key == "max_length" and 0 < int(value) < SHORTEST_POST:
        raise refusals.PostsTooShort(SHORTEST_POST)
    if key == "templates" and text:
        return _from_the_match_file(match, text)
    return value


def _from_the_match_file(match: Match, folder: str) -> str:
    """So that the folder is found wherever gmtool is run."""
    if not Path(folder).is_dir():
        raise refusals.NoSuchFolder(folder)
    if Path(folder).is_absolute():
        return folder
    return Path(os.path.relpath(folder, match.path.parent)).as_posix()
