"""No secret reaches the wrong reader, and the deal can be checked."""

import dataclasses
import hashlib
import re
import typing

import simulated
from cruise import kidnap, sail

from gmtool.publish import ending, private_views, public_views


def modules_behind(kind):
    """Where each type is declared that a view can hold."""
    if dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        held = [hints[field.name] for field in dataclasses.fields(kind)]
        return {kind.__module__}.union(*map(modules_behind, held))
    assert kind not in (dict, typing.Any, object)
    return set().union(*map(modules_behind, typing.get_args(kind)))


def subclasses(kind):
    return [each for child in kind.__subclasses__() for each in (child, *subclasses(child))]


def test_a_view_can_hold_no_type_of_a_more_secret_one():
    public = {"gmtool.publish.public_views", "gmtool.publish.rulebook", "gmtool.rules.schema"}
    posts = set(subclasses(public_views.PublicView)) - {ending.Ending}
    assert set().union(*map(modules_behind, [public_views.Common, *posts])) == public
    pms = [private_views.Player, *subclasses(private_views.PrivateView)]
    assert set().union(*map(modules_behind, pms)) <= public | {"gmtool.publish.private_views"}


def test_the_next_step_names_nobody_unless_secrets_are_asked_for(gm):
    sail(gm, "night 1")
    kidnap(gm, "Bob")
    gm("next --force")
    assert "Wes" not in gm("status").err
    assert "Wes" in gm("status --secrets").err


def test_the_time_to_post_is_the_same_whether_or_not_the_watchman_is_asked(gm):
    sail(gm, "night 1")
    quiet = gm.state["advice"]
    kidnap(gm, "Bob")
    gm("next --force")
    assert (gm.asked, gm.state["advice"]) == ("Wes", quiet.replace("If you close it now, post", "Post"))
    assert "Post the morning at Monday 3 March 2031, 18:00 UTC" in gm("status --secrets").out


def test_players_can_check_the_deal(gm):
    seal = re.search("[0-9a-f]{64}", gm.start("werewolf", simulated.NAMES).out)[0]
    dealt = [row["role"] for row in gm.state["players"]]
    proof = re.search(r"(?m)^[0-9a-f]{32},.*", gm("override end draw").out)[0]
    assert hashlib.sha256(proof.encode()).hexdigest() == seal
    assert re.findall(r"\d+=([\w-]+)", proof) == dealt


def test_without_a_seed_no_two_deals_are_alike(gm):
    deals = set()
    for name in "abc":
        gm("new --rules classic", name)
        gm("player add --game", name, *(f"Guest{number}" for number in range(2, 40)))
        gm("start --game", name)
        deals.add(tuple(row["role"] for row in gm.json("status --secrets --game", name)["players"]))
    assert len(deals) == 3
