"""Whatever goes wrong, the file is the old match or the new one."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from table import PROGRAM, ROOT

DIES_AT_STEP = """
import os, sys
from gmtool.cli import main
left, saving = int(sys.argv[1]), False
def watch(frame, event, called):
    global left, saving
    saving = saving or frame.f_code.co_name == "save"
    if saving and event == "c_return" and called.__name__ in ("open", "write", "flush", "fsync", "replace"):
        left -= 1
        if not left:
            os._exit(9)
from gmtool.store import disk
locked = disk.locked
disk.locked = lambda path: (sys.setprofile(watch), locked(path))[1]
main(["player", "add", "Neo"])
"""
NOBODY = 65534
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and modes")


def names(gm):
    return [row["name"] for row in gm.json("status")["players"]]


def test_a_kill_at_each_step_of_a_write(gm):
    gm.sign_up("classic", "Ann Bob")
    old, outcomes = gm.file.read_bytes(), []
    while (
        subprocess.run([sys.executable, "-c", DIES_AT_STEP, str(len(outcomes) + 1)], capture_output=True).returncode
        == 9
    ):
        outcomes.append(names(gm))
        gm("check --game", f"{gm.file}.bak")
        gm.file.write_bytes(old)
    assert {tuple(each) for each in outcomes} == {("Ann", "Bob"), ("Ann", "Bob", "Neo")}
    assert names(gm) == ["Ann", "Bob", "Neo"]


@posix_only
def test_a_full_disk(gm):
    import resource

    gm.sign_up("classic", "Ann Bob")
    before = gm.saved()
    done = subprocess.run(
        [*PROGRAM, "player", "add", "Neo"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert (done.returncode, done.stdout, gm.saved()) == (1, "", before)
    assert done.stderr.startswith("Cannot save")


@contextlib.contextmanager
def as_an_ordinary_user():
    """Root may write anywhere. The system judges access by the real user, so only that one changes."""
    real = os.getuid()
    os.setreuid(real or NOBODY, -1)
    try:
        yield
    finally:
        os.setreuid(real, -1)


@posix_only
@pytest.mark.parametrize("locked", ["games", "games/match.toml"])
def test_a_read_only_match_can_be_read_and_not_changed(gm, locked):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        gm.start()
        for path in (Path(), Path("games"), gm.file):
            path.chmod(0o777)
        with as_an_ordinary_user():
            gm("vote Ann Bob")
        gm.file.chmod(0o777)
        Path(locked).chmod(0o555)
        with as_an_ordinary_user():
            assert "read-only" in gm.refused("next --force")
            assert gm.phase == "day 1"


def test_a_dozen_commands_at_once_all_land(gm):
    gm("new match --rules classic")
    guests = [f"Guest{letter}" for letter in "ABCDEFGHIJKL"]
    racers = [subprocess.Popen([*PROGRAM, "player", "add", guest], stderr=subprocess.DEVNULL) for guest in guests]
    assert [racer.wait() for racer in racers] == [0] * 12
    assert sorted(names(gm)) == guests


def test_a_file_cut_short_anywhere_is_noticed_and_can_be_restored(gm):
    gm.start()
    gm("vote Ann Bob")
    whole = gm.file.read_bytes()
    for end in [*range(0, whole.rindex(b"[end]"), 397), whole.rindex(b"[[step]]"), whole.rindex(b"[end]")]:
        gm.file.write_bytes(whole[:end])
        assert "check --restore" in gm.refused("vote Cora Bob")
    gm("check --restore")
    assert gm.file.read_bytes() == whole
    assert Path(f"{gm.file}.replaced-1").read_bytes() == whole[:end]


def test_a_deleted_match_can_be_restored(gm):
    gm.start()
    gm.file.unlink()
    assert "check --restore --game match" in gm.refused("status")
    gm("check --restore --game match")
    assert gm.phase == "day 1"


def edit(gm, old, new):
    text = gm.file.read_text(encoding="utf-8")
    gm.file.write_text(text.replace(old, new, 1), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_comments_survive_later_commands(gm):
    gm.start()
    edit(gm, 'name = "Ann"', '# Away on Friday.\nname = "Ann" # The one with the hat.')
    gm.file.write_bytes(gm.file.read_bytes() + b"# Thank the hosts.\n")
    gm.resolve()
    gm("undo")
    for comment in ("# Away on Friday.", "# The one with the hat.", "# Thank the hosts."):
        assert comment in gm.file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('target = "Bob"', "target = Bob"),
        ('target = "Bob"', 'target = "Bobby"'),
        ('target = "Bob"', 'target = "Bob"; oops'),
        ('entry = "entered"', 'entry = "enterd"'),
        ('Kurt = "goon"', 'Kurt = "gooon"'),
        ("number = 1", 'number = "one"'),
    ],
)
def test_a_faulty_edit_is_reported_with_its_line(gm, old, new):
    gm.start()
    gm("vote Ann Bob")
    line = edit(gm, old, new)
    assert f"line {line}:" in gm.refused("check")


def test_a_newer_format_is_refused_untouched(gm):
    gm.start()
    edit(gm, "format = 3", "format = 4")
    for command in ("vote Ann Bob", "check --restore"):
        assert "Upgrade" in gm.refused(command)


def test_a_file_of_format_1_opens_whole_and_plays_on(gm):
    Path("games").mkdir()
    shutil.copy(ROOT / "tests" / "data" / "format-1.toml", gm.file)
    assert (gm.state["phase"], gm.player("Pia")["role"], gm.player("Hal")["uses"]) == ("over", "mutineer", {"save": 0})
    assert gm.json("tally --day 1")["totals"] == {"Pia": 11, "Dan": 2}
    assert "coming for [b]Ivo[/b]" in gm("pm Hal --history").out
    ending = gm.post("ending")
    while gm.state["phase"] == "over":
        gm("undo")
    gm.resolve()
    assert gm.post("ending") == ending


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "/tmp/out", "..", "C:out", "nul", ""])
def test_a_match_name_cannot_point_outside_games(gm, name):
    assert "cannot name a match" in gm.refused("new --rules classic", name)
    assert not list(Path().iterdir())


def test_a_backup_that_is_newer_than_the_file_is_kept(gm):
    gm.start()
    older = gm.file.read_bytes()
    gm.wait(minutes=1)
    gm("vote Ann Bob")
    newer = gm.file.read_bytes()
    gm.file.write_bytes(older)
    gm.wait(minutes=1)
    assert "match.toml.kept-1" in gm("vote Cora Dan").err
    assert Path("games/match.toml.kept-1").read_bytes() == newer
    assert "kept" not in gm("vote Eli Dan").err


def test_so_is_the_backup_of_a_deleted_match_whose_name_is_used_again(gm):
    gm.start()
    deleted = gm.file.read_bytes()
    gm.file.unlink()
    assert "match.toml.kept-1" in gm("new match --rules classic").err
    assert Path("games/match.toml.kept-1").read_bytes() == deleted


def test_an_edit_by_hand_keeps_no_extra_copy(gm):
    gm.start()
    gm.file.write_bytes(b"# Mine.\n" + gm.file.read_bytes())
    gm("vote Ann Bob")
    assert not list(Path("games").glob("*.kept-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="Making a symlink needs a privilege there.")
def test_the_backup_of_a_linked_match_is_beside_the_real_file(gm):
    gm.start()
    Path("link.toml").symlink_to(gm.file)
    gm("vote Ann Bob --game link.toml")
    assert Path("games/match.toml.bak").read_bytes() == gm.file.read_bytes()
    assert not Path("link.toml.bak").exists()


def test_no_command_writes_a_file_too_large_to_open(gm, monkeypatch):
    gm.start()
    monkeypatch.setattr("gmtool.limits.SOURCE_BYTES", gm.file.stat().st_size + 1000)
    assert "over the limit" in gm.refused("override pm Ann", "word " * 400)
    assert gm.phase == "day 1"


def test_a_file_of_format_2_opens_whole_without_its_archive(gm):
    Path("games").mkdir()
    shutil.copy(ROOT / "tests" / "data" / "format-2.toml", gm.file)
    assert (gm.phase, gm.out) == ("day 3", {"Fay", "Gil"})
    assert (gm.votes, gm.json("tally")["gaps"]) == ({"Zed": "Kurt", "Bobby": "Zed"}, ["page 2"])


def test_one_that_was_connected_to_its_forum_knows_what_has_gone_out(gm):
    Path("games").mkdir()
    shutil.copy(ROOT / "tests" / "data" / "format-2-connected.toml", gm.file)
    assert (gm.phase, gm.out) == ("day 2", {"Fay", "Bob"})
    assert [(each["to"], each["kind"]) for each in gm.json("send")] == [("Ann", "reply, result")]


def test_a_crash_between_the_archive_and_the_match_file_loses_nothing(gm):
    gm.start()
    with mock.patch("gmtool.store.disk.save", side_effect=KeyboardInterrupt):
        assert gm.run("read -", paste="#1 Ann: [b]Vote: Bob[/b]").status
    assert (gm.votes, gm.json("thread")["posts"]) == ({}, [])
    gm("read -", paste="#1 Ann: [b]Vote: Bob[/b]")
    assert [post["text"] for post in gm.json("thread")["posts"]] == ["Vote: Bob"]
