"""Night resolution, straight from orders."""

import pytest
import simulated

from gmtool.engine.abilities.effects.changers import TOGETHER
from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import outcomes

TOWN = "Ann:townie Bob:townie Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon"
MORE_ROLES = [
    'puppeteer = { team = "town", abilities.steer.effects = ["redirect"] }',
    'bulletproof = { team = "town", immune_to = ["kill"] }',
    'macho = { team = "town", protectable = false }',
    'strongman = { team = "mafia", unstoppable = true }',
    'ninja = { team = "mafia", unseen = true }',
    'recruiter = { team = "mafia", abilities.recruit = { effects = ["convert"], becomes = "goon" } }',
    'surgeon = { team = "town", abilities.dissect = { effects = ["remove", "learn"] } }',
    'smuggler = { team = "town", abilities.smuggle.effects = ["swap", "block"] }',
    'witch = { team = "town", abilities.heal = { when = "pending", sees = ["kill"], effects = ["shield"] } }',
]
GAME = simulated.classic_with(*MORE_ROLES)


def night(more, *orders):
    match = simulated.seated(GAME, f"{TOWN} {more}")
    match.advance()
    match.take_orders(simulated.orders(*orders))
    match.advance()
    return match


def told(match, seat):
    return [entry.finding or entry.seen or entry.kind for _, entry in match.state.seats[seat].learned]


@pytest.mark.parametrize(
    ("more", "orders", "gone"),
    [
        ("Doc:doctor", ["Kurt kill Ann", "Doc protect Ann"], ""),
        ("Doc:doctor Val:vigilante", ["Kurt kill Ann", "Val shoot Ann", "Doc protect Ann"], "Ann"),
        ("Jo:jailkeeper Val:vigilante", ["Kurt kill Ann", "Val shoot Ann", "Jo jail Ann"], ""),
        ("Rob:roleblocker", ["Kurt kill Ann", "Rob block Kurt"], ""),
        ("Rob:roleblocker Mo:mafia-roleblocker", ["Kurt kill Ann", "Rob block Kurt", "Mo block Rob"], "Ann"),
        ("Guy:bodyguard", ["Kurt kill Ann", "Guy guard Ann"], "Guy"),
        ("Guy:bodyguard Doc:doctor", ["Kurt kill Ann", "Guy guard Ann", "Doc protect Guy"], ""),
        ("Guy:bodyguard Bea:bulletproof", ["Kurt kill Bea", "Guy guard Bea"], ""),
        ("Doc:doctor Mac:macho", ["Kurt kill Mac", "Doc protect Mac"], "Mac"),
        ("Sam:strongman Bea:bulletproof Jo:jailkeeper", ["Sam kill Bea", "Jo jail Sam"], "Bea"),
        ("Bus:bus-driver", ["Kurt kill Ann", "Bus swap Ann Bob"], "Bob"),
        ("Pip:puppeteer", ["Kurt kill Ann", "Pip steer Kurt Cora"], "Cora"),
        ("Val:vigilante", ["Kurt kill Val", "Val shoot Ann"], "Val Ann"),
        ("Romy:lover Jules:lover", ["Kurt kill Romy"], "Romy Jules"),
        ("Rob:roleblocker Smu:smuggler", ["Rob block Kurt", "Smu smuggle Rob Ann", "Kurt kill Cora"], "Cora"),
    ],
)
def test_who_is_gone_by_morning(more, orders, gone):
    match = night(more, *orders)
    assert (match.state.progress, match.state.gone()) == ("day", set(gone.split()))


@pytest.mark.parametrize(
    ("more", "orders", "result"),
    [
        ("Me:cop", ["Me investigate Kurt"], ["not Town"]),
        ("Me:cop Don:godfather", ["Me investigate Don"], ["Town"]),
        ("Me:cop Bus:bus-driver", ["Me investigate Kurt", "Bus swap Kurt Ann"], ["Town"]),
        ("Me:cop Rob:roleblocker", ["Me investigate Kurt", "Rob block Me"], ["nothing"]),
        ("Me:cop", ["Me investigate Kurt", "Kurt kill Me"], []),
        ("Me:cop Rex:recruiter", ["Me investigate Ann", "Rex recruit Ann"], ["not Town"]),
        ("Me:tracker Guy:bodyguard", ["Me track Kurt", "Kurt kill Ann", "Guy guard Ann"], [("Ann",)]),
        ("Me:watcher Nin:ninja Doc:doctor", ["Me watch Ann", "Nin kill Ann", "Doc protect Ann"], [("Doc",)]),
        ("Me:surgeon Guy:bodyguard", ["Me dissect Ann", "Guy guard Ann"], ["Townie"]),
    ],
)
def test_what_is_learned(more, orders, result):
    assert told(night(more, *orders), "Me") == result


def test_a_loop_is_put_to_the_gm_only_if_the_answer_matters():
    assert night("Rob:roleblocker Rae:roleblocker", "Rob block Rae", "Rae block Rob").state.progress == "day"
    gone = {}
    for choice in ("Rob", "Mo", TOGETHER):
        match = night("Rob:roleblocker Mo:mafia-roleblocker", "Rob block Mo", "Mo block Rob", "Mo kill Ann")
        question = outcomes.open_question(match.state)
        assert question == e.Question("loop", "", "", ("Rob", "Mo", TOGETHER))
        match.take_answer(question, choice)
        match.advance()
        gone[choice] = match.state.gone()
    assert gone == {"Rob": set(), "Mo": {"Ann"}, TOGETHER: set()}


def test_a_last_chance_is_offered_only_what_got_through_and_not_if_it_is_blocked():
    match = night("Wil:witch Doc:doctor Val:vigilante", "Kurt kill Ann", "Val shoot Bob", "Doc protect Bob")
    assert outcomes.open_question(match.state) == e.Question("pending", "Wil", "heal", ("Ann",))
    assert night("Wil:witch Rob:roleblocker", "Kurt kill Ann", "Rob block Wil").state.gone() == {"Ann"}


def test_resolving_changes_nothing_until_it_is_recorded():
    match = simulated.seated(GAME, TOWN)
    match.advance()
    match.take_orders(simulated.orders("Kurt kill Ann"))
    match.record(e.Closed())
    assert outcomes.resolve(match.state).entries == [
        e.Removed("Ann", "kill", "Townie", "townie"),
        e.Aimed("Kurt", "kill", ("Ann",)),
    ]
    assert not match.state.gone()
