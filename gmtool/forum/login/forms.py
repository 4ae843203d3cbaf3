"""A page's form, with what a browser would send if nothing were changed."""

from selectolax.lexbor import LexborNode

from gmtool.forum import links
from gmtool.forum.login.browser import Page
from gmtool.forum.sites import FormAt
from gmtool.values import Value

NOT_SENT = ("submit", "button", "image", "reset", "file")
TICKED = ("checkbox", "radio")


class Form(Value):
    page: Page
    kind: FormAt
    action: str
    fields: dict[str, str]


def find(page: Page, kind: FormAt) -> Form | None:
    form = page.tree.css_first(kind.form)
    if not form:
        return None
    fields = {}
    for control in form.css("input[name], textarea[name], select[name], button[name]"):
        name = control.attributes.get("name") or ""
        if name == kind.button:
            fields[name] = control.attributes.get("value") or "1"
        elif (value := _value(control)) is not None:
            fields[name] = value
    return Form(page, kind, links.join(page.url, form.attributes.get("action") or ""), fields)


def _value(control: LexborNode) -> str | None:
    attributes = control.attributes
    kind = (attributes.get("type") or "").lower()
    if control.tag == "button" or kind in NOT_SENT or "disabled" in attributes:
        return None
    if control.tag == "textarea":
        return control.text()
    if control.tag == "select":
        option = control.css_first("option[selected]") or control.css_first("option")
        return (option.attributes.get("value") or "") if option else None
    if kind in TICKED:
        return (attributes.get("value") or "on") if "checked" in attributes else None
    return attributes.get("value") or ""
