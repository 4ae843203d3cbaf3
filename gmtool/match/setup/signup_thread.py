"""Reading the sign-up thread. Its posts belong to no ballot, so only each author's last word is kept."""

from collections.abc import Iterable
from typing import Literal

from gmtool import limits
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source
from gmtool.language.setup import wishes
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.players import bench
from gmtool.match.players.names import new_name
from gmtool.match.setup import custom_roles
from gmtool.match.setup.signup import TooLateToJoin
from gmtool.messages import Audience, Note, PublicNote, quoted
from gmtool.text import account, is_among, plural, tidy

Standing = Literal["in", "out"] | e.Bench
STANDINGS = {
    "in": "is in",
    "out": "is out",
    "spectator": "is a spectator",
    "reserve": "is a reserve",
    "waiting": "is a reserve, as the table is full",
}


class NowStands(PublicNote):
    name: str
    standing: Standing

    def worded(self, to: Audience) -> str:
        return f"{self.name} {STANDINGS[self.standing]}."


class WishUnclear(PublicNote):
    name: str
    words: str

    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f"see {to.gmtool} player add --help", console="change the list by hand.")
        return f"{self.name or 'Someone'} wrote {quoted(self.words)}, which was not taken. If it was meant, {how}"


class WishRefused(PublicNote):
    why: Refusal

    def worded(self, to: Audience) -> str:
        return f"One sign-up was not taken. {self.why.worded(to)}"


def read(match: Match, sources: Iterable[Source]) -> Done:
    state, found = match.state, list[Note]()
    if state.deal:
        raise TooLateToJoin()
    posts: list[RawPost] = []
    for source in sources:
        posts += source.posts
        found += source.notes
    before, size = _standings(state), _table_size(state)
    for post, wish in _in_turn(state, posts):
        if wish.is_sure and post.author and not post.suspect:
            found += _grant(match, e.Wished(tidy(post.author), wish.wish, _rank(post)), size)
        else:
            found.append(WishUnclear(tidy(post.author), wish.words))
    after = _standings(state)
    changes = [
        NowStands(name, after.get(name, "out")) for name in before | after if before.get(name) != after.get(name)
    ]
    players = plural(len(state.seats), "player")
    return match.done(
        f"Read {plural(len(posts), 'post')} of the sign-up thread, which now has {players}.", *changes, *found
    )


def _standings(state: State) -> dict[str, Standing]:
    seated: dict[str, Standing] = {seat.name: "in" for seat in state.seats.values()}
    return seated | state.bench


def _table_size(state: State) -> int:
    if state.cast:
        return len(state.cast)
    variants = custom_roles.as_it_would_start(state).rules.deal.variants
    return len(variants[0]) if variants else limits.PLAYERS


def _rank(post: RawPost) -> int:
    """0 if nothing shows its place in the thread."""
    return post.id if isinstance(post.id, int) else post.number or 0


def _in_turn(state: State, posts: list[RawPost]) -> list[tuple[RawPost, wishes.Found]]:
    """Those that are news. A page that is read again must not bring back someone who has since left."""
    found = [
        (post, wish) for post in posts if not is_among(post.author, state.gms) and (wish := wishes.last_in(post.body))
    ]
    if all(_rank(post) for post, _ in found):
        found.sort(key=lambda each: _rank(each[0]))
        return [(post, wish) for post, wish in found if _rank(post) > _last_of(state, post).rank]
    last = {account(post.author): wish for post, wish in found if wish.is_sure}
    latest = [(post, wish) for post, wish in found if last.get(account(post.author), wish) is wish]
    return [
        (post, wish)
        for post, wish in latest
        if account(post.author) not in state.wishes or _last_of(state, post).wish != wish.wish
    ]


def _last_of(state: State, post: RawPost) -> e.Wished:
    return state.wishes.get(account(post.author), e.Wished(post.author, "out"))


def _grant(match: Match, wish: e.Wished, size: int) -> list[Note]:
    state = match.state
    seat, benched = state.accounts().get(account(wish.author), ""), bench.find(state, wish.author)
    match.record(wish)
    try:
        if wish.wish == "in":
            if not seat and len(state.seats) < size:
                match.record(e.Joined(new_name(state, wish.author)))
            elif not seat:
                bench.seat_them(match, wish.author, "waiting")
            return []
        if seat:
            match.record(e.Withdrew(seat))
        if wish.wish != "out":
            bench.seat_them(match, wish.author, "spectator" if wish.wish == "spectate" else "reserve")
        elif benched:
            match.record(e.Benched(benched, "none"))
        _fill_the_free_seats(match, size)
    except Refusal as refusal:
        return [WishRefused(refusal)]
    return []


def _fill_the_free_seats(match: Match, size: int) -> None:
    state = match.state
    waiting = [name for name, place in state.bench.items() if place == "waiting"]
    for name in waiting[: max(0, size - len(state.seats))]:
        match.record(e.Joined(new_name(state, name)))
