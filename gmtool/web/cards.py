"""Posts and PMs as the screens show them."""

from markupsafe import Markup

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Pm
from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.forum.sites import PmLink
from gmtool.match.match import Match
from gmtool.match.outbox import outbox, pm_links
from gmtool.text import clean, without_repeats
from gmtool.times import stated
from gmtool.values import Value


class Paper(Value):
    """A post or PM as its readers will see it, and as it must be pasted."""

    shown: Markup
    parts: list[str]

    @property
    def title(self) -> str:
        return Markup(self.shown.partition("<br>")[0]).striptags()


def trusted(in_html: list[str]) -> Markup:
    """The html dialect escapes everything but gmtool's own tags."""
    return Markup("<br>".join(in_html))


def shown(text: str) -> Markup:
    return trusted([dialects.all_dialects()["html"].write(clean(text))])


def paper(match: Match, text: str, pm: bool = False) -> Paper:
    return Paper(shown(text), match.for_the_forum(text, pm))


class ReplyCard(Value):
    sender: str
    text: str
    # The reply to send back, or why it was not entered.
    paper: Paper | None
    problem: Refusal | None = None


class PostCard(Value):
    paper: Paper
    # Empty if it may be published now.
    when: str


class PmCard(Value):
    to: str
    sent: bool
    kinds: list[str]
    paper: Paper
    items: list[str]
    # One for each part, if the forum has such links.
    links: list[PmLink]


def post_card(match: Match, post: e.Posted) -> PostCard:
    when = stated(post.not_before, match.state.timezone) if post.not_before and match.now < post.not_before else ""
    return PostCard(paper(match, post.text), when)


def pm_card(match: Match, pms: list[Pm]) -> PmCard:
    """They are all to one player."""
    text = paper(match, outbox.text_to_send(match, pms), pm=True)
    links = [pm_links.for_pms(match, pms, part) for part in range(1, len(text.parts) + 1)]
    return PmCard(
        to=match.state.name_of(pms[0].seat),
        sent=all(pm.sent for pm in pms),
        kinds=without_repeats(pm.kind for pm in pms),
        paper=text,
        items=[pm.id for pm in pms],
        links=[link for link in links if link],
    )
