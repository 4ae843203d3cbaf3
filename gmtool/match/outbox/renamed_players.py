"""PMs that are still to be sent name a seat's present holder."""

import re

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Pm
from gmtool.language.names.common_words import COMMON_WORDS
from gmtool.match.match import Match
from gmtool.match.outbox import outbox
from gmtool.publish import markup, private
from gmtool.publish import private_views as views
from gmtool.text import fold

# These are people's own words.
LEFT_AS_WRITTEN = (views.GmMessage.template, views.Chat.template)
LITERAL = re.compile(f"({markup.OPEN}[^{markup.CLOSE}]*{markup.CLOSE})")


def in_unsent_pms(match: Match, old: str, new: str) -> None:
    for pm in outbox.pms(match.state):
        is_on_its_way = pm.id in match.state.delivery.handed or match.state.delivery.parts_out(pm.id)
        if pm.kind in LEFT_AS_WRITTEN or is_on_its_way or old not in markup.as_read(pm.text):
            continue
        if (text := _afresh(match, pm) or _with_the_name(match, pm.text, old, new)) != pm.text:
            match.record(e.Reworded(pm.id, text))


def _afresh(match: Match, pm: Pm) -> str:
    """Empty for a PM that tells of one moment."""
    if pm.kind == views.Role.template:
        return match.pm_text(views.Role(pm.seat, confirm=match.state.confirming))
    if pm.kind == views.Conversion.template:
        return match.pm_text(views.Conversion(pm.seat))
    if pm.kind == views.Replacement.template:
        return match.pm_text(private.replacement(match.state, pm.seat))
    return ""


def _with_the_name(match: Match, text: str, old: str, new: str) -> str:
    """A name that is also a word of the game's is left, as it may be a result."""
    rules = match.state.rules
    titles = [rules.title, *(role.name for role in rules.roles.values()), *(t.member for t in rules.teams.values())]
    if fold(old) in {*COMMON_WORDS, "night", *(fold(word) for title in titles for word in title.split())}:
        return text
    others = [seat.name for seat in match.state.seats.values() if old in seat.name and seat.name != old]
    names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, [*others, old]))})(?!\w)")
    pieces = []
    for piece in LITERAL.split(text):
        shown = markup.as_read(markup.literal(new)) if LITERAL.fullmatch(piece) else markup.literal(new)
        pieces.append("".join(shown if bit == old else bit for bit in names.split(piece)))
    return "".join(pieces)
