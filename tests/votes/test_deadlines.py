import json
from datetime import UTC, datetime

import pytest
from cruise import sail
from table import TOWN


def post_at(gm, time, voter, target):
    post = {"number": 90, "author": voter, "bbcode": f"[b]Vote: {target}[/b]", "time": time}
    return gm("read -", paste=json.dumps(post))


@pytest.mark.parametrize(
    ("typed", "deadline"),
    [
        ("36h", "2031-03-05T00:00"),
        ("+12h", "2031-03-06T00:00"),
        ("-2h", "2031-03-05T10:00"),
        ("fri 20:00", "2031-03-07T19:00"),
        ("FRIDAY 8pm", "2031-03-07T19:00"),
        ("tomorrow 9:30", "2031-03-04T08:30"),
        ("20:00 UTC", "2031-03-03T20:00"),
        ("2031-04-01 20:00", "2031-04-01T18:00"),
        ("2031-04-01T20:00-04:00", "2031-04-02T00:00"),
    ],
)
def test_moving_the_deadline(gm, typed, deadline):
    gm.start("classic", TOWN, "timezone=Europe/Paris")
    gm(f"deadline {typed}")
    assert gm.json("deadline")["deadline"] == f"{deadline}:00+00:00"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("+99999d", "year"),
        ("04/05/2031 20:00", "only one way"),
        ("2031-03-30 02:30", "never comes"),
        ("2031-10-26 02:30", "comes twice"),
    ],
)
def test_an_ambiguous_time_is_refused(gm, typed, said):
    gm.start("classic", TOWN, "timezone=Europe/Paris")
    assert said in gm.refused(f"deadline {typed}")


def test_a_deadline_stays_right_across_a_clock_change(gm):
    gm.now = datetime(2031, 3, 29, 11, tzinfo=UTC)
    assert "Monday 31 March 2031, 13:00 CEST (UTC+02:00)" in gm.start("classic", TOWN, "timezone=europe/paris").out


def test_the_clock_alone_moves_nothing_but_lets_next_close(gm):
    gm.start()
    assert "--force" in gm.refused("next")
    gm.wait(hours=49)
    assert "It has passed." in gm("status").out
    assert gm.phase == "day 1"
    gm("next")
    assert gm.phase == "night 1"


def test_a_late_post_is_reported_and_counts_only_if_the_gm_says(gm):
    gm.start()
    gm.wait(hours=50)
    assert "deadline" in post_at(gm, "2031-03-05T12:30Z", "Ann", "Bob").out
    assert gm.votes == {}
    gm("review --post 90 --as Bob")
    assert gm.votes == {"Ann": "Bob"}


def test_seven_seas_votes_count_until_the_final_vote(gm):
    sail(gm, "day 1")
    gm.wait(hours=50)
    post_at(gm, "2031-03-05T12:30Z", "Ann", "Bob")
    assert gm.votes == {"Ann": "Bob"}


def test_a_late_order_counts_only_if_the_gm_says(gm):
    sail(gm, "night 1")
    gm.wait(hours=26)
    assert "after the deadline" in gm.refused("act Lou watch Bob --at 13:00")
    gm("act Lou watch Bob --at 13:00 --late")
    gm.resolve()
    assert "result on Bob" in gm.pm("Lou")


def test_the_order_sent_last_stands_whenever_it_is_entered(gm):
    sail(gm, "night 1")
    gm.wait(hours=5)
    gm.act("Lou watch Bob --at 15:00", "Lou watch Cora --at 14:00")
    assert [order["order"] for order in gm.state["orders"]] == ["watch Bob"]


@pytest.mark.parametrize(
    ("typed", "utc", "offset"),
    [
        ("2031-07-04 14:00 EST", "2031-07-04T18:00", "UTC-04:00"),
        ("2031-07-04 14:00 EDT", "2031-07-04T18:00", "UTC-04:00"),
        ("2031-12-04 14:00 edt", "2031-12-04T19:00", "UTC-05:00"),
        ("2031-07-04 14:00 PST", "2031-07-04T21:00", "UTC-07:00"),
        ("2031-07-04 14:00 CET", "2031-07-04T12:00", "UTC+02:00"),
        ("2031-12-04 14:00 CEST", "2031-12-04T13:00", "UTC+01:00"),
    ],
)
def test_an_abbreviation_means_the_clocks_of_its_region(gm, typed, utc, offset):
    gm.start()
    assert offset in gm("deadline", typed).err
    assert gm.state["deadline"].startswith(utc)
