"""Fills a template with a view. Templates are sandboxed, and see nothing but that view."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError, UndefinedError
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum.dialects import literal
from gmtool.text import clean, decode, listing, read_bytes

PACKAGED = Path(__file__).with_name("templates")
# An editable install has them beside the package.
BUNDLED = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2] / "templates"


class _Loader(FileSystemLoader):
    def __init__(self, own: Path | None) -> None:
        super().__init__(BUNDLED)
        self.own = own

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        file = self.own / template if self.own and ".." not in template and not Path(template).anchor else None
        if file and file.is_file():
            return decode(read_bytes(file, limits.SMALL_FILE_BYTES)), str(file), lambda: False
        source, name, _ = super().get_source(environment, template)
        return source, name, lambda: self.own is None


def _as_text(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup(literal(clean(str(value))))


@cache
def _environment(own: Path | None) -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        loader=_Loader(own),
        undefined=StrictUndefined,
        autoescape=True,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["listing"] = listing
    return environment


def render(template: str, view: Mapping[str, object], own: Path | None = None) -> str:
    name = f"{template}.j2"
    if own and not own.is_dir():
        raise Refusal(f"The templates folder {own} is missing.", 'Restore it, or run: gmtool settings templates ""')
    values = {**view, "flavor": Markup(clean(str(view.get("flavor", ""))).strip())}
    try:
        return _environment(own).get_template(name).render(values).strip()
    except Refusal:
        raise
    except TemplateSyntaxError as fault:
        cause = f"{fault.name}, line {fault.lineno}: {fault.message}"
    except TemplateNotFound as fault:
        cause = f"{name} includes {fault.name}, which does not exist"
    except SecurityError:
        cause = f"{name} reaches for Python's internals, which no template may"
    except UndefinedError as fault:
        cause = f"{name} asks for something that its reader may not know, or that does not exist: {fault}"
    except Exception as fault:
        # A GM's template can fail in any way that Python can.
        cause = f"{name} failed: {fault}"
    raise Refusal(
        f"The template {cause.rstrip('.')}.", f"It may use: {', '.join(sorted(values))}. See docs/templates.md."
    )
