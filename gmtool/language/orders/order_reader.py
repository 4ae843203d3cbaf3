"""The orders in a player's PM, in their own words. Only a clause that is their own present act gives one."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.orders import Order
from gmtool.engine.abilities.triggers import LastChance
from gmtool.engine.journal.entries import Question
from gmtool.engine.journal.state import State
from gmtool.language.grammar import lexicon, stances
from gmtool.language.grammar.acts import HARMLESS, Act, Deed
from gmtool.language.grammar.lexicon import Phrase, Sense
from gmtool.language.grammar.verdicts import Form, Stance, Verdict, verdict
from gmtool.language.grammar.wordlist import PUNCTUATION, Word, WordReader, all_mean, has
from gmtool.language.names.common_words import COMMON_WORDS
from gmtool.language.names.roster import Roster, fills
from gmtool.language.orders import pm_talk, refusals, worded_orders
from gmtool.language.orders.refusals import Hint, NotAnOrder, Unfirm
from gmtool.language.styled import BOLD, unstyled
from gmtool.text import fold, without_repeats

LONGEST = 5000
# A shorter verb is one slip from too many other words.
SHORTEST_MISSPELT = 6
SHORTEST_CUT = 3
UNFIRM = {
    Stance.ASKED: Unfirm.QUESTION,
    Stance.QUERIED: Unfirm.QUESTION,
    Stance.LATER: Unfirm.LATER,
    Stance.EARLIER: Unfirm.EARLIER,
    Stance.OTHERS: Unfirm.TEAM_TALK,
    Stance.REPORTED: Unfirm.TEAM_TALK,
    Stance.CONDITIONAL: Unfirm.CONDITION,
    Stance.UNREAL: Unfirm.UNDECIDED,
    Stance.HEDGED: Unfirm.UNDECIDED,
}
MAY_BE_A_TEAMMATES = (Stance.OTHERS, Stance.ADDRESSED)


class OrderReader:
    def __init__(
        self, state: State, seat: str, usable: list[str], asked: Question | None, standing: Mapping[str, Sequence[str]]
    ) -> None:
        """`usable` are the verbs that a bare name could mean, `asked` is the question that is out to this seat, and
        `standing` has the targets of the orders that it has already sent."""
        self.state = state
        self.seat = seat
        self.usable = usable
        self.asked = asked
        self.standing = standing
        self.roster = Roster(state.known_as(), state.gone())
        self.abilities = abilities.of_seat(state, seat)
        self.own_verbs = self._own_verbs()
        self.words = WordReader(lexicon.of(state.language), self.roster, state.gms, self._misspelt_verb)
        self.words.night = state.phase.number
        self.words.learn_verbs(self.own_verbs)
        role = state.rules.roles[state.rules.as_told(state.seats[seat].role)]
        for word in (role.name, *self._shared_words()):
            self.words.learn(word, Sense.DEED)
        # A word of the role's name may come with its verb, as in "motion detect".
        for word in role.name.split()[:-1]:
            self.words.learn(word, Sense.FILLER)
        if any(ability.poll for ability in self.abilities.values()):
            self.words.learn(state.rules.teams[state.team(seat)].name, Sense.TEAM)

    def _own_verbs(self) -> dict[str, str]:
        """The verb that each of the seat's words stands for. A verb is never taken for another's other word."""
        shared = self._shared_words()
        words = {word: verb for verb, ability in self.abilities.items() for word in ability.also if word not in shared}
        held = [
            office.verb for key, office in self.state.rules.offices.items() if self.state.offices.get(key) == self.seat
        ]
        return words | {verb: verb for verb in (*self.abilities, *held)}

    def _shared_words(self) -> set[str]:
        """Those that could mean either of two orders."""
        counts = Counter(word for ability in self.abilities.values() for word in set(ability.also))
        return {word for word, count in counts.items() if count > 1}

    def _misspelt_verb(self, word: str) -> Phrase | None:
        """Or one that is cut short, as "inv" is."""
        for verb in self.own_verbs:
            is_cut_short = len(word) >= SHORTEST_CUT and verb in self.abilities and verb.startswith(word)
            if len(verb) >= SHORTEST_MISSPELT and (is_cut_short or OSA.distance(word, verb, score_cutoff=1) == 1):
                return lexicon.phrase_of(verb)
            if word not in COMMON_WORDS and _is_a_slip_of_the_finger(word, verb):
                return lexicon.phrase_of(verb)
        return None

    def read(self, typed: str, bold: Sequence[str] = ()) -> list[Order]:
        messages, rest = self.without_messages(typed)
        if messages and not rest:
            return messages
        choices = [choice for ability in self.abilities.values() for choice in ability.choices]
        choice, rest = worded_orders.choice(rest, choices) if choices else ("", rest)
        found = self._read(rest, bold)
        takes_one = [verb for verb, ability in self.abilities.items() if ability.choices]
        return [*messages, *(replace(order, text=choice) if order.verb in takes_one else order for order in found)]

    def without_messages(self, typed: str) -> worded_orders.Split:
        if len(typed) > LONGEST:
            raise refusals.TooLong(self.hint())
        return worded_orders.messages(typed, self.abilities.values(), self.roster)

    def _read(self, typed: str, bold: Sequence[str]) -> list[Order]:
        prefix = self.state.rules.commands.prefix
        text = re.sub(rf"(?i)\b{re.escape(prefix)}\b", "", typed) if prefix else typed
        if seat := self._exactly_a_name(text.strip()):
            return [self._with_names(self._only_verb(), [seat])]
        body = unstyled(text)
        for stressed in (found for piece in bold for found in re.finditer(re.escape(piece), text)):
            body.add_style(*stressed.span(), BOLD)
        words = pm_talk.without_notes(self.words.read(text, body.styles), text)
        found = stances.judged(words, self.seat)
        try:
            return self._orders(words, found)
        except NotAnOrder as refusal:
            refusal.likely = self._likely(found)
            raise

    def hint(self) -> Hint:
        if self.asked:
            return Hint([refusals.Form(self.asked.verb, names=0 if self.asked.kind == "pending" else 1)], may_pass=True)
        if not self.usable and (early := self._may_answer_early()):
            return Hint([refusals.Form(verb, names=0) for verb in early], may_pass=True)
        usable = [self.abilities[verb] for verb in self.usable]
        may_pass = any(not orders.against_poll(ability, "pass") for ability in usable)
        return Hint([refusals.Form(ability.verb, ability.targets, ability.then) for ability in usable], may_pass)

    def _may_answer_early(self) -> list[str]:
        chances = [each for each in self.abilities.values() if isinstance(each.trigger, LastChance)]
        return [each.verb for each in chances if not orders.unavailable(self.state, self.seat, each)]

    def _exactly_a_name(self, text: str) -> str:
        """A player may be called Hello, Maybe or Guard."""
        fit = self.roster.fit(text)
        is_a_word = fold(text) in ("pass", "cancel", *self.own_verbs) or (
            "?" in text and not self.roster.is_spelt(text)
        )
        is_a_greeting = (
            " " in text and not self.roster.is_spelt(text) and pm_talk.is_a_pleasantry(self.words.read(text))
        )
        return fit.seats[0] if fit.exact and fills(fit, text) and not (is_a_word or is_a_greeting) else ""

    def _orders(self, words: list[Word], found: list[Act]) -> list[Order]:
        firm = [act for act in found if self._is_firm(act, words)]
        if any(act.is_by(Sense.VERB) for act in firm):
            # With a verb in the PM, a name alone or "I like Bob" matters only as a correction.
            firm = [
                act for act in firm if act.is_by(Sense.VERB) or pm_talk.is_a_correction(act, words) or not act.names
            ]
        firm = firm or self._in_bold(found) or self._kept(found, words)
        if not firm:
            return [self._without_a_firm_act(words, found)]
        standing: dict[str, tuple[Act, Order]] = {}
        for act in firm:
            self._add(standing, act, words)
        for act, _ in standing.values():
            if unsettled := pm_talk.unsettled(act, found, firm, words, self.seat):
                raise refusals.TakenBack(self.hint()) if unsettled is Unfirm.TAKEN_BACK else self._not_firm(unsettled)
        if any(self._is_for_a_teammate(act, standing) for act in found):
            raise self._not_firm(Unfirm.TEAM_TALK)
        return [order for _, order in standing.values()]

    def _is_for_a_teammate(self, act: Act, entered: Collection[str]) -> bool:
        """ "Kurt will kill Bob, and I block Ann" may be all that the team sends of its kill."""
        verb = act.head.stands_for if act.head and act.is_by(Sense.VERB) else ""
        if verb in entered or verb not in self.usable or not self.abilities[verb].poll or not act.names:
            return False
        teammates = self.state.teammates(self.seat)
        return act.stance in MAY_BE_A_TEAMMATES and any(word.stands_for in teammates for word in act.lead)

    def _is_firm(self, act: Act, words: Sequence[Word]) -> bool:
        if not self._is_theirs_to_send(act) or (act.head is None and not pm_talk.stands_alone(act, words, self.seat)):
            return False
        is_a_manner = act.is_by(Sense.VERB) and has(act.tail[:1], Sense.LINKS, Sense.PLACES) and bool(act.names)
        is_a_reason = has(act.tail[:1], Sense.FOR) and bool(act.names)
        if verdict(Form.FORMULA if is_a_manner or is_a_reason else Form.SENTENCE, act.stance) is not Verdict.COUNTED:
            return False
        if act.deed is not Deed.CHOOSES:
            return pm_talk.is_a_plain_refusal(act)
        return bool(act.names) or has(act.targets, Sense.ONESELF) or self._is_a_plain_yes(act)

    def _is_theirs_to_send(self, act: Act) -> bool:
        """ "Vote Bob" is an order only where a team votes, and "lynch Bob" never is."""
        if act.is_by(Sense.VERB):
            return True
        if act.is_by(Sense.VOTE):
            return self.asked is not None or any(self.abilities[verb].poll for verb in self.usable)
        return not act.is_by(Sense.CALLS, Sense.POINTS) or act.is_by(Sense.CHOSEN)

    def _is_a_plain_yes(self, act: Act) -> bool:
        """A last chance needs no name, nor does an order that takes none. "I'll save it" may mean for another night."""
        ability = self.abilities.get(act.head.stands_for) if act.head else None
        if ability and not ability.targets:
            return not act.targets and all_mean(act.tail, *HARMLESS)
        if not ability or not isinstance(ability.trigger, LastChance):
            return False
        may_be_kept = act.is_by(Sense.SAVES) and has(act.between, Sense.IT, Sense.MINE, Sense.VERB, Sense.DEED)
        is_only_named = has(act.lead[-1:], Sense.MINE, Sense.ARTICLE) and not has(act.lead, Sense.PUTS)
        return not (may_be_kept or is_only_named or act.is_by(Sense.PAST)) and all_mean(act.tail, *HARMLESS)

    def _in_bold(self, found: Sequence[Act]) -> list[Act]:
        """In role-play, the one name in bold is the target: "Lou points the spyglass at [b]Kurt[/b]"."""
        bold = [act for act in found if any(name.mark for name in act.names)]
        others = [act for act in bold if act.names[0].stands_for != self.seat]
        if len(others) != 1 or any(act.is_by(Sense.VERB) and act.targets and act not in others for act in found):
            return []
        return others if pm_talk.is_acted_upon(others[0], self.seat) else []

    def _kept(self, found: Sequence[Act], words: Sequence[Word]) -> list[Act]:
        """ "Bob is still fine by me", when Bob is already their choice."""
        named = {word.stands_for for word in words if word.means(Sense.NAME)}
        is_the_same = len(self.standing) == 1 and [named] == [set(targets) for targets in self.standing.values()]
        is_content = has(words, Sense.KEEPS) and all_mean(words, *HARMLESS, *PUNCTUATION, Sense.NAME, Sense.LINKS)
        return list(found[:1]) if is_the_same and is_content and not has(words, Sense.QUESTION_MARK) else []

    def _add(self, standing: dict[str, tuple[Act, Order]], act: Act, words: Sequence[Word]) -> None:
        """A later order for the same verb replaces an earlier one only if the writer says that it does."""
        order = self._order(act, [order.verb for _, order in standing.values()])
        for verb in [verb for verb in standing if verb == order.verb or not verb or not order.verb]:
            earlier_act, earlier = standing[verb]
            is_the_same = (earlier.does, earlier.targets) == (order.does, order.targets)
            is_corrected = has([word for word in words if earlier_act.start < word.start], Sense.CORRECTS)
            if not (is_the_same or is_corrected or earlier.does == "cancel"):
                raise refusals.TwoTargets(self.hint()) if order.targets else refusals.TakenBack(self.hint())
            if is_the_same and not order.verb:
                return
            del standing[verb]
        standing[order.verb] = (act, order)

    def _order(self, act: Act, so_far: Sequence[str] = ()) -> Order:
        verb = act.head.stands_for if act.head and act.is_by(Sense.VERB) else ""
        if act.deed is Deed.WITHDRAWS:
            return Order("cancel", verb)
        if act.deed is Deed.PASSES:
            return Order("pass", verb)
        seats = [self.seat if word.means(Sense.ONESELF) else word.stands_for for word in act.targets]
        if not verb:
            verb = so_far[0] if len(so_far) == 1 and so_far[0] else self._only_verb()
        if not any(seats):
            return Order("order", verb)
        return self._with_names(verb, without_repeats(filter(None, seats)))

    def _with_names(self, verb: str, seats: list[str]) -> Order:
        wanted = self.abilities[verb].targets if verb in self.abilities else 1
        if len(seats) > wanted:
            raise refusals.TakenBack(self.hint())
        if len(seats) < wanted:
            raise refusals.NamesMissing(self.hint(), wanted)
        return Order("order", verb, tuple(seats))

    def _only_verb(self) -> str:
        plain = [
            verb for verb in self.usable if self.abilities[verb].targets and not self.abilities[verb].terms.in_place_of
        ]
        verbs = [self.asked.verb] if self.asked else plain
        if not verbs:
            raise refusals.NoOrderTaken(self.hint())
        if len(verbs) > 1:
            raise refusals.NameAlone(self.hint())
        return verbs[0]

    def _without_a_firm_act(self, words: list[Word], found: Sequence[Act]) -> Order:
        """Nearly always, this raises the reason why there is none."""
        said = [word for word in words if not word.means(*PUNCTUATION) or word.means(Sense.QUESTION_MARK)]
        if self.asked and self.asked.kind == "pending" and (answer := pm_talk.yes_or_no(said)):
            return Order(answer, self.asked.verb)
        if len(said) == 1 and said[0].means(Sense.ONESELF):
            return self._with_names(self._only_verb(), [self.seat])
        is_one_word = len(said) == 1 and not said[0].senses and fold(said[0].text) not in COMMON_WORDS
        if is_one_word and (fit := self.roster.fit(said[0].text)).trust == "sure":
            return self._with_names(self._only_verb(), list(fit.seats))
        raise self._why_not(words, found)

    def _why_not(self, words: list[Word], found: Sequence[Act]) -> NotAnOrder:
        with_a_verb = [act for act in found if act.is_by(Sense.VERB)]
        for act in reversed(with_a_verb or [act for act in found if act.head or act.stance is Stance.QUERIED]):
            if act.stance in UNFIRM and (with_a_verb or act.names):
                return self._not_firm(UNFIRM[act.stance])
            if act.stance is Stance.NEGATED and with_a_verb:
                return refusals.Negated(self.hint())
            if act.stance is Stance.OWN and with_a_verb and not act.targets:
                return self._lacks_a_name(act)
        others = abilities.main_verbs(self.state.rules) | {each.verb for each in self.state.rules.offices.values()}
        for word, following in pairwise(words):
            is_aimed = following.means(Sense.NAME, Sense.COLON) and not word.means(Sense.VERB)
            if is_aimed and word.text.lower() in others:
                return refusals.NotTheirVerb(self.hint(), word.text.lower())
        if pm_talk.is_a_pleasantry(words):
            return refusals.OnlyAPleasantry(self.hint())
        may_be_an_order = bool(with_a_verb) or (has(words, Sense.POLITE) and has(words, Sense.NAME))
        if has(words, Sense.QUESTION_MARK) and all(act.clause.is_asked for act in found) and not may_be_an_order:
            return refusals.OnlyAQuestion(self.hint())
        return refusals.NoOrderInIt(self.hint())

    def _lacks_a_name(self, act: Act) -> NotAnOrder:
        assert act.head
        ability = self.abilities.get(act.head.stands_for)
        if ability and isinstance(ability.trigger, LastChance):
            return refusals.YesOrNo(self.hint())
        if not act.tail:
            return refusals.NamesMissing(self.hint(), ability.targets if ability else 1)
        fit = self.roster.fit(" ".join(word.text for word in act.tail))
        return refusals.UnclearName(self.hint(), act.tail[0].text, self.state.names_of(fit.seats))

    def _not_firm(self, how: Unfirm) -> NotAnOrder:
        return refusals.NotFirm(self.hint(), how)

    def _likely(self, found: Sequence[Act]) -> tuple[Order, ...]:
        """The orders that the GM may find it to mean, the likeliest first."""
        verbs = [self.asked.verb] if self.asked else self.usable
        likely: list[Order] = []
        for act in sorted(found, key=lambda act: (act.is_by(Sense.VERB), act.start), reverse=True):
            own = [act.head.stands_for] if act.head and act.is_by(Sense.VERB) else verbs
            seats = [name.stands_for for name in act.names if act.head or name.stands_for != self.seat]
            if act.is_by(Sense.VERB) and not act.targets and act.tail:
                seats = list(self.roster.fit(act.tail[0].text).seats)
            if act.deed is Deed.PASSES or act.stance is Stance.NEGATED:
                likely.append(Order("pass"))
            elif act.stance is not Stance.ADDRESSED:
                likely += [order for verb in own for order in self._legal(verb, seats)]
        return tuple(dict.fromkeys(likely))

    def _legal(self, verb: str, seats: list[str]) -> list[Order]:
        ability = self.abilities.get(verb)
        if ability and ability.targets > 1:
            return [Order("order", verb, tuple(seats))] if len(seats) == ability.targets else []
        allowed = [seat for seat in seats if not ability or not orders.bad_target(self.state, self.seat, ability, seat)]
        return [Order("order", verb, (seat,)) for seat in allowed]


def _is_a_slip_of_the_finger(word: str, verb: str) -> bool:
    """Two letters are swapped, as in "gaurd", or the last is not doubled, as in "kil". Few words are that near."""
    is_swapped = sorted(word) == sorted(verb) and OSA.distance(word, verb, score_cutoff=1) == 1
    return len(verb) > SHORTEST_CUT and (is_swapped or word + word[-1:] == verb)
