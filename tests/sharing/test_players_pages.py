"""The public page, and a player's own."""

import contextlib
import re
from pathlib import Path
from unittest import mock

import pytest
from on_the_server import Server, words_on
from table import GM, TOWN

from gmtool.match.sharing import public_page

HOSTILE = "<script>alert(1)</script>"


def public(server):
    return words_on(server.stranger().get("/public/match"))


def test_the_public_page_shows_the_count_and_holds_back_what_is_not_posted(gm, day, server):
    gm.vote("Ann Bob Cora Dan", "Fay")
    assert "Fay (4): Ann, Bob, Cora, Dan" in public(server)
    before = public(server)
    gm("next")
    assert public(server) == before
    gm.thread(f"Saffron: {gm.post('final')}")
    assert "Townie" not in public(server)
    gm.thread(f"Saffron: {gm.post('verdict')}")
    assert "Fay out on Day 1: Townie" in public(server)


def test_a_close_that_is_made_again_is_not_taken_as_posted(gm, day, server):
    gm.vote("Ann Bob", "Fay")
    gm("settings thread https://forum.example/threads/1")
    gm("next --force")
    gm("post --mark-posted")
    gm("undo")
    gm.vote("Ann Bob Cora Dan", "Kurt")
    assert "post --mark-posted" in gm("next").err
    assert "Goon" not in public(server)
    gm("post --mark-posted")
    assert "Victory: Town" in public(server)


def test_nothing_secret_changes_it_and_an_unchanged_one_is_not_rendered_again(gm, day, server):
    visitor = server.stranger()
    first = visitor.get("/public/match")
    with mock.patch.object(public_page, "of", side_effect=AssertionError):
        assert visitor.get("/public/match", headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    gm("vote Kurt Ann --secret")
    gm("item give Ann lamp")
    again = visitor.get("/public/match")
    assert (again.data, again.headers) == (first.data, first.headers)


def test_each_players_posts_are_shown_as_text_if_the_gm_allows(gm, day, server):
    gm("read -", paste=f'{{"author": "Ann", "number": 2, "text": "{HOSTILE} Hello"}}')
    assert server.stranger().get("/public/match/posts?by=Ann").status_code == 404
    gm("settings public_posts on")
    page = server.stranger().get("/public/match/posts?by=Ann")
    assert (HOSTILE in words_on(page), HOSTILE in page.text) == (True, False)


def test_names_and_messages_stay_text(gm, server, publish):
    gm.start("classic", [*TOWN.split(), "Mel:Mailman", "<i>Zed</i>:townie"], "public_page=on")
    gm("next --force")
    publish()
    server.guest("Mel", "player").order("mail", "Ann", text=f"{HOSTILE} [b]Hi[/b] [img]https://x.example/a[/img]")
    gm("next --force")
    publish()
    page = server.guest("Ann", "player").own_page()
    assert HOSTILE in words_on(page)
    assert not re.search("<script>|<i>Zed|<b>Hi|<img", page.text + server.stranger().get("/public/match").text)


def test_secrets_are_hidden_until_asked_for_and_a_pm_until_it_is_sent(gm, night, server, publish):
    ann = server.guest("Ann", "player")
    assert not re.search("Cop|investigate", ann.get("/").text)
    assert "Your order for Night 1 is in: investigate Kurt" in words_on(ann.order("investigate", "Kurt"))
    before = words_on(ann.own_page())
    gm.act("Kurt kill Cora")
    gm("next --force")
    assert words_on(ann.own_page()) == before
    assert "not" in words_on(ann.order("investigate", "Dan"))
    gm("post --mark-posted")
    assert "not Town" not in words_on(ann.own_page()).partition("Your role")[0]
    publish()
    assert "not Town" in words_on(ann.own_page()).partition("Your role")[0]


def test_an_order_is_sent_changed_and_taken_back_and_needs_no_pm(gm, night, server):
    ann = server.guest("Ann", "player")
    assert "Ann" not in re.findall(r'<option value="(\w+)"', ann.own_page().text)
    ann.order("investigate", "Bob")
    assert "You have sent: investigate Kurt" in words_on(ann.order("investigate", "Kurt"))
    assert ([each["order"] for each in gm.state["orders"]], gm.json("pm --all")) == (["investigate Kurt"], [])
    assert gm.json("log --secrets")[-1]["by"] == "Ann"
    ann.order("investigate", does="cancel")
    assert gm.state["orders"] == []


@pytest.mark.parametrize(
    "order", [("kill", "Bob"), ("investigate", "Ann"), ("investigate", "Nobody"), ("investigate",)]
)
def test_what_the_form_does_not_offer_is_refused_and_changes_nothing(gm, night, server, order):
    ann, before = server.guest("Ann", "player"), gm.file.read_bytes()
    assert (ann.order(*order).status_code, gm.file.read_bytes()) == (409, before)


def test_an_order_after_the_deadline_is_refused(gm, night, server):
    ann = server.guest("Ann", "player")
    gm.wait(days=2)
    assert (ann.order("investigate", "Bob").status_code, gm.state["orders"]) == (409, [])


def test_the_later_of_a_form_and_a_pm_stands(gm, night, server):
    ann = server.guest("Ann", "player")
    gm.wait(hours=2)
    ann.order("investigate", "Bob")
    gm(f"act Ann investigate Dan --at {gm.now.replace(hour=gm.now.hour - 1):%H:%M}")
    assert [each["order"] for each in gm.state["orders"]] == ["investigate Bob"]
    gm.wait(hours=1)
    assert "shows no time" in gm("act Ann investigate Kurt").err
    gm.wait(hours=1)
    ann.order("investigate", "Eli")
    assert [each["order"] for each in gm.state["orders"]] == ["investigate Eli"]


def test_a_gms_undo_of_something_else_keeps_an_order(gm, night, server):
    gm("deadline +5h")
    server.guest("Ann", "player").order("investigate", "Kurt")
    assert "deadline" in gm("undo").err
    assert ([each["order"] for each in gm.state["orders"]], gm.json("pm --all")) == (["investigate Kurt"], [])


def test_a_player_confirms_gives_and_acts_by_day(gm, server, publish):
    gm.sign_up("classic", [*TOWN.split(), "Vic:Day Vigilante"])
    gm("start --wait")
    publish()
    vic = server.guest("Vic", "player")
    assert "confirmed" in words_on(vic.order(text="confirm"))
    assert "Vic" not in gm.state["unconfirmed"]
    gm("next --force")
    gm("item give Vic coin --count 3")
    publish()
    vic.order("shoot", "Fay")
    assert gm.out == {"Fay"}
    gm("next --force")
    publish()
    assert "Tonight you give 2 coin to Ann" in words_on(vic.order("", "Ann", item="coin", copies=2))


def test_only_the_player_who_is_asked_sees_that_the_night_has_stopped(gm, server, publish):
    gm.start(
        "werewolf",
        "Ann:seer Wil:witch Bob:villager Cora:villager Dan:villager Eli:villager Kurt:werewolf",
        "public_page=on",
    )
    while gm.state["phase"] != "night":
        gm.vote("Ann Bob Cora Wil", "Dan")
        gm("next --force")
    publish()
    ann, wil = (server.guest(name, "player") for name in ("Ann", "Wil"))
    victim = next(name for name in ("Bob", "Cora") if name in gm.living)
    gm.act(f"Kurt kill {victim}")
    before = ann.own_page().text, public(server)
    gm("next --force")
    assert (ann.own_page().text, public(server)) == before
    assert "A question for you" in words_on(wil.own_page())
    wil.order("heal", victim)
    gm("next")
    assert victim in gm.living


@pytest.mark.parametrize("twins", [("goon", "Mafia Godfather"), ("doctor", "Insane Cop"), ("Miller", "Vigilante")])
def test_twin_matches_give_the_same_pages(twins):
    """Bob's role differs. Nothing that Ann or a stranger is sent may."""
    seen = []
    for role in twins:
        Path(role).mkdir()
        with contextlib.chdir(role):
            gm, answers = GM(), []
            gm.start(
                "classic",
                [
                    *TOWN.replace("Ann:townie", "Ann:roleblocker").split()[::2],
                    f"Bob:{role}",
                    "Gil:townie",
                    "Hal:townie",
                    "Ivo:townie",
                ],
                "public_page=on",
            )
            server = Server(gm)
            ann = server.guest("Ann", "player")
            steps = ["post --mark-posted", "pm --all --mark-sent", "vote Bob Eli", "next --force", "post --mark-posted"]
            steps += ["act Bob pass", "act Kurt kill Eli", "next --force", "post --mark-posted", "pm --all --mark-sent"]
            for step in steps:
                gm.run(step)
                pages = [ann.get("/"), ann.own_page(), ann.order("block", "Bob"), ann.get("/public/match")]
                answers += [(page.status_code, page.content_length, page.text) for page in pages]
            seen.append(answers)
    assert seen[0] == seen[1]


@pytest.mark.parametrize("phase", ["Day 1", "Night 1"])
def test_a_form_shows_nothing_of_a_post_that_waits(gm, day, server, phase):
    ann = server.guest("Ann", "player")
    gm.vote_out("Fay")
    of_fay, of_kurt = (ann.order("investigate", name, phase=phase) for name in ("Fay", "Kurt"))
    assert (of_fay.status_code, words_on(of_fay)) == (409, words_on(of_kurt))
    assert gm.state["orders"] == []


def test_a_player_sees_that_a_teammate_has_overruled_them(gm, server, publish):
    gm.start("classic", "Ann:townie Bob:townie Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon Rex:goon")
    gm.vote_out("Fay")
    publish()
    kurt, rex, ann = (server.guest(name, "player") for name in ("Kurt", "Rex", "Ann"))
    kurt.order("kill", "Ann")
    rex.order("kill", "Bob")
    assert "your team's order is to kill Bob, and Rex carries it out" in words_on(kurt.own_page())
    assert "your team" not in words_on(ann.own_page())


def test_marking_a_post_as_posted_can_be_taken_back(gm, day, server):
    before = words_on(server.stranger().get("/public/match"))
    gm.vote_out("Fay")
    gm("post --mark-posted")
    assert "Night 1" in words_on(server.stranger().get("/public/match"))
    gm("post --mark-unposted")
    assert "Night 1" not in before + words_on(server.stranger().get("/public/match"))
    assert "not one that you only marked" in gm.refused("post --mark-unposted")


def test_pms_do_not_wait_for_a_post_that_is_marked_as_posted(gm):
    gm.start()
    assert "Send no PM until" in gm("pm Ann").err
    gm("post --mark-posted")
    assert "Send no PM until" not in gm("pm Ann").err
