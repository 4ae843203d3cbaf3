"""The reviewer's pack as one web page."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.match.match import Match
from gmtool.match.setup.pack import Pack
from gmtool.messages import ANYONE
from gmtool.simulate import balance
from gmtool.text import clean
from gmtool.wording import views

# Enough to be within about three points, in a few seconds.
GAMES = 1_000
PAGES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)


def page(match: Match, pack: Pack) -> str:
    warnings = [note.worded(ANYONE) for note in pack.warnings]
    template = PAGES.get_template("pack.html")
    return clean(template.render(pack=pack, warnings=warnings, balance=_balance(match), shown=_shown)) + "\n"


def _shown(text: str) -> Markup:
    """The html dialect escapes everything but gmtool's own tags."""
    return Markup(dialects.all_dialects()["html"].write(text))


def _balance(match: Match) -> list[str]:
    try:
        return views.balance(balance.weigh(balance.of_the_match(match.state, "informed"), GAMES, []))
    except Refusal as refusal:
        return [f"Bots could not play this setup. {refusal.message(ANYONE).cause}"]
