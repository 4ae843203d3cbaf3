"""Fills a template with a view. Templates are sandboxed, and see nothing but that view and the common ones."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError, UndefinedError
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.files import read_small_text
from gmtool.messages import Audience, Message
from gmtool.publish.markup import literal
from gmtool.publish.private_views import Player, PrivateView
from gmtool.publish.public_views import Common, Leaver, PublicView
from gmtool.text import clean, listing

PACKAGED = Path(__file__).with_name("templates")
# An editable install has them beside the package.
BUNDLED = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2] / "templates"


class TemplatesMissing(Refusal):
    folder: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f'Restore it, or run: {to.gmtool} settings templates ""',
            console="Restore it, or empty the templates setting.",
        )
        return Message(f"The templates folder {self.folder} is missing.", how)


class BadTemplate(Refusal):
    name: str
    variables: list[str]

    def _about(self, cause: str) -> Message:
        remedy = f"It may use: {', '.join(self.variables)}. See the manual's page on templates."
        return Message(f"The template {cause.rstrip('.')}.", remedy)


class TemplateSyntax(BadTemplate):
    line: int
    jinja_says: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.name}, line {self.line}: {self.jinja_says}"
        return self._about(cause)


class IncludeMissing(BadTemplate):
    included: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.name} includes {self.included}, which does not exist"
        return self._about(cause)


class ReachesInside(BadTemplate):
    def message(self, to: Audience) -> Message:
        cause = f"{self.name} reaches for Python's internals, which no template may"
        return self._about(cause)


class UnknownVariable(BadTemplate):
    jinja_says: str

    def message(self, to: Audience) -> Message:
        asks = "asks for something that its reader may not know, or that does not exist"
        cause = f"{self.name} {asks}: {self.jinja_says}"
        return self._about(cause)


class TemplateFailed(BadTemplate):
    python_says: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.name} failed: {self.python_says}"
        return self._about(cause)


class TemplateRanAway(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        cause = f"The template {self.name} ran for more than {limits.TEMPLATE_SECONDS} seconds, or wrote far too much."
        return Message(cause, "Look for a loop in it that goes on too long.")


def post(common: Common, view: PublicView, flavor: str, own_folder: Path | None) -> str:
    variables = asdict(common) | asdict(view)
    text = _render(f"{view.template}.j2", dict(variables), flavor, own_folder)
    news = _render("_news.j2", variables, "", own_folder) if own_folder and "news" in variables else ""
    return text if news in text else f"{text}\n\n{news}"


def flip(common: Common, player: Leaver, own_folder: Path | None) -> str:
    return _render("_flip.j2", asdict(common) | {"player": asdict(player)}, "", own_folder)


def pm(common: Common, player: Player | None, view: PrivateView, flavor: str, own_folder: Path | None) -> str:
    """A spectator is no `player`."""
    variables = asdict(common) | (asdict(player) if player else {}) | asdict(view)
    del variables["to"]
    return _render(f"pm/{view.template}.j2", variables, flavor, own_folder)


def _render(name: str, variables: dict[str, object], flavor: str, own_folder: Path | None) -> str:
    """Templates get plain tables and lists, so that they can loop over a variable's keys and reach no method."""
    if own_folder and not own_folder.is_dir():
        raise TemplatesMissing(str(own_folder))
    variables["flavor"] = Markup(clean(flavor).strip())
    if not own_folder:
        return fill(name, variables, None)
    from gmtool.publish import apart

    text = apart.call(fill, name, variables, own_folder)
    if text is None:
        raise TemplateRanAway(name)
    return text


def fill(name: str, variables: dict[str, object], own_folder: Path | None) -> str:
    offered = sorted(variables)
    try:
        text = _environment(own_folder).get_template(name).render(variables).strip()
    except Refusal:
        raise
    except TemplateSyntaxError as fault:
        raise TemplateSyntax(fault.name or name, offered, fault.lineno, str(fault.message)) from None
    except TemplateNotFound as fault:
        raise IncludeMissing(name, offered, str(fault.name)) from None
    except SecurityError:
        raise ReachesInside(name, offered) from None
    except UndefinedError as fault:
        raise UnknownVariable(name, offered, str(fault)) from None
    except Exception as fault:
        # A GM's template can fail in any way that Python can.
        raise TemplateFailed(name, offered, str(fault) or "it needs too much memory") from None
    if own_folder and len(text) > limits.SMALL_FILE_BYTES:
        raise TemplateRanAway(name)
    return text


class _Loader(FileSystemLoader):
    """A GM's own file comes before the bundled one. While they have a folder, nothing is cached."""

    def __init__(self, own_folder: Path | None) -> None:
        super().__init__(BUNDLED)
        self.own_folder = own_folder

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        stays_inside = ".." not in template and not Path(template).anchor
        if self.own_folder and stays_inside and (self.own_folder / template).is_file():
            return read_small_text(self.own_folder / template), str(self.own_folder / template), self._is_up_to_date
        source, file, _ = super().get_source(environment, template)
        return source, file, self._is_up_to_date

    def _is_up_to_date(self) -> bool:
        return self.own_folder is None


def _as_text(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup(literal(clean(str(value))))


@cache
def _environment(own_folder: Path | None) -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        loader=_Loader(own_folder),
        undefined=StrictUndefined,
        autoescape=True,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["listing"] = listing
    return environment
