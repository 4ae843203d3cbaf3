from pathlib import Path

import pytest


@pytest.fixture
def template(gm):
    Path("mine/pm").mkdir(parents=True)
    gm.start()
    gm("settings templates mine")
    return lambda name, text: Path("mine", name).write_text(text, encoding="utf-8")


def test_a_file_replaces_its_namesake_and_a_post_is_kept_as_it_was(gm, template):
    template("verdict.j2", "{{ living | length }} remain.")
    assert gm.resolve().endswith("7 remain.\n\nNight 1 is open.")
    template("verdict.j2", "Something else.")
    assert gm.post("verdict").startswith("7 remain.")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{{ state.seats }}", "may not know"),
        ("{{ cast }}", "may not know"),
        ("{{ you.role }}", "may not know"),
        ("{{ living[0].role }}", "may not know"),
        ("{{ game.seed }}", "may not know"),
        ("{{ living.__class__.__mro__ }}", "internals"),
        ("{{ cycler.__init__.__globals__ }}", "internals"),
        ("{% include '../games/match.toml' %}", "does not exist"),
        ("{% if %}", "line 1"),
        ("{{ 1 / 0 }}", "failed"),
    ],
)
def test_a_template_that_reaches_too_far_is_refused(gm, template, text, said):
    template("verdict.j2", text)
    message = gm.refused("next --force")
    assert "verdict.j2" in message
    assert said in message


def test_flavor_is_never_run_as_a_template(gm):
    gm.start()
    assert "{{ 7 * 7 }} [i]ahoy[/i]" in gm("next --force --flavor", "{{ 7 * 7 }} [i]ahoy[/i]").out
