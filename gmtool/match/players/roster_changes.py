"""Substitutes and removals."""

from gmtool.engine import turns
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.journal import entries as e
from gmtool.engine.resolution import outcomes
from gmtool.match import requests, seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import announcements, private_topics, renamed_players
from gmtool.match.outbox.announcements import LeavesAMajority
from gmtool.match.players import bench
from gmtool.match.players.names import new_name, pass_the_row_on
from gmtool.match.thread import roster_timing
from gmtool.messages import Note
from gmtool.publish import labels, private, public
from gmtool.publish.private_views import Reminder
from gmtool.publish.public_views import Notice, Substitution
from gmtool.text import account


def replace(match: Match, player: str, typed: str, flavor: str = "", at: str = "") -> Done:
    state = match.state
    seat = seats.living(state, player)
    if state.deal or at:
        match.need_play()
    # They know this seat's role already, and no other's.
    returning = [name for name in state.seats[seat].earlier if account(name) == account(typed)]
    old, new = state.name_of(seat), returning[0] if returning else new_name(state, typed)
    did = f"{new} replaces {old}."
    match.warnings += bench.of_a_substitute(state, new)
    if not state.deal:
        held = state.seats[seat]
        pass_the_row_on(match, seat, new)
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
    requests.close_those_of_a_leaver(match, seat)
    private_topics.remind_of_a_substitute(match, seat, old)
    return match.done(did, *placed)


def remove(match: Match, player: str, flavor: str = "", at: str = "") -> Done:
    state = match.state
    if benched := bench.find(state, player):
        return bench.remove(match, benched)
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
        found.append(LeavesAMajority(majority))
    match.publish(Notice(removed=leavers, majority=majority, news=public.news(state, match.entries)), flavor)
    requests.close_those_of_a_leaver(match, seat)
    announcements.tell_the_players(match, state.phase, match.entries, before)
    if state.over:
        announcements.the_end(match)
    elif state.takes_orders():
        _ask_for_new_orders(match, {entry.seat for entry in removed})
    return found


def _ask_for_new_orders(match: Match, gone: set[str]) -> None:
    """Whoever was told that their order is in must hear that it no longer is."""
    state = match.state
    void = [order for order in OrderBook(state).void.values() if not gone.isdisjoint(order.targets)]
    for seat in state.living():
        if own := [order for order in void if order.seat == seat]:
            worded = tuple(labels.order(order.verb, state.names_of(order.targets)) for order in own)
            match.queue(Reminder(seat, owed=[order.verb for order in own], void=worded))
