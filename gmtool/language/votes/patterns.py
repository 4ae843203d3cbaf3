"""The ways in which a vote is set out, as one ordered table. The first pattern that fits an act gives its form."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gmtool.engine.journal.reasons import Flaw
from gmtool.language.grammar import stances
from gmtool.language.grammar.acts import HANDLES_AN_ACT, HARMLESS, Act, Deed
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.verdicts import Form, Stance
from gmtool.language.grammar.wordlist import all_mean, has
from gmtool.language.votes.spots import Spot
from gmtool.language.votes.targets import NO_ELIMINATION

KEYWORDS = (Sense.VOTE, Sense.UNVOTE)
# What else may be meant as a vote, though it does not say so.
HINTS = (Sense.CALLS, Sense.CHANGES, Sense.WITHDRAWS, Sense.CHOOSES, Sense.DEED)
LONE_LABEL = re.compile(r"[#!/]*(?P<word>[^\s:]{2,20}) ?: ?\S.{0,60}")
ABSTENTION = re.compile(rf"(?i)\W*(abstain(ing)?|{NO_ELIMINATION})\W*")
COMMAND = re.compile(
    r"(?i)\s*(?:(?:[!/]|#+ ?)(?P<word>\w+)|(?P<bot>@\w+|\w*bot)\W+(?:un)?(?:vote|lynch|elim\w*))(?: +\S+){0,3}\s*"
)
COMMAND_SIGNS = ("!", "#", "/")


class Pattern(NamedTuple):
    fits: Callable[[Spot], object]
    # None for what is no vote of any kind.
    form: Form | None
    # Why it is a doubt, if its stance does not say.
    flaw: Flaw | None = None


def is_a_command(spot: Spot) -> bool:
    """ "!for Bob", "@bot vote Bob". A player who is spoken to is no bot."""
    command = COMMAND.fullmatch(spot.line)
    if not command or spot.targets.players.fit(command["bot"] or command["word"], strict=True).seats:
        return False
    return bool(spot.act.names) or spot.act.deed is not Deed.CHOOSES


def is_a_plain_label(spot: Spot) -> bool:
    act = spot.act
    if not act.has_colon or act.clause.is_quoted or act.is_by(Sense.ONGOING, Sense.THIRD_PERSON, Sense.MISSPELT):
        return False
    is_their_own = spot.is_a_formula or (act.names and not act.stance.is_surely_no_act)
    return has_a_keyword(spot) and not act.is_by(Sense.PAST) and bool(is_their_own and spot.meant)


def points_back(spot: Spot) -> bool:
    """ "That's my vote"."""
    act = spot.act
    is_all_it_says = has(act.lead[:1], Sense.IT) and has(act.lead[-1:], Sense.MINE) and not (act.targets or act.tail)
    return act.is_by(Sense.VOTE) and is_all_it_says


def is_a_plain_vote(spot: Spot) -> bool:
    act, clause = spot.act, spot.act.clause
    if not act.is_by(*KEYWORDS) or act.is_by(Sense.MISSPELT, Sense.PAST, Sense.THIRD_PERSON) or clause.is_quoted:
        return False
    if is_an_appeal(spot) or not (act.names or (act.deed is not Deed.CHOOSES and spot.meant and spot.meant.target)):
        return False
    if has(act.lead, Sense.WRITER, Sense.MINE):
        return _is_cast_now(act)
    if act.deed is Deed.WITHDRAWS and act.head is clause.sentence_words[0] and has(act.between, Sense.NOW):
        return True
    # Without an "I", anything more than the keyword and a name is advice to the others, or a story.
    others = [word for word in clause.sentence_words if word not in clause.words]
    is_a_last_word = not act.lead and clause.sentence[1:] == [clause] and clause.opens_with(Sense.COMMA)
    is_short = not act.tail and not act.is_by(Sense.ONGOING) and act.deed is not Deed.WITHDRAWS
    is_advice = has(act.targets, Sense.MINE) or any(name.start < act.start for name in act.names)
    is_a_noun = act.lead and any(word.text.isalpha() and not word.means(Sense.FOR) for word in act.between)
    is_all_there_is = all_mean(others, *HARMLESS, Sense.UNVOTE) and not is_a_noun
    return not is_advice and (is_all_there_is or (is_a_last_word and is_short))


def _is_cast_now(act: Act) -> bool:
    """Further into a sentence, "I'm voting Bob" and "my vote is on Bob" tell of a vote that was cast earlier."""
    clause, is_handled = act.clause, has([*act.lead, *act.between], *HANDLES_AN_ACT)
    opens_it = clause is clause.sentence[0] and clause.words[0].means(Sense.WRITER, Sense.MINE, Sense.NAME)
    if has([*act.lead, *act.between], Sense.KEEPS):
        return False
    if has(act.lead[-1:], Sense.MINE) and not is_handled:
        # "My vote goes to Bob" says where it goes, and "my vote on Bob" need not.
        is_given = any(name.start < act.start for name in act.names)
        return opens_it and (is_given or len(act.between) > 1 or has(act.between, Sense.COPULA))
    if act.is_by(Sense.ONGOING) or any(name not in clause.words for name in act.names):
        return opens_it or (clause.opens_with(Sense.BUT) and len(act.lead) == 1)
    return not clause.opens_with(Sense.AND) and sum(len(each.words) for each in clause.before) <= stances.NEARBY


def has_a_keyword(spot: Spot) -> bool:
    """Some sites' keyword is a call, in "Lynch: Bob", "##lynch Bob" and "Hang nobody"."""
    act = spot.act
    if not act.is_by(Sense.CONDEMNS):
        return act.is_by(*KEYWORDS)
    is_set_out = act.has_colon or spot.line[: act.start].endswith(COMMAND_SIGNS) or has(act.targets, Sense.NOBODY)
    return is_set_out and not act.lead and bool(act.targets or act.tail)


def is_an_abstention(spot: Spot) -> bool:
    return spot.act.deed is Deed.PASSES and bool(ABSTENTION.fullmatch(spot.text))


def follows_an_unvote(spot: Spot) -> bool:
    """Another name after one, as in "Unvote Ann and put it on Bob"."""
    act = spot.act
    unvotes = [each for each in spot.earlier if each.deed is Deed.WITHDRAWS]
    left = {name.stands_for for each in unvotes for name in (*each.names, *each.turned_down)}
    if not unvotes or has_a_keyword(spot) or not act.names or act.names[0].stands_for in left:
        return False
    own = [*act.lead, *act.between, *filter(None, [act.head])]
    is_moved = act.clause in unvotes[-1].clause.sentence and has(own, Sense.LINKS, Sense.CHOOSES, Sense.CHANGES)
    return (is_moved and not stances.marked_by(own)) or (act.head is None and has(act.tail, Sense.CORRECTS))


def plainly_follows_an_unvote(spot: Spot) -> bool:
    act = spot.act
    is_known = all(word.senses for word in (*act.lead, *act.between)) and all_mean(act.tail, *HARMLESS)
    return follows_an_unvote(spot) and is_known and not act.clause.after


def has_an_unknown_keyword(spot: Spot) -> bool:
    """ "Hug: Bob", where a forum's censor or its custom has changed the word."""
    act, label = spot.act, LONE_LABEL.fullmatch(spot.text)
    if not label or act.head or len(act.names) != 1 or act.tail or label["word"].lower() in spot.verbs:
        return False
    is_unknown = all(word.senses <= {Sense.ORDINARY} for word in act.lead[:-1]) and has(act.lead[-1:], Sense.COLON)
    return is_unknown and not spot.earlier and not act.clause.after and not act.names[0].is_possessive


def is_a_hint(spot: Spot) -> bool:
    """A change of mind, or a call for someone's head, with no keyword."""
    act = spot.act
    withdraws = act.deed is Deed.WITHDRAWS and not act.tail and not act.is_by(Sense.PAST)
    if not act.is_by(*HINTS) or has_a_keyword(spot) or act.is_by(Sense.OPINES):
        return False
    return bool(act.names or withdraws) and spot.meant is not None and spot.meant.trust == "sure"


def is_another_word(spot: Spot) -> bool:
    """A near miss for the keyword is taken only where the keyword would stand, before a name."""
    act = spot.act
    if not act.is_by(Sense.MISSPELT) or act.stance.is_surely_no_act:
        return act.is_by(Sense.MISSPELT)
    is_aimed = act.names or (act.has_colon and spot.meant and spot.meant.target)
    return act.deed is Deed.CHOOSES and not (spot.is_a_formula and is_aimed)


def disposes_of_their_vote(spot: Spot) -> bool:
    """ "Bin my vote", with a verb that is not known."""
    lead = [word for word in spot.act.lead if not word.means(Sense.WRITER, *HARMLESS)]
    return len(lead) > 1 and not lead[0].senses and all_mean(lead[1:], Sense.MINE) and not spot.meant


def is_an_unvote_with_a_new_name(spot: Spot) -> bool:
    """ "Unvote: Ann -> Bob"."""
    act = spot.act
    is_a_change = act.turned_down or (act.clause.after and has(act.clause.after[-1].words, Sense.CORRECTS))
    seats = {name.stands_for for name in (*act.turned_down, *act.names)}
    return act.is_by(Sense.UNVOTE) and bool(is_a_change) and len(seats) > 1


def is_an_open_label(spot: Spot) -> bool:
    """What follows "Unvote:" hardly matters, and any words after "Vote:" may be a nickname."""
    act = spot.act
    if act.deed is Deed.WITHDRAWS:
        return spot.is_a_label and not has([*act.between, *act.tail], Sense.CONDITION)
    return spot.is_a_label and not act.names and act.stance.is_surely_no_act


def is_an_appeal(spot: Spot) -> bool:
    """In a PM, "let's" and "please" are firm. In the thread they may be a call to the others."""
    act = spot.act
    heads_a_list = act.is_by(Sense.ONGOING) and has(act.tail[:1], Sense.COLON)
    is_off_or_for = bool(act.turned_down) and not act.targets and act.deed is Deed.CHOOSES
    return has(act.lead, Sense.TEAM, Sense.WISHES, Sense.POLITE) or heads_a_list or is_off_or_for


def is_talk_of_unvoting(spot: Spot) -> bool:
    act = spot.act
    is_narrated = act.is_by(Sense.PAST) and act.clause.words[0].start > spot.stretch.start + 1
    is_advice = not act.targets and len(act.tail) > 1 and act.stance is Stance.RUNS_ON
    return act.deed is Deed.WITHDRAWS and (is_narrated or is_advice)


def is_unaimed(spot: Spot) -> bool:
    return not (spot.act.targets or spot.act.deed is Deed.WITHDRAWS or spot.is_a_label)


def is_only_talk(spot: Spot) -> bool:
    is_vague = not spot.is_firm or spot.act.is_by(Sense.ONGOING) or is_an_appeal(spot)
    return not spot.meant or (is_unaimed(spot) and is_vague)


def may_be_a_nickname(spot: Spot) -> bool:
    """ "Vote not Bob", where the word after the keyword may begin a name."""
    return spot.is_a_formula and bool(stances.marked_by(spot.act.between)) and not spot.act.is_by(Sense.ONGOING)


def is_unmarked(spot: Spot) -> bool:
    return not spot.stretch.mark


# On a forum that votes in bold, text with no mark is at most a doubt.
OUTSIDE_BOLD = (
    Pattern(is_a_plain_label, Form.LOOKALIKE, Flaw.NOT_BOLD),
    Pattern(is_a_command, Form.LOOKALIKE, Flaw.NOT_BOLD),
    Pattern(points_back, Form.HINT, Flaw.NOT_BOLD),
    Pattern(is_a_plain_vote, Form.HINT, Flaw.NOT_BOLD),
)
PATTERNS = (
    Pattern(lambda spot: is_an_abstention(spot) and (spot.fills_its_line or spot.bare_names), Form.OPEN_LABEL),
    Pattern(is_an_abstention, Form.LOOKALIKE, Flaw.EMPHASIS),
    Pattern(plainly_follows_an_unvote, Form.SEQUEL),
    Pattern(follows_an_unvote, Form.LOOKALIKE),
    Pattern(lambda spot: is_a_command(spot) and not has_a_keyword(spot), Form.LOOKALIKE, Flaw.NO_KEYWORD),
    Pattern(has_an_unknown_keyword, Form.LOOKALIKE, Flaw.UNKNOWN_KEYWORD),
    Pattern(lambda spot: is_a_hint(spot) and spot.act.is_by(Sense.CALLS), Form.CALL, Flaw.NO_KEYWORD),
    Pattern(is_a_hint, Form.HINT, Flaw.NO_KEYWORD),
    Pattern(lambda spot: not has_a_keyword(spot), None),
    Pattern(is_another_word, None),
    Pattern(lambda spot: is_unmarked(spot) and points_back(spot), Form.HINT, Flaw.TALK_OF_VOTING),
    Pattern(disposes_of_their_vote, Form.APPEAL, Flaw.TALK_OF_UNVOTING),
    Pattern(is_only_talk, Form.TALK),
    Pattern(is_an_unvote_with_a_new_name, Form.APPEAL, Flaw.NAME_FOLLOWS),
    Pattern(is_an_open_label, Form.OPEN_LABEL),
    Pattern(is_an_appeal, Form.APPEAL),
    Pattern(lambda spot: spot.is_a_label and not spot.act.clause.is_quoted, Form.LABEL),
    Pattern(is_talk_of_unvoting, Form.APPEAL),
    # With no bold to mark a vote, running text needs more to be taken as one.
    Pattern(lambda spot: is_unmarked(spot) and not (spot.act.names or (spot.meant and spot.meant.target)), Form.TALK),
    Pattern(lambda spot: is_unmarked(spot) and spot.act.clause.is_quoted, Form.APPEAL),
    Pattern(lambda spot: may_be_a_nickname(spot) and not is_unaimed(spot), Form.LABEL),
    Pattern(is_unmarked, Form.SENTENCE),
    Pattern(is_unaimed, Form.UNAIMED),
    Pattern(lambda spot: spot.is_firm, Form.FORMULA),
    Pattern(lambda spot: True, Form.SENTENCE),
)
