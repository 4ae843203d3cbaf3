import pytest
from table import TOWN

NAMES = [seat.partition(":")[0] for seat in TOWN.split()]


def states(gm):
    return {each["to"] or each["kind"]: each["state"] for each in gm.json("send")}


def test_it_shows_what_waits_and_asks_first(gm, connect, board):
    connect()
    gm("start")
    for answer in ({}, {"paste": "n\n", "terminal": True}):
        said = gm.run("send", **answer)
        assert (said.status, "Kurt" in said.out, "Nothing was sent" in said.err) == (1, True, True)
    assert board.pms == board.posts_by() == []
    gm("send", paste="y\n", terminal=True)
    assert [pm.to for pm in board.pms] == NAMES
    assert [name for name in NAMES if "Goon" in board.pms_to(name)[0]] == ["Kurt"]
    assert "Nothing waits" in gm("send --yes").out
    assert (len(board.pms), len(board.posts_by())) == (7, 1)


def test_a_pm_goes_only_to_the_account_that_is_that_player(gm, connect, forum, board):
    board.members += ["a b", "Lee", "Jr", "Annabel"]
    connect(cast=[*TOWN.split(), "a_b:cop", "Lee, Jr:doctor", "Typo:townie"])
    board.members.remove("Typo")
    gm("player rename Typo Nobodyhere")
    gm("start")
    said = gm.run("send --yes")
    unreachable = {"Nobodyhere", "Lee, Jr"} if forum.name == "mybb" else {"Nobodyhere"}
    assert (said.status, set(states(gm))) == (1, unreachable)
    assert {pm.to for pm in board.pms} == {*NAMES, "a_b", "Lee, Jr"} - unreachable


def test_it_waits_out_a_flood_limit(gm, connect, board):
    board.flood = 40
    connect()
    gm("start")
    assert "Waiting" in gm("send --yes").err
    assert [pm.to for pm in board.pms] == NAMES


def test_a_full_inbox_holds_up_that_player_alone(gm, connect, board):
    board.full_inboxes = {"Bob"}
    connect()
    gm("start")
    assert "Bob has no room for another message." in gm.run("send --yes").err
    assert states(gm) == {"Bob": "waiting"}
    board.full_inboxes = set()
    gm("send --yes")
    assert sorted(pm.to for pm in board.pms) == NAMES


@pytest.mark.parametrize(("trouble", "words"), [("is_locked", "This thread is locked."), ("has_a_captcha", "captcha")])
def test_results_wait_behind_a_morning_post_that_is_refused(gm, playing, board, trouble, words):
    gm("next --force")
    gm("send --yes")
    gm.act("Ann investigate Kurt")
    gm("next --force")
    setattr(board, trouble, True)
    said = gm.run("send --yes")
    assert (said.status, words in said.err) == (1, True)
    assert states(gm) == {"morning": "waiting", "Ann": "waiting"}
    setattr(board, trouble, False)
    sent = gm("send --yes").err
    assert sent.index("Posted the morning post") < sent.index("Sent the PM to Ann")


def test_a_post_that_waits_for_a_moderator_is_put_to_the_gm(gm, playing, board):
    board.holds_posts_for_approval = True
    gm("player remove Fay")
    for _ in range(2):
        assert "--done" in gm.run("send --yes").err
    assert (len(board.unapproved), states(gm)) == (1, {"notice": "handed"})
    gm("send --again", gm.json("send")[0]["id"])
    gm.run("send --yes")
    assert len(board.unapproved) == 2
    board.posts.append(board.unapproved.pop())
    board.unapproved.clear()
    assert "Found on the forum already" in gm("send --yes").err


def test_an_item_can_be_withdrawn_or_marked_as_done_by_hand(gm, connect, board):
    connect()
    gm("start")
    ids = {each["to"]: each["id"] for each in gm.json("send")}
    gm("send --skip", ids["Ann"])
    gm("send --done", ids["Bob"])
    gm("send --yes")
    assert [pm.to for pm in board.pms] == NAMES[2:]


def test_a_count_is_made_again_if_the_thread_moves_on_at_the_last_moment(gm, playing, forum, board):
    def vote_once_it_is_counted(request):
        if 'kind = "tally"' in gm.file.read_text(encoding="utf-8"):
            forum.behave()
            board.post("Cora", "[b]Vote: Bob[/b]")

    board.post("Ann", "[b]Vote: Bob[/b]")
    # MyBB's form says nothing of new posts, so there the last look at the thread is what counts.
    setattr(forum, "before" if forum.name == "mybb" else "after", vote_once_it_is_counted)
    assert "counted again" in gm("send --count --yes").err
    _, count = board.posts_by()
    assert "Bob (2)" in count.replace("[nobbc]", "").replace("[/nobbc]", "")
    assert "Nothing has changed" in gm("send --count --yes").err


def test_a_ballot_that_was_closed_over_an_unread_vote_is_held(gm, playing, board):
    board.post("Ann", "[b]Vote: Bob[/b]")
    gm("next --force")
    assert "A vote was waiting on the forum" in gm.run("send --yes").err
    assert len(board.posts_by()) == 1
    gm("undo")
    gm("sync")
    assert gm.votes == {"Ann": "Bob"}


def test_what_is_undone_and_done_again_the_same_goes_out_once(gm, playing, board):
    gm("player remove Fay")
    gm("send --yes")
    assert "cannot be unseen" in gm("undo").err
    gm("player remove Fay")
    gm("send --yes")
    assert len(board.posts_by()) == 2


def test_the_first_post_keeps_up_until_the_gm_edits_it(gm, playing, board):
    gm("player replace Fay Neo")
    assert "Brought the first post up to date" in gm("send --yes").err
    assert "Neo" in board.posts_by()[0]
    board.posts[1].text = "My own words. " + board.posts[1].text
    gm("player replace Eli Zed")
    assert "you may have edited it" in gm("send --yes").err
    assert "Zed" not in board.posts_by()[0]


def test_a_long_post_goes_in_order_of_its_parts(gm, connect, board):
    connect("max_length=400")
    gm("start")
    gm("send --yes")
    assert board.posts_by() == gm.json("post opening")["parts"]
    assert len(board.posts_by()) > 2
