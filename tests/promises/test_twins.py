"""Two matches that differ only in what a reader cannot know give that reader the same text.

The first is played at random. In its twin, some of the survivors trade roles and send other orders. The GM's last
word then gives each night the same losses, so that only the causes differ.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest
import simulated
from sampling import sample

from gmtool.cli import json_shapes
from gmtool.cli.wording import worded
from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects.inquiries import Learn
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import outcomes
from gmtool.errors import Refusal
from gmtool.match import advancing, overrides
from gmtool.match.match import Match
from gmtool.match.orders import player_pm
from gmtool.match.setup import new_match
from gmtool.match.status import status_of
from gmtool.match.votes import tallies
from gmtool.publish import labels, log, report
from gmtool.rules.finding import bundled
from gmtool.simulate import loop, random_bots
from gmtool.store.journal import Journal

TWINS = sample(8, 40)
SEATS = 11
MOST_TRADED = 4
# What a role is meant to learn may differ.
FINDINGS = ("result", "prompt")


@dataclass
class Turn:
    """One phase: what the players did, and what each reader saw."""

    votes: list = field(default_factory=list)
    pms: list = field(default_factory=list)
    answers: dict = field(default_factory=dict)
    # Before it closed and after, the posts that it made, and each player's PMs and replies.
    before: list = field(default_factory=list)
    after: list = field(default_factory=list)
    posts: list = field(default_factory=list)
    private: defaultdict = field(default_factory=lambda: defaultdict(list))
    # The hidden facts.
    knowledge: list = field(default_factory=list)
    living: list = field(default_factory=list)
    cleared: list = field(default_factory=list)
    converted: list = field(default_factory=list)
    over: bool = False


class Watched:
    """A match in memory, played through the use cases. It is its own table and its own players."""

    def __init__(self, game, roles, seed):
        self.match = Match(Journal(State("twin", str(seed), loop.NOON, *game)), Path(), loop.NOON)
        self.state = self.match.state
        self.dice = Random(seed)
        self.bots = random_bots.RandomPlayers(self.dice)
        self.match.record(*(e.Joined(name, role) for name, role in roles.items()))
        new_match.start(self.match)
        self.script, self.traded, self.turn = None, (), None
        self.posts_seen = self.pms_seen = 0

    def play_turn(self, script=None):
        """A twin follows the first match's turn as its script."""
        self.script, self.turn = script, Turn()
        turn, start, asked = self.turn, len(self.match.entries), self.may_be_told()
        turn.knowledge.append(self.knowledge())
        loop.play_phase(self, self)
        turn.knowledge.append(self.knowledge())
        entries = self.match.entries[start:]
        turn.living, turn.over = self.state.living(), self.state.over
        turn.cleared = [entry.seat for entry in entries if isinstance(entry, e.Cleared)]
        turn.converted = [entry.seat for entry in entries if isinstance(entry, e.Became)]
        turn.after = self.in_public()
        turn.posts = [without_the_seal(p.text) for p in self.state.posts[self.posts_seen :] if p.kind != "ending"]
        for pm in self.state.pms[self.pms_seen :]:
            if pm.kind in FINDINGS:
                assert pm.seat in asked
            else:
                turn.private[pm.seat].append(pm.text)
        self.posts_seen, self.pms_seen = len(self.state.posts), len(self.state.pms)
        return turn

    def in_public(self):
        state, tally = self.state, tallies.tally(self.state)
        seen = [
            json_shapes.status(status_of(self.match)),
            json_shapes.tally(tally),
            log.Log(state).lines(self.match.entries),
        ]
        if tally:
            seen.append(self.match.post_text(tally.public))
        return seen if state.over else [*seen, report.page(state)]

    def may_be_told(self):
        told = set(self.state.offices.values())
        if any(role.stacked for role in self.state.rules.roles.values()):
            # Anyone may be sold fruit.
            return set(self.state.seats)
        for seat in self.state.living():
            for ability in abilities.of_seat(self.state, seat).values():
                if ability.is_asked or any(isinstance(effect, Learn) for effect in ability.effects):
                    told.add(seat)
        return told

    def knowledge(self):
        """Each seat's own role and uses, and the roles of any whom the ruleset tells it of."""
        state, found = self.state, {}
        for key, seat in state.seats.items():
            role = state.role(key)
            meets = state.rules.teams[role.team].meets != "never"
            told = [
                s for s in state.seats.values() if s.role in role.knows or (meets and state.team(s.id) == role.team)
            ]
            told = [other for other in told if not state.role(other.id).apart]
            fellows = [state.fellows(key, circle) for circle in state.circles(key)]
            found[key] = seat.role, dict(seat.uses), [(other.id, other.role) for other in told], fellows
        return found

    # As the players

    def votes(self, state):
        self.turn.votes = self.script.votes if self.script else self.bots.votes(state)
        return self.turn.votes

    def orders(self, state):
        """Everyone first tries some verb on some player, to see what the refusal gives away."""
        if state.phase.is_ballot:
            return []
        verbs, living = sorted(abilities.verbs(state.rules)), state.living()
        pms = [(seat, f"{self.dice.choice(verbs)} {self.dice.choice(living)}") for seat in living]
        pms += [(seat, labels.order(order.verb, order.targets)) for seat, order in self.bots.orders(state)]
        if self.script:
            pms = [pm for pm in pms if pm[0] in self.traded] + [
                pm for pm in self.script.pms if pm[0] not in self.traded
            ]
        self.turn.pms = pms
        return pms

    def answer(self, state, question):
        # By day the answer is published, so the twin gives the same one.
        choice = self.script.answers.get(question.verb) if self.script else self.bots.answer(state, question)
        self.turn.answers[question.verb] = choice
        return choice if choice in question.options else ""

    # As the table

    def take_votes(self, votes):
        self.match.record(*(e.Entered(voter, target) for voter, target in votes))
        self.turn.before = self.in_public()

    def take_orders(self, pms):
        for seat in self.state.living() if self.script else ():
            overrides.fate(self.match, seat, "spared" if seat in self.script.living else "taken")
        for seat, words in pms:
            try:
                self.turn.private[seat].append(worded(*player_pm.act(self.match, seat, words).replies))
            except Refusal as refusal:
                self.turn.private[seat].append(worded(refusal))
        self.turn.before = self.in_public()

    def take_answer(self, question, choice):
        self.match.record(e.Answered(question, choice))

    def advance(self):
        advancing.advance(self.match, force=True)
        if self.state.progress == "night" and outcomes.open_question(self.state):
            assert self.in_public() == self.turn.before


def without_the_seal(text):
    return re.sub("[0-9a-f]{64}", "SEAL", text)


def tradable(rules, dealt, turns):
    """A weight shows in the totals, and a cleared player is known to look innocent."""
    shown = {seat for turn in turns for seat in (*turn.cleared, *turn.converted)}
    return [seat for seat in turns[-1].living if seat not in shown and rules.roles[dealt[seat]].vote_weight == 1]


def compare_in_public(first, second):
    assert first.before == second.before
    if first.over == second.over:
        assert (first.posts, first.after) == (second.posts, second.after)
        return
    # Only a conversion can end one and not the other. Then the last post stops short of the next phase.
    assert first.converted or second.converted
    ended, going_on = (first, second) if first.over else (second, first)
    assert going_on.posts[-1].startswith(ended.posts[-1])


@pytest.mark.parametrize("name", bundled())
def test_hidden_facts_change_no_text(name):
    game, compared = simulated.ruleset(name), Counter()
    for seed in range(TWINS):
        dice = Random(seed)
        dealt = simulated.cast(dice, game.rules, SEATS)
        original = Watched(game, dealt, seed)
        turns, most_turns = [], dice.choice([3, 5, loop.MOST_PHASES])
        while len(turns) < most_turns and not original.state.over:
            turns.append(original.play_turn())
        survivors = tradable(game.rules, dealt, turns)
        traded = dice.sample(survivors, min(MOST_TRADED, len(survivors)))
        roles = dealt | dict(zip(traded, [dealt[seat] for seat in traded[1:] + traded[:1]], strict=True))
        twin = Watched(game, roles, seed)
        twin.traded = traded
        readers = set(dealt) - set(traded)
        for first in turns:
            second = twin.play_turn(script=first)
            compare_in_public(first, second)
            for ours, theirs in zip(first.knowledge, second.knowledge, strict=True):
                readers = {seat for seat in readers if ours[seat] == theirs[seat]}
            assert readers
            for seat in readers:
                assert first.private[seat] == second.private[seat]
            if roles != dealt:
                compared.update(turns=1, endings=first.over, pms=sum(len(first.private[seat]) for seat in readers))
            # After different conversions, the two may rightly reveal different things.
            if first.converted != second.converted:
                break
    assert compared["turns"] >= 3 * TWINS
    assert compared["pms"] >= 10 * TWINS
    assert compared["endings"] >= TWINS / 8


def shows_where_it_landed(stack):
    """Whether the thread sees if its order took effect, which any hidden role may change."""
    game, (role,) = simulated.worded([stack])
    effects = [effect for each in abilities.compose(game.rules).of_roles[role].values() for effect in each.effects]
    public = ("revive", "cry", "clean", "challenge", "foresee", "invent")
    return any(effect.word in public or getattr(effect, "voteless", False) for effect in effects)


def stacks_that_show_nothing(dice):
    while True:
        stacks = simulated.any_stacks(dice, SEATS)
        if not any(map(shows_where_it_landed, stacks)):
            return stacks


def is_hidden(game, role):
    """Whether the thread can see nothing of it while it lives. The rest have tests of their own."""
    table = game.rules.roles[role]
    owned = abilities.compose(game.rules).of_roles[role].values()
    acts_in_public = any(
        each.trigger.word in ("pending", "removed") or "announce" in [effect.word for effect in each.effects]
        for each in owned
    )
    return table.vote_weight == 1 and not (acts_in_public or table.extra_votes or table.takes_over or table.apart)


def test_in_a_closed_game_other_roles_change_no_text():
    """The twin's survivors have roles that the first match's ruleset has never heard of."""
    compared = Counter()
    for seed in range(TWINS):
        dice = Random(seed)
        stacks = dict(zip(simulated.NAMES, stacks_that_show_nothing(dice), strict=False))
        game, roles = simulated.worded(stacks.values())
        dealt = dict(zip(stacks, roles, strict=True))
        original, turns = Watched(game, dealt, seed), []
        while len(turns) < 4 and not original.state.over:
            turns.append(original.play_turn())
        traded = []
        for seat in tradable(game.rules, dealt, turns):
            team = stacks[seat].split()[0]
            if team in ("Town", "Mafia") and is_hidden(game, dealt[seat]) and len(traded) < MOST_TRADED:
                other = simulated.any_stack(dice, team)
                alone, (role,) = simulated.worded([other])
                if is_hidden(alone, role) and not shows_where_it_landed(other):
                    stacks[seat] = other
                    traded.append(seat)
        game, roles = simulated.worded(stacks.values())
        twin = Watched(game, dict(zip(stacks, roles, strict=True)), seed)
        twin.traded = traded
        readers = set(dealt) - set(traded)
        for first in turns:
            second = twin.play_turn(script=first)
            if first.converted != second.converted or first.cleared != second.cleared:
                break
            compare_in_public(first, second)
            for ours, theirs in zip(first.knowledge, second.knowledge, strict=True):
                readers = {seat for seat in readers if ours[seat] == theirs[seat]}
            for seat in readers:
                assert first.private[seat] == second.private[seat], seed
            compared.update(turns=bool(traded), pms=sum(len(first.private[seat]) for seat in readers))
    assert compared["turns"] >= 2 * TWINS
    assert compared["pms"] >= 5 * TWINS
