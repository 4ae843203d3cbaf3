"""A page whose posts have no element of their own: only a rule stands between one and the next."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gmtool.forum.markup import html


def boxed(page: LexborHTMLParser, rule: str) -> LexborHTMLParser | None:
    """Each run between two rules as an `article`, with its first line as a `header` and the rest as a `section`."""
    rules = page.css(rule)
    ends = {node.mem_id for node in rules}
    articles = []
    for node in rules:
        # `html.parse` has made each line break a character.
        header, line_break, rest = "".join(each.html or "" for each in _run_after(node, ends)).partition("\n")
        if line_break:
            section = rest.replace("\n", "<br>")
            articles.append(f"<article><header>{header}</header><section>{section}</section></article>")
    return html.parse("".join(articles)) if articles else None


def _run_after(rule: LexborNode, ends: set[int]) -> list[LexborNode]:
    run = []
    node = rule.next
    while node and node.mem_id not in ends:
        run.append(node)
        node = node.next
    return run
