"""In a real browser, against the stand-in forum, with no terminal."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from stand_in import server
from stand_in.board import PASSWORD, Board

NAMES = "Ann Bob Cora Dan Eli Fay Kurt".split()
SETUP = "Mafia Roleblocker, Town 2-Shot Odd-Night Cop, Doctor, 4 VT"
MOST_LOOKS = 60


@pytest.fixture
def forum(gm):
    with server.running("mybb", Board(list(NAMES), lambda: gm.now)) as it:
        yield it


def finish(console):
    expect(console.page.locator("#busy")).to_have_count(0)
    console.page.wait_for_load_state()


def log_in(console, password=PASSWORD):
    console.page.get_by_label("Your password there").fill(password)
    console.press("Log in")


def follow(console, *steps):
    """Each is what the main button must then say."""
    for step in steps:
        expect(console.page.locator(".main")).to_contain_text(step)
        console.click(console.page.locator(".main"))
        finish(console)


def test_a_setup_of_ones_own_from_sign_up_to_the_report(gm, forum, open_console):
    board, console = forum.board, open_console()
    page = console.page
    page.get_by_label("Name of the match").fill("harbour")
    page.get_by_label("Your name on the forum").fill("Saffron")
    page.get_by_label("Forum software").select_option("mybb")
    page.get_by_label("The sign-up list").fill("Players:\n" + "\n".join(f"{n}. {x}" for n, x in enumerate(NAMES, 1)))
    page.get_by_label("The thread's address").fill(forum.thread)
    console.press("Create the match")
    console.shoot("sign-up")
    console.press("Show what will be dealt")
    page.get_by_label("The roles, in your own words").fill(SETUP)
    console.press("Use these roles")
    console.sees("2-Shot Odd-Night Cop")
    console.unfold("Who gets which role")
    page.get_by_label("The role of Kurt").fill("Mafia Roleblocker")
    page.get_by_label("The role of Ann").fill("Town 2-Shot Odd-Night Cop")
    console.press("Save the roles")
    console.sees("Fixed: Ann is")
    console.shoot("setup")

    console.tab("Forum")
    console.shoot("log-in")
    log_in(console)
    console.sees("Logged in")
    follow(console, "Go on", "Deal the roles and start", "See what waits")
    console.shoot("waiting")
    follow(console, "Post and send it all")
    assert [name for name in NAMES if "Roleblocker" in board.pms_to(name)[0]] == ["Kurt"]

    gm.wait(hours=1)
    for voter in ("Ann", "Bob", "Cora"):
        board.post(voter, "[b]Vote: Fay[/b]")
    board.post("Dan", "[b]Vote: the quiet one[/b]")
    board.post("Eli", "@mod: can the Doctor protect twice?")
    follow(console, "Go on", "Read the forum")
    console.sees("can the Doctor protect twice?")
    assert page.locator(".wagon a").first.get_attribute("href").startswith(forum.home)
    console.shoot("connected-day")
    console.press("Done")
    page.get_by_label("Another target").select_option("Fay")
    console.press(re.compile("^Count$"))
    follow(console, "Preview, and close Day 1", "Close Day 1", "Post and send it all")

    gm.wait(hours=1)
    board.pm("Kurt", "kill Bob")
    board.pm("Ann", "I'll check Kurt tonight")
    follow(console, "Go on", "Read the forum")
    console.sees("✓ investigate Kurt")
    console.shoot("connected-night")
    console.close_phase()
    follow(console, "Post and send it all")
    assert re.search("Kurt.*not Town", board.pms_to("Ann")[-1])

    gm.wait(hours=1)
    for voter in ("Ann", "Cora", "Dan"):
        board.post(voter, "[b]Vote: Kurt[/b]")
    follow(console, "Go on", "Read the forum", "Preview, and close Day 2", "Close Day 2")
    follow(console, "Post and send it all", "Go on")
    assert len(set(board.posts_by())) == len(board.posts_by())
    assert "Odd-Night Cop" in board.posts_by()[-1]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    download.value.save_as("report.html")
    page.goto(Path("report.html").resolve().as_uri())
    expect(page.locator("body")).to_contain_text("Victory: Town")


@pytest.fixture
def logged_out(gm, forum, open_console):
    gm.start("classic", "Ann:cop Bob Cora Dan Eli Fay Kurt:goon", f"thread={forum.thread}")
    console = open_console()
    console.tab("Forum")
    return console


def test_a_wrong_password_is_tried_once_and_kept_nowhere(forum, logged_out, safe):
    log_in(logged_out, "tr0ub4dor")
    logged_out.sees("That is not the right password.")
    logged_out.lacks("tr0ub4dor")
    assert "tr0ub4dor" not in logged_out.page.evaluate("JSON.stringify(sessionStorage)")
    assert (forum.board.logins, safe.kept) == (["tr0ub4dor"], {})


def test_a_refusal_is_shown_in_the_forums_words_and_the_item_waits(forum, logged_out):
    log_in(logged_out)
    forum.board.full_inboxes = {"Bob"}
    logged_out.press("Show secrets")
    follow(logged_out, "Post and send it all")
    expect(logged_out.page.get_by_role("alert")).to_contain_text("Bob has no room for another message.")
    expect(logged_out.page.locator(".message summary")).to_have_text([re.compile("To Bob")])
    logged_out.shoot("bounced")


def test_the_watch_sends_and_reads_and_says_what_it_did(gm, forum, logged_out):
    log_in(logged_out)
    logged_out.press("Show secrets")
    logged_out.unfold("Keep watch")
    logged_out.press("Start watching")
    for _ in range(MOST_LOOKS):
        if "It last read the forum" in logged_out.page.content():
            break
        logged_out.page.wait_for_timeout(500)
        logged_out.tab("Forum")
        logged_out.press("Show secrets")
    logged_out.unfold("What the watch has done")
    logged_out.shoot("watch")
    assert [pm.to for pm in forum.board.pms] == ["Saffron", *NAMES]
    logged_out.press("Stop watching")
    logged_out.sees("Keep watch while you are away")


def test_plain_http_to_another_machine_needs_a_tick(gm, logged_out):
    logged_out.page.get_by_label("The address of the game's thread").fill("http://forum.invalid/showthread.php?tid=7")
    logged_out.press("Change the address")
    log_in(logged_out)
    logged_out.sees("tick “Allow plain http”")
    expect(logged_out.page.get_by_label("Allow plain http")).not_to_be_checked()


def test_with_no_login_each_pm_has_a_link_that_fills_in_the_form(forum, logged_out):
    logged_out.tab("Outbox")
    logged_out.lacks("private.php")
    logged_out.press("Show secrets")
    links = logged_out.page.locator(".letter .address a")
    expect(links).to_have_count(len(NAMES))
    assert links.first.get_attribute("href").startswith(f"{forum.home}private.php")


def test_the_blue_button_leads_back_to_a_vote_that_was_missed(gm, forum, logged_out):
    log_in(logged_out)
    gm("send --yes")
    forum.board.post("Ann", "[b]Vote: Bob[/b]")
    gm.wait(hours=1)
    gm("next --force")
    logged_out.press("Show secrets")
    follow(logged_out, "Post and send it all", "Undo the close")
    logged_out.press("Undo")
    follow(logged_out, "Go on", "Read the forum")
    assert gm.votes == {"Ann": "Bob"}
