"""The console offers only what it will take, says what it did, and keeps its own words to itself."""

import io
import re

import forum_pages
import pytest
from at_the_console import Console
from table import CRUISE, TOWN


def offered(console):
    return [each.attributes["value"] for each in console.page().css(".doubt [name=pick], .doubt [name=target] option")]


def test_a_doubt_offers_no_target_that_it_would_refuse(gm):
    gm.start("seven-seas", CRUISE)
    gm.thread("Ann: [b]Vote: Ann and Bob[/b]")
    console = Console(gm)
    assert "Bob" in offered(console)
    assert "Ann" not in offered(console)
    assert "Remember" not in console.page().css_first(".doubt").text()


def test_a_vote_from_an_unknown_account_becomes_its_players(gm):
    gm.start()
    gm.thread("Stranger: [b]Vote: Bob[/b]")
    Console(gm)("rule", post="1", voter="Dan")
    assert gm.votes == {"Dan": "Bob"}
    assert "Stranger" in gm("thread --by Dan").out
    assert "counted for Bob" in gm("why Dan").out
    gm("review --post 1 --ignore")
    gm("review --post 1 --as Ann")
    assert gm.votes == {"Dan": "Ann"}


def test_a_request_that_is_carried_out_closes(gm):
    gm.start()
    gm.thread("Dan: @mod please replace me", "Eli: @mod vote count please", "Fay: @mod can we have longer?")
    gm("player replace Dan Neo")
    gm.vote("Ann", "Bob")
    gm.thread("Saffron: " + gm("tally").out.replace("\n", "\n  "))
    assert [request["author"] for request in gm.json("requests")["requests"]] == ["Fay"]


def test_a_request_that_is_read_after_it_was_carried_out_does_not_open(gm):
    gm.start()
    gm("player replace Dan Neo")
    gm.thread("Dan: @mod please replace me")
    assert gm.json("requests")["requests"] == []


def test_a_night_that_stops_at_a_question_says_that_it_closed(gm):
    gm.start("werewolf", "Ann:witch Bob:villager Cora:villager Dan:villager Eli:villager Kurt:werewolf")
    gm.vote_out("Eli")
    gm.act("Kurt maul Bob")
    console = Console(gm)
    form = {"screen": "preview", "force": "1", "stamp": console.open("GET", "/match/match/stamp").text}
    page = console.open("POST", "/match/match/do/close", data=form, follow_redirects=True).text
    assert gm.asked == "Ann"
    assert "It is closed, and there is no post yet" in page
    assert "question" not in page


def test_no_label_or_id_of_gmtools_own_is_shown(gm):
    gm.start("seven-seas", CRUISE)
    gm("read -", paste="Ann: [b]Vote: Bob or Dan[/b]\nBob: [b]Vote: Dan[/b]")
    gm("vote Eli Dan")
    console = Console(gm)
    pages = [console("rule", post="h1", target="Bob"), console("remove", player="Cora")]
    pages += [console.page(screen, secrets) for screen in ("", "thread", "history") for secrets in (False, True)]
    for page in pages:
        assert not re.search(r"\b[hp]\d\b|night-watchman", page.css_first("main").text(separator=" "))
    assert "Night Watchman" in gm("status --secrets").out


@pytest.mark.parametrize("paste", [{"text": "I would like to kill Bob."}, {"html": "<p>I kill Bob.</p>"}, {}])
def test_a_pm_that_cannot_be_read_gets_advice_about_pms(gm, paste):
    gm.start()
    gm.resolve()
    advice = re.search(r'class="error".*?</p>', Console(gm).send("pms", **paste).text, re.S)[0]
    assert "NAME: words" in advice
    assert not re.search("thread|bold|post", advice)


def test_a_count_of_one_day_needs_players_and_keeps_its_files(gm):
    console, form = Console(gm), {"form": "count", "rules": "classic", "forum": "phpbb"}
    page = io.BytesIO(forum_pages.page([("Ann", "<b>Vote: Bob</b>")]).encode())
    refused = console.open("POST", "/count", data=form | {"files": (page, "page.html")})
    assert "needs the living players" in refused.text
    kept = re.search(r'name="pastes" value="(\w+)"', refused.text)[1]
    assert "Bob (1)" in console.open("POST", "/count", data=form | {"players": "Ann\nBob\nCora", "pastes": kept}).text


def test_the_new_match_form_keeps_its_game(open_console):
    console = open_console()
    console.page.get_by_label("Inquisition").check()
    console.tab("Count one day")
    console.tab("Matches")
    assert console.page.get_by_label("Inquisition").is_checked()


@pytest.mark.parametrize("asked", ["vote count please. Can I protect myself?", "a vote count and an extension?"])
def test_a_count_does_not_answer_what_else_was_asked(gm, asked):
    gm.start()
    gm.thread(f"Eli: @mod {asked}")
    gm.vote_out("Fay")
    assert [request["kind"] for request in gm.json("requests")["requests"]] == ["question"]


@pytest.mark.parametrize(
    "pm",
    [
        "Kurt will do the kill on Bob, and I'll block Dan",
        "Block Dan. Kurt is killing Bob",
        "Send Kurt to kill Bob. I block Dan",
    ],
)
def test_a_kill_that_is_sent_for_a_teammate_is_put_to_the_gm(gm, pm):
    gm.start("classic", f"{TOWN} Gil:townie Rex:mafia-roleblocker")
    gm.resolve()
    assert "waits for your ruling" in gm("inbox -", paste=f"Rex: {pm}").out
    assert "is in: block Dan" in gm("inbox -", paste="Rex: Block Dan. Ann thinks that Eli will kill Bob.").out


def test_ruling_on_a_pm_answers_the_question_that_it_was(gm):
    gm.start("classic", f"{TOWN} Gil:cop")
    gm.resolve()
    gm("inbox -", paste="Gil: Hiya! Can I have a look at Kurt tonight please? He is too quiet.")
    console = Console(gm)
    number = console.page(secrets=True).css_first("#held [name=number]").attributes["value"]
    console("rule_on_pm", number=number, pick="investigate Kurt")
    assert gm.json("requests --secrets")["requests"] == []
