"""In a real browser: the thread, the set-up, the night's rulings and the lobby."""

import re

import pytest
from cruise import sail
from playwright.sync_api import expect
from sampling import sample
from table import TOWN

from gmtool.web.screens import roles

FOCUSED = "(at => at.matches('body, div') ? '' : (at.labels?.[0] ?? at).innerText)(document.activeElement)"


@pytest.fixture
def thread(gm, open_console):
    gm.start()
    gm.clear_outbox()
    gm.thread(
        "Saffron: Day 1 is open.",
        "Ann: Kurt smells of herring. [b]Vote: Kurt[/b]",
        "Bob: [b]Intent to vote: Ann[/b]",
        "Cora: Fay, then.",
        "Dan: [b]Vote: Fay[/b]",
        "Saffron: [b]Vote count[/b]\nKurt (1): Ann\nEli (1): Dan",
    )
    gm.posts += 3
    gm.thread("Ann: Still herring.")
    gm("player replace Eli Neo --at 4")
    console = open_console()
    console.tab("Thread")
    return console


def test_the_thread_shows_what_became_of_each_post_and_where_things_fell(thread):
    rows = thread.page.locator(".post, .change")
    expect(rows.nth(1)).to_contain_text("counted")
    expect(rows.nth(2)).to_contain_text("ignored")
    expect(rows.nth(4)).to_have_text("Here Neo takes over a seat.")
    expect(rows.nth(7)).to_have_text("Posts 7 to 9 are unread.")
    thread.shoot("thread-day")


def test_any_post_can_be_overruled_where_it_stands(gm, thread):
    thread.page.locator("#post-4 summary").click()
    thread.page.get_by_label("Post 4 counts for").select_option("Fay")
    thread.press("Count it", thread.page.locator("#post-4"))
    thread.page.locator("#post-2 summary").click()
    thread.press("Strike it", thread.page.locator("#post-2"))
    assert gm.votes == {"Cora": "Fay", "Dan": "Fay"}


def test_it_can_be_searched_and_shows_one_players_posts(thread):
    thread.page.get_by_label("With the words").fill("HERRING")
    thread.press("Find")
    assert thread.page.locator(".post").evaluate_all("all => all.map(each => each.id)") == ["post-2", "post-10"]
    thread.tab("Players")
    thread.press("posts of Bob")
    expect(thread.page.locator(".post")).to_have_text([re.compile("Intent")])


def test_the_audit_leads_to_the_post_that_explains_a_difference(thread):
    thread.press("Audit")
    thread.sees("It has Dan on Neo, and gmtool on Fay")
    thread.page.get_by_label("As it stood at post").fill("2")
    thread.press("Show it")
    expect(thread.page.locator(".shown")).not_to_contain_text("Fay (1)")
    thread.shoot("audit")
    thread.press("post 5")
    expect(thread.page.locator(".post:target")).to_contain_text("Vote: Fay")


def test_the_lobby_says_where_each_match_stands(gm, thread):
    gm.thread("Bob: [b]Vote: Skipper[/b]")
    gm("new other --rules werewolf")
    thread.press("Matches")
    expect(thread.page.locator(".summary")).to_have_text(
        [re.compile(r"match.*Day 1, until .*1 doubt", re.S), re.compile("other.*more players", re.S)]
    )
    thread.shoot("matches")


def test_a_named_setup_is_shown_and_weighed_before_it_is_dealt(gm, open_console, monkeypatch):
    monkeypatch.setattr(roles, "GAMES_WEIGHED", sample(300, roles.GAMES_WEIGHED))
    gm.sign_up("classic", "Ann Bob Cora Dan Eli Fay Gil Hana Kurt")
    console = open_console()
    console.press("Show what will be dealt")
    console.page.get_by_label("The roles, in your own words").fill("2 Goons, Space Wizard, 6 VT")
    console.press("Use these roles")
    expect(console.page.locator(".error")).to_contain_text("Space")
    console.unfold("Or a named setup")
    console.press("matrix6")
    console.press("Weigh it")
    expect(console.page.locator(".share")).to_have_count(2, timeout=90_000)
    console.shoot("weighed")
    shown = console.page.locator("#setup").inner_text().partition("WHAT WILL BE DEALT")[2]
    expect(console.page.get_by_label("The roles, in your own words")).to_have_value("matrix6")
    console.press("Deal the roles and start")
    assert {row["role"].split("-")[-1] for row in gm.state["players"]} <= set(re.findall(r"\w+", shown.lower()))


def test_a_running_match_is_taken_over(gm, open_console):
    gm.sign_up("classic", TOWN.replace("Ann:townie", "Ann:2-shot-cop"))
    console = open_console()
    console.press("Show what will be dealt")
    console.unfold("Take over a running match")
    console.page.get_by_label("Fay is out").check()
    console.page.get_by_label("Uses left to Ann").fill("1")
    console.page.get_by_label("It is now").fill("night 2")
    console.shoot("adopt")
    console.press("Take it over")
    assert (gm.phase, gm.out, gm.json("pm --all")) == ("night 2", {"Fay"}, [])
    assert gm.player("Ann")["uses"] == {"investigate": 1}


def test_players_confirm_before_the_match_begins(gm, open_console):
    gm.sign_up("classic", TOWN)
    console = open_console()
    console.page.get_by_label("Send the roles first").check()
    console.press("Deal the roles and start")
    console.go_on()
    console.press("Ann has confirmed")
    console.sees("6 of 7")
    console.shoot("confirming")
    console.press("Begin without waiting")
    console.page.get_by_label("Do not wait").check()
    console.press("Begin the match")
    assert gm.phase == "day 1"


def test_a_pm_that_waits_is_ruled_on_and_a_team_gives_one_order(gm, open_console):
    sail(gm, "night 1")
    gm.clear_outbox()
    gm("inbox -", paste="Lou: I shall watch the cook.\n")
    console = open_console()
    console.press("Show the night")
    console.shoot("held")
    console.page.get_by_label("Their order").fill("watch Kurt")
    console.press("Enter it", console.page.locator("#held"))
    console.order("Pirates", "kidnap", "Bob")
    console.sees("✓ watch Kurt")
    gm.resolve()
    assert gm.out == {"Bob"}


def test_roles_and_one_days_count_need_no_match(open_console):
    console = open_console()
    page = console.page
    console.press("Roles and balance")
    page.get_by_label("A role, in your own words").fill("Mafia Ascetic Roleblocker")
    console.press("Show its PM")
    expect(page.locator(".shown")).to_contain_text("Ascetic Roleblocker")
    console.shoot("roles")
    console.press("Count one day")
    page.get_by_label("The living players").fill("Ann\nBob\nCora")
    page.get_by_label("Your name on the forum").fill("Saffron")
    page.get_by_label("The day's posts").fill("#1 Ann: [b]Vote: Bob[/b]\n#2 Saffron: Vote count\nCora (1): Ann")
    console.press("Count, and audit")
    console.sees("It has Ann on Cora, and gmtool on Bob")
    console.shoot("count")


def test_a_day_is_played_by_keyboard_alone(gm, open_console):
    gm.start()
    gm.vote("Ann Bob Cora", "Fay")
    gm.thread("Dan: [b]Vote: Skipper[/b]")
    console = open_console()
    page = console.page

    def tab_to(words):
        for _ in range(80):
            if words in page.evaluate(FOCUSED):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {words}")

    def enter(words):
        tab_to(words)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    tab_to("Another target")
    page.keyboard.type("Fay")
    enter("Count")
    enter("Open the outbox")
    for _ in range(7):
        enter("Mark as sent")
    for words in ("Go on", "Preview, and close", "Close Day 1"):
        enter(words)
    assert (gm.out, gm.json("pm --all")) == ({"Fay"}, [])
