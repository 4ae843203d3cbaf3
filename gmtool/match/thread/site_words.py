"""A site's own words for a vote, an unvote and no elimination: what a ruling shows, and what a setting may hold."""

import re
from typing import Literal, NamedTuple

from gmtool.engine.journal.entries import ABSTAIN, UNVOTE
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import Flaw
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message, Note
from gmtool.text import account, for_a_shell, tidy, without_repeats

Setting = Literal["vote_words", "unvote_words", "no_elimination_words"]
VOTE_WORDS: Setting = "vote_words"
UNVOTE_WORDS: Setting = "unvote_words"
NO_ELIMINATION_WORDS: Setting = "no_elimination_words"
MEANINGS = {VOTE_WORDS: "a vote", UNVOTE_WORDS: "an unvote", NO_ELIMINATION_WORDS: "a vote for no elimination"}
SEPARATOR = ", "
MOST_WORDS = 3
LONGEST = 30
MOST_IN_A_SETTING = 20
AROUND_A_WORD = ' :：.!?…"“”'


class SiteWord(NamedTuple):
    setting: Setting
    word: str


class CouldLearn(Note):
    found: SiteWord
    # The setting as it would then be.
    value: str

    def worded(self, to: Audience) -> str:
        setting, word = self.found
        how = to.either(
            terminal=f": {to.gmtool} settings {setting} {for_a_shell(self.value)}",
            console=f", add it to {setting} under Settings.",
        )
        return f'To have "{word}" read as {MEANINGS[setting]} from now on{how}'


class Learnt(Note):
    found: SiteWord

    def worded(self, to: Audience) -> str:
        setting, word = self.found
        return f'From now on, "{word}" is read as {MEANINGS[setting]}. It is kept in the setting {setting}.'


class WordTooLong(Refusal):
    word: str

    def message(self, to: Audience) -> Message:
        remedy = f"Give up to {MOST_IN_A_SETTING} words or short phrases, with commas between them."
        return Message(f'"{self.word}" is too long, or is one too many.', remedy)


class WordIsAName(Refusal):
    word: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.word}" is the name of a player.', "Give only the word that is written before a name.")


class WordHasAMeaning(Refusal):
    found: SiteWord

    def message(self, to: Audience) -> Message:
        setting, word = self.found
        return Message(f'"{word}" already means {MEANINGS[setting]}.', f"Take it out of {setting} first.")


def taught(state: State, setting: str) -> tuple[str, ...]:
    return _split(state.own_setting(setting, ""))


def _split(text: str) -> tuple[str, ...]:
    words = [tidy(word).strip(AROUND_A_WORD) for word in re.split("[,;|，、]", text)]
    return tuple(without_repeats(word.lower() for word in words if word))


def checked(state: State, setting: str, typed: str) -> str:
    words = _split(typed)
    for place, word in enumerate(words, 1):
        if not _is_short(word) or place > MOST_IN_A_SETTING:
            raise WordTooLong(word)
        if _is_a_name(state, word):
            raise WordIsAName(word)
        for other in MEANINGS:
            if other != setting and word in taught(state, other):
                raise WordHasAMeaning(SiteWord(other, word))
    return SEPARATOR.join(words)


def with_the_word(state: State, found: SiteWord) -> str:
    return SEPARATOR.join([*taught(state, found.setting), found.word])


def _is_short(word: str) -> bool:
    return len(word) <= LONGEST and len(word.split()) <= MOST_WORDS


def _is_a_name(state: State, word: str) -> bool:
    return any(account(word) == account(name) for names in state.known_as().values() for name in names)


def with_an_unknown_keyword(post: Post) -> str:
    """The words of a doubt such as "Yeet: Bob"."""
    doubted = [reading.words for reading in post.readings if reading.reason is Flaw.UNKNOWN_KEYWORD]
    return doubted[-1] if doubted else ""


def unknown_keyword(state: State, post: Post) -> str:
    written = with_an_unknown_keyword(post)
    return _without_a_name(state, written).strip(AROUND_A_WORD) if written else ""


def shown_by(state: State, written: str, target: str) -> SiteWord | None:
    """What the GM teaches by ruling that these words, which gmtool could not read, have that target."""
    keyword = _without_a_name(state, written)
    if target == UNVOTE:
        setting, word = UNVOTE_WORDS, keyword or written
    elif target == ABSTAIN and not keyword:
        setting, word = NO_ELIMINATION_WORDS, written
    else:
        setting, word = VOTE_WORDS, keyword
    words = _split(word)
    if len(words) != 1 or not _is_short(words[0]) or _is_a_name(state, words[0]):
        return None
    is_known = any(words[0] in taught(state, each) for each in MEANINGS)
    return None if is_known else SiteWord(setting, words[0])


def _without_a_name(state: State, written: str) -> str:
    """The words before a colon, or before the name that ends it. Empty if it has neither."""
    from gmtool.language.names.roster import Roster, fills

    roster, words = Roster(state.known_as()), re.sub("[:：]", ": ", written).split()
    for place in range(1, min(len(words), MOST_WORDS + 1)):
        rest = " ".join(words[place:])
        fit = roster.fit(rest, strict=True)
        if words[place - 1].endswith(":") or (fit.seats and fills(fit, rest)):
            return " ".join(words[:place])
    return ""
