"""Players who keep to the rules, and otherwise play by chance."""

from random import Random

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.simulate.loop import Orders, Votes
from gmtool.simulate.moves import any_text, open_to_votes

# Of those who have a choice, the share who are first drawn to the rival wagon, and who then stay there.
ON_THE_RIVAL = 1 / 3
WHO_STAY = 0.5
SPENDS_A_LIMITED_USE = 0.5
ANSWERS_YES = 0.5


class RandomPlayers:
    def __init__(self, dice: Random) -> None:
        self.dice = dice

    def votes(self, state: State) -> Votes:
        """Two wagons form, and some who joined the smaller one move across."""
        living = state.living()
        if len(living) == 1:
            may_vote = state.rules.ballot(state.phase.kind).self_votes
            return [(living[0], living[0])] if may_vote else []
        if (only := open_to_votes(state)) != living or state.rules.ballot(state.phase.kind).most_changes is not None:
            favourite = self.dice.choice(only)
            return [(seat, favourite) for seat in self.dice.sample(living, len(living)) if seat != favourite]
        favourite, rival, *others = self.dice.sample(living, len(living))
        votes = [(favourite, rival), (rival, favourite)]
        moves = []
        for seat in others:
            if self.dice.random() >= ON_THE_RIVAL:
                votes.append((seat, favourite))
                continue
            votes.append((seat, rival))
            if self.dice.random() >= WHO_STAY:
                moves.append((seat, favourite))
        return votes + moves

    def orders(self, state: State) -> Orders:
        sent = []
        agreed: dict[tuple[str, str], tuple[str, ...]] = {}
        for seat in state.living():
            for verb, ability in (orders.available(state, seat) | orders.by_day(state, seat)).items():
                targets = self._targets(state, seat, ability)
                if not ability.targets and self.dice.random() >= SPENDS_A_LIMITED_USE:
                    continue
                if ability.poll and targets:
                    targets = agreed.setdefault((state.team(seat), verb), targets)
                order = Order("order", verb, targets, any_text(self.dice, state, seat, ability))
                # What a teammate chose may be closed to this player.
                if len(targets) != ability.targets or orders.illegal(state, seat, order):
                    order = Order("pass", verb)
                if not orders.against_poll(ability, order.does) and (order.does == "order" or not ability.is_day_order):
                    sent.append((seat, order))
        return sent

    def _targets(self, state: State, seat: str, ability: Ability) -> tuple[str, ...]:
        """Empty to pass. They never aim at themselves or at a teammate."""
        spared = [seat, *state.teammates(seat)]
        open_to = [target for target in orders.legal_targets(state, seat, ability) if target not in spared]
        is_limited = abilities.uses_left(state, seat, ability.verb) is not None
        if len(open_to) < ability.targets or (is_limited and self.dice.random() >= SPENDS_A_LIMITED_USE):
            return ()
        return tuple(self.dice.sample(open_to, ability.targets))

    def answer(self, state: State, question: e.Question) -> str:
        if question.kind == "pending" and self.dice.random() >= ANSWERS_YES:
            return ""
        return self.dice.choice(question.options)
