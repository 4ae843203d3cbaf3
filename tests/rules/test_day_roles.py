"""Roles that act or hide by day, and those that the GM plays by hand."""

import json
from pathlib import Path
from random import Random

import chance
import pytest
import simulated
from sampling import sample

from gmtool.simulate import loop, random_bots

PLAIN = [f"{name}:VT" for name in ("Ann", "Bob", "Cora", "Dan", "Eli")] + ["Kurt:Goon", "Moe:Goon"]


def start(gm, *special):
    return gm.start("classic", [*PLAIN, *special]).out


def test_a_day_kill_has_its_own_post_and_drops_the_votes(gm):
    start(gm, "Vic:1-Shot Dayvig")
    gm.thread("Ann: [b]Vote: Kurt[/b]", "Kurt: [b]Vote: Bob[/b]", "Cora: [b]Vote: Bob[/b]")
    gm("act Vic shoot Kurt")
    assert "[b]Kurt[/b] has been killed" in gm.post("notice")
    assert "Vic" not in gm.post("notice").partition("\n\n")[0]
    assert (gm.votes, gm.phase) == ({"Cora": "Bob"}, "day 1")
    assert "no use" in gm.refused("act Vic shoot Moe").lower()
    gm("undo")
    assert len(gm.votes) == 3


def test_a_day_kill_can_end_the_match(gm):
    start(gm, "Vic:Dayvig")
    gm("player remove Moe")
    gm("inbox -", paste="Vic: shoot Kurt")
    assert gm.state["winners"] == ["town"]


def test_one_written_in_the_thread_is_a_request(gm):
    start(gm, "Vic:Dayvig")
    gm.thread("Vic: [b]Shoot: Kurt[/b]")
    assert [each["kind"] for each in gm.json("requests")["requests"]] == ["action"]
    assert not gm.out


def test_a_hunter_shot_by_day_is_asked_while_the_day_goes_on(gm):
    start(gm, "Vic:Dayvig", "Hun:Hunter")
    gm("act Vic shoot Hun")
    assert "shoot" in gm.pm("Hun")
    gm("act Hun shoot Kurt")
    assert (gm.out, gm.phase) == ({"Hun", "Kurt"}, "day 1")


@pytest.mark.parametrize(("role", "votes"), [("Loved", 6), ("Townie", 5), ("Hated", 4)])
def test_a_majority_of_ones_own_shows_in_no_tally(gm, role, votes):
    start(gm, f"Pia:{role}")
    voters = [name for name in gm.living if name != "Pia"]
    gm.vote(" ".join(voters[:3]), "Pia")
    assert "It takes 5 votes to end the day. Pia needs 2 more." in gm("tally").out
    gm.vote(" ".join(voters[3:]), "Pia")
    assert gm.json("tally")["majority"] == {"target": "Pia", "post": votes}


def test_a_governor_may_cancel_the_elimination(gm):
    start(gm, "Gov:Governor")
    gm.vote("Ann Bob Cora Dan Eli", "Kurt")
    gm("next")
    gm("act Gov pardon")
    verdict = gm("next").out
    assert not gm.out
    assert "[b]Kurt[/b] is spared." in verdict
    assert "Governor" not in verdict


@pytest.mark.parametrize(("role", "at_once"), [("Innocent Child", True), ("Night 1 Innocent Child", False)])
def test_the_thread_is_told_of_an_innocent_child(gm, role, at_once):
    named = "[b]Pia[/b] is the Innocent Child"
    assert (named in start(gm, f"Pia:{role}")) == at_once
    gm.resolve()
    assert (named in gm.resolve()) != at_once


def test_a_traitor_knows_the_mafia_and_is_not_known(gm):
    start(gm, "Tra:Traitor")
    assert "Kurt and Moe" in gm.pm("Tra")
    assert "Tra" not in gm.pm("Kurt").replace("Tracker", "").replace("Traitor", "")


def test_neighbors_know_their_own_group_and_no_team(gm):
    start(gm, "Nia:Neighbor A", "Ned:Mafia Neighbor A", "Nox:Neighbor B")
    letter = gm.pm("Nia")
    assert "Neighbor is [b]Ned[/b]." in letter
    assert "Nox" not in letter


def test_the_gm_is_reminded_to_open_a_neighborhood(gm):
    start(gm, "Nia:Neighborizer")
    gm.resolve()
    gm("act Nia neighborize Ann")
    gm("next --force")
    assert "[b]Nia[/b]" in gm.pm("Ann")
    assert [each["kind"] for each in gm.json("requests --secrets")["requests"]] == ["topic"]
    assert not gm.json("requests")["requests"]


def test_a_role_in_quotes_is_the_gms_to_play(gm):
    rows = [seat.replace(":", ",") + "," for seat in [*PLAIN, "Wes:Watcher"]]
    rows.append('Pia,"Town ""White Mage""",You may bless a player.')
    Path("players.csv").write_text("\n".join(["name,role,note", *rows]), encoding="utf-8")
    gm("new match --rules classic --players players.csv")
    gm("start")
    assert "You may bless a player." in gm.pm("Pia")
    gm.resolve()
    gm.act("Pia bless Ann", "Wes watch Ann", "Kurt pass", "Moe pass")
    (waiting,) = gm.json("review --secrets")["pms"]
    assert "review" in gm.refused("next")
    gm("review --keep", waiting["id"])
    gm("next")
    assert "Pia" in gm.pm("Wes")


@pytest.mark.parametrize("seed", range(sample(1, 4)))
def test_a_match_of_random_stacks_ends_reloads_and_undoes(gm, seed):
    dice = Random(seed)
    gm.start(
        "classic",
        [f"{name}:{words}" for name, words in zip(simulated.NAMES[:9], simulated.any_stacks(dice, 9), strict=True)],
    )
    before = gm.state
    loop.play(chance.Typed(gm), random_bots.RandomPlayers(dice))
    gm("check")
    while gm.json("status")["phase"] != "signup":
        undone = gm.state
        gm("undo")
    assert undone == before


def test_the_gm_is_told_of_a_deadlock(gm):
    start(gm)
    said = [gm("next --force").err for _ in range(6)]
    assert ["draw" in each for each in said] == [False] * 5 + [True]


def hammer(gm):
    """Kurt's is the last of five votes, at 12:50."""
    start(gm, "Vic:Dayvig")
    votes = [
        {"number": n, "author": name, "html": "<b>Vote: Eli</b>", "time": f"2031-03-03T12:{n}0:00Z"}
        for n, name in enumerate(["Ann", "Bob", "Cora", "Dan", "Kurt"], 1)
    ]
    gm.wait(hours=2)
    gm("read -", paste="\n".join(map(json.dumps, votes)))


@pytest.mark.parametrize("place", ["--at 12:15", "--after 1"])
def test_a_shot_before_the_hammer_counts_though_the_votes_were_read_first(gm, place):
    hammer(gm)
    gm(f"act Vic shoot Ann {place}")
    assert (gm.out, set(gm.votes)) == ({"Ann"}, {"Bob", "Cora", "Dan", "Kurt"})


@pytest.mark.parametrize(
    ("place", "asks"), [("--at 12:55", False), ("--after 5", False), ("--at 12:50", True), ("", True)]
)
def test_one_after_it_is_refused_and_one_that_may_be_is_put_to_the_gm(gm, place, asks):
    hammer(gm)
    assert ("--after POST" in gm.refused(f"act Vic shoot Ann {place}")) == asks


def test_the_preview_says_why_a_majority_was_not_enough(gm):
    start(gm, "Liv:Loved")
    gm.vote("Ann Bob Cora Dan Eli", "Liv")
    assert "needs a majority of their own" in gm("next --dry-run").out


@pytest.mark.parametrize("role", ["Mason", "Neighbor", "Lover"])
def test_a_recruits_partner_learns_nothing_of_it(gm, role):
    start(gm, f"Fay:{role}", f"Gil:{role}", "Hal:Cult Leader")
    gm.resolve()
    gm("act Hal recruit Fay")
    before = gm.json("status --as Gil")["you"]
    gm.resolve()
    assert (gm.player("Fay")["team"], gm.json("status --as Gil")["you"]) == ("cult", before)


@pytest.mark.parametrize(
    "words", ["Even-Night Dayvig", "Odd-Night Even-Night Cop", "Loyal Disloyal Cop", "1-Shot 2-Shot Cop"]
)
def test_modifiers_that_contradict_each_other_are_refused(gm, words):
    assert "cannot be both" in gm.refused("rules classic --role", words)


def test_a_role_cop_is_revealed_with_its_team(gm):
    start(gm, "Fay:Mafia Role Cop", "Gil:Town Role Cop", "Hal:VT", "Ivy:VT")
    for name in ("Fay", "Gil"):
        gm("player remove", name)
    assert [gm.player(name)["shown"] for name in ("Fay", "Gil")] == ["Mafia Role Cop", "Town Role Cop"]


@pytest.mark.parametrize("order", ["kill", "strongkill"])
def test_a_pass_is_told_that_a_teammates_kill_stands(gm, order):
    start(gm, "Max:Mafia Roleblocker", "Rex:Mafia 1-Shot Strongman", "Hal:VT", "Ivy:VT")
    gm.resolve()
    gm(f"act Rex {order} Ann")
    assert f"{order} Ann" in gm("act Max pass").out


def test_the_gm_is_reminded_to_put_a_substitute_in_the_teams_topic(gm):
    gm.start("classic", PLAIN, "topic.mafia=https://forum.example/den")
    gm("player replace Ann Ada")
    gm("player replace Kurt Neo")
    assert [each["text"] for each in gm.json("requests --secrets")["requests"]] == [
        "In the private topic of the Mafia, swap Kurt for Neo."
    ]
