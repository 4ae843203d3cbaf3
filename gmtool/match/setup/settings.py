"""A match's settings: gmtool's own, which never lock, and its ruleset's, which lock at the start."""

import contextlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from gmtool import limits, remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import GM_SEPARATOR, OUT, State
from gmtool.errors import Faults, NoSuch, Refusal, Thing
from gmtool.forum.links import is_address, public_link
from gmtool.forum.markup import dialects
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import player_links, private_topics
from gmtool.match.players.names import NotAName, PlayerAndGm
from gmtool.match.setup import custom_roles, setup_warnings, table_size
from gmtool.match.thread import post_times, site_words
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels
from gmtool.rules.finding import tables_in
from gmtool.rules.lengths import duration
from gmtool.rules.schema import Setting, SettingValue
from gmtool.rules.settings import read_setting
from gmtool.store import games
from gmtool.store.journal import GMTOOL, THE_GM
from gmtool.text import account, the, tidy, without_repeats
from gmtool.times import find_zone
from gmtool.values import Value

SHORTEST_POST = 200
# It is a list, which keeps its lines.
SETUP = "setup"
TOPIC, COLOUR, NAME = "topic.", "colour.", "name."
A_COLOUR = re.compile(r"#[0-9a-f]{6}|[a-z]{3,20}")
OFF_OR_ON = ("off", "on")
# These name a folder on the server, or an address that it will fetch.
FOR_THE_OWNER = ("thread", "templates")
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
    site_words.VOTE_WORDS: Setting(default="", about="Your site's own words for a vote, with commas between them."),
    site_words.UNVOTE_WORDS: Setting(default="", about="Your site's own words for an unvote."),
    site_words.NO_ELIMINATION_WORDS: Setting(default="", about="Your site's own words for no elimination."),
    "show_roles": Setting(
        default="usual",
        choices=("usual", "list", "setup", "none"),
        about="What the opening post tells. The usual is a list, or a named setup.",
    ),
    "gm": Setting(default="", about="The GM's forum name. Separate several with |."),
    "thread": Setting(default="", about="The address of the game's thread, for links and for connecting."),
    "prod_after": Setting(default="", about="A length of silence, such as 48h, after which a player is prodded."),
    "public_page": Setting(default="off", choices=OFF_OR_ON, about="With gmtool serve: a page that anyone may see."),
    "public_posts": Setting(default="off", choices=OFF_OR_ON, about="Whether that page shows each player's posts."),
    "player_links": Setting(default="off", choices=OFF_OR_ON, about="Whether role PMs link to each player's own page."),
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

    @property
    def is_the_owners(self) -> bool:
        return self.key in FOR_THE_OWNER


class RuleIsLocked(Refusal):
    key: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.key} is a rule, and rules lock at the start.", remedies.overrule(to))


class OnlyTheOwner(Refusal):
    key: str

    def message(self, to: Audience) -> Message:
        return Message(f"Only the server's owner can set {self.key}.", "Ask them to.")


class OnlyPractice(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The practice game has no real thread.", "Create a match of your own for that.")


class LinksNeedAServer(Note):
    def worded(self, to: Audience) -> str:
        return "The PMs get their links once gmtool serve has run here, since it must say what address people use."


class BadSetting(Refusal):
    key: str
    typed: str
    problem: Refusal

    def message(self, to: Audience) -> Message:
        return Message(f'{self.key} cannot be "{self.typed}":', self.problem.as_a_fault())


class PostsTooShort(Refusal):
    least: int

    def message(self, to: Audience) -> Message:
        return Message(f"max_length cannot be under {self.least}.", "Use 0 for the forum's usual limit.")


class NoSuchFolder(Refusal):
    folder: str

    def message(self, to: Audience) -> Message:
        return Message(f"There is no folder {self.folder}.", "Create it, and put your templates in it.")


class NotAnAddress(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("That is not a web address.", "Copy the thread's from your browser. It begins with https://.")


class NotAColour(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is not a colour.', "Write one word, such as teal, or a code such as #d9433b.")


class NotALength(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is not a length of time.', "Write it like 48h, 2d or 30m, or as off.")


def listed(state: State) -> list[CurrentSetting]:
    return [
        CurrentSetting(
            key=key,
            value=state.settings.get(key, setting.default),
            about=setting.about,
            choices=list(dialects.all_dialects() if key == "forum" else setting.choices),
            locked=(key in state.rules.settings or key.startswith(NAME)) and state.deal is not None,
            secret=setting.secret,
        )
        for key, setting in _declared(state).items()
    ]


def _declared(state: State) -> dict[str, Setting]:
    """Even which teams have a topic is a secret."""
    teams, abouts = state.rules.teams, dict[str, str]()
    for key, team in teams.items():
        abouts[NAME + key] = f'Your own name for {the(team.name)}. For one member too, write "Pack, Wolf".'
        abouts[COLOUR + key] = f"The colour of {the(team.name)} in a flip, such as red or #d9433b."
    abouts |= {
        TOPIC + key: f"The private topic of {the(team.name)}." for key, team in teams.items() if team.meets != "never"
    }
    for circle in _circles(state):
        abouts.setdefault(TOPIC + e.topic_of_a_circle(circle), f"The private topic of the group {circle}.")
    abouts[TOPIC + OUT] = "The private topic of those who are out, and of the spectators."
    private = {key: Setting(default="", about=about, secret=True) for key, about in abouts.items()}
    return OWN | state.rules.settings | private


def _circles(state: State) -> list[str]:
    """Those that the roles have from the start, and those that have been made since."""
    rules = state.rules
    if not state.deal:
        with contextlib.suppress(Refusal):
            rules = custom_roles.as_it_would_start(state).rules
    made = [circle for seat in state.seats.values() for circle in seat.circles]
    return without_repeats([*(circle for role in rules.roles.values() for circle in role.circles), *made])


def find(state: State, typed: str) -> CurrentSetting:
    every = {setting.key: setting for setting in listed(state)}
    by_spelling = {key.lower(): setting for key, setting in every.items()}
    found = every.get(typed) or by_spelling.get(typed.strip().lower().replace("-", "_"))
    found = found or by_spelling.get(typed.strip().lower().replace("color.", COLOUR).replace("bour", "bor"))
    if not found:
        raise NoSuch(Thing.SETTING, typed, list(every))
    return found


def change(match: Match, typed_key: str, typed: str) -> Done:
    current = find(match.state, typed_key)
    key = current.key
    if current.locked:
        raise RuleIsLocked(key)
    if current.is_the_owners and match.by not in (THE_GM, GMTOOL):
        raise OnlyTheOwner(key)
    if key == "thread" and match.path == games.PRACTICE:
        raise OnlyPractice()
    if key == "vote_style" and typed.strip().lower() == "color":
        typed = "colour"
    between_lines = "\n" if key == SETUP else "; "
    tidied = between_lines.join(filter(None, map(tidy, typed.splitlines())))
    value = _checked(match, key, read_setting(key, _declared(match.state)[key], tidied))
    setup_before = match.state.rules.deal.setup
    try:
        match.record(e.Set(key, value))
    except Faults as error:
        raise BadSetting(key, typed, error.faults[0].problem) from None
    if key.startswith(NAME):
        match.record(_renaming(match.state, key.removeprefix(NAME), str(value)))
    if key == "forum_timezone":
        post_times.date_again(match)
    shown = typed if key == "templates" else labels.setting(value)
    found: list[Note] = []
    if match.state.rules.deal.setup != setup_before:
        found += custom_roles.of_the_setup(match.state)
    if (
        key == "tie"
        and value != _declared(match.state)[key].default
        and not match.state.rules.day.most_votes_can_decide
    ):
        found.append(setup_warnings.NoTieCanCome())
    if (key, value) == ("player_links", "on") and not player_links.address(match):
        found.append(LinksNeedAServer())
    if key == "thread":
        found += table_size.warnings(match.state)
    if key.startswith(TOPIC) and value and value != current.value and match.state.deal:
        private_topics.tell_its_members(match, key.removeprefix(TOPIC))
    if key in ("vote_style", "language", *site_words.MEANINGS) and match.state.deal:
        from gmtool.match.thread import reread_posts

        found += reread_posts.reread(match)
    return match.done(f"Set {key}." if "\n" in shown else f"Set {key} to {shown or 'nothing'}.", *found)


def _renaming(state: State, team: str, typed: str) -> e.Defined:
    """With nothing typed, it goes back to the ruleset's own name."""
    own = tables_in(state.game_table, "teams").get(team, {})
    usual = str(own.get("name", team.replace("-", " ").title()))
    name, _, member = map(str.strip, typed.partition(","))
    member = member or name.removeprefix("The ") or str(own.get("member", usual))
    return e.Defined({"teams": {team: {"name": name or usual, "member": member}}})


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
    if key in match.state.rules.settings:
        return value
    if key == "thread" and text:
        if not (address := public_link(text)):
            raise NotAnAddress()
        return address
    if key.startswith(TOPIC) and is_address(text):
        return public_link(text) or text
    if key.startswith(COLOUR) and text and not A_COLOUR.fullmatch(text.lower()):
        raise NotAColour(text)
    if key.startswith(NAME) and len(text) > limits.NAME_CHARS:
        raise NotAName(text)
    if key == "prod_after" and text.lower() in ("off", "none"):
        return ""
    if key == "prod_after" and text and not duration(text):
        raise NotALength(text)
    if key in site_words.MEANINGS:
        return site_words.checked(match.state, key, text)
    if key == "forum":
        return dialects.find(text)
    if key == "timezone" or (key == "forum_timezone" and text):
        return str(find_zone(text))
    if key == "gm":
        for name in text.split(GM_SEPARATOR):
            if account(name) in match.state.accounts():
                raise PlayerAndGm(name)
    if key == "max_length" and 0 < int(value) < SHORTEST_POST:
        raise PostsTooShort(SHORTEST_POST)
    if key == "templates" and text:
        return _from_the_match_file(match, text)
    return value


def _from_the_match_file(match: Match, folder: str) -> str:
    """So that the folder is found wherever gmtool is run."""
    if not Path(folder).is_dir():
        raise NoSuchFolder(folder)
    if Path(folder).is_absolute():
        return folder
    return Path(os.path.relpath(folder, match.path.parent)).as_posix()
