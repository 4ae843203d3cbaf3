"""Whether a clause is its writer's own present act. It is only if every word that bears on it is accounted for."""

from collections.abc import Sequence
from enum import Enum, auto

from gmtool.language.grammar.clauses import Clause
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.wordlist import ACTS, Word, all_mean, has


class Stance(Enum):
    """Where several hold, the first decides."""

    # Surely no act
    REPORTED = auto()
    ASKED = auto()
    OTHERS = auto()
    EARLIER = auto()
    UNREAL = auto()
    DISCUSSED = auto()
    ADDRESSED = auto()
    NEGATED = auto()
    # Perhaps one
    LATER = auto()
    CONDITIONAL = auto()
    HEDGED = auto()
    QUERIED = auto()
    TAKEN_BACK = auto()
    UNACCOUNTED = auto()
    # It is one, but unknown words follow the target.
    RUNS_ON = auto()
    OWN = auto()

    @property
    def is_surely_no_act(self) -> bool:
        return self.value <= Stance.NEGATED.value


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


def strongest(stances: Sequence[Stance]) -> Stance:
    return min(stances, key=lambda stance: stance.value, default=Stance.OWN)


def marked_by(words: Sequence[Word]) -> list[Stance]:
    return [stance for word in words for sense, stance in MARKERS.items() if sense in word.senses]


def of_lead(lead: Sequence[Word], writer: str) -> list[Stance]:
    """`lead` is what stands before the act in its clause, less any name that is a target or is turned down."""
    subjects = [place for place, word in enumerate(lead) if word.means(Sense.WRITER, Sense.TEAM)]
    frame, core = (lead[: subjects[-1]], lead[subjects[-1] :]) if subjects else ([], lead)
    if any(word.means(Sense.NAME) and word.stands_for == writer for word in core[:1]):
        # As in "Pip casts her vote".
        core = [word for word in core if not word.means(Sense.THEM)]
    found = marked_by(core)
    others = [word for word in core if word.means(Sense.NAME) and word.stands_for != writer]
    if others:
        found.append(Stance.UNACCOUNTED if subjects else Stance.OTHERS)
    if not all_mean(core, *BEFORE_AN_ACT, *MARKERS, Sense.NAME):
        found.append(Stance.UNACCOUNTED)
    if any(word.means(Sense.PAST) for word in core):
        found.append(Stance.UNACCOUNTED)
    return found + _of_frame(frame)


def _of_frame(frame: Sequence[Word]) -> list[Stance]:
    """What stands before the "I". It may be a clause of its own that lacks its comma, so little in it is sure."""
    found = [stance if stance in SURE_IN_A_FRAME else Stance.UNACCOUNTED for stance in marked_by(frame)]
    is_a_partner = has(frame[-1:], Sense.AND) and all_mean(frame, Sense.NAME, Sense.AND, *HARMLESS)
    is_an_aside = has(frame[:1], Sense.LINKS) or has(frame[-1:], Sense.COLON)
    if not (is_a_partner or all_mean(frame, *BEFORE_AN_ACT) or (is_an_aside and not has(frame, Sense.NAME))):
        found.append(Stance.UNACCOUNTED)
    return found


SURE_IN_A_FRAME = (Stance.ASKED, Stance.REPORTED, Stance.CONDITIONAL, Stance.LATER)


def of_tail(tail: Sequence[Word]) -> list[Stance]:
    """`tail` is what follows the target in its clause, less any name that is turned down."""
    rest = list(tail)
    while rest and rest[0].means(*HARMLESS) and not rest[0].means(*MARKERS, Sense.COPULA):
        del rest[0]
    if has(rest[:1], Sense.COPULA):
        return [Stance.DISCUSSED]
    # What follows "for" is a reason, unless it is a time.
    is_a_reason = has(rest[:1], Sense.FOR) and not has(
        rest[1:2], Sense.LATER, Sense.EARLIER, Sense.ONESELF, Sense.OTHERS
    )
    found = []
    if has(rest, Sense.CONDITION):
        found.append(Stance.CONDITIONAL)
    if has(rest, Sense.RETRACTS):
        found.append(Stance.TAKEN_BACK)
    if is_a_reason:
        return found if all_mean(rest, *AFTER_A_TARGET) else [*found, Stance.RUNS_ON]
    if has(rest, Sense.LATER):
        found.append(Stance.LATER)
    if has(rest, Sense.OR, Sense.HEDGES, Sense.UNREAL, Sense.WAVERS):
        found.append(Stance.HEDGED)
    is_a_second_target = has(rest[:1], Sense.LINKS, Sense.ARROW) and has(rest[1:2], Sense.NAME)
    if (
        is_a_second_target
        or has(rest, Sense.EARLIER)
        or has(rest[:1], Sense.NOT, Sense.OTHERS, Sense.REPORTS, Sense.TALK)
    ):
        found.append(Stance.UNACCOUNTED)
    return found if all_mean(rest, *AFTER_A_TARGET) else [*found, Stance.RUNS_ON]


def of_sentence(clause: Clause, writer: str) -> list[Stance]:
    """What the clauses around it make of it."""
    found = []
    has_a_subject = has(clause.words, Sense.WRITER, Sense.MINE)
    for earlier in clause.before:
        found += _carried_from(earlier, writer, has_a_subject)
    if clause.opens_with(Sense.AND) and not has_a_subject and clause.before:
        shared = clause.before[-1].words
        has_a_partner = has(shared[:1], Sense.NAME) and shared[0].stands_for != writer
        if marked_by(shared) or has_a_partner:
            found.append(Stance.UNACCOUNTED)
    if clause.opens_with(Sense.BECAUSE):
        found.append(Stance.UNACCOUNTED)
    for later in clause.after:
        if later.opens_with(Sense.BECAUSE):
            break
        found += _carried_back_from(later)
    if clause.is_asked and not has([word for each in clause.sentence for word in each.words], Sense.POLITE):
        found.append(Stance.QUERIED)
    if clause.is_quoted and _is_anothers_speech(clause, writer):
        found.append(Stance.REPORTED)
    return found


def _carried_from(earlier: Clause, writer: str, has_a_subject: bool) -> list[Stance]:
    words = [word for word in earlier.words if not word.means(*HARMLESS) or word.means(*MARKERS)]
    if has(words[:1], Sense.CONDITION) or has(words[-1:], Sense.CONDITION):
        return [Stance.CONDITIONAL]
    if has(words[:1], Sense.LATER):
        return [Stance.LATER]
    if words and all_mean(words, Sense.LATER, Sense.HEDGES, Sense.UNREAL, Sense.EARLIER, Sense.LINKS):
        return [stance if stance is Stance.LATER else Stance.HEDGED for stance in marked_by(words)]
    if has(words[-1:], Sense.REPORTS) and is_about_another(words, writer):
        return [Stance.REPORTED]
    opens_the_sentence = all(all_mean(each.words, *HARMLESS) for each in earlier.before)
    if (
        opens_the_sentence
        and is_addressed(earlier, writer)
        and not has_a_subject
        and not has(earlier.words, Sense.APOLOGISES)
    ):
        return [Stance.OTHERS]
    return []


def _carried_back_from(later: Clause) -> list[Stance]:
    words = [word for word in later.words if not word.means(*HARMLESS) or word.means(*MARKERS, Sense.RETRACTS)]
    if has(words[:1], Sense.CONDITION):
        return [Stance.CONDITIONAL]
    if has(words[:1], Sense.RETRACTS) or (len(words) == 1 and words[0].means(Sense.NOT)):
        return [Stance.TAKEN_BACK]
    if words and all_mean(words, Sense.OTHERS) and not has(words, Sense.THEM):
        return [Stance.UNACCOUNTED]
    if has(words[:1], Sense.OR):
        return [Stance.HEDGED]
    if words and all_mean(words, Sense.LATER, Sense.HEDGES, Sense.UNREAL, Sense.LINKS, Sense.NOT):
        return [Stance.HEDGED] if marked_by(words) else []
    return []


def is_about_another(words: Sequence[Word], writer: str) -> bool:
    return any(word.means(Sense.OTHERS) or (word.means(Sense.NAME) and word.stands_for != writer) for word in words)


def is_addressed(clause: Clause, writer: str) -> bool:
    """Whether a clause is only the name of another player, or a word such as "guys", with perhaps a greeting."""
    words = [word for word in clause.words if not word.means(*HARMLESS, Sense.AND)]
    return bool(words) and all_mean(words, Sense.NAME, Sense.OTHERS) and is_about_another(words, writer)


def _is_anothers_speech(clause: Clause, writer: str) -> bool:
    outside = [each.words for each in clause.sentence if not each.is_quoted]
    return any(has(words, Sense.REPORTS) and _has_another_subject(words, writer) for words in outside)


def _has_another_subject(words: Sequence[Word], writer: str) -> bool:
    """In role-play, "she said" is the writer."""
    return is_about_another([word for word in words if not word.means(Sense.THEM)], writer)
