"""Earlier counts, and the audit of the GM's own."""

from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.votes import audits, tallies
from gmtool.match.votes.audits import Audit
from gmtool.publish import labels
from gmtool.web import cards
from gmtool.web.cards import Paper
from gmtool.web.registry import View, screen
from gmtool.web.this_request import asked


class Counts(View):
    ballots: list[str]
    audit: Audit | None = None
    paper: Paper | None = None
    problem: Refusal | None = None


@screen("counts")
def counts_screen(match: Match, secrets: bool) -> Counts:
    state = match.state
    ballots = {labels.title(each.id): each for each in state.ballots()}
    try:
        audit = audits.of_the_match(match)
        chosen = ballots.get(asked("ballot"))
        standing = tallies.tally(state, chosen.number, chosen.kind == "election", asked("until")) if chosen else None
    except Refusal as refusal:
        return Counts(list(ballots), problem=refusal)
    return Counts(list(ballots), audit, cards.paper(match, match.post_text(standing.public)) if standing else None)
