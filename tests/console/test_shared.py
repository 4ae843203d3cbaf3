"""Two GMs, one of them on a phone, and players who use their links, in a real browser."""

import re

import pytest
from in_browser import Console
from real_server import RealServer

PHONE = {"width": 380, "height": 760}
CAST = "Ann:cop Bob:doctor Cora:townie Dan:townie Eli:townie Fay:townie Kurt:goon"


@pytest.fixture
def come_in(gm, shared_chromium):
    opened = []
    gm.sign_up("classic", CAST)
    with RealServer() as server:

        def by(link=server.owners_link, on_a_phone=True):
            opened.append(Console(shared_chromium, link))
            if on_a_phone:
                opened[-1].page.set_viewport_size(PHONE)
            if "/join/" in link:
                opened[-1].shoot("invitation")
                opened[-1].press("Come in")
            return opened[-1]

        yield by
        for console in opened:
            console.context.close()
    assert [fault for console in opened for fault in console.faults] == []


def send_everything(console):
    console.press("I have posted")
    console.tab("Outbox")
    console.press("Show secrets")
    console.go_on()
    if console.page.locator(".letter").count():
        console.press("Mark all as sent" if console.page.locator(".letter").count() > 1 else "Mark as sent")


def test_a_day_and_a_night(gm, come_in):
    owner = come_in(on_a_phone=False)
    owner.press(re.compile("^match$"))
    owner.tab("Sharing")
    for label in ("A public page", "A link to their own page"):
        owner.page.get_by_label(label).select_option("on")
    owner.press("Save")
    owner.page.get_by_label("A co-GM's or reader's name").fill("Juniper")
    owner.page.get_by_label("What they may do").select_option("gm")
    owner.press("Invite them")
    owner.shoot("sharing")
    juniper = come_in(owner.page.get_by_label("The link", exact=True).input_value())
    gm("start")
    links = {pm["to"]: pm["text"].split()[-1] for pm in gm.json("pm --all")}
    owner.tab("Sign-up")
    owner.press("Publish it")
    send_everything(owner)

    owner.tab("Day 1")
    owner.vote("Ann Bob Cora", "Fay")
    owner.paste(("Dan", "<b>Vote: the quiet one</b>"))
    juniper.page.reload()
    juniper.shoot("a-doubt-on-a-phone")
    juniper.page.locator(".doubt").get_by_role("combobox").last.select_option("Fay")
    juniper.click(juniper.page.locator(".doubt").get_by_role("button", name="Count").last)
    anyone = come_in(juniper.page.url.partition("/match/")[0] + "/public/match")
    anyone.sees("Fay (4): Ann, Bob, Cora, Dan")
    assert "UTC" not in anyone.page.locator("time").inner_text()
    anyone.shoot("public")
    juniper.close_phase("closing-on-a-phone")
    juniper.shoot("posting-on-a-phone")
    juniper.press("I have posted")

    players = {name: come_in(links[name]) for name in ("Ann", "Kurt")}
    players["Ann"].lacks("Cop")
    players["Ann"].shoot("own-page-hidden")
    for name, target in (("Ann", "Kurt"), ("Kurt", "Bob")):
        players[name].press("Show my role and orders")
        players[name].page.get_by_label("Whom").select_option(target)
        players[name].press("Send my order")
        players[name].sees(f"{target}. You can change it")
    players["Ann"].shoot("own-page")
    players["Ann"].page.reload()
    players["Ann"].lacks("Cop")

    owner.tab("Day 1")
    owner.press("Show secrets")
    owner.sees("investigate Kurt")
    owner.close_phase()
    send_everything(owner)
    players["Ann"].press("Show my role and orders")
    players["Ann"].sees("Kurt")
    players["Ann"].sees("not Town")
    anyone.page.reload()
    anyone.sees("Bob out on Night 1: Doctor")
    anyone.shoot("public-later")
