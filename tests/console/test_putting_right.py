"""In a real browser: nothing leaks, nothing typed is lost, no slip does harm, and each message is true."""

import re

import forum_pages
import pytest
from chance import new_gm
from cruise import sail
from playwright.sync_api import expect
from table import CRUISE, TOWN

from gmtool.match import access


@pytest.fixture
def day_one(gm, open_console):
    gm.start()
    gm.clear_outbox()
    console = open_console()
    console.go_on()
    console.tab("Day 1")
    return console


@pytest.fixture
def night_one(gm, open_console):
    sail(gm, "night 1")
    gm.clear_outbox()
    console = open_console()
    console.go_on()
    return console


def holds(gm):
    """When each post that is to wait may be published."""
    return [post.not_before for post in access.look(gm.file).state.posts if post.not_before]


def close_an_arrest(gm, cast):
    sail(gm, "day 1", cast=cast)
    gm.clear_outbox()
    gm.vote("Ann Bob Cora", "Kurt")


def test_the_final_vote_and_the_verdict_are_two_posts_with_one_rhythm(gm, open_console):
    with new_gm() as twin:
        close_an_arrest(twin, CRUISE)
        twin.resolve()
        when_one_is_asked = holds(twin)
    close_an_arrest(gm, CRUISE.replace("Pia:photographer", "Pia:vacationer"))
    console = open_console()
    console.close_phase()
    console.shoot("two-posts")
    final, verdict = (box.input_value() for box in console.page.get_by_label("The markup to paste").all())
    assert ("Final Vote" in final, "Pirate" in final, "Final Vote" in verdict) == (True, False, False)
    expect(console.page.get_by_role("button", name="Copy", exact=True)).to_have_count(2)
    console.sees("Publish this one at")
    assert (gm.phase, holds(gm)) == ("night 2", when_one_is_asked)
    assert holds(gm)[-1] < access.look(gm.file).state.phase.deadline


@pytest.mark.parametrize("screen", ["Players", "History", "Outbox"])
def test_back_and_reload_hide_the_secrets(gm, open_console, screen):
    gm.start()
    gm("override role Kurt godfather")
    console = open_console()
    console.tab(screen)
    for leave in (lambda: (console.tab("Posts"), console.page.go_back()), console.page.reload):
        console.press("Show secrets")
        assert "Godfather" in console.page.content()
        leave()
        expect(console.page.locator("header")).to_contain_text("Show secrets")
        console.lacks("Godfather")


def test_what_is_typed_outlives_another_form_and_holds_up_the_start(gm, open_console):
    gm.sign_up("classic", TOWN)
    console = open_console()
    page = console.page
    console.unfold("Settings")
    page.get_by_label("Day length").fill("36h")
    page.get_by_label("A paragraph of your own").fill("Fog rolls in.")
    page.get_by_label("More players").fill("Neo")
    console.press("Add them")
    expect(page.get_by_label("A paragraph of your own")).to_have_value("Fog rolls in.")
    page.get_by_role("button", name="Deal the roles and start").first.click()
    console.sees("Something that you typed is not saved yet")
    expect(page.get_by_label("Day length")).to_be_focused()
    console.shoot("unsaved")
    console.press("Save the settings")
    console.press("Deal the roles and start")
    console.sees("Fog rolls in.")
    assert gm.json("settings")["day_length"] == "36h"


def test_a_secret_that_was_typed_comes_back_only_with_the_secrets(gm, open_console):
    gm.sign_up("classic", "Ann Bob Cora Dan Eli")
    console = open_console()
    console.press("Show secrets")
    console.page.get_by_label("The roles, in your own words").fill("Goon, Bulletproof Cop, 3 VT")
    console.press("Hide secrets")
    console.page.get_by_role("button", name="Deal the roles and start").first.click()
    console.sees("Show secrets to see it")
    console.press("Show secrets")
    expect(console.page.get_by_label("The roles, in your own words")).to_have_value("Goon, Bulletproof Cop, 3 VT")


def test_an_old_settings_page_saves_only_what_was_changed_on_it(gm, day_one):
    day_one.tab("Settings")
    day_one.page.get_by_label("Title").fill("Harbour Lights")
    gm("settings timezone Asia/Tokyo")
    day_one.press("Save the settings")
    assert [gm.json("settings")[key] for key in ("timezone", "title")] == ["Asia/Tokyo", "Harbour Lights"]


def test_no_override_acts_on_a_list_that_was_left_at_choose(gm, open_console):
    sail(gm, "night 2")
    before, console = gm.saved(), open_console()
    console.tab("Players")
    console.press("Show secrets")
    for title in ("Replace or remove", "Names and nicknames", "last word"):
        console.unfold(title)
    console.shoot("overrides")
    for form in console.page.locator("details[open] form").all():
        form.get_by_role("button").first.click()
        expect(form.locator("select:invalid").first).to_be_focused()
    console.form("office").evaluate("form => form.noValidate = true")
    console.press("Appoint")
    console.sees("left empty, so nothing was done")
    assert gm.saved() == before


def test_a_bound_that_is_left_empty_stays(gm, day_one):
    day_one.paste(("Ann", "<b>Vote: Bob</b>"), ("Saffron", "Day 1 is open."), *[("Bob", "<b>Vote: Cora</b>")] * 2)
    day_one.unfold("Correct the count")
    day_one.page.get_by_label("Its last post").fill("3")
    day_one.press("Set the bounds")
    assert gm.votes == {"Bob": "Cora"}


def test_a_slow_double_click_marks_one_pm_and_there_is_a_way_back(gm, open_console):
    gm.start()
    console = open_console()
    console.press("Open the outbox")
    box = console.page.get_by_role("button", name="Mark as sent").first.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with console.page.expect_navigation():
        console.page.mouse.click(*spot)
    under_the_pointer = console.page.evaluate("([x, y]) => document.elementFromPoint(x, y).textContent", spot)
    assert under_the_pointer == "✓ Sent"
    console.page.mouse.click(*spot)
    assert len(gm.json("pm --all")) == 6
    console.press("Put it back")
    assert len(gm.json("pm --all")) == 7


def test_so_does_one_on_any_row_that_the_next_moves_up_to(gm, open_console):
    gm.sign_up("classic", "Ann Ada Abe Ari Avi Amy")
    console = open_console()
    console.page.clock.set_fixed_time(gm.now)
    box = console.page.get_by_label("Remove Ann").bounding_box()
    with console.page.expect_navigation():
        console.page.mouse.click(box["x"] + 8, box["y"] + 8)
    # The notice has moved the row down, so this puts it back under the pointer.
    console.page.locator(".notice").evaluate_all("all => all.forEach(each => each.remove())")
    console.page.mouse.click(box["x"] + 8, box["y"] + 8)
    console.sees("looked like a double click")
    assert len(gm.living) == 5


def test_a_vote_by_hand_that_made_a_majority_can_be_changed_where_it_stands(gm, day_one):
    day_one.vote("Ann Bob Cora", "Fay")
    day_one.unfold("Correct the count")
    day_one.page.get_by_label("Voter").select_option("Dan")
    day_one.page.get_by_label("Votes for").select_option("Fay")
    day_one.press("Enter the vote")
    day_one.sees("A majority is reached: Fay")
    day_one.vote("Eli", "Kurt")
    day_one.unfold("Correct the count")
    day_one.page.get_by_label("Change the vote of Dan").select_option("Kurt")
    day_one.shoot("correct")
    day_one.press("Change it")
    assert gm.votes == {"Ann": "Fay", "Bob": "Fay", "Cora": "Fay", "Dan": "Kurt", "Eli": "Kurt"}


def test_a_post_whose_vote_counts_is_not_called_ignored(gm, day_one):
    quoted = forum_pages.quote("xenforo2", "<b>Vote: Ann</b>")
    day_one.paste(("Ann", quoted + "No. <b>Vote: Bob</b>"), ("Cora", "<s><b>Vote: Dan</b></s> <b>Vote: Bob</b>"))
    notice = day_one.page.locator("details.notice")
    expect(notice).to_contain_text("Read 2 new posts: 2 votes counted.")
    expect(notice).not_to_contain_text("ignored")


def test_the_preview_begins_with_the_gap(gm, day_one):
    day_one.vote("Ann Bob", "Fay")
    day_one.posts += 20
    day_one.vote("Cora", "Fay")
    gm.wait(days=9)
    day_one.tab("Day 1")
    expect(day_one.page.locator(".main")).to_have_text("Paste posts")
    day_one.unfold("close early")
    day_one.press("Close Day 1")
    expect(day_one.page.locator("main section").first).to_contain_text(re.compile("unread.*3.*22", re.S))
    expect(day_one.page.locator(".main")).to_have_text("Read it first")
    day_one.shoot("gap")


def test_after_an_undo_the_post_on_offer_is_the_current_one(gm, day_one):
    day_one.vote("Ann Bob Cora Dan", "Fay")
    day_one.close_phase()
    undone, offered_at = day_one.page.get_by_label("The markup to paste").last.input_value(), day_one.page.url
    day_one.tab("History")
    day_one.press("Show secrets")
    day_one.press("Undo")
    for go in (lambda: day_one.tab("Day 1"), lambda: day_one.tab("Posts"), lambda: day_one.page.goto(offered_at)):
        go()
        on_offer = [box.input_value() for box in day_one.page.get_by_label("The markup to paste").all()]
        assert gm.post().strip() in on_offer
        assert undone not in on_offer


def test_a_refused_order_and_its_reply_stay_until_dealt_with(night_one):
    console = night_one
    console.page.get_by_label("PMs", exact=True).fill("Kurt: kidnap Rex")
    console.press("Read the PMs")
    console.order("Lou", "watch", "Kurt")
    console.tab("Players")
    console.tab("Night 1")
    console.press("Show the night")
    expect(console.page.locator("#unsent")).to_contain_text(re.compile("To Kurt.*Rex", re.S))
    console.shoot("refused")
    console.press("Mark as sent", console.page.locator("#unsent"))
    expect(console.page.locator("#unsent")).to_have_count(0)


@pytest.mark.parametrize(
    "page",
    [
        "<p>Lou: watch Kurt</p><p>Gil: guard Bob</p>",
        "<div><b>Lou:</b> watch Kurt<br><b>Gil</b>: <i>guard</i> Bob</div>",
        "<ul><li>Lou: watch Kurt</li><li>Gil:&nbsp;guard Bob</li></ul>",
        "<table><tr><td>Lou:</td><td>watch Kurt</td></tr><tr><td>Gil:</td><td>guard Bob</td></tr></table>",
    ],
)
def test_orders_copied_from_a_rich_text_page_are_read(night_one, page):
    console = night_one
    console.paste_page(page)
    console.sees("✓ watch Kurt")
    console.sees("✓ guard Bob")


def test_a_paragraph_is_kept_through_the_confirmations_and_an_undo(gm, open_console):
    gm.sign_up("classic", TOWN)
    console = open_console()
    console.page.get_by_label("A paragraph of your own").fill("Fog rolls in.")
    console.page.get_by_label("Send the roles first").check()
    console.press("Deal the roles and start")
    for _ in range(2):
        console.tab("Confirming")
        console.press("Begin without waiting")
        console.page.get_by_label("Do not wait").check()
        console.press("Begin the match")
        console.sees("Fog rolls in.")
        gm("undo")
        console.page.reload()


def test_the_preview_warns_of_a_pm_that_was_not_entered(night_one):
    console = night_one
    console.page.get_by_label("PMs", exact=True).fill("Gil: guard Bob\nKurtz: kidnap Ann")
    console.press("Read the PMs")
    console.unfold("close early")
    console.press("Close Night 1")
    console.sees("1 request still waits")
