"""What the rest of a PM makes of the order in it: a correction, second thoughts, or talk with a teammate."""

import re
from collections.abc import Sequence

from gmtool.engine.journal.entries import Does
from gmtool.language.grammar import clauses, stances
from gmtool.language.grammar.acts import HARMLESS, Act, Deed
from gmtool.language.grammar.clauses import Clause
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.verdicts import Stance
from gmtool.language.grammar.wordlist import PUNCTUATION, Word, all_mean, has
from gmtool.language.orders.refusals import Unfirm
from gmtool.language.styled import NOT_SAID, SPOILER, Body

PLEASANT = (
    Sense.GREETS,
    Sense.ACKNOWLEDGES,
    Sense.APOLOGISES,
    Sense.GM,
    Sense.FILLER,
    Sense.AND,
    Sense.COMMA,
    Sense.STOP,
)
NOTES = re.compile(r"(?im)^\W*(spoiler|(my )?(notes?|reasoning|reasons?|reads|thoughts)( to self)?) ?:")


def text_of(body: Body) -> str:
    """What its sender said, with a heading before a spoiler that ends it."""
    last = body.runs(lacking=NOT_SAID | SPOILER)
    end = max((end for start, end in last if body.text[start:end].strip()), default=0)
    before, after = Body(body.text[:end], body.styles[:end]).said(), Body(body.text[end:], body.styles[end:]).said()
    return f"{before.rstrip()}\nSpoiler: {after.strip()}" if end and after.strip() else before + after


def without_notes(words: list[Word], text: str) -> list[Word]:
    """Of the notes that follow an order, only a sentence that gives an order or takes one back can bear on it."""
    heading = NOTES.search(text)
    order = [word for word in words if heading and word.start < heading.start()]
    if not heading or not has(order, Sense.NAME, Sense.PASSES, Sense.VERB):
        return words
    kept, sentence = order, list[Word]()
    for word in words[len(order) :]:
        sentence += [word] if word.start >= heading.end() else []
        if word.means(Sense.STOP, Sense.QUESTION_MARK) or word is words[-1]:
            if _bears_on_the_order(sentence):
                kept += [Word("\n", sentence[0].start, sentence[0].start, frozenset({Sense.STOP})), *sentence]
            sentence = []
    return kept


def _bears_on_the_order(note: list[Word]) -> bool:
    is_a_condition = has(note[:1], Sense.CONDITION) and not has(note, Sense.COMMA)
    is_a_correction = has(note, Sense.CORRECTS) and not has(note, Sense.COPULA)
    is_an_act = has(note, Sense.VERB, Sense.RETRACTS, Sense.WITHDRAWS, Sense.PASSES, Sense.CHANGES)
    return (is_a_condition or is_a_correction or is_an_act) and not has(note, Sense.LATER, Sense.EARLIER)


def is_a_pleasantry(words: Sequence[Word]) -> bool:
    return has(words, Sense.GREETS, Sense.ACKNOWLEDGES, Sense.FILLER) and all_mean(words, *PLEASANT)


def yes_or_no(said: Sequence[Word]) -> Does | None:
    """The answer to a last chance, if the PM says nothing else."""
    if has(said, Sense.NO) and all_mean(said, Sense.NO, Sense.GREETS, Sense.GM):
        return "pass"
    if has(said, Sense.YES) and all_mean(said, Sense.YES, Sense.WISHES, Sense.GREETS, Sense.GM):
        return "order"
    return None


def stands_alone(act: Act, words: Sequence[Word], sender: str) -> bool:
    """Whether a name with no verb is offered as a choice. The sender's own may be a signature."""
    is_all_there_is = all(word in act.targets or word.means(*PUNCTUATION, Sense.WISHES) for word in words)
    return is_all_there_is or all(name.stands_for != sender for name in act.names)


def is_a_correction(act: Act, words: Sequence[Word]) -> bool:
    """Whether a word such as "actually" stands in its sentence, or just before it."""
    sentence = act.clause.sentence_words
    before = [word for word in words if word.start < sentence[0].start and not word.means(*PUNCTUATION)]
    return has([*before[-2:], *sentence], Sense.CORRECTS, Sense.CHANGES)


def is_a_plain_refusal(act: Act) -> bool:
    """Unlike the "pass" in "I'll pass that along", or the "cancel" in "I had to cancel my dentist"."""
    if act.deed is Deed.WITHDRAWS and not act.is_by(Sense.WITHDRAWS):
        return True
    if has(act.lead, Sense.SAVES) and act.clause.after and not all_mean(act.clause.after[0].words, *HARMLESS):
        # "I'll hold my guard, Bob seems fine" may keep it where it is.
        return False
    if act.head is None:
        return all_mean([*act.lead, *act.tail], *HARMLESS)
    return not act.names and not has(act.targets, Sense.THEM, Sense.ONESELF)


def is_acted_upon(act: Act, sender: str) -> bool:
    """Whether something is done to the player who is named, and not just said of them."""
    if act.stance not in (Stance.OWN, Stance.RUNS_ON, Stance.UNACCOUNTED) or act.deed is not Deed.CHOOSES:
        return False
    words = act.clause.sentence_words
    is_an_opinion = has(act.lead, Sense.OPINES, Sense.APOLOGISES) or has(act.tail, Sense.COPULA)
    has_another_name = any(word.means(Sense.NAME) and word.stands_for != sender for word in act.lead)
    is_an_object = bool(act.lead or act.head) and not has_another_name
    return (
        is_an_object
        and not is_an_opinion
        and not stances.marked_by([word for word in words if not word.means(Sense.THEM)])
        and not act.is_by(Sense.POINTS)
    )


def unsettled(act: Act, found: Sequence[Act], firm: Sequence[Act], words: list[Word], sender: str) -> Unfirm | None:
    """Why an order that is firm by itself is not, once the whole PM is read."""
    every = clauses.split(words)
    if _is_team_talk(act, every, sender):
        return Unfirm.TEAM_TALK
    if has(words, Sense.WAVERS):
        return Unfirm.UNDECIDED
    taken = [word for each in firm for word in each.clause.words]
    later = [clause for clause in every if clause.words[0].start > act.start and clause.words[0] not in taken]
    if any(_takes_it_back(clause, later, firm) for clause in later):
        return Unfirm.TAKEN_BACK
    for other in found:
        if other not in firm and (how := _competes(other, act, sender)):
            return how
    opens_a_sentence = [clause.words for clause in later if clause is clause.sentence[0]]
    if any(has(each[:1], Sense.CONDITION) and len(_sentence_of(each, later)) == 1 for each in opens_a_sentence):
        # "Unless he is replaced." has no main clause but the order.
        return Unfirm.CONDITION
    return None


def _sentence_of(words: list[Word], among: Sequence[Clause]) -> list[Clause]:
    return next(clause.sentence for clause in among if clause.words is words)


def _is_team_talk(act: Act, every: Sequence[Clause], sender: str) -> bool:
    """It greets another player, or is copied from a chat."""
    for clause in every:
        if clause.words[0].start >= act.start:
            break
        is_theirs = clause.words[0] is not act.clause.words[0] and clause is clause.sentence[0]
        is_greeted = has(clause.words, Sense.GREETS, Sense.COLON) or bool(clause.after)
        if is_theirs and is_greeted and stances.is_addressed(clause, sender) and has(clause.words, Sense.NAME):
            return not has(clause.words, Sense.APOLOGISES)
        is_a_chat_line = has(clause.words[:1], Sense.NAME) and has(clause.words[1:2], Sense.COLON)
        if is_a_chat_line and clause.words[0].stands_for != sender:
            return True
    return False


def _takes_it_back(clause: Clause, later: Sequence[Clause], firm: Sequence[Act]) -> bool:
    words = clause.words
    is_followed_by_an_order = any(act.start > words[0].start for act in firm)
    if is_followed_by_an_order or clause.opens_with(Sense.BECAUSE):
        return False
    if has(words, Sense.RETRACTS) and not has(words, Sense.NOT):
        return True
    is_only_a_word = all_mean(words, *HARMLESS, Sense.NOT, Sense.IT, Sense.WRITER, Sense.HEDGES, Sense.OR)
    if is_only_a_word and has(words, Sense.NOT, Sense.HEDGES):
        return True
    turns = [word for word in words if word.means(Sense.CORRECTS) and not word.means(Sense.FILLER)]
    names_another = any(has(each.words, Sense.NAME) and not has(each.words, Sense.OPINES) for each in later)
    return bool(turns) and (turns[0] is words[0] or names_another)


def _competes(other: Act, act: Act, sender: str) -> Unfirm | None:
    """Whether another clause may be the real order, or a second one."""
    chosen = {name.stands_for for name in act.names}
    named = {name.stands_for for name in other.names} - {sender}
    is_later = other.start > act.start
    if other.stance in (Stance.LATER, Stance.EARLIER, Stance.REPORTED, Stance.ADDRESSED, Stance.ASKED):
        return None
    if other.clause.opens_with(Sense.BECAUSE) or other.stance is Stance.OTHERS:
        return None
    if other.stance is Stance.NEGATED:
        denies_it = other.is_by(Sense.VERB) and (bool(named & chosen) or (not named and bool(chosen)))
        return Unfirm.TAKEN_BACK if denies_it and is_later else None
    if other.stance is Stance.CONDITIONAL:
        is_a_second_choice = bool(named - chosen) or other.deed is not Deed.CHOOSES
        return Unfirm.CONDITION if is_later and is_a_second_choice and not _is_about_another_night(other) else None
    if not named - chosen:
        is_unread = other.is_by(Sense.VERB) and other.stance is Stance.OWN and not other.targets and bool(other.tail)
        return Unfirm.TAKEN_BACK if is_unread and other.tail[0].text[0].isupper() else None
    is_offered = other.head is None and all_mean([*other.lead, *other.tail], *HARMLESS, Sense.HEDGES, Sense.OR)
    is_another_order = other.is_by(Sense.VERB, Sense.CHANGES, Sense.CHOOSES, Sense.DEED)
    if is_later and (is_offered or is_another_order):
        return Unfirm.UNDECIDED if other.stance in (Stance.HEDGED, Stance.UNREAL, Stance.QUERIED) else Unfirm.TAKEN_BACK
    # An order for one verb must not hide one for another that could not be read.
    is_for_another_verb = (
        other.is_by(Sense.VERB) and act.head and other.head and other.head.stands_for != act.head.stands_for
    )
    return Unfirm.UNDECIDED if is_for_another_verb and act.is_by(Sense.VERB) else None


def _is_about_another_night(act: Act) -> bool:
    return any(has(clause.words, Sense.LATER) for clause in act.clause.sentence)
