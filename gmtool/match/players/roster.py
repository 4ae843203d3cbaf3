"""The roster: joining, nicknames, substitutes and removals."""

from gmtool import limits
from gmtool.engine import turns
from gmtool.engine.abilities.order_book import Book
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import outcomes
from gmtool.language.setup.signups import Signup, Signups, look_alike
from gmtool.match import notes, overrides, refusals, seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import announcements, private_topics, renamed_players
from gmtool.match.setup import custom_roles
from gmtool.match.thread import reread_posts, roster_timing
from gmtool.publish import labels, private, public
from gmtool.publish.private_views import Reminder
from gmtool.publish.public_views import Notice, Substitution
from gmtool.text import account, clean, fold, is_among, looks_blank, tidy
from gmtool.values import Note

# What is left of a letter that was saved in the wrong encoding.
UNREADABLE = "\ufffd"


def _new_name(state: State, typed: str, own_seat: str = "") -> str:
    """A name that no vote or post could mistake for another seat's."""
    name = tidy(typed).removeprefix("@")
    if looks_blank(name) or len(name) > limits.NAME_CHARS or UNREADABLE in name:
        raise refusals.NotAName(name)
    if fold(name) in (e.ABSTAIN, e.UNVOTE):
        raise refusals.NameIsAVote(name)
    if is_among(name, state.gms):
        raise refusals.PlayerAndGm(name)
    for seat in state.seats.values():
        if seat.id == own_seat:
            continue
        for other in seat.names:
            if account(other) == account(name) and other == seat.name:
                raise refusals.AlreadyListed(name)
            if account(other) == account(name):
                raise refusals.StandsForAnother(name, seat.name)
            if look_alike(name, other):
                raise refusals.LooksAlike(name, other)
    return name


def add(match: Match, signups: Signups) -> Done:
    if match.state.deal:
        raise refusals.TooLateToJoin()
    cast = custom_roles.of(match.state)
    roles = [cast.role(signup.role) if signup.role else "" for signup in signups.players]
    cast.record(match)
    names = [_join(match, signup, role) for signup, role in zip(signups.players, roles, strict=True)]
    found = list(signups.notes)
    for name, signup, role in zip(names, signups.players, roles, strict=True):
        if role:
            found += custom_roles.understood(match.state, signup.role, role, name)
        found += of_the_note(match.state, name)
    return match.done(f"Signed up {', '.join(names)}.", *found, *cast.notes)


def relist(match: Match, rows: list[Signup]) -> Done:
    """Gives players who have signed up another role or note, or says how they stand in a running match."""
    state = match.state
    if state.deal:
        raise refusals.AlreadyStarted()
    cast = custom_roles.of(state)
    roles = [cast.role(row.role) if row.role else "" for row in rows]
    cast.record(match)
    for row, role in zip(rows, roles, strict=True):
        office = overrides.find_office(state, row.office) if row.office else ""
        uses = _uses(state, row.name, role, row.uses)
        match.record(e.Relisted(seats.named(state, row.name), role, row.out, uses, office, clean(row.note)))
    return match.done("Changed the roles on the player list.", *cast.notes)


def row_of(state: State, seat: str) -> Signup:
    """As much of it as `relist` takes."""
    held = state.seats[seat]
    row = held.listed or e.Joined(seat)
    uses = {each.verb: each.left for each in row.uses}
    return Signup(held.name, held.role, out=row.out, uses=uses, office=row.office, note=row.note)


def of_the_note(state: State, seat: str) -> list[Note]:
    held = state.seats[seat]
    if bool(held.note) == bool(held.role and state.role(seat).reads_note):
        return []
    return [notes.NoteUnused(held.name) if held.note else notes.NoteMissing(held.name)]


def _join(match: Match, signup: Signup, role: str) -> str:
    state = match.state
    if len(state.seats) >= limits.PLAYERS:
        raise refusals.TableIsFull()
    aliases = tuple(_new_name(state, alias) for alias in signup.aliases)
    earlier = tuple(_new_name(state, holder) for holder in signup.replaces)
    name = _new_name(state, signup.name)
    office = overrides.find_office(state, signup.office) if signup.office else ""
    uses = _uses(state, name, role, signup.uses)
    character = _new_name(state, signup.character) if signup.character else ""
    match.record(e.Joined(name, role, aliases, earlier, signup.out, uses, office, character, clean(signup.note)))
    return name


def _uses(state: State, name: str, role: str, listed: dict[str, int]) -> tuple[e.UsesLeft, ...]:
    """A number with no verb is of the role's one limited ability."""
    abilities = state.rules.roles[role].abilities if role else {}
    limited = [verb for verb, ability in abilities.items() if "uses" in ability]
    found = []
    for typed, left in listed.items():
        verb = typed or (limited[0] if len(limited) == 1 else "")
        if verb not in abilities:
            raise refusals.NoOwnAbility(name, typed or str(left), list(abilities))
        found.append(e.UsesLeft(verb, left))
    return tuple(found)


def alias(match: Match, player: str, typed: str, is_account: bool = False) -> Done:
    state = match.state
    seat = seats.named(state, player)
    nickname = _new_name(state, typed, own_seat=seat)
    if not is_among(nickname, state.accounts() if is_account else state.seats[seat].names):
        match.record(e.Aliased(seat, nickname, is_account))
    return match.done(f'"{nickname}" now means {state.name_of(seat)}.', *reread_posts.reread(match))


def cast_as(match: Match, player: str, typed: str) -> Done:
    state = match.state
    seat = seats.named(state, player)
    character = _new_name(state, typed, own_seat=seat)
    match.record(e.Aliased(seat, character, character=True))
    return match.done(f"{state.name_of(seat)} plays {character}.", *reread_posts.reread(match))


def drop_alias(match: Match, player: str, typed: str) -> Done:
    state = match.state
    seat = state.seats[seats.named(state, player)]
    fitting = [each for each in seat.aliases if account(each) == account(typed)]
    if not fitting:
        raise refusals.NoSuchAlias(seat.name, tidy(typed), seat.aliases)
    match.record(*(e.Unaliased(seat.id, each) for each in fitting))
    return match.done(f'"{fitting[0]}" no longer means {seat.name}.', *reread_posts.reread(match))


def rename(match: Match, player: str, typed: str) -> Done:
    state = match.state
    seat = seats.named(state, player)
    old, new = state.name_of(seat), _new_name(state, typed, own_seat=seat)
    if is_among(new, state.seats[seat].earlier):
        raise refusals.StandsForAnother(new, old)
    if new != old:
        match.record(e.Renamed(seat, new))
        renamed_players.in_unsent_pms(match, old, new)
    return match.done(f"{old} is now called {new}.", *reread_posts.reread(match))


def replace(match: Match, player: str, typed: str, flavor: str = "", at: str = "") -> Done:
    state = match.state
    seat = seats.living(state, player)
    if state.deal or at:
        match.need_play()
    # They know this seat's role already, and no other's.
    returning = [name for name in state.seats[seat].earlier if account(name) == account(typed)]
    old, new = state.name_of(seat), returning[0] if returning else _new_name(state, typed)
    did = f"{new} replaces {old}."
    if not state.deal:
        held = state.seats[seat]
        match.record(e.Withdrew(seat), e.Joined(new, held.role, character=held.character, note=held.note))
        return match.done(did)
    notice = Notice(replaced=Substitution(old, new))
    placed = roster_timing.record(match, e.Replaced(seat, new), at, roster_timing.line_of(match, notice, new))
    renamed_players.in_unsent_pms(match, old, new)
    match.queue(private.replacement(state, seat))
    question = outcomes.open_question(state)
    if question and question.seat == seat:
        match.queue(private.prompt(state, question))
    match.publish(notice, flavor)
    private_topics.remind_of_a_substitute(match, seat, old)
    return match.done(did, *placed)


def remove(match: Match, player: str, flavor: str = "", at: str = "") -> Done:
    state = match.state
    seat = seats.living(state, player)
    did = f"Removed {state.name_of(seat)}."
    if state.deal or at:
        return match.done(did, *_remove_from_play(match, seat, flavor, at))
    match.record(e.Withdrew(seat))
    return match.done(did)


def _remove_from_play(match: Match, seat: str, flavor: str, at: str) -> list[Note]:
    match.need_play()
    state, had_a_majority = match.state, bool(public.majority_on(match.state))
    before = announcements.Before(state)
    removed = turns.remove_by_gm(match, seat)
    followers = [f"{state.who(each.seat)} goes with them." for each in removed if each.seat != seat]
    match.record(e.Explained((f"The GM removes {state.who(seat)}.", *followers)))
    leavers = [public.leaver(state, entry) for entry in removed]
    line = roster_timing.line_of(match, Notice(removed=leavers), state.name_of(seat))
    found = roster_timing.place(match, len(match.entries), at, line)
    majority = public.majority_on(state)
    if majority and not had_a_majority:
        found.append(notes.LeavesAMajority(majority))
    match.publish(Notice(removed=leavers, majority=majority), flavor)
    announcements.tell_the_players(match, state.phase, match.entries, before)
    if state.over:
        announcements.the_end(match)
    elif state.takes_orders():
        _ask_for_new_orders(match, {entry.seat for entry in removed})
    return found


def _ask_for_new_orders(match: Match, gone: set[str]) -> None:
    """Whoever was told that their order is in must hear that it no longer is."""
    state = match.state
    void = [order for order in Book(state).void.values() if not gone.isdisjoint(order.targets)]
    for seat in state.living():
        if own := [order for order in void if order.seat == seat]:
            worded = tuple(labels.order(order.verb, state.names_of(order.targets)) for order in own)
            match.queue(Reminder(seat, owed=[order.verb for order in own], void=worded))
