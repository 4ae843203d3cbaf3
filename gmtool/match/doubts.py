"""The GM's word on votes: ruling on a doubt or any post, and entering a vote by hand."""

import re

from gmtool.engine import ballot
from gmtool.engine import entries as e
from gmtool.engine.ballot import Count, Fate
from gmtool.engine.ledger import Post
from gmtool.engine.state import Phase, State
from gmtool.errors import Refusal
from gmtool.match.sitting import Sitting
from gmtool.publish.rulebook import View
from gmtool.text import account, fold, plural, quoted, tidy

UNSURE_NAME = ("it fits", "it probably means")


def rows(state: State, count: Count) -> list[View]:
    return [
        {
            "id": fate.post.doubt,
            "post": fate.post.label,
            "author": fate.post.author,
            "text": fate.words,
            "reason": fate.doubt,
            "counts_as": state.name_of(fate.target) or None,
            "suggested": state.names_of(_suggested(state, fate)),
            "needs_voter": not fate.seat,
            "nickname": nickname(fate.post),
            "excerpt": fate.post.edits[-1].excerpt if fate.post.edit_unseen else fate.post.excerpt,
            "url": fate.post.url,
        }
        for fate in count.doubts
    ]


def _suggested(state: State, fate: Fate) -> list[str]:
    readings = (*fate.post.readings, *(r for edit in fate.post.edits[-1:] for r in edit.readings))
    named = [s for s in state.living() if re.search(rf"(?<!\w){re.escape(state.name_of(s))}(?!\w)", fate.doubt)]
    return list(dict.fromkeys([r.target for r in readings if r.target] + [s for s in named if s != fate.seat]))


def line(row: View) -> str:
    standing = f"It counts as {row['counts_as']} for now." if row["counts_as"] else "It does not count yet."
    words = f' "{row["text"]}"' if row["text"] else ""
    return (
        f"Doubt {row['id']}, post {row['post']} by {row['author'] or 'someone'}:{words} – {row['reason']}. {standing}"
    )


def open_rows(state: State) -> list[View]:
    phase = state.open_ballot()
    return rows(state, ballot.count(state, phase)) if phase else []


def nickname(post: Post) -> str:
    unsure = [reading for reading in post.readings if reading.why.startswith(UNSURE_NAME)]
    words = re.sub(r"(?i)^.*?\bvote\b\W*(for )?", "", unsure[-1].words, count=1).strip(" .!?") if unsure else ""
    return words if 0 < len(words.split()) <= 3 and len(words) <= 30 else ""


def need_ballot(sitting: Sitting) -> Phase:
    sitting.need_play()
    phase = sitting.state.open_ballot()
    if not phase:
        remedy = "Night orders go through gmtool act." if sitting.state.stage == "night" else "gmtool undo reopens it."
        raise Refusal("No public ballot is open.", remedy)
    return phase


def by_id(sitting: Sitting, number: int) -> Post:
    doubts = ballot.count(sitting.state, need_ballot(sitting)).doubts
    for fate in doubts:
        if fate.post.doubt == number:
            return fate.post
    raise Refusal(f"There is no open doubt {number}.", "gmtool review lists them, and --post N rules on any post.")


def target_of(sitting: Sitting, typed: str) -> str:
    if any(account(typed) in map(account, names) for names in sitting.state.known_as().values()):
        return sitting.target(typed)
    from gmtool.language.targets import NOBODY

    if fold(typed) == e.UNVOTE:
        return e.UNVOTE
    return e.ABSTAIN if NOBODY.fullmatch(typed) else sitting.target(typed)


def _need_legal(sitting: Sitting, seat: str, target: str) -> None:
    state = sitting.state
    if why := ballot.forbidden(state, state.rules.ballot(state.phase.kind), state.living(), seat, target):
        raise Refusal(f"That vote is against the rules: {why}.", "Choose another target.")


def rule(sitting: Sitting, post: Post, target: str = "", ignore: bool = False, voter: str = "") -> None:
    """With no target and no `ignore`, the present reading is kept."""
    state, phase = sitting.state, need_ballot(sitting)
    seat = sitting.living_seat(voter) if voter else ""
    author = seat or (post.author if post.by_hand else state.accounts().get(account(post.author), ""))
    if voter and not target:
        target = state.name_of(next((reading.target for reading in reversed(post.readings) if reading.target), ""))
    if target and not author:
        raise Refusal(f"{post.author or 'Its author'} is not on the player list.", "Say whose vote it is: --voter NAME")
    chosen = target_of(sitting, target) if target else ""
    if chosen:
        _need_legal(sitting, author, chosen)
    sitting.record(e.Ruled(post.key, "count" if chosen else "ignore" if ignore else "keep", chosen, seat))
    fate = next((fate for fate in ballot.count(state, phase).fates if fate.post is post), None)
    if not fate or fate.outside:
        raise Refusal(f"Post {post.label} is not in this ballot.", "To move its bounds: gmtool read --from N --to N")
    if chosen and not fate.target:
        raise Refusal(f"Post {post.label} cannot count: {fate.ignored[0]}.", "gmtool tally shows how the vote stands.")
    counts = f"counts as {state.name_of(fate.seat)} → {state.name_of(fate.target)}" if fate.target else "does not count"
    sitting.done(f"Post {post.label} {counts}.")


def offer(sitting: Sitting, post: Post, remember: bool) -> None:
    """After a ruling on an unknown account or a nickname, remembers it, or says how to."""
    from gmtool.match import players

    state, ruling = sitting.state, post.ruling
    assert ruling
    likely = [reading.target for reading in post.readings if reading.trust == "likely" and ruling.ruling == "keep"]
    seat, word = (ruling.seat, post.author) if ruling.seat else (ruling.target or "".join(likely[-1:]), nickname(post))
    if seat not in state.seats or not word or account(word) in state.accounts():
        return
    if remember:
        players.alias(sitting, state.name_of(seat), word, is_account=bool(ruling.seat))
    else:
        words = f"{quoted(state.name_of(seat))} {quoted(word)}" + " --account" * bool(ruling.seat)
        sitting.tell(f'To remember "{word}" for next time: gmtool player alias {words}')


def accept_all(sitting: Sitting) -> None:
    doubts = ballot.count(sitting.state, sitting.state.phase).doubts if sitting.state.open_ballot() else []
    sitting.record(*(e.Ruled(fate.post.key, "keep") for fate in doubts))
    sitting.done(f"Kept the present reading of {plural(len(doubts), 'doubt')}.")


def reread(sitting: Sitting) -> None:
    """Settles the open doubts that a new alias answers."""
    from gmtool.match.reading import vote_reader

    state = sitting.state
    for fate in ballot.count(state, state.phase).doubts if state.open_ballot() else ():
        post, word = fate.post, nickname(fate.post)
        found = vote_reader(state).targets.read(fate.words, word, fate.seat) if word else None
        if found and found.trust == "sure":
            readings = tuple(found if reading.words == fate.words else reading for reading in post.readings)
            sitting.record(e.Voted(post.key, readings, post.url, post.excerpt))
            sitting.tell(f"That settles the doubt on post {post.label}.")


def vote(sitting: Sitting, voter: str, typed: str) -> None:
    state, phase = sitting.state, need_ballot(sitting)
    seat, target = sitting.living_seat(voter), target_of(sitting, tidy(typed))
    _need_legal(sitting, seat, target)
    if ended := ballot.count(state, phase).majority:
        raise Refusal(f"A majority ended the ballot at post {ended.post}.", "Close it: gmtool next")
    sitting.record(e.Entered(seat, target))
    sitting.done(f"Entered by hand: {state.name_of(seat)} → {state.name_of(target)}.")
