"""Whether an act is its writer's own present one. It is only if every word that bears on it is accounted for."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from gmtool.language.grammar import acts
from gmtool.language.grammar.acts import AFTER_A_TARGET, BEFORE_AN_ACT, HANDLES_AN_ACT, HARMLESS, MARKERS, Act, Deed
from gmtool.language.grammar.clauses import Clause
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.verdicts import Stance
from gmtool.language.grammar.wordlist import PUNCTUATION, Word, all_mean, has

# How many words before an act in bold may bear on it.
NEARBY = 4


def judged(words: list[Word], writer: str, earlier: Sequence[Word] = ()) -> list[Act]:
    """The acts in some words, each with its stance. A pronoun may also stand for a name in the `earlier` words."""
    found = acts.find(words, writer)
    for act in found:
        own = _of_clause(act, writer) if act.head else _of_name(act, writer)
        act.stance = min(own + _of_sentence(act, writer), default=Stance.OWN)
        if act.deed is Deed.CHOOSES and has(act.targets, Sense.THEM):
            act.targets = _just_named([*earlier, *words], act.targets[0], writer) or act.targets
    return found


def _just_named(words: list[Word], pronoun: Word, writer: str) -> list[Word]:
    """The one player whom "him" can be. Someone who is quoted, spoken to or sided with is not."""
    before = words[: words.index(pronoun)]
    names = [word for word in before if word.means(Sense.NAME) and word.stands_for != writer]
    if len({name.stands_for for name in names}) != 1:
        return []
    place = before.index(names[-1])
    last, since = before[max(place - 1, 0) : place], before[place + 1 :]
    is_no_subject = has(last, Sense.GREETS, Sense.APOLOGISES, Sense.REJECTS, Sense.WITH, Sense.VERB, Sense.VOTE)
    is_spoken_to = has(since[:1], Sense.COMMA, Sense.COLON) and all_mean(last, *PUNCTUATION)
    tells = any(word.means(Sense.REPORTS) and not told.means(Sense.NOBODY) for word, told in pairwise(since))
    is_a_speaker = is_spoken_to or tells or has(since[:1], Sense.AND)
    # "Bob's been quiet" is about Bob, and "Bob's partner" is not.
    is_an_owner = names[-1].is_possessive and not has(since[:1], Sense.EARLIER, Sense.FILLER, Sense.NOT, Sense.ARTICLE)
    is_far = len([word for word in since if word.means(Sense.STOP)]) > 2
    return [] if is_no_subject or is_a_speaker or is_an_owner or is_far else names[-1:]


def _of_clause(act: Act, writer: str) -> list[Stance]:
    lead = [word for word in act.lead[_reason_ends(act) :] if not word.means(Sense.PASSES)]
    found = _of_lead(lead, writer)
    found += marked_by(act.between) + _of_form(act, writer)
    if act.targets or act.deed is not Deed.CHOOSES:
        found += _of_tail(act.tail)
    if has(act.between, Sense.OR):
        found.append(Stance.HEDGED)
    is_someone_elses = has(act.names, Sense.POSSESSIVE) and act.tail and not has(act.tail[:1], Sense.PLACES)
    is_kept_for_them = act.is_kept and act.targets and act.deed is Deed.CHOOSES and not act.is_by(Sense.VOTE)
    is_advice = act.deed is Deed.WITHDRAWS and has(act.targets, Sense.THEM, Sense.ONESELF) and not act.lead
    if is_advice or is_someone_elses or is_kept_for_them or (act.is_by(Sense.PASSES) and act.names):
        found.append(Stance.UNACCOUNTED)
    if has(act.tail[:1], Sense.TALK) and not act.targets:
        found.append(Stance.DISCUSSED)
    return found


def _reason_ends(act: Act) -> int:
    """Where the "I" is in "Because Ann has claimed I'll shoot Bob". It is 0 if no reason opens the sentence."""
    if not act.clause.opens_with(Sense.BECAUSE) or act.clause.before or has(act.lead, Sense.CONDITION, Sense.REPORTS):
        return 0
    subjects = [place for place, word in enumerate(act.lead) if word.means(Sense.WRITER, Sense.TEAM, Sense.WISHES)]
    return subjects[-1] if subjects and not has(act.lead[: subjects[-1]][-1:], Sense.WRITER, Sense.TEAM) else 0


def _of_form(act: Act, writer: str) -> list[Stance]:
    """A form such as "voted" or "votes" needs the right subject."""
    has_own_name = any(word.stands_for == writer and word.means(Sense.NAME) for word in act.lead)
    opens_the_sentence = not act.lead and act.clause is act.clause.sentence[0]
    if act.is_by(Sense.PAST) and not act.has_colon:
        if act.is_by(Sense.CHOOSES, Sense.CALLS, Sense.CHANGES) and not act.is_by(Sense.VERB):
            return [Stance.UNACCOUNTED]
        if opens_the_sentence:
            return [] if act.deed is Deed.WITHDRAWS else [Stance.UNACCOUNTED]
        return [Stance.EARLIER]
    if act.is_by(Sense.THIRD_PERSON) and not has_own_name and not act.is_by(Sense.CHOSEN):
        return [Stance.UNACCOUNTED] if opens_the_sentence or act.clause.opens_with(Sense.AND) else [Stance.OTHERS]
    is_just_a_noun = has(act.lead[-1:], Sense.ARTICLE) and not has(act.lead, Sense.MINE, *HANDLES_AN_ACT)
    if is_just_a_noun and act.is_by(Sense.VOTE) and not act.has_colon:
        return [Stance.UNACCOUNTED]
    return []


def _of_name(act: Act, writer: str) -> list[Stance]:
    """For a name in a clause that has no word for an act."""
    is_their_own_story = bool(act.lead) and act.lead[0].stands_for == writer
    others = [word for word in (*act.lead, *act.tail) if not (is_their_own_story and word.means(Sense.THEM))]
    found = marked_by(others)
    if _is_spoken_to(act):
        found.append(Stance.ADDRESSED)
    is_a_heading = has(act.tail[:1], Sense.COLON) or act.targets[0].is_possessive
    # "Bob, I guess" is a choice, and "I think Bob" is not yet one.
    others = [word for word in others if not (word in act.tail[-1:] and word.means(Sense.WRITER))]
    says_more = act.between or not all_mean(others, *HARMLESS, Sense.CHOSEN, Sense.ARTICLE, Sense.LINKS)
    if is_a_heading or says_more or _may_be_spoken_to(act):
        found.append(Stance.UNACCOUNTED)
    return found


def _is_spoken_to(act: Act) -> bool:
    """As in "Good morning, Bob" and "Bob, where were you?"."""
    if act.tail:
        return False
    before = act.lead or (act.clause.before[-1].words if act.clause.before else [])
    is_greeted = has(before, Sense.GREETS) and all_mean(before, *HARMLESS, Sense.MINE) and not has(before, Sense.GM)
    return is_greeted or (not act.lead and act.clause.is_asked and len(act.clause.sentence) > 1)


def _may_be_spoken_to(act: Act) -> bool:
    """A name in a sentence with other clauses is a choice only if those are pleasantries, or say why."""
    if has([*act.lead, *(word for each in act.clause.before[-1:] for word in each.words)], Sense.APOLOGISES):
        return True
    earlier = [word for each in act.clause.before for word in each.words]
    if not all_mean(earlier, *HARMLESS, Sense.NO, Sense.NAME, Sense.REJECTS, Sense.DEED, Sense.MINE, Sense.LINKS):
        return True
    for later in act.clause.after:
        if later.opens_with(Sense.BECAUSE) or has(later.words[:1], Sense.THEM, Sense.LINKS):
            return False
        if not all_mean(later.words, *HARMLESS, Sense.NAME, Sense.REJECTS, Sense.WRITER):
            return True
    return False


def marked_by(words: Sequence[Word]) -> list[Stance]:
    return [stance for word in words for sense in word.senses if (stance := MARKERS.get(sense))]


def _of_lead(lead: Sequence[Word], writer: str) -> list[Stance]:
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


def _of_tail(tail: Sequence[Word]) -> list[Stance]:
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


def _of_sentence(act: Act, writer: str) -> list[Stance]:
    """What the clauses around it make of it."""
    clause, found = act.clause, []
    has_a_subject = has(clause.words, Sense.WRITER, Sense.MINE)
    for earlier in clause.before:
        found += _carried_from(earlier, writer, has_a_subject)
    if clause.opens_with(Sense.AND) and not has_a_subject and clause.before:
        shared = clause.before[-1].words
        has_a_partner = has(shared[:1], Sense.NAME) and shared[0].stands_for != writer
        # The "don't" in "don't kill and block Ann" may cover both, and the "no" in "no kill and block Ann" cannot.
        is_a_pass = len(shared) == 2 and shared[0].means(Sense.NO) and shared[1].means(Sense.VERB)
        if (marked_by(shared) and not is_a_pass) or has_a_partner:
            found.append(Stance.UNACCOUNTED)
    if clause.opens_with(Sense.BECAUSE) and not _reason_ends(act):
        found.append(Stance.UNACCOUNTED)
    for later in clause.after:
        if later.opens_with(Sense.BECAUSE):
            break
        found += _carried_back_from(later)
    asks_of_the_rest = act.is_by(Sense.VOTE) and act.has_colon and clause.after
    if clause.is_asked and not asks_of_the_rest and not has(clause.sentence_words, Sense.POLITE):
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
    if has(words[-1:], Sense.REPORTS) and is_about_another(words, writer) and not earlier.opens_with(Sense.BECAUSE):
        return [Stance.REPORTED]
    if has_a_subject or not is_addressed(earlier, writer) or has(earlier.words, Sense.APOLOGISES):
        return []
    opens_the_sentence = all(all_mean(each.words, *HARMLESS) for each in earlier.before)
    return [Stance.OTHERS] if opens_the_sentence else []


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


def around_the_bold(act: Act, line: list[Word], bold: list[Word], writer: str) -> Stance:
    """Bold marks an act as meant, so only the words that run straight into it, or out of it, can unsettle it."""
    before, after = line[: line.index(bold[0])], line[line.index(bold[-1]) + 1 :]
    sentence = list(takewhile(lambda word: not word.mark and not word.means(Sense.STOP), after))
    is_moved = has(sentence[:3], Sense.CHOOSES, Sense.CHANGES, Sense.PUTS) and has(sentence[:5], Sense.NAME)
    if act.deed is Deed.WITHDRAWS and is_moved:
        # "Unvote and put it on Bob", with only the first word in bold.
        return Stance.UNDERCUT
    stance = _led_into(act, before, bold, after, writer) or _led_out_of(after) or Stance.OWN
    is_only_mentioned = (len([word for word in bold if word.mark]) == 1 and act.deed is not Deed.WITHDRAWS) or has(
        before[-1:], Sense.QUOTE_MARK
    )
    return Stance.UNDERCUT if stance.is_surely_no_act and not is_only_mentioned else stance


def _led_into(act: Act, before: list[Word], bold: list[Word], after: list[Word], writer: str) -> Stance | None:
    last, is_a_label = before[-1:], has(bold, Sense.COLON)
    if has(last, Sense.COLON) and has(before[-2:-1], Sense.UNREAL, Sense.REPORTS):
        return Stance.UNDERCUT
    is_in_quotes = has(last, Sense.QUOTE_MARK) and last[0].end == bold[0].start
    follows_a_clause = has(last, Sense.COMMA) and (not is_a_label or has(before[-NEARBY:], Sense.THEM, Sense.NAME))
    runs_in = bool(last and last[0].senses) and not has(last, *PUNCTUATION, Sense.BUT, Sense.NAME, Sense.THEM)
    if not (is_in_quotes or runs_in or follows_a_clause):
        return None
    whole = next((each for each in judged([*before, *bold, *after], writer) if each.head is act.head), act)
    if is_in_quotes:
        return whole.stance if whole.stance in (Stance.REPORTED, Stance.CONDITIONAL) else None
    if follows_a_clause:
        return whole.stance if whole.stance in (Stance.CONDITIONAL, Stance.LATER) else None
    if whole.stance is Stance.CONDITIONAL and has(whole.lead[-NEARBY:], Sense.WRITER):
        return whole.stance
    lead = [word for word in whole.lead if word.start < bold[0].start][-NEARBY:]
    nearest = list(takewhile(lambda word: word.means(*BEFORE_AN_ACT, *MARKERS), reversed(lead)))
    if has(nearest[:1], Sense.OTHERS) and (is_a_label or len(nearest) == 1 < len(lead)):
        # "I don't like you Vote: Bob" only lacks a full stop.
        return None
    found = marked_by(list(takewhile(lambda word: not word.means(Sense.WRITER), nearest)))
    return min((stance for stance in found if stance.is_surely_no_act), default=None)


def _led_out_of(after: list[Word]) -> Stance | None:
    if has([word for word in after if not word.means(*PUNCTUATION, Sense.FILLER)][:1], Sense.RETRACTS):
        return Stance.TAKEN_BACK
    sentence = list(takewhile(lambda word: not word.means(Sense.STOP, Sense.QUESTION_MARK), after))
    rest = [word for word in sentence if not word.means(Sense.COMMA, Sense.BUT, Sense.ARTICLE)]
    # A capital, as in "If", begins a sentence of its own, unless all is in capitals.
    if not rest or not (rest[0].text.islower() or rest[0].text.isupper()):
        return None
    runs_on = rest[0] is after[0]
    has_a_main_clause = has(rest[3:], Sense.WRITER, Sense.TEAM) or has(sentence[3:-2], Sense.COMMA)
    if rest[0].means(Sense.CONDITION) and (runs_on or not has_a_main_clause):
        return Stance.CONDITIONAL
    if rest[0].means(Sense.LATER) and (
        runs_on or (all_mean(rest[1:2], Sense.THEM, Sense.NAME) and not has_a_main_clause)
    ):
        return Stance.LATER
    return Stance.UNDERCUT if runs_on and rest[0].means(Sense.COPULA) and rest[0].text.islower() else None
