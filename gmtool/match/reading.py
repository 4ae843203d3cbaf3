"""Brings thread posts into the journal."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gmtool.engine import entries as e
from gmtool.engine.ledger import PLAIN, Post
from gmtool.engine.state import State
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source, post_number
from gmtool.language.targets import Targets
from gmtool.language.votes import VoteReader
from gmtool.match import clock, overlap
from gmtool.match.counting import find_post
from gmtool.match.sitting import Sitting
from gmtool.publish.times import zone
from gmtool.text import account, fold, plural, shorten, tidy

MARK = re.compile(
    r"(?m)(?:^|[.!?:] )[^\w\n]{0,9}((?:(?:Day|Night) \d{1,4}(?: election)?|First election) is (?:open|closed))"
    r"(?=[.!]|[^\w\n]{0,9}$)"
)
EXCERPT_CHARS = 400


@dataclass(slots=True)
class Seen:
    post: Post
    mark: str = ""
    edit_notice: bool = False


@dataclass
class Haul:
    """What one reading brought in."""

    new: list[Post] = field(default_factory=list)
    changed: list[Post] = field(default_factory=list)
    repeats: int = 0
    plain: bool = False
    notes: list[str] = field(default_factory=list)


def known_names(state: State) -> list[str]:
    return [name for seat in state.seats.values() for name in seat.names] + state.gms


def vote_reader(state: State) -> VoteReader:
    rules = state.rules
    targets = Targets(state.known_as(), state.gone(), state.gms, rules.words.abstain)
    return VoteReader(targets, rules.ballot(state.phase.kind).bare_names, rules.commands.prefix, rules.verbs())


def read(sitting: Sitting, sources: Iterable[Source], first: str | None = None, last: str | None = None) -> Haul:
    sitting.need_play()
    state, haul = sitting.state, Haul()
    reader, accounts, gms = vote_reader(state), state.accounts(), set(map(account, state.gms))
    for source in sources:
        seen = [each for raw in source.posts if (each := _see(state, raw, reader, accounts, gms))]
        haul.plain |= bool(seen) and all(each.post.plain for each in seen)
        haul.notes += [note for note in source.notes if note not in haul.notes]
        _enter(sitting, seen, haul)
        if seen and source.name.startswith(("http://", "https://")) and source.name != state.thread_url:
            sitting.record(e.Fetched(source.name))
    bound(sitting, first, last)
    sitting.did = sitting.did or f"Read {plural(len(haul.new), 'new post')}."
    return haul


def bound(sitting: Sitting, first: str | None, last: str | None) -> None:
    for side, typed in (("from", first), ("to", last)):
        if typed is None:
            continue
        if not sitting.state.open_ballot():
            raise Refusal(f"No ballot is open, so --{side} has nothing to bound.", "Leave it out.")
        number = post_number(typed)
        label = (
            ""
            if typed.lower() in ("", "none")
            else str(find_post(sitting.state, typed).label if number is None else number)
        )
        if sitting.state.phase.bounds.get(side) != label:
            sitting.record(e.Bounded("from" if side == "from" else "to", label))


def _see(state: State, raw: RawPost, reader: VoteReader, accounts: dict[str, str], gms: set[str]) -> Seen | None:
    author = shorten(tidy(raw.author), 100)
    seat = accounts.get(account(author), "")
    time = clock.localised(raw.time, zone(state)).isoformat() if raw.time else ""
    post = Post(author, raw.number, raw.id, time, PLAIN * raw.plain + raw.body.digest(), url=raw.url)
    by_gm = account(author) in gms
    if (by_gm or not (gms or seat)) and not raw.suspect and (marks := MARK.findall(raw.body.said())):
        return Seen(post, "\n".join(f"{mark}." for mark in marks))
    if not by_gm:
        post.readings = reader.read(raw, seat)
    if any(r.trust != "ignored" and (r.trust != "sure" or not seat) for r in post.readings):
        post.excerpt = _excerpt(raw, post.readings)
    return Seen(post, edit_notice=bool(raw.edit_notice)) if author or post.readings or raw.id or raw.number else None


def _excerpt(raw: RawPost, readings: Sequence[e.Reading]) -> str:
    text = tidy(raw.body.said())
    at = text.rfind(readings[-1].words.rpartition(" ")[2].rstrip("…"))
    start = max(0, min(at - EXCERPT_CHARS // 2, len(text) - EXCERPT_CHARS))
    return "…" * bool(start) + shorten(text[start:], EXCERPT_CHARS) or "…"


def _enter(sitting: Sitting, seen: list[Seen], haul: Haul) -> None:
    ledger = sitting.state.ledger
    loose = [each.post for each in seen if each.post.number is None and each.post.id is None]
    known = [p for p in ledger.posts() if not p.by_hand and (p.given or len(loose) == len(seen))] if loose else []
    aligned = overlap.align(known, loose, len(sitting.state.phases) - 1)
    if len(aligned) == 1 and _voted_by_hand_since(sitting.state, *aligned.values()):
        aligned = {}
    repeats = {loose[at]: post for at, post in aligned.items()}
    if repeats:
        haul.notes.append(
            f"Posts with no numbers that match earlier ones were taken as repeats ({len(repeats)}). "
            "If a player did post the same vote again, enter it: gmtool vote VOTER TARGET"
        )
    fresh: list[Seen] = []
    keys: set[str] = set()
    for each in seen:
        post = each.post
        if post.key in keys or (repeats and post is loose[min(aligned)]):
            # The same post twice in one source, or the posts that lead up to an overlap.
            _note(sitting, fresh, haul, repeats.get(post))
            fresh, keys = [], set()
        if earlier := repeats.get(post) or ledger.same_as(post):
            _again(sitting, earlier, each, haul)
        else:
            fresh.append(each)
            keys |= {post.key} if post.key else set()
    _note(sitting, fresh, haul)


def _voted_by_hand_since(state: State, post: Post) -> bool:
    seat = state.accounts().get(account(post.author))
    return any(each.by_hand and each.author == seat and each.serial > post.serial for each in state.ledger.posts())


def _note(sitting: Sitting, fresh: list[Seen], haul: Haul, before: Post | None = None) -> None:
    if not fresh:
        return
    ledger, serial = sitting.state.ledger, sitting.state.serial + 1
    sitting.record(e.Noted(tuple(each.post.note() for each in fresh), before.key if before else ""))
    loose = (post for post in ledger.posts() if post.serial == serial and post.given)
    for each in fresh:
        post = ledger.same_as(each.post) or next(loose)
        haul.new.append(post)
        sitting.record(*(e.Marked(post.key, mark) for mark in each.mark.splitlines()))
        if each.post.readings:
            sitting.record(e.Voted(post.key, each.post.readings, each.post.url, each.post.excerpt))
        if each.edit_notice and any(reading.target for reading in post.readings):
            haul.notes.append(
                f"Post {post.label} by {post.author} holds a vote, and the forum says that it was edited."
            )


def _gist(readings: Sequence[e.Reading]) -> list[tuple[str, bool]]:
    return [(fold(r.words), r.why == e.NOT_BOLD) for r in readings if r.trust != "ignored"]


def _again(sitting: Sitting, known: Post, seen: Seen, haul: Haul) -> None:
    post, state = seen.post, sitting.state
    haul.repeats += 1
    if account(post.author) != account(known.author):
        _impostor(sitting, known, seen, haul)
        return
    upgraded = known.plain and not post.plain and not known.given
    named = (known.id is None and post.id is not None) or (known.number is None and post.number is not None)
    if not known.given and (named or (upgraded and (post.id, post.number) != (None, None))):
        sitting.record(e.Noted((post.note(),)))
    sitting.record(*(e.Marked(known.key, mark) for mark in seen.mark.splitlines() if mark not in state.marks))
    in_doubt = known.doubt and not known.ruling and post.digest == known.digest and not known.edits
    if upgraded or in_doubt:
        if post.readings != known.readings:
            sitting.record(e.Voted(known.key, post.readings, post.url, post.excerpt))
            haul.changed.append(known)
    elif post.digest != known.digest and not post.plain:
        if _gist(post.readings) not in map(_gist, (known.readings, *(edit.readings for edit in known.edits))):
            sitting.record(e.Edited(known.key, post.readings, post.excerpt))
            haul.changed.append(known)
        elif known.readings and not known.edits:
            haul.notes.append(f"Post {known.label} by {known.author} reads differently now, but its vote is the same.")


def _impostor(sitting: Sitting, known: Post, seen: Seen, haul: Haul) -> None:
    """One number under two names: the second version is kept beside the first, for the GM to judge."""
    post, state = seen.post, sitting.state
    twin = Post(post.author, None, f"{known.label}-{post.digest[-4:]}", post.time, post.digest, url=post.url)
    if not post.author or state.ledger.same_as(twin):
        return
    twin.readings, twin.excerpt = post.readings, post.excerpt
    if known.author:
        why = f"post {known.label} was first read as {known.author}'s"
        twin.readings = tuple(
            e.Reading(r.words, r.target, "unclear", why) for r in post.readings if r.trust != "ignored"
        )
        twin.excerpt = post.excerpt or "…"
        haul.notes.append(f"Post {known.label} was first read as {known.author}'s, and now as {post.author}'s.")
        if known.readings and not known.edits:
            sitting.record(e.Edited(known.key))
            haul.changed.append(known)
    else:
        sitting.record(e.Ruled(known.key, "ignore"))
    _note(sitting, [Seen(twin, seen.mark)], haul, known)
