"""What a watch with no login has ready, for the GM to post and send."""

from gmtool.forum import sites
from gmtool.match.delivery import watch_chores
from gmtool.match.delivery.watch_chores import Plan
from gmtool.match.match import Match
from gmtool.match.outbox import outbox, published
from gmtool.messages import Audience, Note
from gmtool.text import listing, plural, without_repeats


class PostsForTheGm(Note):
    kinds: list[str]
    link: str

    def worded(self, to: Audience) -> str:
        commands = listing([f"{to.gmtool} post {kind} --copy" for kind in self.kinds], "and then")
        how = to.either(terminal=f"Copy with {commands}", console="Copy from Posts")
        return f"Not in the thread yet: {listing(self.kinds)}. {how}, and reply at {self.link}"


class CountIsDue(Note):
    link: str

    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f"Copy it with {to.gmtool} tally --copy", console="Copy it from the day's screen")
        return f"A vote count is due. {how}, and reply at {self.link}"


class PmsForTheGm(Note):
    count: int

    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f"To open the forum's form with each: {to.gmtool} pm PLAYER --open --mark-sent",
            console="Each has its link there.",
        )
        return f"The outbox has {plural(self.count, 'PM')} for you to send. {how}"


def of(match: Match, plan: Plan) -> list[Note]:
    """Secret."""
    state, site = match.state, sites.of(match.state.thread)
    link = (site.reply_link() if site else "") or state.thread
    found: list[Note] = []
    if posts := published.unpublished(state):
        found.append(PostsForTheGm(without_repeats(each.post.kind for each in posts), link))
    if not watch_chores.open_matters(state) and watch_chores.wants_a_count(match, plan):
        found.append(CountIsDue(link))
    if pms := outbox.pms(state):
        found.append(PmsForTheGm(len(pms)))
    return found
