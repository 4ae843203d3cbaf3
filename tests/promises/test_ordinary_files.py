"""A file as people really save it reads like a clean one, or is refused with the cause."""

import os
import subprocess
from pathlib import Path

import pytest
from table import PROGRAM, TOWN

NAMES = ["Zoë", "André", "Jürgen Müller", "O'Brien", "Françoise"]
TABLE = "name,role\nZoë,goon\n" + "".join(f"{name},townie\n" for name in NAMES[1:])
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]


def save(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    return name


def signed_up(gm, text, encoding="utf-8"):
    gm("new match --rules classic --players", save("list.txt", text, encoding))
    return [row["name"] for row in gm.state["players"]]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_list_a_paste_and_a_ruleset_in_any_encoding(gm, encoding):
    rules = save("my.toml", 'extends = "classic"\ntitle = "Soirée à Orléans, déjà vu"\n', encoding)
    gm("new match --rules", rules, "--players", save("list.csv", TABLE, encoding))
    assert "Soirée à Orléans" in gm("start").out
    gm("read", save("day.txt", "#1 Zoë: Voilà, très bien. [b]Vote: André[/b]\n#2 André: [b]Vote: Zoë[/b]", encoding))
    assert gm.votes == {"Zoë": "André", "André": "Zoë"}


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        f"```csv\n{TABLE}```\n",
        TABLE.replace("Zoë", "\x1b[32mZoë\x1b[0m"),
        "sep=;\n" + TABLE.replace(",", ";"),
        "Spring game,\n,\n" + TABLE.replace("\n", "\n,\n"),
        TABLE.replace("name,role", "NAME, Role").replace("townie", "Townie"),
        TABLE.replace(" ", "\xa0").replace("Zoë", "Z\u200boë "),
        "Players:\n\n" + "".join(f"{at}. {name}\n" for at, name in enumerate(NAMES, 1)),
        "".join(f"- @{name}\n\n" for name in NAMES),
    ],
)
def test_a_list_in_any_layout(gm, text):
    assert signed_up(gm, text) == NAMES


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["Владимир", "Наталья", "Екатерина", "Дмитрий"], "cp1251"), (["さくら", "محمد", "प्रिया", "李明", "🦊"], "utf-8")],
)
def test_names_in_any_script(gm, names, encoding):
    assert signed_up(gm, "\n".join(names), encoding) == names
    gm("player add Ann Bob")
    gm("start")
    gm.thread(*(f"{name}: [b]Vote: {name}[/b]" for name in names))
    assert gm.votes == dict(zip(names, names, strict=True))


@pytest.mark.parametrize("twin", ["BOB", "B0b", "Böb", "Bоb", "B_o_b"])
def test_names_that_would_be_confused_are_refused(gm, twin):
    assert twin in gm.refused("new match --rules classic --players", save("list.txt", f"Bob\n{twin}"))


def test_what_is_ambiguous_is_refused_with_the_cause(gm):
    assert "one name" in gm.refused("new match --rules classic --players", save("list.txt", "Ann, Bob, Cora"))
    assert "line break" in gm.refused("new match --rules classic --players", save("list.txt", 'name\n"Ann\nLee"'))
    assert "curly quotes" in gm.refused("rules", save("my.toml", "extends = “classic”"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_match_file_that_notepad_saved(gm, encoding):
    gm.start("classic", f"{TOWN} Zoë:townie")
    opening = gm.post()
    save(gm.file, gm.file.read_text(encoding="utf-8"), encoding)
    gm("vote Zoë Bob")
    assert (gm.votes, gm.post()) == ({"Zoë": "Bob"}, opening)


def test_a_match_file_in_a_code_page_is_refused_with_the_cause(gm):
    gm.start("classic", f"{TOWN} Zoë:townie")
    gm.file.write_bytes(gm.file.read_text(encoding="utf-8").encode("cp1252", "replace"))
    assert "Save it as UTF-8" in gm.refused("status")


def test_output_is_utf_8_whatever_the_console_expects(gm):
    gm.start("classic", f"{TOWN} 李明:townie")
    done = subprocess.run([*PROGRAM, "status"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "李明" in done.stdout.decode()
