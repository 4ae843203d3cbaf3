"""The console in a real browser, for a GM who copies and pastes."""

import re
import subprocess
from pathlib import Path

import forum_pages
import pytest
from playwright.sync_api import expect
from table import CRUISE, PROGRAM, TOWN


@pytest.fixture
def address():
    with subprocess.Popen([*PROGRAM, "web", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True) as web:
        yield web.stdout.readline().strip()
        web.terminate()


def test_a_whole_match_from_an_empty_folder(open_console, address):
    console = open_console(address)
    page = console.page
    page.get_by_label("Sins of the Seven Seas").check()
    page.get_by_label("Name of the match").fill("spring/cruise")
    page.get_by_label("Your name on the forum").fill("Saffron")
    page.get_by_label("The sign-up list").fill("name,role\n" + CRUISE.replace(":", ",").replace(" ", "\n"))
    console.press("Create the match")
    console.sees("cannot name a match")
    expect(page.get_by_label("Your name on the forum")).to_have_value("Saffron")
    console.shoot("lobby")
    page.get_by_label("Name of the match").fill("cruise")
    console.press("Create the match")
    console.unfold("Settings")
    page.get_by_label("Day length").fill("36h")
    console.press("Save the settings")
    console.press("Show what will be dealt")
    console.sees("Pirates (3)")
    console.shoot("signup")
    console.press("Deal the roles and start")
    console.sees("All aboard!")
    console.shoot("opening")
    console.press("Open the outbox")
    expect(page.locator(".letter")).to_have_count(13)
    console.press("Mark as sent")
    console.shoot("outbox")
    console.press("Mark all as sent")
    console.go_on()

    console.paste(
        ("Bob", "<b>Ann</b>"),
        ("Cora", forum_pages.quote("xenforo2", "<b>Ann</b>") + "Agreed."),
        ("Dan", "I vote <b>Ann</b>"),
        ("Eli", "Nobody knows the sea better. <b>Vote: Skipper</b>"),
        ("Gil", "<b>Vote: Lou</b>"),
    )
    console.sees("Vote: Skipper")
    console.shoot("doubt")
    page.get_by_label("Another target").select_option("Ann")
    console.press(re.compile("^Count$"))
    expect(page.locator(".wagon").first).to_have_text(re.compile(r"Ann\s+3\s+Bob #1, Dan #3, Eli #4"))
    console.close_phase()
    console.sees("Ann is elected Captain")
    console.go_on()

    assert page.get_by_label("Kurt: kidnap").locator("option[value=Rex]").count() == 0
    console.order("Lou", "watch", "Kurt")
    console.shoot("night")
    page.get_by_label("PMs", exact=True).fill("Kurt: kidnap Bob\nRex: kidnap Bob\nMoe: take Bob\nGil: don't guard Bob")
    console.press("Read the PMs")
    console.shoot("replies")
    console.order("Moe", "kidnap", "Bob")
    console.close_phase("preview")
    console.go_on()
    console.sees("A question for Wes")
    console.shoot("question")
    console.press("Save Bob")
    console.close_phase()
    console.sees("Nobody is gone")
    console.go_on()

    console.paste(
        *((voter, "<b>Vote: Lou</b>") for voter in ("Kurt", "Rex", "Bob", "Moe")),
        *((voter, "<b>Vote: Kurt</b>") for voter in ("Lou", "Ann", "Gil", "Cora", "Bob", "Wes")),
        ("Dan", "<b>Vote: Eli</b>"),
    )
    console.tab("Day 1")
    console.shoot("day")
    for name in ("Thread", "Posts", "Forum", "Players", "History", "Settings"):
        console.tab(name)
        console.press("Show secrets")
        console.shoot(name.lower())
    console.tab("Day 1")
    console.close_phase()
    console.go_on()
    console.press("Photograph Kurt")
    for pirate in ("Rex", "Moe"):
        console.close_phase()
        console.go_on()
        console.close_phase()
        console.go_on()
        console.vote("Ann Bob Cora", pirate)
    console.close_phase()
    console.sees("The last Pirate is off the decks")
    console.go_on()
    console.shoot("ending")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    download.value.save_as("report.html")
    page.goto(Path("report.html").resolve().as_uri())
    expect(page.locator("body")).to_contain_text("Rebel")
    console.shoot("report")


def test_scripts_in_a_post_or_a_name_get_nowhere(gm, open_console):
    hostile = "<img src=x onerror=alert(1)>"
    gm.start("classic", [*TOWN.split(), f"{hostile}:townie"])
    gm.clear_outbox()
    console = open_console()
    script = "&lt;script&gt;confirm(2)&lt;/script&gt;"
    console.paste((hostile, "<b>Vote: Ann</b>"), ("Bob", f"<b>Vote: {script}</b>"))
    console.sees("Vote: <script>confirm(2)</script>")
    for name in ("Day 1", "Posts", "Outbox", "Players", "History"):
        console.tab(name)
        console.press("Show secrets")
        console.sees(hostile)
        assert console.page.locator("main img, main script").count() == 0


def test_copy_gives_the_forums_markup_or_rich_text(gm, open_console):
    opening = gm.start().out.strip()
    console = open_console()
    console.tab("Posts")
    editor = console.context.new_page()
    editor.set_content("<textarea></textarea><div contenteditable>&nbsp;</div>")
    for button, box in (("Copy", "textarea"), ("Copy as rich text", "div")):
        console.page.get_by_role("button", name=button, exact=True).first.click()
        editor.click(box)
        editor.keyboard.press("ControlOrMeta+V")
    assert editor.input_value("textarea") == opening
    assert editor.locator("div b, div strong").first.inner_text() == "Classic Mafia"


def test_a_dropped_file_is_read_and_a_change_from_the_terminal_shows_up(gm, open_console):
    gm.start()
    console = open_console()
    saved = forum_pages.page([("Ann", "<b>Vote: Bob</b>")])
    dropped = console.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'page.html')); return d }", saved
    )
    with console.page.expect_navigation():
        console.page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    assert gm.votes == {"Ann": "Bob"}
    console.notice_changes()
    gm("vote Cora Dan")
    expect(console.page.locator(".wagon")).to_have_count(2)
