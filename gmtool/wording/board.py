"""The GM's own views of what the seats are doing: their orders, their activity, and how the phase would end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmtool.match.players.activity import Advice, PlayerActivity
from gmtool.match.secret_status import Accord, PlayerSecrets, PreparedAnswer, StandingOrder, TeamChoice, TimeToPost
from gmtool.publish import labels, story
from gmtool.publish.replies import prepared_answer
from gmtool.publish.story import Told
from gmtool.text import listing, plural, sentences, so_many

if TYPE_CHECKING:
    from gmtool.match.advancing import Preview

ADVICE = {Advice.NONE: "", Advice.WARN: "warn", Advice.REPLACE: "replace or remove"}
ACCORDS = {
    Accord.SO_FAR: "as it stands",
    Accord.UNANIMOUS: "they all agree",
    Accord.SPLIT: "they do not agree",
    Accord.LOCKED: "locked",
    Accord.CALLED_OFF: "called off by another order",
}


def order(sent: StandingOrder | PreparedAnswer) -> str:
    if isinstance(sent, PreparedAnswer):
        return f"if asked, {prepared_answer(sent.passes, sent.verb, sent.names)}"
    return labels.order(sent.verb, sent.names, not sent.passes, sent.text)


def team_choice(choice: TeamChoice) -> str:
    doer = f", carried out by {choice.carried_out_by}" if choice.carried_out_by else ""
    return f"{choice.name}: {choice.verb} {listing(choice.leaders, 'or')} ({ACCORDS[choice.accord]}){doer}"


def time_to_post(time: TimeToPost | None) -> str:
    if not time:
        return ""
    post = "Post" if time.is_closed else "If you close it now, post"
    return (
        f"{post} the {'verdict' if time.after_a_day else 'morning'} at {time.when}, "
        "whether or not anyone is asked a question, so that the wait gives nothing away."
    )


def outlook(preview: Preview) -> list[Told]:
    found = []
    for question in preview.questions:
        asked = "You would be asked to settle a loop"
        if question.name:
            asked = f'{question.name} would be asked ("{question.verb}": {listing(question.options, "or")})'
        found.append(Told(f"{asked}. This preview takes silence as the answer."))
    found += map(story.told, preview.lines)
    if preview.winners is not None:
        found.append(Told(f"The match ends. The winner: {listing(preview.winners)}."))
    return found


def suggestion(player: PlayerActivity) -> str:
    prods = f"Prodded {plural(player.prods, 'time')}." if player.prods else ""
    return sentences(ADVICE[player.advice], prods, f"Away until {player.away_until}." if player.away_until else "")


def holdings(player: PlayerSecrets) -> str:
    return ", ".join(so_many(count, item) for item, count in player.holds.items())
