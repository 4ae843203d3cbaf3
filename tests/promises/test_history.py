"""In random whole matches, the file holds the whole state, undo gives back each earlier one, and play ends."""

import contextlib
from unittest import mock

import chance
import pytest
from cruise import sail
from hypothesis import given, settings

from gmtool.match import counting, status, store
from gmtool.publish import report
from gmtool.rules.load import bundled


def portrait(sitting):
    state = sitting.state
    open_ballot = state.open_ballot()
    doubts = counting.warnings(state, open_ballot, counting.Count([])) if open_ballot else None
    return status.all_facts(sitting), report.votes_csv(state), [dict(vars(pm)) for pm in state.pms], doubts


def mishap(gm, dice, living):
    seat = dice.choice(living)
    gm.run(
        dice.choice(
            [
                f"player remove {seat}",
                f"player alias {seat} Captain{seat}",
                f"vote {seat} {dice.choice(living)}",
                f"override spare {seat}",
                f"override weight {seat} 2",
                f"override return {dice.choice(chance.NAMES)}",
                f"player replace {seat} Neo{dice.randrange(100, 999)}",
                "deadline +1h",
                "activity --remind",
            ]
        )
    )


def play_out(gm, dice, name):
    for _ in range(chance.MOST_PHASES):
        if (state := gm.state)["phase"] == "over":
            return
        living = chance.living_roles(state)
        if state["question"]:
            chance.answer(gm, dice, state["question"])
        elif state["phase"] == "night":
            chance.send(gm, chance.orders(dice, name, living))
        else:
            gm.thread(*chance.votes(dice, list(living)))
        if dice.random() < 0.4:
            mishap(gm, dice, list(living))
        gm.run("next --force")
    pytest.fail("the match never ended")


@pytest.mark.parametrize("name", bundled())
@settings(max_examples=3)
@given(dice=chance.DICE)
def test_reloading_and_undoing_give_the_same_states(name, dice):
    states, saving = [], store.change

    @contextlib.contextmanager
    def watched(path, *first):
        with saving(path, *first) as sitting:
            yield sitting
        if sitting.entries:
            states.append(portrait(sitting))
            assert portrait(store.look(path)) == states[-1]

    with chance.new_gm() as gm, mock.patch("gmtool.match.clock.now", lambda: gm.now):
        with mock.patch.object(store, "change", watched):
            gm.start(name, chance.seats(chance.cast(dice, name, 8)))
            play_out(gm, dice, name)
        for earlier in reversed(states[:-1]):
            gm("undo")
            assert portrait(store.look(gm.file)) == earlier
        assert "nothing to undo" in gm.refused("undo")
        for _ in states[1:]:
            gm("redo")
        assert portrait(store.look(gm.file)) == states[-1]


def test_undo_warns_of_what_cannot_be_unseen(gm):
    sail(gm, "night 1")
    gm("pm Kurt --mark-sent")
    assert "Kurt are back in the outbox" in gm("undo").err
    warning = gm("undo").err
    assert "(final and verdict), that cannot be unseen" in warning
    assert "PMs to Kurt were already sent" in warning
