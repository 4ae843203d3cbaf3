"""What each clause of a text does, and to whom. Votes and orders are both read from these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from gmtool.language.grammar import clauses
from gmtool.language.grammar.clauses import Clause
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.verdicts import Stance
from gmtool.language.grammar.wordlist import ACTS, Word, all_mean, has

MARKERS = {
    Sense.REPORTS: Stance.REPORTED,
    Sense.ASKS: Stance.ASKED,
    Sense.OTHERS: Stance.OTHERS,
    Sense.EARLIER: Stance.EARLIER,
    Sense.UNREAL: Stance.UNREAL,
    Sense.NOT: Stance.NEGATED,
    Sense.LATER: Stance.LATER,
    Sense.CONDITION: Stance.CONDITIONAL,
    Sense.HEDGES: Stance.HEDGED,
    Sense.WAVERS: Stance.HEDGED,
}
# These may stand anywhere.
HARMLESS = (
    Sense.FILLER,
    Sense.NOW,
    Sense.WISHES,
    Sense.POLITE,
    Sense.KEEPS,
    Sense.CORRECTS,
    Sense.GREETS,
    Sense.APOLOGISES,
    Sense.GM,
    Sense.COLON,
    Sense.ARROW,
)
HANDLES_AN_ACT = (Sense.CHANGES, Sense.PUTS, Sense.WITHDRAWS, Sense.TAKES, Sense.SAVES)
AROUND_AN_ACT = (*HARMLESS, *ACTS, *HANDLES_AN_ACT, Sense.MINE, Sense.LINKS, Sense.ARTICLE, Sense.IT)
BEFORE_AN_ACT = (*AROUND_AN_ACT, Sense.WRITER, Sense.TEAM, Sense.AND)
AFTER_A_TARGET = (*AROUND_AN_ACT, Sense.PLACES, Sense.CHOSEN, Sense.ONESELF, Sense.REJECTS, Sense.WRITER)
# A clause's act is its first word of the first of these kinds that it has.
HEADS = (
    (Sense.VOTE, Sense.UNVOTE, Sense.VERB),
    (Sense.PASSES,),
    (Sense.CALLS, Sense.CHOOSES, Sense.DEED),
    (Sense.CHANGES, Sense.POINTS, Sense.WITHDRAWS),
)
TARGETS = (Sense.NAME, Sense.NOBODY, Sense.ANYBODY, Sense.ONESELF, Sense.THEM)
BEFORE_A_TARGET = (*AROUND_AN_ACT, Sense.PLACES, Sense.AND)


class Deed(Enum):
    CHOOSES = auto()
    PASSES = auto()
    WITHDRAWS = auto()


@dataclass(eq=False)
class Act:
    clause: Clause
    # The word that says what is done. A name alone has none.
    head: Word | None
    deed: Deed = Deed.CHOOSES
    stance: Stance = Stance.OWN
    # What stands before the head, and between it and the target.
    lead: list[Word] = field(default_factory=list)
    between: list[Word] = field(default_factory=list)
    # Names, or one word such as "myself" or "him".
    targets: list[Word] = field(default_factory=list)
    # The names in "from Ann" and "instead of Ann".
    turned_down: list[Word] = field(default_factory=list)
    # What follows the target. With no target, it begins where one would be.
    tail: list[Word] = field(default_factory=list)

    def is_by(self, *senses: Sense) -> bool:
        return self.head is not None and self.head.means(*senses)

    @property
    def names(self) -> list[Word]:
        return [word for word in self.targets if word.means(Sense.NAME)]

    @property
    def start(self) -> int:
        return (self.head or self.targets[0]).start

    @property
    def has_colon(self) -> bool:
        return has(self.between[:1], Sense.COLON)

    @property
    def is_kept(self) -> bool:
        """As in "save my shot"."""
        return has(self.lead, Sense.SAVES) and has(self.lead, Sense.MINE, Sense.ARTICLE)


def find(words: list[Word], writer: str) -> list[Act]:
    """`writer` is the seat of whoever wrote the words. `stances.judged` gives each act its stance."""
    return [act for clause in clauses.split(words) for act in _of_clause(clause, writer)]


def _of_clause(clause: Clause, writer: str) -> Iterator[Act]:
    words = clause.words
    heads = _heads(words)
    if not heads:
        yield from _of_names(clause, writer)
        return
    earlier: list[Act] = []
    for head, stop in zip(heads, [*heads[1:], len(words)], strict=True):
        act = Act(clause, words[head])
        taken = [word for each in earlier for word in (*each.targets, *each.turned_down)]
        act.lead = _without_turned_down(act, [word for word in words[:head] if word not in taken])
        _aim(act, words[head + 1 : stop], writer)
        _settle(act)
        earlier.append(act)
    yield from earlier


def _heads(words: Sequence[Word]) -> list[int]:
    """Two words for one act make one head, as in "take Bob hostage" and "my kill target"."""
    for kinds in HEADS:
        places = [place for place, word in enumerate(words) if word.means(*kinds)]
        if kinds is not HEADS[0]:
            places = places[:1]
        if places:
            return [place for place in places if place == places[0] or _begins_another_act(words, place, places[0])]
    return []


def _begins_another_act(words: Sequence[Word], place: int, first: int) -> bool:
    word = words[place]
    if word.means(Sense.UNVOTE) != words[first].means(Sense.UNVOTE):
        return True
    return has(words[first:place], Sense.NAME) and has(words[place:], Sense.NAME)


def _without_turned_down(act: Act, words: Sequence[Word]) -> list[Word]:
    kept: list[Word] = []
    for word in words:
        before = [each for each in kept[-2:] if not each.means(Sense.ARTICLE)][-1:]
        if word.means(Sense.NAME) and has(before, Sense.REJECTS):
            act.turned_down.append(word)
            del kept[kept.index(before[0]) :]
        else:
            kept.append(word)
    return kept


def _aim(act: Act, after: Sequence[Word], writer: str) -> None:
    """Finds the target among the words after the head, or else just before it."""
    # "Watch over Bob" and "stolen from Bob" turn nobody down, but "Ann over Bob" does.
    first_name = next((place for place, word in enumerate(after) if word.means(Sense.NAME)), 0)
    only_links = first_name > 0 and after[first_name - 1].means(Sense.LINKS)
    kept = first_name + 1 if only_links else 0
    rest = [*after[:kept], *_without_turned_down(act, after[kept:])]
    while rest and not _is_a_target(rest) and rest[0].means(*BEFORE_A_TARGET, *MARKERS):
        act.between.append(rest.pop(0))
    if _is_a_change_of_name(act, rest):
        act.turned_down.append(rest[0])
        del rest[:2]
    if rest and _is_a_target(rest):
        act.targets.append(rest.pop(0))
        act.tail = _with_more_names(act, rest)
    else:
        act.tail = rest
        _aim_backwards(act, writer)


def _is_a_target(words: Sequence[Word]) -> bool:
    """Unlike "me" in "check for me who it is", or "her" in "guard her cabin"."""
    if not words[0].means(*TARGETS):
        return False
    return words[0].means(Sense.NAME, Sense.NOBODY) or not has(words[1:], Sense.NAME)


def _is_a_change_of_name(act: Act, rest: Sequence[Word]) -> bool:
    """As in "Ann -> Bob", and in "change my vote on Ann to Bob"."""
    if not (has(rest[:1], Sense.NAME) and has(rest[2:3], Sense.NAME)):
        return False
    changes = has([*act.lead, *act.between], Sense.CHANGES) or (act.is_by(Sense.CHANGES) and not act.is_by(Sense.VERB))
    return rest[1].means(Sense.ARROW) or (changes and rest[1].means(Sense.LINKS))


def _with_more_names(act: Act, rest: list[Word]) -> list[Word]:
    """Adds the names that are listed with the first. Returns what is left."""
    while rest:
        joiners = 1 if rest[0].means(Sense.AND, Sense.OR) or (act.is_by(Sense.VERB) and _joins_a_pair(rest)) else 0
        if not has(rest[joiners : joiners + 1], Sense.NAME, Sense.ONESELF) or not (joiners or rest[0].stands_for):
            break
        if rest[0].means(Sense.OR):
            act.between.append(rest[0])
        act.targets.append(rest[joiners])
        del rest[: joiners + 1]
    for later in [] if rest else act.clause.after:
        listed = [word for word in later.words if not word.means(Sense.AND, Sense.OR, Sense.FILLER)]
        if not listed or not all_mean(listed, Sense.NAME):
            break
        act.targets += listed
    return rest


def _joins_a_pair(rest: Sequence[Word]) -> bool:
    """As in "swap Ann with Bob"."""
    return len(rest) > 1 and rest[0].means(Sense.LINKS) and rest[1].means(Sense.NAME) and not rest[1].is_possessive


def _aim_backwards(act: Act, writer: str) -> None:
    """As in "Bob gets my vote", "Bob is our target", "Bob it is" and "Bob dies"."""
    names = [word for word in act.lead if word.means(Sense.NAME)]
    if not names and has(act.lead[-1:], Sense.MINE):
        names = [word for word in act.lead if word.means(Sense.THEM, Sense.OTHERS)]
    if len(names) != 1 or names[0].is_possessive or act.turned_down or not act.head:
        return
    place = act.lead.index(names[0])
    rest = [word for word in act.lead[place + 1 :] if word.means(Sense.CHOSEN) or not word.means(*HARMLESS)]
    is_given = has(rest[:1], Sense.CHOSEN, Sense.LINKS, Sense.COPULA) and has(rest, Sense.MINE, Sense.ARTICLE)
    is_their_fate = not rest and not act.tail and act.head.means(Sense.CHOSEN)
    if (is_given or is_their_fate) and names[0].stands_for != writer:
        act.targets = names
        spoken_to = act.clause.before[-1].words if act.clause.before else []
        if not names[0].means(Sense.NAME, Sense.THEM) and len(spoken_to) == 1 and spoken_to[0].means(Sense.NAME):
            act.targets = list(spoken_to)
        act.lead = [*act.lead[:place], *(word for word in rest if word.means(*MARKERS) or not word.means(Sense.CHOSEN))]


def _settle(act: Act) -> None:
    """Works out the deed."""
    around = [*act.lead, *act.between]
    is_denied = has(around, Sense.NOT) and not has(around, Sense.WITHDRAWS)
    has_no_target = not act.targets and not act.turned_down and all_mean(act.tail, *AFTER_A_TARGET)
    if _withdraws(act):
        act.deed = Deed.WITHDRAWS
    elif act.is_by(Sense.PASSES) or has(act.lead, Sense.PASSES) or has(act.targets, Sense.NOBODY):
        act.deed = Deed.PASSES
    elif (is_denied and has(act.targets, Sense.ANYBODY)) or (
        has_no_target and (is_denied or act.is_kept) and not act.is_by(Sense.VOTE)
    ):
        act.deed = Deed.PASSES
        # "No kill" and "I'll keep my shot for later" are passes, and no less firm for the "no" or the "later".
        spent = (Sense.NOT, Sense.LATER) if act.is_kept else (Sense.NOT,)
        act.lead = [word for word in act.lead if not word.means(*spent)]
        act.between = [word for word in act.between if not word.means(*spent)]


def _withdraws(act: Act) -> bool:
    if act.is_by(Sense.UNVOTE):
        return True
    if act.turned_down and act.targets:
        return False
    takes_it_away = has(act.lead, Sense.TAKES, Sense.CHANGES) and has(act.lead, Sense.MINE) and not act.targets
    is_off = has(act.lead, Sense.MINE) and bool(act.turned_down)
    is_said = act.is_by(Sense.WITHDRAWS) or has([*act.lead, *act.between], Sense.WITHDRAWS)
    return is_said or is_off or (takes_it_away and has(act.lead, Sense.TAKES))


def _of_names(clause: Clause, writer: str) -> Iterator[Act]:
    """A clause with no word for an act. It may still be a choice, as "Bob, please" is."""
    act = Act(clause, None)
    words = _without_turned_down(act, clause.words)
    places = [place for place, word in enumerate(words) if word.means(Sense.NAME, Sense.NOBODY)]
    if not places:
        return
    is_their_own_story = words[0].stands_for == writer and len(places) > 1 and not words[1].senses
    place = places[1] if is_their_own_story else places[0]
    if has(words[place + 1 : place + 2], Sense.ARROW) and _is_a_change_of_name(act, words[place:]):
        act.turned_down.append(words[place])
        del words[place : place + 2]
    act.lead, act.targets = words[:place], [words[place]]
    act.tail = _with_more_names(act, words[place + 1 :])
    if words[place].means(Sense.NOBODY):
        act.deed = Deed.PASSES
    yield act
