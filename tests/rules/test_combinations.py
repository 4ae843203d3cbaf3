"""Keys that a ruleset may put together work together."""

from pathlib import Path

import pytest
from table import TOWN

KILL = 'effects = ["remove"]'
PARDON = 'when = "pending", effects = ["shield"]'


def start(gm, more, *lines, night=True):
    Path("my.toml").write_text("\n".join(['extends = "classic"', *lines]), encoding="utf-8")
    gm.start("my.toml", f"{TOWN} {more}")
    if night:
        gm.resolve()


def poll(keys):
    return f"teams.mafia.abilities.kill.poll = {{ {keys} }}"


# A role's own way of sending its team's order

HITMAN = f'roles.hitman = {{ team = "mafia", abilities.kill = {{ {KILL}, unstoppable = true, uses = 2 }} }}'


@pytest.mark.parametrize(
    ("orders", "out", "uses"),
    [
        (["Hit kill Ann"], {"Ann"}, 1),
        (["Kurt kill Bob", "Hit kill Ann"], {"Ann"}, 1),
        (["Hit kill Ann", "Kurt kill Bob"], {"Bob"}, 2),
        (["Hit kill Bob", "Kurt kill Ann"], set(), 2),
    ],
)
def test_the_last_order_stands_and_the_team_kills_once_in_its_senders_way(gm, orders, out, uses):
    start(gm, "Hit:hitman Doc:doctor", HITMAN)
    gm.act("Doc protect Ann", *orders)
    assert gm("next --dry-run").out.count(": kill ") == 1
    assert gm.state["waiting"] == {}
    gm.resolve()
    assert (gm.out, gm.player("Hit")["uses"]) == (out, {"kill": uses})


def test_where_the_team_votes_it_is_that_roles_vote(gm):
    start(gm, "Hit:hitman Moe:goon Gus:townie", HITMAN, poll('needs = "most"'))
    assert "The player with the most votes is chosen." in gm.pm("Hit")
    gm.act("Hit kill Ann", "Kurt kill Bob", "Moe kill Bob")
    gm.resolve()
    assert (gm.out, gm.player("Hit")["uses"]) == ({"Bob"}, {"kill": 2})
    gm.resolve()
    gm.act("Hit kill Ann", "Kurt kill Ann")
    gm.resolve()
    assert (gm.out, gm.player("Hit")["uses"]) == ({"Bob", "Ann"}, {"kill": 1})


def test_an_order_calls_off_only_its_own_teams(gm):
    start(
        gm,
        "Pax:pacifist",
        'roles.pacifist = { team = "town", abilities.calm = { effects = ["shield"], cancels = ["kill"] } }',
    )
    gm.act("Pax calm Bob")
    assert gm.state["waiting"] == {"Kurt": ["kill"]}


# Parting acts

BULLETPROOF = 'roles.bulletproof = { team = "town", immune_to = ["kill"] }'


def avenger(keys=""):
    return f'roles.avenger = {{ team = "town", abilities.shoot = {{ when = "removed", {KILL}{keys} }} }}'


@pytest.mark.parametrize(("keys", "out"), [("", {"Ava"}), (", unstoppable = true", {"Ava", "Bea"})])
@pytest.mark.parametrize("by_night", [False, True])
def test_a_parting_shot_meets_immunity(gm, by_night, keys, out):
    start(gm, "Ava:avenger Bea:bulletproof", avenger(keys), BULLETPROOF, night=by_night)
    gm.act("Ava shoot Bea")
    if by_night:
        gm.act("Kurt kill Ava")
    else:
        gm.vote("Ann Bob Cora Dan Eli", "Ava")
    assert ("Bea (Bulletproof) is immune." in gm("next --dry-run").out) == ("Bea" not in out)
    gm.resolve()
    assert gm.out == out


def test_so_does_one_at_the_first_voter(gm):
    start(gm, "Ava:avenger Bea:bulletproof", avenger(', aim = "first-voter"'), BULLETPROOF, night=False)
    gm.vote("Bea Ann Bob Cora Dan", "Ava")
    gm.resolve()
    assert gm.out == {"Ava"}


def test_a_bulletproof_lover_still_dies_of_grief(gm):
    start(gm, "Romy:lover Jules:lover", 'roles.lover.immune_to = ["kill"]', night=False)
    gm.vote_out("Romy")
    assert gm.out == {"Romy", "Jules"}


def test_a_parting_shot_keeps_to_its_uses_and_its_nights(gm):
    start(gm, "Ava:avenger", avenger(', uses = 1, nights = "even"'))
    gm.act("Ava shoot Ann --standing")
    for expected in ({"Ava"}, {"Ava", "Ann"}):
        gm.act("Kurt kill Ava")
        gm.resolve()
        assert gm.out == expected
        gm("override return Ava")
        gm.resolve()
    assert gm.player("Ava")["uses"] == {"shoot": 0}


# Last chances


@pytest.mark.parametrize("stops", ["", ', stops = ["vote", "kill"]'])
def test_one_that_sees_a_vote_and_a_kill_is_asked_by_day_and_at_night(gm, stops):
    start(
        gm,
        "Ang:angel",
        f'roles.angel = {{ team = "town", abilities.save = {{ {PARDON}, sees = ["vote", "kill"]{stops} }} }}',
        night=False,
    )
    for threaten in (lambda: gm.vote("Bob Cora Dan Eli Fay", "Ann"), lambda: gm.act("Kurt kill Ann")):
        threaten()
        assert gm.state["advice"]
        gm("next --force")
        assert gm.asked == "Ang"
        gm.act("Ang save")
        gm.resolve()
    assert (gm.phase, gm.out) == ("day 2", set())


def test_it_stops_what_it_sees_unless_told_otherwise(gm):
    angel = f'roles.angel = {{ team = "town", abilities.save = {{ {PARDON}, sees = ["bite"] }} }}'
    start(gm, "Ang:angel", angel, 'teams.mafia.abilities.kill.tag = "bite"')
    gm.act("Kurt kill Ann", "Ang save")
    gm.resolve()
    assert gm.out == set()


def test_one_that_stops_nothing_is_not_called_a_success(gm):
    keys = 'sees = ["kill"], uses = 1, spent = "success"'
    angel = f'roles.angel = {{ team = "town", abilities.save = {{ {PARDON}, {keys} }} }}'
    start(gm, "Ang:angel Mac:macho", angel, 'roles.macho = { team = "town", protectable = false }')
    gm.act("Kurt kill Mac", "Ang save")
    assert "It does not help them." in gm("next --dry-run").out
    gm.resolve()
    assert (gm.out, gm.player("Ang")["uses"]) == ({"Mac"}, {"save": 1})


def test_an_unstoppable_one_is_asked_even_if_blocked(gm):
    angel = f'roles.angel = {{ team = "town", abilities.save = {{ {PARDON}, sees = ["kill"], unstoppable = true }} }}'
    start(gm, "Ang:angel Rob:roleblocker", angel)
    gm.act("Kurt kill Ann", "Rob block Ang")
    gm("next --force")
    assert gm.asked == "Ang"


# A team's poll


def orders_of(gm, player):
    return [row["order"] for row in gm.state["orders"] if row["player"] == player]


@pytest.mark.parametrize("needs", ["most", "last"])
@pytest.mark.parametrize(
    ("barred", "words", "allowed"),
    [
        ("unvotes", ["cancel", "unvote", "cancel kill"], "pass"),
        ("abstain", ["pass", "abstain", "kill nobody"], "cancel"),
    ],
)
def test_a_poll_without_unvoting_or_abstaining_refuses_it(gm, needs, barred, words, allowed):
    start(gm, "Moe:goon", poll(f'needs = "{needs}", {barred} = false'))
    gm.act("Kurt kill Ann")
    for each in words:
        assert "still stands" in gm.refused("act Kurt", each)
    assert orders_of(gm, "Kurt") == ["kill Ann"]
    gm.act("Kurt kill Bob", f"Kurt {allowed}")
    assert "kill Bob" not in orders_of(gm, "Kurt")


def test_a_bare_pass_still_covers_their_own_ability_and_nothing_offers_what_is_barred(gm):
    start(gm, "Rob:mafia-roleblocker", poll('needs = "most", abstain = false'))
    reply = gm.act("Rob pass").out
    assert "block nobody" in reply
    assert 'Nobody on your team may pass on "kill"' in reply
    assert gm.state["waiting"] == {"Kurt": ["kill"], "Rob": ["kill"]}
    gm("activity --remind")
    assert "[b]pass[/b]" not in gm.pm("Kurt")
    assert gm.refused("act Kurt hmm").endswith('Send "kill NAME".\n')


# What the players are told


@pytest.mark.parametrize(
    ("tie", "promised", "elects"),
    [
        ("dice", "dice settle a tie", True),
        ("office", "dice settle a tie", True),
        ("none", "a tie elects nobody", False),
    ],
)
def test_the_election_post_says_what_a_tie_will_do(gm, tie, promised, elects):
    start(
        gm, "", "offices.mayor = {}", f'election = {{ office = "mayor", needs = "most", tie = "{tie}" }}', night=False
    )
    assert promised in gm.post()
    gm.vote("Ann", "Bob")
    gm.vote("Bob", "Ann")
    gm.resolve()
    assert bool(gm.state["offices"]) == elects


def test_knowing_of_another_teams_role_is_not_being_on_its_side(gm):
    start(gm, "Spy:spy May:mason Max:mason", 'roles.spy = { team = "town", knows = ["goon"] }', night=False)
    assert "You know of [b]Kurt[/b] (Goon)" in gm.pm("Spy")
    assert "on your side" not in gm.pm("Spy")
    assert "Mason is [b]Max[/b], on your side" in gm.pm("May")
    assert gm.json("status --as Spy")["you"]["allies"] == ["Kurt"]


def test_a_teammate_and_a_stranger_are_told_apart(gm):
    mole = 'roles.mole = { team = "mafia", knows = ["cop"] }'
    start(gm, "Moe:mole Coy:cop", mole, night=False)
    assert "not alone: [b]Kurt[/b] is" in gm.pm("Moe")
    assert "You know of [b]Coy[/b] (Cop)" in gm.pm("Moe")


def test_knowing_of_roles_on_two_teams_does_not_tell_which_is_which(gm):
    shoot = f"abilities.shoot = {{ {KILL}, on_teammates = false }}"
    told = []
    for more in ("Pat:cop Quin:godfather", "Pat:godfather Quin:cop"):
        start(gm, f"Spy:spy {more}", f'roles.spy = {{ team = "town", knows = ["cop", "godfather"], {shoot} }}')
        told.append([gm.pm("Spy"), gm.run("act Spy shoot Pat").out])
        gm.restart()
    assert told[0] == told[1]
    assert "Pat and Quin[/b] (Cop or Godfather)" in told[0][0]


# Conditions and the GM's removals


def test_a_roles_own_way_keeps_to_the_teams_conditions(gm):
    start(gm, "Hit:hitman Gus:townie", HITMAN, "teams.mafia.abilities.kill.first_night = 2")
    assert "Night 2" in gm.refused("act Hit kill Ann")
    gm.resolve()
    gm.resolve()
    gm.act("Hit kill Ann")
    gm.resolve()
    assert gm.out == {"Ann"}


def test_a_parting_shot_at_the_first_voter_spares_a_teammate_if_it_says_so(gm):
    role = avenger(', aim = "first-voter", on_teammates = false').replace('"town"', '"mafia"')
    start(gm, "Ava:avenger", role, night=False)
    gm.vote("Kurt Ann Bob Cora Dan", "Ava")
    gm.resolve()
    assert gm.out == {"Ava", "Ann"}


@pytest.mark.parametrize("keys", [", by_gm = true", ', sees = ["gm"]'])
@pytest.mark.parametrize("command", ["player remove Ava", "override take Ava"])
def test_the_gms_removal_sets_off_a_parting_shot_that_sees_it(gm, keys, command):
    start(gm, "Ava:avenger", avenger(keys))
    gm.act("Ava shoot Ann --standing")
    gm(command)
    gm.resolve()
    assert gm.out == {"Ava", "Ann"}


def test_a_removal_at_once_waits_for_no_answer(gm):
    start(gm, "Ava:avenger", avenger(", by_gm = true"))
    gm("player remove Ava")
    assert (gm.out, gm.asked) == ({"Ava"}, None)
