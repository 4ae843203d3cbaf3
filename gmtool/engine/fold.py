"""State is a fold over the journal. Nothing here decides anything: it only remembers."""

from collections.abc import Collection

from gmtool.engine import entries as e
from gmtool.engine.ledger import Event, EventKind, Post, from_note
from gmtool.engine.state import Phase, Pm, Seat, State
from gmtool.errors import Refusal, suggest
from gmtool.rules.load import compile_rules
from gmtool.text import account

BEFORE_THE_START = (e.Joined, e.Withdrew, e.Aliased, e.Replaced, e.Set, e.Dealt)


def apply(state: State, entry: e.Entry) -> None:
    _verify(state, entry)
    state.serial += 1
    for section in (_thread, _roster, _phase, _outcome, _mail):
        if section(state, entry):
            return
    raise NotImplementedError(entry)


def _verify(state: State, entry: e.Entry) -> None:
    """A file can be edited by hand, so an entry may name what is not there."""
    if not state.deal and not isinstance(entry, BEFORE_THE_START):
        raise Refusal("it comes before the deal.")
    seats, roles = state.seats.keys(), state.rules.roles.keys()
    named: list[tuple[str, str]] = []
    parts: list[object] = [entry]
    match entry:
        case e.Voted() | e.Edited():
            parts, named = [], [("vote", reading.target) for reading in entry.readings]
        case e.Closed():
            parts = [*entry.votes, entry.majority]
            named = [("vote", leader) for leader in entry.leaders]
        case e.Asked() | e.Answered():
            parts = [entry.question]
        case e.Dealt():
            if entry.roles.keys() != seats:
                raise Refusal("it must give one role to each seat.")
            named = [("role", role) for role in entry.roles.values()]
        case e.Ended():
            named = [("team", team) for team in entry.winners]
        case e.Learned():
            named = [("seat", seat) for seat in entry.seen]
    for part in parts:
        named += [(what, getattr(part, what, "")) for what in ("seat", "role", "team", "office")]
        named += [("vote", getattr(part, "target", "")), *(("seat", seat) for seat in getattr(part, "targets", ()))]
    known = {"seat": seats, "vote": seats, "role": roles, "team": state.rules.teams, "office": state.rules.offices}
    for what, name in named:
        if name and name not in known[what] and not (what == "vote" and name in (e.ABSTAIN, e.UNVOTE)):
            raise Refusal(f'there is no {what.replace("vote", "seat")} "{name}".', suggest(name, known[what]))


def _event(state: State, kind: EventKind, name: str = "") -> Event:
    event = Event(kind, len(state.phases) - 1, state.serial, name)
    state.ledger.items.append(event)
    return event


def _roster(state: State, entry: e.Entry) -> bool:
    match entry:
        case e.Joined():
            if state.deal or entry.name in state.seats:
                raise Refusal(f"{entry.name} cannot join here.")
            state.seats[entry.name] = Seat(entry.name, entry.name, entry.role, [*entry.replaces], [*entry.aliases])
        case e.Withdrew():
            del state.seats[entry.seat]
        case e.Aliased():
            state.seats[entry.seat].aliases += [entry.alias] * (entry.alias not in state.seats[entry.seat].aliases)
            state.seats[entry.seat].accounts += [entry.alias] * entry.account
        case e.Replaced():
            seat = state.seats[entry.seat]
            for name in seat.names:
                _event(state, "retired", account(name))
            _event(state, "seated", account(entry.name))
            seat.earlier.append(seat.name)
            seat.old_accounts, seat.accounts = seat.old_accounts + seat.accounts, []
            seat.name, seat.left, seat.prepared = entry.name, False, {}
            # The substitute's own PM carries all else that still matters.
            state.pms = [pm for pm in state.pms if pm.sent or pm.seat != seat.id or pm.kind in ("message", "chat")]
            for pm in state.pms:
                pm.to = entry.name if pm.seat == seat.id and not pm.sent else pm.to
        case e.Left():
            state.seats[entry.seat].left = True
        case e.Set():
            state.settings[entry.key] = entry.value
            if entry.key in state.rules.settings:
                state.rules = compile_rules(state.table, state.settings)
        case e.Dealt():
            state.deal = entry
            for key, role in entry.roles.items():
                state.seats[key].role = role
        case _:
            return False
    return True


def _phase(state: State, entry: e.Entry) -> bool:
    match entry:
        case e.Opened():
            start = _event(state, "open")
            start.phase += 1
            weights = {seat: state.weight(seat) for seat in state.seats}
            state.phases.append(
                Phase(entry.phase, entry.number, entry.at, entry.deadline, start, state.living(), weights)
            )
            for seat in state.seats.values():
                seat.prepared = {verb: answer for verb, answer in seat.prepared.items() if answer.lasting}
        case e.Rescheduled():
            state.phase.deadline = entry.deadline
        case e.Closed():
            state.phase.closed, state.phase.closed_serial = entry, state.serial
            _drop_reminders(state, state.seats)
        case e.Asked():
            state.phase.question = entry.question
        case e.Answered():
            state.phase.answers[entry.question] = entry.choice
        case e.Ordered():
            state.phase.orders.append(entry)
            state.phase.team_sizes.append(state.team_size(entry.seat))
            _drop_reminders(state, [entry.seat])
        case e.Prepared():
            state.seats[entry.seat].prepared[entry.verb] = entry
            if entry.does == "cancel":
                del state.seats[entry.seat].prepared[entry.verb]
        case e.Fated():
            state.phase.fates[entry.seat] = entry.fate
        case e.Dictated():
            state.phase.dictated[entry.seat] = entry.text
        case e.Explained():
            state.phase.story = entry.story
        case e.Ended():
            state.over = True
            state.winners += [team for team in entry.winners if team not in state.winners]
            for key, seat in state.seats.items():
                seat.won |= state.role(key).team in entry.winners
        case _:
            return False
    return True


def _drop_reminders(state: State, seats: Collection[str]) -> None:
    state.pms = [pm for pm in state.pms if pm.sent or pm.kind != "reminder" or pm.seat not in seats]


def _post(state: State, key: str) -> Post:
    if key not in state.ledger.by_key:
        raise Refusal(f"no post {key} was read before it.")
    return state.ledger.by_key[key]


def _thread(state: State, entry: e.Entry) -> bool:
    match entry:
        case e.Voted():
            post = _post(state, entry.post)
            post.readings, post.url, post.excerpt = entry.readings, entry.url, entry.excerpt
            if entry.excerpt:
                _number_doubt(state, post)
        case e.Noted():
            posts = [from_note(note) for note in entry.posts]
            for post in posts:
                post.serial, post.phase = state.serial, len(state.phases) - 1
            state.ledger.add(posts, _post(state, entry.before) if entry.before else None)
        case e.Edited():
            post = _post(state, entry.post)
            post.edits, post.edit_unseen = (*post.edits, entry), True
            _number_doubt(state, post)
        case e.Marked():
            first = state.marks.setdefault(entry.mark, _post(state, entry.post))
            # A post that was read before its phase opened belongs to a step that was since undone.
            if any(phase.mark("from") == entry.mark and first.serial < phase.start.serial for phase in state.phases):
                state.marks[entry.mark] = _post(state, entry.post)
        case e.Bounded():
            state.phase.bounds[entry.side] = entry.post
        case e.Ruled():
            post = _post(state, entry.post)
            post.edit_unseen = False
            if entry.ruling != "keep" or not post.ruling:
                post.ruling = entry
        case e.Entered():
            post = Post(entry.seat, serial=state.serial, phase=len(state.phases) - 1, by_hand=True)
            post.readings = (e.Reading("entered by hand", entry.target),)
            state.ledger.add([post])
        case e.Fetched():
            state.thread_url = entry.url
        case _:
            return False
    return True


def _number_doubt(state: State, post: Post) -> None:
    if not post.doubt:
        state.doubts_numbered += 1
        post.doubt = state.doubts_numbered


def _outcome(state: State, entry: e.Entry) -> bool:
    match entry:
        case e.Aimed():
            state.seats[entry.seat].aimed[entry.verb, state.phase.number] = entry.targets
        case e.Spent():
            if (left := state.uses_left(entry.seat, entry.verb)) is not None:
                state.seats[entry.seat].uses[entry.verb] = max(0, left - 1)
        case e.Granted():
            state.seats[entry.seat].uses[entry.verb] = entry.uses
        case e.Weighted():
            state.seats[entry.seat].weight = entry.weight
            _event(state, "weighed", entry.seat).weight = entry.weight
        case e.Learned():
            state.seats[entry.seat].learned.append((state.phase.title, entry))
        case e.Removed():
            state.seats[entry.seat].out, state.seats[entry.seat].out_in = entry, state.phase.title
            state.offices = {office: seat for office, seat in state.offices.items() if seat != entry.seat}
            state.phase.removed.append(entry)
            _event(state, "out", entry.seat)
        case e.Returned():
            state.seats[entry.seat].out, state.seats[entry.seat].left = None, False
            _event(state, "back", entry.seat)
        case e.Became():
            seat = state.seats[entry.seat]
            seat.role, seat.uses, seat.aimed, seat.prepared = entry.role, {}, {}, {}
            _event(state, "weighed", entry.seat).weight = state.weight(entry.seat)
        case e.Appointed():
            state.offices[entry.office] = entry.seat
            if not entry.seat:
                del state.offices[entry.office]
        case e.Introduced():
            state.introduced.add(entry.team)
        case e.Won():
            state.seats[entry.seat].won = True
            if entry.team not in state.winners:
                state.winners.append(entry.team)
        case e.Rolled() | e.Cleared():
            pass
        case _:
            return False
    return True


def _mail(state: State, entry: e.Entry) -> bool:
    match entry:
        case e.Posted():
            state.posts.append(entry)
        case e.Queued():
            state.pms.append(Pm(entry.seat, state.name_of(entry.seat), entry.kind, entry.text))
        case e.Sent():
            for pm in state.pms:
                pm.sent = pm.sent or pm.seat == entry.seat
        case e.Received():
            state.received.add(entry.message)
        case _:
            return False
    return True
