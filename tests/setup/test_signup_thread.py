"""The sign-up thread, spectators and reserves."""

import pytest


@pytest.fixture
def sign_ups(gm):
    gm("new match --rules classic --gm Saffron --set", "setup=Goon, 2 VT")
    return gm


def lists(gm):
    status = gm.json("status")
    return [player["name"] for player in status["players"]], status["spectators"], status["reserves"]


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("/in", 0),
        ("Go on then, [b]/IN[/b]!", 0),
        ("Looks good. [b]In.[/b]", 0),
        ("/spectate", 1),
        ("/in to spectate", 1),
        ("[b]reserve[/b]", 2),
        ("/in as a sub", 2),
        ("[quote=Bob]/in[/quote] Have fun", None),
        ("See forum.example/in for the rules", None),
        ("I might /in later", None),
        ("Can I still /in?", None),
        ("I am not [b]in[/b]", None),
        ("/in for Bob", None),
    ],
)
def test_only_an_authors_own_plain_act_is_taken(sign_ups, words, place):
    sign_ups.thread(f"Ann: {words}")
    assert list(lists(sign_ups)) == [["Ann"] if each == place else [] for each in range(3)]


def test_one_that_is_hedged_is_shown(sign_ups):
    assert "might /in later" in sign_ups.thread("Ann: I might /in later").out


def test_those_beyond_the_table_wait_and_take_the_free_seats_in_order(sign_ups):
    sign_ups.thread("Zed: /reserve", *(f"{name}: /in" for name in ("Ann", "Bob", "Cora", "Dan", "Eli")))
    assert lists(sign_ups) == (["Ann", "Bob", "Cora"], [], ["Zed", "Dan", "Eli"])
    sign_ups.thread("Bob: /spectate")
    assert lists(sign_ups) == (["Ann", "Cora", "Dan"], ["Bob"], ["Zed", "Eli"])


@pytest.mark.parametrize("numbers", [("#1 ", "#2 ", "#3 "), ("", "", "")])
def test_a_page_that_is_read_again_changes_nothing(sign_ups, numbers):
    page = "{}Ann: /in\n{}Bob: /in\n{}Ann: /out\n".format(*numbers)
    sign_ups("read -", paste=page)
    sign_ups("player remove Bob")
    sign_ups("read -", paste=page)
    assert lists(sign_ups)[0] == []


def test_the_games_thread_may_start_again_and_a_spectator_never_votes(sign_ups):
    sign_ups.thread("Ann: /in", "Bob: /in", "Cora: /in", "Zed: /spectate")
    sign_ups("start")
    sign_ups.posts = 0
    said = sign_ups.thread("Ann: [b]Vote: Bob[/b]", "Zed: [b]Vote: Bob[/b]")
    assert (sign_ups.votes, sign_ups.doubts) == ({"Ann": "Bob"}, [])
    assert "its author is a spectator" in said.out


def test_a_spectator_is_told_their_topic_and_gets_pms_of_their_own(gm):
    gm.start()
    gm("player replace Ann Neo")
    gm.clear_outbox()
    gm("player add Ann --spectator")
    gm("settings topic.out https://forum.example/t/9")
    gm("override pm Ann Enjoy the show.")
    assert [pm["to"] for pm in gm.json("pm")] == ["Ann", "Ann"]
    assert "forum.example/t/9" in gm("pm Ann --mark-sent").out
    assert gm.json("pm") == []
    gm("player add Zed --spectator")
    assert "was a spectator" in gm("player replace Bob Zed").err
    assert lists(gm)[1] == ["Ann"]


def test_a_groups_topic_is_told_to_its_members_alone(gm):
    gm.start("classic", "Ann:Neighbor Bob:Neighbor Cora:mason Dan:mason Kurt:goon")
    gm.clear_outbox()
    gm("settings topic.neighbors https://forum.example/t/3")
    assert {pm["to"] for pm in gm.json("pm") if "forum.example/t/3" in pm["text"]} == {"Ann", "Bob"}
    assert len(gm.json("pm")) == 2
