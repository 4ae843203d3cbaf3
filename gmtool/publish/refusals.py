"""Why a post or a time could not be written."""

from gmtool.errors import Refusal


class NoSuchZone(Refusal):
    typed: str
    choices: list[str]


class TemplatesMissing(Refusal):
    folder: str


class BadTemplate(Refusal):
    name: str
    variables: list[str]


class TemplateSyntax(BadTemplate):
    line: int
    jinja_says: str


class IncludeMissing(BadTemplate):
    included: str


class ReachesInside(BadTemplate):
    pass


class UnknownVariable(BadTemplate):
    jinja_says: str


class TemplateFailed(BadTemplate):
    python_says: str
