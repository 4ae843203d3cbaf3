"""The sentences in the GM's own views, which both front ends show alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gmtool.engine.journal.entries import UNVOTE
from gmtool.engine.journal.mail import Stage
from gmtool.engine.journal.post_labels import is_gmtools_own, starting_a_sentence, with_its_label
from gmtool.engine.journal.reasons import WasEdited
from gmtool.messages import Note
from gmtool.publish import labels
from gmtool.publish.labels import post_label
from gmtool.text import plural, sentences

if TYPE_CHECKING:
    from gmtool.match.books.amend import Amendment
    from gmtool.match.orders.held_pms import HeldPm
    from gmtool.match.requests import Request
    from gmtool.match.setup.gm_notes import GmNote
    from gmtool.match.thread.doubts import Doubt
    from gmtool.match.thread.read_report import Counted
    from gmtool.match.thread.search import ThreadPost
    from gmtool.match.thread.why import Verdict
    from gmtool.match.votes.audits import AuditedCount
    from gmtool.simulate.balance import Balance

REQUESTS = {
    "question": "asks",
    "away": "will be away",
    "replace": "asks to be replaced",
    "count": "asks for a vote count",
    "action": "gives an order in the thread",
    "breach": "broke a rule",
    "topic": "A private topic",
    "message": "writes",
    "note": "Your note",
}
BREACHES = {
    "out": "posted while out of the game",
    "night": "posted at night",
    "silenced": "posted with no vote, while silenced",
}


def request(one: Request) -> str:
    """Follows its author's name."""
    return BREACHES[one.breach] if one.breach else REQUESTS[one.kind]


def why_held(pm: HeldPm) -> str:
    """For one that was not refused."""
    if pm.by_hand:
        return (
            "You play this role by hand. At night it counts as a visit. Override whatever else it does, then keep it."
        )
    return "It can be read now."


def how(counted: Counted) -> str:
    """Empty for a vote that needs no explaining."""
    if counted.by_ruling:
        return "the GM's ruling"
    return f'from "{counted.read_from}"' if counted.read_from else ""


def doubted_words(doubt: Doubt) -> str:
    if isinstance(doubt.reason, WasEdited) and not doubt.text:
        return "no vote"
    return doubt.text


def meanwhile(doubt: Doubt) -> str:
    return f"It counts as {doubt.counts_as} for now." if doubt.counts_as else "It does not count yet."


def grounds(one: Verdict) -> str:
    given = ["the GM entered it or ruled so"] if one.by_ruling else []
    dropped = [f"it was dropped when {one.dropped_with} left the game"] if one.dropped_with else []
    if one.dropped_with_all:
        dropped = ["it was dropped with all the others, for a run-off or a challenge"]
    beside = [f"another part is ignored, as {reason.clause}" for reason in one.beside]
    return "; ".join([*given, *(reason.clause for reason in one.reasons), *dropped, *beside])


def verdict(one: Verdict) -> str:
    where = f" ({labels.title(one.ballot)})" if one.ballot else ""
    words = f'"{one.text}"' if one.text else ""
    label = f" ({one.post})," if is_gmtools_own(one.post) else ""
    return sentences(f"{starting_a_sentence(one.post)}{label} by {one.author}{where}:", words, f"– {upshot(one)}.")


def upshot(one: Verdict) -> str:
    upshots = {
        "counted": f"counted for {one.target}" if one.target != UNVOTE else "counted as an unvote",
        "ignored": "ignored",
        "doubt": f"in doubt, and counted for {one.target} meanwhile" if one.target else "in doubt",
    }
    return f"{upshots[one.fate]}: {grounds(one)}" if grounds(one) else upshots[one.fate]


def thread_post(post: ThreadPost) -> str:
    """Its lines are indented, so that none can pass for a heading."""
    heading = sentences(post_label(post.post), post.author, post.time or "")
    texts = [post.text if post.text is not None else "(not kept)", *(f"(earlier) {text}" for text in post.earlier)]
    return "\n    ".join([heading, *(line for text in texts for line in text.splitlines())])


def audit(counts: list[AuditedCount]) -> list[str]:
    if not counts:
        return ["No post by the GM looks like a vote count."]
    differing = [count for count in counts if count.differences]
    lines = [f"Found {plural(len(counts), 'vote count')}, of which gmtool agrees with {len(counts) - len(differing)}."]
    for count in differing:
        lines.append(f"The count in {with_its_label(count.post)}:")
        for each in count.differences:
            see = "They have no post that looks like a vote."
            if each.post is not None:
                see = f"See {with_its_label(each.post)}."
            published, counted = (f"on {name}" if name else "as not voting" for name in (each.published, each.counted))
            lines.append(f"  It has {each.voter} {published}, and gmtool {counted}. {see}")
    return lines


def balance(found: Balance) -> list[str]:
    width = max(len(each.name) for each in found.shares)
    shares = [f"  {each.name:{width}}  {each.share:6.1%}  ± {each.margin:.1%}" for each in found.shares]
    heading = f"{found.games:,} matches of {found.play} play, with the seed {found.seed}:"
    return [weighed(found), heading, *shares, *beside_the_shares(found)]


def shares(found: Balance) -> str:
    return ", ".join(f"{each.name} {each.share:.0%}" for each in found.shares)


def how_suggested(found: Balance) -> str:
    margin = max(each.margin for each in found.shares)
    return (
        f"Each share is of {found.games:,} matches of {found.play} play, to within {margin * 100:.0f} points. "
        "Bots cannot read a post, and people play differently."
    )


def weighed(found: Balance) -> str:
    roles = ", ".join(name if count == 1 else f"{round(count, 1):g} × {name}" for name, count in found.roles.items())
    return f"{plural(found.players, 'player')}: {roles}"


def beside_the_shares(found: Balance) -> list[str]:
    lines = []
    if found.draws:
        lines.append(f"  {found.draws:.1%} are drawn.")
    if found.endless:
        lines.append(f"  {found.endless:,} never ended, as nobody could be removed.")
    fewest, most = found.most_days
    spread = f", and four in five take {fewest} to {most}" if fewest < most else ""
    lines.append(f"A match most often takes {plural(found.usual_days, 'day')}{spread}.")
    if found.earliest_loss:
        lines.append(f"The earliest loss by the {found.innocents} came with {labels.title(found.earliest_loss)}.")
    return [*lines, "Bots cannot read a post. People play differently, so use this to compare setups."]


def stage(where: Stage) -> str:
    return "Handed to the forum, and not yet seen there." if where is Stage.HANDED else "Waiting."


def about_a_note(note: GmNote) -> str:
    """Follows its number."""
    return (f", about {note.player}" if note.player else "") + (f", for {note.on}" if note.on else "")


def differences(found: Amendment, is_applied: bool) -> list[tuple[str, Sequence[Note]]]:
    """Each heading, with what stands under it."""
    lists: list[tuple[str, Sequence[Note]]] = [
        ("Put right:" if is_applied else "This would be put right:", found.private),
        ("This would have differed too, and stays as it was announced:", found.public),
    ]
    return [each for each in lists if each[1]] or [("No result, use, item or death differs.", [])]
