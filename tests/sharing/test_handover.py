"""Exporting and importing a match, and a template that is not to be trusted."""

import contextlib
import io
import zipfile
from pathlib import Path

import pytest
from on_the_server import Server

from gmtool.engine.journal import entries as e
from gmtool.match import access


def own_template(gm, text):
    Path("look").mkdir(exist_ok=True)
    Path("look/players.j2").write_text(text)
    gm("settings templates look")


@pytest.fixture
def exported(gm, day):
    own_template(gm, "Aboard: {{ living | listing }}")
    Path("look/.env").write_text("A password")
    gm.thread("Ann: The lighthouse is dark. [b]Vote: Bob[/b]")
    access.note_down(gm.file, "Connected.", e.Connected("https://forum.example/", "Saffron"))
    gm("export match.zip")
    Path("there").mkdir()
    return Path("match.zip").resolve()


def changed(exported, **files):
    with zipfile.ZipFile(exported) as old, zipfile.ZipFile("bad.zip", "w", zipfile.ZIP_DEFLATED) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | files).items():
            new.writestr(name, data)
    return Path("bad.zip").resolve()


def test_a_match_arrives_whole_and_logged_out(gm, exported):
    before = gm.state, gm.json("thread --search lighthouse")
    assert b"A password" not in b"".join(map(zipfile.ZipFile(exported).read, zipfile.ZipFile(exported).namelist()))
    with contextlib.chdir("there"):
        assert "never both send" in gm("import", exported).err
        assert (gm.state["players"], gm.json("thread --search lighthouse")) == (before[0]["players"], before[1])
        assert ("Aboard" in gm.post("players"), "gmtool connect" in gm.refused("send")) == (True, True)
        assert "--name" in gm.refused("import", exported)
        gm("import --name second", exported)
        gm("check --game second")


def test_the_console_does_the_same(gm, exported):
    data = Server(gm).guest("Juniper", "gm").open("POST", "/match/match/export").data
    with contextlib.chdir("there"):
        Server(gm).owner().open("POST", "/matches/import", data={"file": (io.BytesIO(data), "match.zip")})
        assert gm.votes == {"Ann": "Bob"}


def test_exporting_overwrites_only_an_earlier_export(gm, exported):
    gm("export match.zip")
    assert "not an earlier export" in gm.refused("export", gm.file)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        *(({name: "x"}, "no such name") for name in ("../up", "/abs", "templates/../../up", "templates/a\\..\\b")),
        *(({name: "x"}, "no such name") for name in ("templates/C:up", "templates/nul.j2", "games/other.toml")),
        ({"name.txt": "../elsewhere"}, "cannot name a match"),
        ({"templates/big.j2": "x" * 2_000_000}, "too large"),
        ({f"templates/{number}.j2": "" for number in range(300)}, "too large"),
        ({"thread.jsonl": "[1]"}, "damaged"),
        ({"match.toml": "format = 3"}, "match.toml"),
    ],
)
def test_a_bad_file_is_refused_and_leaves_nothing(gm, exported, files, cause):
    bad = changed(exported, **files)
    with contextlib.chdir("there"):
        assert cause in gm.refused("import", bad)
        assert [file for file in Path().rglob("*") if file.is_file()] == []


def test_a_templates_setting_that_names_a_folder_is_refused(gm, exported):
    bad = changed(exported, **{"match.toml": gm.file.read_bytes()})
    with contextlib.chdir("there"):
        assert "names a folder" in gm.refused("import", bad)


@pytest.mark.parametrize(
    "text",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{{ 'x' * living | length * 1000000 }}",
        "{% include '../games/match.toml' %}",
        "{{ living.__class__.__mro__ }}",
    ],
)
def test_a_template_cannot_run_long_or_read_other_files(gm, day, text):
    own_template(gm, text)
    assert "The template players.j2" in gm.refused("post players")
    own_template(gm, "Mended")
    assert gm.post("players").strip() == "Mended"
