"""In random whole matches, the file holds the whole state, undo gives back each earlier one, and play ends."""

import contextlib
import copy
import re
from random import Random
from unittest import mock

import chance
import pytest
import simulated
from cruise import sail
from sampling import sample

from gmtool.match import access, secret_status
from gmtool.match.status import status_of
from gmtool.match.votes import tallies
from gmtool.publish import report
from gmtool.rules.finding import bundled
from gmtool.simulate import loop, random_bots
from gmtool.store import journal, match_cache, match_file


def portrait(match):
    """All that a GM can see of it."""
    state = match.state
    pms = [copy.copy(vars(pm)) for pm in state.pms]
    return status_of(match), secret_status.secrets_of(state), tallies.tally(state), report.votes_csv(state), pms


@pytest.mark.parametrize("seed", range(sample(1, 2)))
@pytest.mark.parametrize("name", bundled())
def test_reloading_and_undoing_give_the_same_states(gm, name, seed):
    dice, states, saving = Random(seed), [], access.change

    @contextlib.contextmanager
    def watched(path, **how):
        with saving(path, **how) as match:
            yield match
        if match.steps:
            states.append(portrait(match))
            match_cache.forget()
            assert portrait(access.look(path)) == states[-1]

    with mock.patch("gmtool.match.clock.now", lambda: gm.now):
        gm.sign_up(name, chance.seats(simulated.cast(dice, simulated.ruleset(name).rules, 8)))
        states.append(portrait(access.look(gm.file)))
        with mock.patch.object(access, "change", watched):
            gm("start")
            loop.play(chance.Eventful(gm, dice), random_bots.RandomPlayers(dice))
        tallies = [tally for _, _, tally, _, _ in states if tally]
        assert any(tally.doubts and len(tally.warnings) > 1 for tally in tallies)
        for earlier in reversed(states[:-1]):
            gm("undo")
            assert portrait(access.look(gm.file)) == earlier
        assert "nothing to undo" in gm.refused("undo")
        for _ in states[1:]:
            gm("redo")
        assert portrait(access.look(gm.file)) == states[-1]


@pytest.mark.parametrize("name", bundled())
def test_a_file_gives_back_every_entry_of_many_matches(name):
    game = simulated.ruleset(name)
    for seed in range(sample(5, 20)):
        match = simulated.played(game, seed)
        file = match_file.parse(match_file.begin(name, match.state.seed, loop.NOON, game.table), "the file")
        entries = [file.journal.apply(entry) for entry in match.entries]
        file.journal.add(journal.Step(1, loop.NOON, "GM", "", "do", entries))
        loaded = match_file.parse(file.with_its_new_steps(), "the file").journal
        assert loaded.standing[0].entries == entries
        assert secret_status.secrets_of(loaded.state) == secret_status.secrets_of(match.state)


def test_undo_warns_of_what_cannot_be_unseen(gm):
    sail(gm, "night 1")
    gm("pm Kurt --mark-sent")
    assert "Kurt are back in the outbox" in gm("undo").err
    warning = gm("undo").err
    assert "(final and verdict), that cannot be unseen" in warning
    assert "PMs to Kurt were already sent" in warning


@pytest.mark.parametrize(("seed", "deals"), [("", 3), ("--seed 7", 1)])
def test_a_deal_that_was_undone_comes_again_only_with_a_seed(gm, seed, deals):
    gm(f"new match --rules seven-seas {seed}")
    gm("player add Ann Bob Cora Dave Emil Faye Gil Hana Ivan Jade Kurt Lou Mia Ned Oda Pia")
    dealt, seals = set(), set()
    for _ in range(3):
        seals.add(re.search(r"[0-9a-f]{64}", gm("start").out)[0])
        dealt.add(tuple(player["role"] for player in gm.state["players"]))
        gm("undo")
    assert (len(dealt), len(seals)) == (deals, deals)
