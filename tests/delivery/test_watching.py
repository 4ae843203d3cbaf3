import pytest
from sampling import sample
from stand_in.engines import ENGINES, Answer
from stand_in.server import Cut
from table import CRUISE, TOWN


@pytest.fixture(params=sample(["phpbb"], ENGINES))
def engine(request):
    """The watch reads and sends as `sync` and `send` do, and their tests meet every engine."""
    return request.param


@pytest.fixture
def watch(gm, monkeypatch):
    """Runs one watch, in which each of `between` happens after a round. Then the GM presses Ctrl+C."""

    def run(flags, *between):
        events = list(between)

        def sleep(seconds):
            gm.wait(seconds=seconds)
            if seconds >= 60:
                if not events:
                    raise KeyboardInterrupt
                events.pop(0)()

        with monkeypatch.context() as patch:
            patch.setattr("time.sleep", sleep)
            return gm(f"watch {flags}").all

    return run


def vote(board, voters, target):
    return [board.post(voter, f"[b]Vote: {target}[/b]") for voter in voters.split()]


def counts(board):
    return [post for post in board.posts_by() if "Vote count" in post]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_whole_match_with_nobody_at_the_desk(gm, connect, board, watch):
    connect(cast=TOWN.replace("Ann:townie", "Ann:cop"))
    gm("start --wait")
    said = watch(
        "--close",
        lambda: [board.pm(name, "Confirmed!") for name in gm.living],
        lambda: vote(board, "Ann Bob Cora Dan", "Fay"),
        lambda: (board.pm("Kurt", "kill Bob"), board.pm("Ann", "check Kurt")),
        lambda: gm.wait(days=3),
        lambda: vote(board, "Ann Cora Dan", "Kurt"),
    )
    assert "The match is over, and everything is sent." in said
    assert (gm.state["winners"], gm.out) == (["town"], {"Fay", "Bob", "Kurt"})
    assert len(set(board.posts_by())) == len(board.posts_by()) == 7


def test_it_closes_nothing_unless_told_to(gm, playing, board, watch):
    vote(board, "Ann Bob Cora Dan", "Fay")
    assert watch("", lambda: None).count("The phase is due.") == 1
    assert gm.phase == "day 1"


@pytest.mark.parametrize("post", ["[b]Vote: Skipper[/b]", "@mod: can the Doctor protect twice?"])
def test_it_stops_for_a_doubt_or_a_question(gm, playing, board, watch, post):
    board.post("Eli", post)
    vote(board, "Ann Bob Cora Dan", "Fay")
    assert "stopped for you" in watch("--close --counts 1m", lambda: None)
    assert (gm.phase, counts(board)) == ("day 1", [])


def test_it_counts_on_request_and_at_intervals_but_never_the_same_twice(gm, playing, board, watch):
    seen = []
    watch(
        "--counts 2h",
        lambda: vote(board, "Ann", "Bob"),
        lambda: (seen.append(len(counts(board))), board.post("Cora", "Can we get a vote count please?")),
        lambda: (seen.append(len(counts(board))), gm.wait(hours=3)),
        lambda: (seen.append(len(counts(board))), vote(board, "Dan", "Bob")),
    )
    assert [*seen, len(counts(board))] == [0, 1, 1, 2]


def test_it_outlasts_the_network_and_the_session_and_other_commands_work_beside_it(gm, playing, forum, board, watch):
    def cut(request):
        raise Cut

    said = watch(
        "",
        lambda: setattr(forum, "before", cut),
        lambda: setattr(forum, "before", lambda request: Answer(status=503)),
        lambda: (forum.behave(), board.sessions.clear(), vote(board, "Ann", "Bob"), gm("vote Cora Bob")),
        lambda: (gm("override pm Dan Hello."), gm.refused("watch --once")),
    )
    assert "goes on trying" in said
    assert "the watch goes on" in said
    assert (gm.votes, len(board.pms_to("Dan"))) == ({"Ann": "Bob", "Cora": "Bob"}, 2)


def test_each_player_is_reminded_once_however_long_the_laptop_slept(gm, playing, board, watch):
    vote(board, "Ann", "Bob")
    gm("deadline 20h")
    watch("--remind 6h --counts off", lambda: gm.wait(hours=15), lambda: gm.wait(hours=2))
    assert [len(board.pms_to(name)) for name in ("Ann", "Bob")] == [1, 2]


def test_a_verdict_is_held_for_the_same_time_when_nobody_is_asked(gm, connect, board, watch):
    connect(cast=CRUISE.replace("Pia:photographer", "Pia:vacationer"), rules="seven-seas")
    gm("start")
    gm("vote Bob Ann")
    for _ in range(2):
        gm.resolve()
        gm("send --yes --now")
    vote(board, "Ann Bob Cora", "Kurt")
    gm("sync")
    gm("next --force")
    gm("send --yes")
    assert [each["kind"] for each in gm.json("send")][:1] == ["verdict"]
    watch("", lambda: gm.wait(hours=7))
    assert "verdict" not in [each["kind"] for each in gm.json("send")]


def test_undo_stops_at_a_day_kill_that_the_watch_entered(gm, connect, board):
    connect(cast=TOWN.replace("Ann:townie", "Ann:dayvig"))
    gm("start")
    gm("send --yes")
    board.pm("Ann", "shoot Bob")
    gm("watch --once")
    assert "cannot be unseen" in gm("undo").all
    assert (gm.phase, gm.out) == ("day 1", set())


def test_it_does_not_close_over_a_shot_that_may_have_come_before_the_hammer(gm, connect, board):
    connect(cast=TOWN.replace("Ann:townie", "Ann:dayvig"))
    gm("start")
    gm("send --yes")
    board.pm("Ann", "shoot Bob")
    vote(board, "Bob Cora Dan Eli", "Fay")
    assert "stopped for you" in gm("watch --once --close").all
    assert (gm.phase, len(board.pms_to("Ann"))) == ("day 1", 1)
