"""State is a fold over the journal. Nothing here decides anything: it only remembers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar, assert_never, get_args

from gmtool.engine.abilities import abilities
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.holdings import Holding
from gmtool.engine.journal.mail import Pm, Publication
from gmtool.engine.journal.posts import Event, EventKind, Post
from gmtool.engine.journal.state import Phase, Seat, State
from gmtool.engine.phases import PhaseId
from gmtool.engine.ruleset import compile_rules
from gmtool.rules.finding import merged
from gmtool.text import account

# A substitute's own PM carries all that still matters in any other kind.
KEPT_FOR_A_SUBSTITUTE = ("message", "chat")

Item = TypeVar("Item", Pm, Publication)


def apply(state: State, entry: e.Entry) -> None:
    state.serial += 1
    APPLIERS[type(entry)](state, entry)


def _event(state: State, kind: EventKind, name: str, weight: int = 0) -> None:
    state.ledger.add_event(Event(kind, len(state.phases) - 1, state.serial, name, weight))


def _roster(state: State, entry: e.RosterEntry) -> None:
    state.kept_census = None
    match entry:
        case e.Joined():
            state.seats[entry.name] = Seat(entry.name, entry.name, entry.role, [*entry.replaces], [*entry.aliases])
            state.seats[entry.name].listed = entry
            state.seats[entry.name].character = entry.character
            _leave_the_bench(state, entry.name)
        case e.Relisted():
            _relist(state.seats[entry.seat], entry)
        case e.Withdrew():
            del state.seats[entry.seat]
        case e.Aliased():
            seat = state.seats[entry.seat]
            if entry.character:
                seat.character = entry.alias
            elif entry.alias not in seat.aliases:
                seat.aliases.append(entry.alias)
            if entry.account:
                seat.accounts.append(entry.alias)
        case e.Unaliased():
            seat = state.seats[entry.seat]
            for names in (seat.aliases, seat.accounts, seat.old_accounts):
                if entry.alias in names:
                    names.remove(entry.alias)
        case e.Renamed():
            _rename(state, state.seats[entry.seat], entry.name)
        case e.Respelt():
            _respell(state, state.seats[entry.seat], entry.name)
        case e.Replaced():
            _replace(state, state.seats[entry.seat], entry.name)
        case e.Left():
            state.seats[entry.seat].left = True
        case e.Set():
            state.settings[entry.key] = entry.value
            if entry.key in state.rules.settings:
                state.rules = compile_rules(state.table, state.settings)
        case e.Defined():
            state.table = merged(state.table, entry.patch)
            state.rules = compile_rules(state.table, state.settings)
        case e.Switched():
            _switch(state, entry)
        case e.Dealt():
            state.deal = entry
            for key, role in entry.roles.items():
                state.seats[key].role = role
            for key, place in zip(entry.roles, entry.rows, strict=False):
                state.seats[key].row = state.cast[place]
        case e.Recast():
            state.cast = entry.rows
        case e.Described():
            state.items[entry.name] = entry
        case e.Benched():
            _leave_the_bench(state, entry.name)
            if entry.place != "none":
                state.bench[entry.name] = entry.place
        case e.Wished():
            state.wishes[account(entry.author)] = entry
        case _:
            assert_never(entry)


def _leave_the_bench(state: State, name: str) -> None:
    if state.bench:
        state.bench = {other: place for other, place in state.bench.items() if account(other) != account(name)}


def _relist(seat: Seat, row: e.Relisted) -> None:
    seat.role = row.role
    seat.listed = e.Joined(seat.id, row.role, out=row.out, uses=row.uses, office=row.office, note=row.note)


def _rename(state: State, seat: Seat, name: str) -> None:
    """Posts that were read under the old name are still theirs."""
    seat.aliases = [alias for alias in (*seat.aliases, seat.name) if alias != name]
    seat.accounts = [alias for alias in (*seat.accounts, seat.name) if alias != name]
    seat.name = name
    for pm in state.pms:
        if pm.seat == seat.id and not pm.sent:
            pm.to = name


def _respell(state: State, seat: Seat, name: str) -> None:
    for number, note in state.notes.items():
        if note.seat == seat.id:
            state.notes[number] = replace(note, seat=name)
    seat.id = seat.name = name
    seat.aliases = [alias for alias in seat.aliases if alias != name]
    seat.listed = replace(seat.listed, name=name) if seat.listed else None
    state.seats = {each.id: each for each in state.seats.values()}


def _switch(state: State, entry: e.Switched) -> None:
    state.table = state.game_table = entry.rules
    state.settings = {key: value for key, value in state.settings.items() if key not in entry.forgets}
    state.rules = compile_rules(state.table, state.settings)
    state.cast, state.items = (), {}
    for seat in state.seats.values():
        _relist(seat, e.Relisted(seat.id, note=seat.note))


def _replace(state: State, seat: Seat, substitute: str) -> None:
    for name in seat.names:
        _event(state, "retired", account(name))
    _event(state, "seated", account(substitute))
    _leave_the_bench(state, substitute)
    seat.earlier = [name for name in (*seat.earlier, seat.name) if name != substitute]
    seat.old_accounts += seat.accounts
    seat.name = seat.taken_as = substitute
    seat.taken_at = state.serial
    seat.accounts = []
    seat.prepared = {}
    seat.left = False
    for pm in [pm for pm in state.pms if pm.seat == seat.id and not pm.sent]:
        has_begun_to_go = pm.id in state.delivery.handed or state.delivery.parts_out(pm.id)
        if pm.kind in KEPT_FOR_A_SUBSTITUTE and not has_begun_to_go:
            pm.to = substitute
        else:
            pm.withdrawn = True
    state.confirmed.discard(seat.id)


def _phase(state: State, entry: e.PhaseEntry) -> None:
    match entry:
        case e.Ordered():
            state.phase.orders.append((entry, state.team_size(entry.seat)))
            if state.pms:
                _withdraw_reminders(state, entry.seat)
                _withdraw_refusals(state, entry.seat, entry.verb)
            if held := state.phase.held.items():
                state.phase.held = {n: pm for n, pm in held if not pm.is_overtaken_by(entry, read_later=True)}
        case e.Opened():
            _open(state, entry)
        case e.Closed():
            state.phase.closed = entry
            state.phase.closed_serial = state.serial
            state.phase.held = {}
        case e.Held():
            state.doubts_numbered = max(state.doubts_numbered, entry.number)
            state.phase.held[entry.number] = entry
        case e.Dismissed():
            state.phase.held.pop(entry.number, None)
        case e.Awaited():
            state.confirming = True
        case e.Acknowledged():
            state.confirmed.add(entry.seat)
        case e.Began():
            state.confirming = False
            for key in state.seats:
                _withdraw_reminders(state, key)
            first = state.phases.pop()
            state.ledger.drop_event(first.start)
            _open(state, e.Opened(first.kind, first.number, entry.at, entry.deadline))
            state.phase.removed = first.removed
        case e.Rescheduled():
            state.phase.deadline = entry.deadline
        case e.Locked():
            state.phase.locked = True
            _event(state, "locked", "")
        case e.Narrowed():
            _narrow(state, entry)
        case e.Asked():
            state.phase.question = entry.question
        case e.Offered():
            state.phase.offers.append(entry.question)
        case e.Answered():
            state.phase.answers[entry.question] = entry.choice
            _note_answer(state.phase, entry.question.seat, entry.pm)
            _withdraw_refusals(state, entry.question.seat, entry.question.verb)
        case e.Prepared():
            _note_answer(state.phase, entry.seat, entry.pm)
            _withdraw_refusals(state, entry.seat, entry.verb)
            prepared = state.seats[entry.seat].prepared
            if entry.does == "cancel":
                prepared.pop(entry.verb, None)
            else:
                prepared[entry.verb] = entry
        case e.Drafted(is_epilogue=True):
            state.phase.epilogue = entry.text
        case e.Drafted():
            state.phase.paragraph = entry.text
        case e.Pledged():
            state.phase.pledges[entry.seat, entry.item] = entry
        case e.Whispered():
            event = Event("whispered", len(state.phases) - 1, state.serial, entry.seat, target=entry.target)
            state.ledger.add_event(event)
        case e.Fated():
            state.phase.destinies[entry.seat] = entry.fate
        case e.Dictated():
            state.phase.dictated[entry.seat] = entry.text
        case e.Explained():
            state.phase.outcome_from = len(state.phase.story)
            state.phase.story += entry.story
        case e.Ended():
            state.over = True
            state.winners += [team for team in entry.winners if team not in state.winners]
            for key, seat in state.seats.items():
                if state.team(key) in entry.winners:
                    seat.won = True
        case _:
            assert_never(entry)


def _narrow(state: State, entry: e.Narrowed) -> None:
    phase = state.phase
    phase.narrowings[state.serial] = entry
    if entry.deadline:
        phase.first_deadline, phase.deadline = phase.deadline, entry.deadline
    _event(state, "narrowed", "")


def _note_answer(phase: Phase, seat: str, pm: int) -> None:
    phase.held = {number: held for number, held in phase.held.items() if held.seat != seat or 0 < pm < held.pm}
    phase.answered_by[seat] = max(pm, phase.answered_by.get(seat, 0))


def _open(state: State, entry: e.Opened) -> None:
    start = Event("open", len(state.phases), state.serial)
    state.ledger.add_event(start)
    weights = state.weights() if entry.phase != "night" else {}
    state.phases.append(Phase(entry.phase, entry.number, entry.at, entry.deadline, start, state.living(), weights))
    if state.items:
        state.phase.silenced = set(filter(state.is_silenced, state.living()))
    if state.skips_a_day and [phase.kind for phase in state.phases[-2:]] == ["night", "night"]:
        state.skips_a_day = False
    for seat in state.seats.values():
        if seat.prepared:
            seat.prepared = {verb: answer for verb, answer in seat.prepared.items() if answer.lasting}


def _withdraw_reminders(state: State, seat: str) -> None:
    for pm in state.pms:
        if (pm.seat, pm.kind) == (seat, "reminder") and not pm.sent:
            pm.withdrawn = True


def _withdraw_refusals(state: State, seat: str, verb: str) -> None:
    """The player has put that order right."""
    for pm in state.pms:
        if pm.refuses and pm.seat == seat and not pm.sent and (not verb or pm.verb in ("", verb)):
            pm.withdrawn = True


def _thread(state: State, entry: e.ThreadEntry) -> None:
    ledger, phase = state.ledger, len(state.phases) - 1
    match entry:
        case e.Voted():
            post = ledger.by_key[entry.post]
            post.readings = entry.readings
            post.url = entry.url
            post.excerpt = entry.excerpt
            _number_doubt(state, post, entry.number)
        case e.Entered():
            readings = (e.Reading("", entry.target),)
            post = Post(entry.seat, serial=state.serial, phase=phase, by_hand=True, readings=readings)
            ledger.add([post], label=entry.number)
        case e.Noted():
            posts = [Post(*heading, state.serial, phase) for heading in entry.posts]
            ledger.add(posts, ledger.by_key[entry.before] if entry.before else None, entry.number)
        case e.Edited():
            post = ledger.by_key[entry.post]
            post.edits = (*post.edits, entry)
            post.edit_unseen = True
            _number_doubt(state, post, entry.number)
        case e.Dated():
            ledger.date(ledger.by_key[entry.post], entry.sent)
        case e.Marked():
            _mark(state, entry)
        case e.Bounded():
            state.phase.bounds[entry.side] = entry.post
            state.phase.bounds_thread = ledger.thread
        case e.Ruled():
            post = ledger.by_key[entry.post]
            post.edit_unseen = False
            if entry.ruling != "keep" or not post.ruling:
                post.ruling = entry
        case e.Placed():
            ledger.place(entry, since=state.serial - entry.entries)
        case e.Announced():
            ledger.announce(entry.notice)
        case e.Noticed():
            ledger.give_notice(ledger.by_key[entry.post], entry.notice)
        case e.Tallied():
            state.tallies[ledger.by_key[entry.post]] = entry.number
        case e.Threaded():
            ledger.begin_thread()
            state.pages, state.page_urls = {}, {}
        case e.Located():
            state.topics.append(entry.topic)
        case e.Paged():
            state.pages[entry.page] = entry
        case e.Fetched():
            state.thread_url = entry.url
            if entry.first:
                state.page_urls[entry.first] = entry.url
        case _:
            assert_never(entry)


def _mark(state: State, entry: e.Marked) -> None:
    if not entry.boundary:
        return
    post = state.ledger.by_key[entry.post]
    first = state.boundary_posts.setdefault(entry.boundary, post)
    if entry.boundary.side == "from" and state.ledger.precedes(post, first):
        # The line was repeated, and the later page was read first.
        state.boundary_posts[entry.boundary] = post
    for phase in state.phases:
        # A post that was read before its phase opened belongs to a step that was since undone.
        if phase.boundary("from") == entry.boundary and first.serial < phase.start.serial:
            state.boundary_posts[entry.boundary] = post


def _number_doubt(state: State, post: Post, number: int) -> None:
    post.doubt_id = post.doubt_id or number
    state.doubts_numbered = max(state.doubts_numbered, number)


def _outcome(state: State, entry: e.OutcomeEntry) -> None:
    match entry:
        case e.Aimed():
            state.seats[entry.seat].aimed[entry.verb, state.phase.id] = entry.targets
            if entry.choice:
                state.seats[entry.seat].chose[entry.verb, state.phase.id] = entry.choice
            if not state.phase.closed:
                _withdraw_refusals(state, entry.seat, entry.verb)
        case e.Learned():
            state.seats[entry.seat].learned.append((state.phase.id, entry))
        case e.Removed():
            state.seats[entry.seat].out = entry
            if state.kept_census:
                state.kept_census.drop(entry.seat)
            if state.offices:
                state.offices = {office: seat for office, seat in state.offices.items() if seat != entry.seat}
            if state.phases:
                state.seats[entry.seat].out_in = state.phase.id
                state.phase.removed.append(entry)
            if state.seats[entry.seat].role:
                state.disabled = dict.fromkeys(state.role(entry.seat).enables, entry.seat) | state.disabled
            _event(state, "out", entry.seat)
        case e.Assigned():
            state.seats[entry.seat].assigned[entry.verb] = entry.target
        case e.Exposed():
            state.seats[entry.seat].exposed = True
        case e.Skipped():
            state.skips_a_day = True
        case e.Spent():
            left = abilities.uses_left(state, entry.seat, entry.verb)
            if left is not None:
                _set_uses(state, entry.seat, entry.verb, max(0, left - 1))
        case e.Granted():
            _set_uses(state, entry.seat, entry.verb, entry.uses)
        case e.Passed():
            _pass(state, entry)
        case e.Credited():
            state.seats[entry.seat].won = state.seats[entry.seat].credited = True
        case e.Amended():
            _amend(state, entry)
        case e.Weighted():
            state.seats[entry.seat].weight = entry.weight
            _event(state, "weighed", entry.seat, entry.weight)
        case e.Returned():
            seat = state.seats[entry.seat]
            seat.out = None
            state.kept_census = None
            seat.out_in = None
            seat.holds = {}
            seat.left = False
            state.disabled = {power: enabler for power, enabler in state.disabled.items() if enabler != entry.seat}
            _event(state, "back", entry.seat)
        case e.Became():
            seat = state.seats[entry.seat]
            kept = state.rules.roles[entry.role].circles
            seat.former_circles += [circle for circle in state.role(entry.seat).circles if circle not in kept]
            seat.role = entry.role
            state.kept_census = None
            seat.uses = {}
            seat.aimed = {}
            seat.chose = {}
            seat.prepared = {}
            _event(state, "weighed", entry.seat, state.weight(entry.seat))
        case e.Confirmed():
            state.seats[entry.seat].announced = entry
        case e.Linked():
            state.seats[entry.seat].circles.append(entry.circle)
            if entry.fatal:
                state.seats[entry.seat].bonds.append(entry.circle)
        case e.Appointed():
            if entry.seat:
                state.offices[entry.office] = entry.seat
            else:
                state.offices.pop(entry.office, None)
        case e.Introduced():
            state.introduced.add(entry.team)
        case e.Won():
            state.seats[entry.seat].won = True
            if entry.team not in state.winners:
                state.winners.append(entry.team)
        case e.Rolled() | e.Cleared() | e.Cried():
            pass
        case _:
            assert_never(entry)


def _set_uses(state: State, seat: str, verb: str, left: int) -> None:
    """Those of a lent ability belong to its item."""
    held = state.seats[seat]
    ability = abilities.of_seat(state, seat).get(verb) if held.holds else None
    if ability and ability.lent:
        was_left = abilities.uses_left(state, seat, verb) or 0
        held.holds[ability.lent.item].spent[ability.lent.verb] += was_left - left
    else:
        held.uses[verb] = left


def _pass(state: State, entry: e.Passed) -> None:
    weights = {seat: state.weight(seat) for seat in (entry.giver, entry.taker) if seat}
    moved = Holding(entry.count, until=[entry.until] * entry.count if entry.until else [])
    if entry.giver:
        holds = state.seats[entry.giver].holds
        moved = holds[entry.item].split_off(entry.count, abilities.uses_of_one(state, entry.item))
        if not holds[entry.item].count:
            del holds[entry.item]
    if entry.taker:
        state.seats[entry.taker].holds.setdefault(entry.item, Holding()).add(moved)
    for seat, weight in weights.items() if state.open_ballot() else ():
        if state.weight(seat) != weight:
            _event(state, "weighed", seat, state.weight(seat))
        if state.is_silenced(seat):
            state.phase.silenced.add(seat)
        else:
            state.phase.silenced.discard(seat)


def _amend(state: State, entry: e.Amended) -> None:
    night = PhaseId("night", entry.night)
    place, phase = next((place, phase) for place, phase in enumerate(state.phases) if phase.id == night)
    phase.amendments.append(entry)
    phase.story = phase.story[: phase.outcome_from] + entry.story
    earlier = {each.id for each in state.phases[:place]}
    for key in entry.corrected:
        seat = state.seats[key]
        before = [each for each in seat.learned if each[0] in earlier]
        since = [each for each in seat.learned if each[0] not in (*earlier, night)]
        seat.learned = [*before, *((night, learned) for learned in entry.learned if learned.seat == key), *since]
    for seat in state.seats.values():
        seat.aimed = {(verb, when): targets for (verb, when), targets in seat.aimed.items() if when != night}
        seat.chose = {(verb, when): choice for (verb, when), choice in seat.chose.items() if when != night}
    for aimed in entry.aimed:
        state.seats[aimed.seat].aimed[aimed.verb, night] = aimed.targets
        if aimed.choice:
            state.seats[aimed.seat].chose[aimed.verb, night] = aimed.choice


def _mail(state: State, entry: e.MailEntry) -> None:
    match entry:
        case e.Posted():
            state.delivery.ids.add(entry.item)
            state.publications.append(Publication(entry.item, entry, state.serial))
        case e.Queued():
            to, phase = state.name_of(entry.seat), len(state.phases) - 1
            state.delivery.ids.add(entry.item)
            sent = state.delivery.is_delivered(entry.item)
            pm = Pm(entry.item, entry.seat, to, entry.kind, entry.text, state.serial, phase, sent)
            pm.refuses, pm.verb, pm.needs_a_look = entry.refuses, entry.verb, entry.needs_a_look
            state.pms.append(pm)
        case e.Sent():
            for pm in state.pms:
                if pm.seat == entry.seat and not pm.withdrawn and pm.id in (entry.items or [pm.id]):
                    pm.sent = True
        case e.Unsent():
            for pm in _with_id(state.pms, entry.item):
                pm.sent = False
        case e.Reworded():
            for pm in _with_id(state.pms, entry.item):
                pm.text = entry.text
        case e.Withdrawn():
            for pm in _with_id(state.pms, entry.item):
                pm.withdrawn = True
            for publication in _with_id(state.publications, entry.item):
                publication.withdrawn = True
        case e.Checked():
            for publication in _with_id(state.publications, entry.item):
                publication.checked = entry
        case e.Synced():
            state.synced_pm = entry.pm
        case e.Arrived():
            state.arrived[entry.pm] = entry
        case e.Handled():
            state.arrived.pop(entry.pm, None)
        case e.Received():
            if entry.refused:
                state.refused[entry.message] = state.phase
            else:
                state.received.add(entry.message)
            state.phase.last_pm = max(state.phase.last_pm, entry.pm)
        case e.Requested():
            state.requests_numbered = max(state.requests_numbered, entry.number)
            state.requests[entry.number] = entry
            if entry.kind == "away":
                state.absences.append((state.serial, entry))
        case e.Jotted():
            state.notes_numbered = max(state.notes_numbered, entry.number)
            state.notes[entry.number] = entry
        case e.Erased():
            state.notes.pop(entry.number, None)
        case e.Attended():
            state.requests.pop(entry.number, None)
        case _:
            assert_never(entry)


def _with_id(items: list[Item], wanted: str) -> list[Item]:
    return [item for item in items if item.id == wanted]


def _delivery(state: State, entry: e.DeliveryEntry) -> None:
    # No undo takes it back, so it has no place among the rest.
    state.serial -= 1
    state.delivery.apply(entry)
    if isinstance(entry, e.Delivered) and entry.part == entry.parts:
        for pm in state.pms:
            if pm.id in entry.items:
                pm.sent = True


GROUPS: list[tuple[Any, Callable[[State, Any], None]]] = [
    (e.RosterEntry, _roster),
    (e.PhaseEntry, _phase),
    (e.ThreadEntry, _thread),
    (e.OutcomeEntry, _outcome),
    (e.MailEntry, _mail),
    (e.DeliveryEntry, _delivery),
]
APPLIERS = {kind: applier for group, applier in GROUPS for kind in get_args(group)}
