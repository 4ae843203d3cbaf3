"""The match's settings."""

from flask import request

from gmtool.match.match import Match
from gmtool.match.setup import settings
from gmtool.match.setup.settings import CurrentSetting
from gmtool.web.news import News
from gmtool.web.registry import View, action, public, screen
from gmtool.web.this_request import sent


class Settings(View):
    settings: list[CurrentSetting]
    hidden_settings: int


@screen("settings")
def settings_screen(match: Match, secrets: bool) -> Settings:
    every = settings.listed(match.state)
    shown = [setting for setting in every if secrets or not setting.secret]
    return Settings(shown, hidden_settings=len(every) - len(shown))


@action
def configure(match: Match) -> News:
    """Only what the GM changed on the page, which may be an old one."""
    keys = [field.removeprefix("set-") for field in request.form if field.startswith("set-")]
    changed = [key for key in keys if f"was-{key}" not in request.form or sent(f"was-{key}") != sent(f"set-{key}")]
    values = {"setup": sent("named")} if sent("named") else {key: sent(f"set-{key}") for key in changed}
    return public(settings.change_all(match, values).notes)
