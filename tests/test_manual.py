"""The manual is true: its examples run, and it leaves no command, key or template out."""

import dataclasses
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import typer.main
from table import PROGRAM, ROOT

from gmtool import limits
from gmtool.cli import app
from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects import catalogue
from gmtool.forum.layouts import Layout
from gmtool.forum.markup.dialects import all_dialects
from gmtool.match.setup import glossary
from gmtool.rules import schema
from gmtool.rules.finding import bundled
from gmtool.store import tables

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def in_code(name):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", page(name)))))


def commands(group=None, above=""):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield above + name, command


def follow(name, run):
    """Saves the page's files and types its commands. `run` gives what one prints."""
    shown = 0
    for file, kind, text in re.findall(r"(?ms)(?:`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```", page(name)):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        for line in text.splitlines() if kind == "console" else ():
            if line.startswith("$ gmtool "):
                printed = run(line.removeprefix("$ gmtool ")).splitlines()
            else:
                assert line in printed
                shown += 1
    assert shown


@pytest.mark.parametrize("name", ["walkthrough", "rulesets", "forums", "roles", "theme"])
def test_the_examples_run_and_print_what_is_shown(gm, name):
    follow(name, lambda command: gm(command).all)


def test_the_example_effect_needs_only_its_one_file():
    for folder in ("gmtool", "templates"):
        shutil.copytree(ROOT / folder, folder)
    file = Path("gmtool/engine/abilities/effects/catalogue.py")
    source, _, every = file.read_text(encoding="utf-8").rpartition("EFFECTS: ")
    example = re.search(r"(?s)```python\n(.*?)```", page("development"))[1]
    file.write_text(f"{source}{example}EFFECTS: {every.replace('= (', '= (Whisper, ')}", encoding="utf-8")

    def run_the_copy(command):
        return subprocess.run([*PROGRAM, *command.split()], capture_output=True, encoding="utf-8", check=True).stdout

    follow("development", run_the_copy)


def test_every_file_that_the_developers_page_names_is_there():
    files = {file.as_posix() for folder in ("gmtool", "tests", "templates") for file in (ROOT / folder).rglob("*")}
    for name in re.findall(r"`([\w/]+\.(?:py|j2))`", page("development")):
        assert any(file.endswith(f"/{name}") for file in files), name


@pytest.mark.parametrize("name", bundled())
def test_every_role_is_in_the_manual_with_its_orders(gm, name):
    section = page("games").partition(f"(`{name}`)")[2].partition("\n## ")[0]
    rows = dict(re.findall(r"(?m)^\| `([\w-]+)` \|[^|]+\|([^|]+)\|", section))
    roles = [role for team in gm.json("rules", name)["teams"] for role in team["roles"]]
    assert {role: set(re.findall(r"[\w-]+", orders)) for role, orders in rows.items()} == {
        role["id"]: {ability["verb"] for ability in role["abilities"] if ability["order"]} for role in roles
    }


def test_the_page_of_roles_agrees_with_the_vocabulary():
    words = glossary.of("classic")
    rows = {row.split(" | ")[0]: row for row in page("roles").splitlines()}
    for term in (*words.roles, *words.modifiers):
        row = rows["| " + ", ".join([term.name, *term.words])]
        assert all(said in row for said in (term.about, *term.verbs))
    for setup in words.setups:
        assert f"| {setup.about.split()[0]} |" in rows[f"| `{setup.name}`"]


def test_the_example_vocabulary_works(gm):
    example = re.findall(r"(?s)```toml\n(.*?)```", page("rulesets"))[-1]
    Path("own.toml").write_text(f'extends = "classic"\n{example}', encoding="utf-8")
    assert "Not before Night 3." in gm("rules own.toml --role", "Late Medic").out
    assert gm.json("balance duel --rules own.toml --games 20")["players"] == 5


def test_the_example_template_works(gm):
    Path("mine").mkdir()
    Path("mine/morning.j2").write_text(re.search(r"(?s)```jinja\n(.*?)```", page("templates"))[1], encoding="utf-8")
    gm.start()
    gm("settings templates mine")
    gm.resolve()
    assert gm.resolve().startswith("[b]Ship's log, Night 1[/b]\nAll hands are present.\n[b]Day 2 is open.[/b]")


def test_every_command_has_an_example_and_every_flag_is_in_the_manual(gm):
    for name, command in commands():
        assert f"Example: gmtool {name}" in gm(f"{name} --help").out
        assert f"`{name}" in page("commands")
        flags = {flag for option in command.params for flag in option.opts + option.secondary_opts if flag[0] == "-"}
        assert flags <= in_code("commands")


def test_the_help_lists_every_command_under_one_job(gm):
    listed = re.findall(r"(?m)^  ([a-z][\w-]+)  ", gm("--help").out)
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)


def test_the_contents_have_every_page_and_every_picture_is_used():
    assert all(f"({file.name})" in page("README") for file in PAGES if file.name != "README.md")
    every_page = "".join(file.read_text(encoding="utf-8") for file in PAGES)
    assert all(f"pictures/{file.name})" in every_page for file in (ROOT / "docs" / "pictures").iterdir())


def test_every_button_that_the_first_game_names_is_in_the_console():
    web = [file for file in (ROOT / "gmtool" / "web").rglob("*") if file.suffix in (".html", ".py")]
    console = "".join(file.read_text(encoding="utf-8") for file in web)
    for button in re.findall(r"\b(?:[Pp]ress|[Oo]pen|[Uu]nder) \*\*([^*]+)\*\*", " ".join(page("first-game").split())):
        assert re.sub(r" (Day 1|Night 1|Marcus)$", "", button) in console, button


def test_every_key_is_in_the_manual():
    declared = [each for each in vars(schema).values() if dataclasses.is_dataclass(each)]
    assert {field.name for table in declared for field in dataclasses.fields(table)} <= in_code("rulesets")
    assert set(abilities.key_types()) | {effect.word for effect in catalogue.EFFECTS} <= in_code("rulesets")
    assert {field.name for field in dataclasses.fields(Layout)} | set(all_dialects()) <= in_code("forums")
    assert set(tables.KINDS) <= in_code("promises")
    assert set(bundled()) <= in_code("games")


def test_every_limit_is_in_the_manual():
    for name in filter(str.isupper, vars(limits)):
        most = getattr(limits, name)
        assert (f"{most // 10**6} MB" if name.endswith("BYTES") and most >= 10**6 else f"{most:,}") in page(
            "promises"
        ), name


def test_every_template_is_in_the_manual():
    for file in (ROOT / "templates").rglob("[!_]*.j2"):
        assert f"`{file.relative_to(ROOT / 'templates').as_posix()}`" in page("templates")


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    for target, anchor in re.findall(r"\]\((?!https:)([\w./-]*)#?([\w-]*)\)", file.read_text(encoding="utf-8")):
        linked = file.parent / target if target else file
        assert linked.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("rules", bundled())
def test_the_demo_plays_each_game_to_its_end(gm, rules):
    assert "the end[/b]" in gm("demo --keep played.toml --rules", rules).out
    assert gm.json("status --game played.toml")["winners"]
    assert not Path("games").exists()


def test_the_example_match_is_finished(gm):
    assert gm.json("status --game", ROOT / "games" / "example.toml")["phase"] == "over"
