import pytest

pytestmark = pytest.mark.usefixtures("playing")


def chatter(board, posts):
    for number in range(posts):
        board.post(("Eli", "Fay")[number % 2], f"Thought number {number}.")


def test_it_reads_every_page_once_and_no_more_than_it_needs(gm, forum, board):
    board.post("Ann", "[b]Vote: Bob[/b]")
    chatter(board, 60)
    board.post("Cora", "[b]Vote: Bob[/b]")
    assert gm.json("sync")["new"] == 62
    assert gm.votes == {"Ann": "Bob", "Cora": "Bob"}
    assert gm.json("tally")["gaps"] == []
    gm("next --force")
    gm("send --yes")
    forum.requests.clear()
    assert gm.json("sync")["new"] == 0
    assert len([each for each in forum.requests if "topic" in each.path or "thread" in each.path]) == 1


@pytest.mark.parametrize("later_posts", [0, 20])
def test_an_edited_vote_and_a_deleted_one_are_doubts(gm, board, later_posts):
    edited, deleted = board.post("Ann", "[b]Vote: Bob[/b]"), board.post("Cora", "[b]Vote: Bob[/b]")
    chatter(board, later_posts)
    gm("sync")
    edited.text = "[b]Vote: Dan[/b]"
    board.posts.remove(deleted)
    gm("sync")
    assert sorted(doubt["author"] for doubt in gm.doubts) == ["Ann", "Cora"]


def test_a_changed_vote_in_the_very_next_post_is_no_edit(gm, board):
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm("sync")
    board.post("Ann", "[b]Vote: Dan[/b]")
    gm("sync")
    assert (gm.votes, gm.doubts) == ({"Ann": "Dan"}, [])


def test_each_order_is_entered_and_answered_once_and_the_last_stands(gm, board):
    gm("next --force")
    gm("send --yes")
    for target in "Bob Cora Dan Eli Fay Bob Cora".split():
        board.pm("Kurt", f"kill {target}")
    assert [len(gm.json("sync")["pms"]) for _ in range(2)] == [7, 0]
    gm("send --yes")
    assert "".join(board.pms_to("Kurt")[1:]).count("kill") == 7
    gm("next --force")
    assert gm.out == {"Cora"}


def test_a_strangers_pm_is_not_opened(gm, board):
    private = board.pm("Zed", "Are you coming on Sunday?")
    assert "PMs from Zed" in gm("sync").err
    assert not private.is_read


def test_a_pm_that_is_no_order_still_reaches_the_gm(gm, board):
    board.pm("Bob", "My cat walked over the keyboard earlier.")
    gm("sync")
    assert [each["author"] for each in gm.json("requests --secrets")["requests"]] == ["Bob"]


def test_a_player_is_told_when_the_gm_enters_a_pm_that_could_not_be_read(gm, playing, board):
    gm("next --force")
    gm("send --yes")
    board.pm("Ann", "I shall check the cook.")
    gm("send --yes")
    gm("review --as", "investigate Kurt", gm.json("review --secrets")["pms"][0]["id"])
    gm("send --yes")
    assert "is in: investigate Kurt" in board.pms_to("Ann")[-1]
