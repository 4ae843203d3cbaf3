"""The cause and the remedy of every refusal. A test fails if one has none."""

from gmtool.errors import Refusal
from gmtool.wording import of_delivery, of_files, of_matches, of_orders, of_roles, of_sources
from gmtool.wording.controls import Controls
from gmtool.wording.phrases import Message

TOPICS = (
    of_files.match_file,
    of_files.template,
    of_matches.progress,
    of_matches.setup,
    of_matches.players,
    of_matches.ballots,
    of_matches.last_word,
    of_roles.role,
    of_orders.illegal,
    of_orders.unread,
    of_orders.not_taken,
    of_sources.source,
    of_sources.clipboard,
    of_sources.fetch,
    of_sources.player_list,
    of_delivery.connection,
    of_delivery.waiting,
)


def worded(refusal: Refusal, controls: Controls) -> Message:
    for topic in TOPICS:
        if message := topic(refusal, controls):
            return message
    return of_files.any_file(refusal)
