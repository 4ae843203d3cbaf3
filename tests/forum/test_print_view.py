"""SMF's print view, pasted as text."""

PRINTED = """Marsh Forum
Games => Mafia => Topic started by: Saffron on June 02, 2031, 07:00:00 PM

Title: Re: Salt Marsh Mafia
Post by: Ann on June 02, 2031, 07:05:10 PM
Vote: Kurt
Title: Re: Salt Marsh Mafia
Post by: Bob on June 02, 2031, 07:06:00 PM
Quote from: Ann on June 02, 2031, 07:05:10 PM
Vote: Kurt
Why him?
Title: Re: Salt Marsh Mafia
Post by: Cora on June 02, 2031, 07:09:00 PM
Vote: Dan
Text only | Text with Images
SMF 2.1.4 © 2023, Simple Machines
"""


def test_each_post_has_its_author_and_a_quoted_vote_is_only_a_doubt(gm):
    gm.start()
    gm("settings vote_style plain")
    gm("read -", paste=PRINTED)
    assert gm.votes == {"Ann": "Kurt", "Cora": "Dan"}
    assert [doubt["author"] for doubt in gm.json("review")["doubts"]] == ["Bob"]
    assert gm.json("thread --by Cora")["posts"][0]["text"] == "Vote: Dan"


def test_a_heading_that_a_player_types_starts_no_post(gm):
    gm.start()
    gm.thread("Ann: Look:\nTitle: Re: Mafia\nPost by: Bob on June 02, 2031, 07:06:00 PM\nHello")
    assert [post["author"] for post in gm.json("thread")["posts"]] == ["Ann"]
