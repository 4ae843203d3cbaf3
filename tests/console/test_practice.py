"""The practice game."""

import re
from pathlib import Path

from at_the_console import Console
from playwright.sync_api import expect

NAME = "(practice)"
MOST_STEPS = 40


def follow_the_lesson(console, lesson):
    """Does what the card says, and nothing else."""
    page = console.page
    if "the bots have" in lesson:
        page.get_by_role("button", name="Copy them").click()
        with page.expect_navigation():
            page.keyboard.press("ControlOrMeta+V")
    elif named := re.search(r"press (Mark (?:all )?as sent|Count for \w+)", lesson):
        console.press(named[1])
    elif typed := re.search(r"Type (\w+)", lesson):
        page.get_by_label("With the substitute").fill(typed[1])
        console.press(re.compile("^Replace$"))
    else:
        expect(page.locator("main .main")).to_have_count(1)
        console.click(page.locator("main .main"))


def test_the_cards_alone_lead_through_a_whole_match(gm, open_console):
    gm.start()
    real = gm.saved()
    console = open_console()
    console.press("Matches")
    console.press("Play a practice game")
    headings = []
    while "whole match" not in (lesson := console.page.locator(".practice").inner_text()):
        headings.append(lesson.splitlines()[0].removeprefix("Practice: "))
        assert len(headings) < MOST_STEPS, headings
        console.shoot(f"practice-{len(headings):02}")
        follow_the_lesson(console, lesson)
    assert {"a doubt", "a substitute", "the bots have sent you PMs"} <= set(headings)
    console.shoot("practice-end")
    console.press("Finish, and begin a match of my own")
    console.sees("Play a practice game")
    assert gm.saved() == real
    assert not Path("games/.practice").exists()


def test_it_is_no_match_of_the_gms_and_reaches_no_forum(gm):
    console = Console(gm, NAME)
    console.open("POST", "/matches/practice")
    assert "no match" in gm.refused("status")
    assert "<h1>Your matches" not in console.open("GET", "/matches").text
    refused = console.send("configure", **{"set-thread": "https://forum.example/viewtopic.php?t=1"})
    assert "no real thread" in refused.text


def test_the_bots_go_on_when_the_gm_strays(gm):
    console = Console(gm, NAME)
    console.open("POST", "/matches/practice")

    def paste():
        console.send("mark_sent")
        form = console.page(secrets=True).css_first("#form-practice")
        return console(form.attributes["action"].split("/")[-1].split("?")[0], text=form.css_first("textarea").text())

    console("start")
    paste()
    console("undo")
    paste()
    console("rule", post="5", pick="Marcy")
    console("remove", player="Dan")
    assert "A majority is reached: Marcus" in paste().text()
    console("close")
    assert "Entered 3 of 3 PMs" in paste().text()
