"""What the GM does, slips included."""

import re

import other_moves
from moves import COP, GOONS, POISONER, a_mortal, collector, is_playing
from promises_kept import holds, is_on_the_board
from truth import Order, Vote, public_phase
from world import Mishap

MOVES = []
move = collector(MOVES)
MISHAPS = ["killed before", "killed after", "cut", "slow", "server error", "session ends", "meanwhile"]
ROUNDS_OF_ADVICE = 12


def is_connected(walk):
    return walk.seen.waiting is not None


def by_day(walk):
    return walk.seen.is_day


def at_night(walk):
    return walk.seen.is_night


# The forum


def note_what_was_read(walk, before):
    """After a command that read the whole ballot and the inbox."""
    for each in before:
        # Only the open ballot's posts are looked at again.
        is_out_of_sight = isinstance(each, Vote) and len(each.targets) > 1 and each.phase != walk.seen.phase
        if each.is_read or is_out_of_sight:
            continue
        each.is_read = True
        if isinstance(each, Order):
            is_in_time = each.phase == walk.seen.phase and each.at <= walk.seen.deadline
            each.was_due = is_in_time and not each.may_have_been_read


@move(12, is_connected, basic=True)
def sync(walk):
    before, was_playing = walk.truth.said(), walk.seen.is_playing
    is_calm = not walk.world.mishap
    said = walk.either("sync", "sync")
    is_up = not (walk.world.is_down or walk.world.is_closed)
    if is_calm and was_playing and is_up and not said.status and is_connected(walk):
        note_what_was_read(walk, before)
    return said


def drop_the_slips(walk):
    """`send` shows what waits, and the GM sees that it is not for that player."""
    for each in walk.seen.waiting or []:
        if any(slip in "".join(each["parts"]) for slip in walk.truth.slips):
            walk.decide("skip", f"send --skip {each['id']}")


@move(10, is_connected, basic=True)
def send(walk):
    drop_the_slips(walk)
    counts = by_day(walk) and walk.dice.random() < 0.2
    return walk.type("send --yes --now --count" if counts else "send --yes --now")


@move(8, is_connected, basic=True)
def watch(walk):
    before, phase, is_calm = walk.truth.said(), walk.seen.phase, not walk.world.mishap
    said = walk.type(walk.dice.choice(["watch --once", "watch --once --close"]))
    if walk.seen.phase != phase:
        walk.truth.can_redo = False
    elif is_calm and walk.seen.is_playing and not said.status and "goes on trying" not in said.err:
        note_what_was_read(walk, before)


@move(7, is_connected, twins=False)
def something_goes_wrong(walk):
    kind, at_a_text = walk.dice.choice(MISHAPS), walk.dice.random() < 0.6
    steps = walk.dice.randrange(2 if at_a_text else 12)
    beside = [write_to_a_player]
    if is_playing(walk):
        # An undo could bring back a slip that the GM has just dropped.
        beside += [other_moves.chat, move_the_deadline, *([] if walk.truth.slips else [undo])]
    other = walk.dice.choice(beside)
    walk.tell(f"At request {steps}{' with a text' if at_a_text else ''}: {kind} {other.__name__}")
    walk.world.mishap = Mishap(kind, steps, at_a_text, (lambda: other(walk)) if kind == "meanwhile" else None)
    walk.dice.choice([send, send, watch, sync])(walk)


@move(1, is_connected)
def log_out(walk):
    walk.either("disconnect", "disconnect")
    walk.truth.may_be_logged_out = True


@move(6, lambda walk: not is_connected(walk))
def read_as_a_guest(walk):
    posts = [each for each in walk.truth.said() if not isinstance(each, Order)]
    was_playing, said = walk.seen.is_playing, walk.type(walk.dice.choice(["sync", "watch --once"]))
    if was_playing and not said.status and "goes on trying" not in said.err:
        note_what_was_read(walk, posts)


@move(8, lambda walk: not is_connected(walk), basic=True)
def log_in(walk):
    if not walk.type(walk.connect).status:
        walk.truth.may_be_logged_out = walk.board.password == "changed"


def say_whether_it_is_there(walk, item):
    """The GM looks a while later, and tells the truth."""
    is_there = is_on_the_board(walk, item)
    walk.type(f"send --{'done' if is_there else 'again'} {item['id']}")


@move(4, basic=True)
def follow_the_advice(walk):
    """On a sound forum, what gmtool says to do must empty the outbox, and leave no ruling that cannot be made."""
    other_moves.the_forum_is_mended(walk)
    if not is_connected(walk):
        log_in(walk)
    has_undone = False
    for _ in range(ROUNDS_OF_ADVICE):
        advice = walk.type("status --secrets").err
        if "gmtool send" in advice or "gmtool pm" in advice:
            has_undone = _send_as_advised(walk, has_undone)
        elif "gmtool review --secrets" in advice:
            rule_on_a_pm(walk)
        elif "gmtool review" in advice:
            rule_on_a_doubt(walk)
        elif re.search("Next: .*gmtool next", advice):
            said = walk.decide("next", "next --force" if walk.has_a_twin else "next")
            holds(not said.status, "the step that gmtool names is refused", said.err)
        else:
            return
    holds(walk.seen.status["phase"] == "over" or not walk.seen.waiting, "following the advice gets nowhere", advice)


def _send_as_advised(walk, has_undone):
    drop_the_slips(walk)
    said = walk.type("send --yes --now").err
    if "connect --rehearse" in said:
        walk.type(f"{walk.connect} --rehearse")
    if "too many times" in said:
        walk.wait(days=1)
    for item in re.findall(r"send --done ([0-9a-f]+)", said):
        say_whether_it_is_there(walk, next(each for each in walk.seen.waiting if each["id"] == item))
    # The advice counts its undos from now, so nothing else is decided before them.
    if "gmtool undo" not in said:
        for name in re.findall(r'would not send it to (\w+) alone|no member called exactly "(\w+)"', said):
            old = "".join(name)
            walk.decide("rename", f"player rename {old} {walk.board.name_of(str(walk.truth.members[old]))}")
        return has_undone
    holds(not has_undone, "following the advice gives the same refusal again", said)
    times = re.search(r"undo, (\d+) times", said)
    for _ in range(int(times[1]) if times else 1):
        undo(walk)
    sync(walk)
    while walk.seen.is_day and walk.seen.tally["doubts"]:
        rule_on_a_doubt(walk)
    is_open_again = walk.seen.is_day if "A vote was" in said else walk.seen.is_night
    holds(is_open_again, "following the advice gives the same refusal again", said)
    walk.decide("next", "next --force")
    return True


# Decisions


@move(5, lambda walk: walk.seen.status["phase"] != "over", basic=True)
def close_the_phase(walk):
    """Whether or not the forum has been read."""
    walk.decide("next", "next --force", "close", force="1")


@move(3, by_day)
def enter_a_vote(walk):
    seat, names = walk.dice.choice(walk.seen.living), walk.seen.names
    target = a_mortal(walk, but=[seat])
    voter, named = names[seat], names[target]
    walk.decide("vote", f"vote {voter} {named}", "vote", about=(seat, target), voter=voter, target=named)


@move(6, lambda walk: by_day(walk) and walk.seen.tally["doubts"], basic=True)
def rule_on_a_doubt(walk):
    doubt = walk.seen.tally["doubts"][0]
    member = walk.truth.members[doubt["author"]]
    seat = next((each.seat for each in walk.truth.votes if each.member == member), None)
    said = walk.decide("ruling", f"review {doubt['id']} {walk.dice.choice(['--keep', '--ignore'])}", about=(seat, None))
    holds(not said.status, "the step that gmtool names is refused", said.err)


@move(6, lambda walk: at_night(walk) and not walk.has_a_twin and walk.seen.held, basic=True)
def rule_on_a_pm(walk):
    held, target = walk.seen.held[0], a_mortal(walk)
    seat = walk.seen.names.index(held["from"])
    if walk.dice.random() < 0.3:
        walk.decide("order", f"review {held['id']} --keep", about=(seat, None))
        is_in = any(order["player"] == held["from"] for order in walk.seen.status["orders"])
        holds(is_in or held in walk.seen.held, "an order that the GM kept is discarded", held)
    elif seat == COP:
        words = f"investigate {walk.seen.names[target]}"
        walk.decide(
            "order", f"review {held['id']} --as '{words}'", "rule_on_pm", (seat, None), number=held["id"], words=words
        )
    else:
        walk.decide("order", f"review {held['id']} --ignore", about=(seat, None))


@move(3, lambda walk: walk.seen.status["requests"], basic=True)
def see_to_a_request(walk):
    request = walk.seen.status["requests"][0]
    said = walk.decide("attend", f"requests {request['id']} --done", "attend", number=request["id"])
    if not said.status:
        walk.truth.decisions[-1].post = request["text"]
        walk.truth.decisions[-1].seat = walk.truth.members.get(request["author"])


@move(2, at_night)
def enter_an_order(walk):
    seat = next(seat for seat in GOONS if seat in walk.seen.living)
    player, words = walk.seen.names[seat], f"kill {walk.seen.names[a_mortal(walk, but=GOONS)]}"
    walk.decide("order", f"act {player} {words}", "act", (seat, None), player=player, words=words)


@move(2, at_night, twins=False)
def enter_an_order_under_the_wrong_name(walk):
    """It was a goon's, about the Cop."""
    name = walk.seen.names[COP]
    words = f"investigate {name}"
    walk.truth.slips.add(f'"{words}"')
    if walk.dice.random() < 0.5:
        walk.decide("slip", f"inbox - --author {name}", "pms", paste=words, text=words, author=name)
    else:
        walk.decide("slip", f"act {name} {words}", "act", player=name, words=words)


@move(3, is_playing)
def move_the_deadline(walk):
    walk.decide("deadline", "deadline +5h", "deadline", when="+5h")


@move(1, lambda walk: walk.seen.status["phase"] != "over")
def write_to_a_player(walk):
    name, text = walk.seen.names[walk.dice.choice(walk.seen.living)], f"Note {walk.dice.randrange(10**6)}."
    walk.decide("pm", f"override pm {name} '{text}'", "override", kind="pm", player=name, value=text)


@move(2, lambda walk: walk.reserves and walk.seen.status["phase"] != "over")
def replace_a_player(walk):
    old, new = walk.seen.names[a_mortal(walk)], walk.reserves.pop()
    said = walk.decide("replace", f"player replace {old} {new}")
    if not said.status and walk.seen.status["phase"] == "confirming":
        told = "".join(pm["text"] for pm in walk.seen.pms if pm["to"] == new)
        holds("reply" in told, "a substitute is waited for, and not asked to reply", told)


@move(2, by_day)
def remove_a_player(walk):
    living = [name for seat, name in enumerate(walk.seen.names) if seat in walk.seen.living]
    name = next((each for each in ("Jordan", "Dan") if each in living), walk.seen.names[a_mortal(walk, but=GOONS)])
    said = walk.decide("remove", f"player remove {name}")
    was_posted = any(re.search(rf"(\[b\]|\*\*){name}\b", text) and "From the GM" in text for text in walk.board.taken)
    holds(was_posted or "at your notice" not in said.err, "a removal is placed at another's notice", said.err)


@move(2, is_playing)
def hand_over_a_coin(walk):
    name = walk.seen.names[a_mortal(walk)]
    if walk.dice.random() < 0.6:
        walk.decide("coin", f"item give {name} doubloon", "pass_item", (1, None), name="doubloon", to=name)
    else:
        walk.decide("coin", f"item take {name} doubloon", about=(-1, None))


@move(1, is_playing)
def keep_a_note(walk):
    text, phase = f"Memo {walk.dice.randrange(10**6)}.", f"night {walk.seen.status['number'] + 1}"
    walk.decide("note", f"note '{text}' --on '{phase}'", "keep_note", text=text, on=phase)


@move(1, by_day)
def enter_a_secret_vote(walk):
    seat = walk.dice.choice(walk.seen.living)
    voter, target = walk.seen.names[seat], walk.seen.names[a_mortal(walk, but=[seat])]
    walk.decide("secret vote", f"vote {voter} {target} --secret", "secret_vote", voter=voter, target=target)


@move(1, by_day)
def lock_the_votes(walk):
    walk.decide("lock", "override lock", "lock_votes")


@move(2, at_night)
def enter_a_poisoning_or_a_cry(walk):
    player, target = walk.seen.names[POISONER], walk.seen.names[a_mortal(walk, but=GOONS)]
    words = walk.dice.choice([f"poison {target}", f"cry {target} has been removed from the game"])
    walk.decide("order", f"act {player} {words}", "act", (POISONER, None), player=player, words=words)


@move(2, lambda walk: is_playing(walk) and walk.seen.status["number"] > 1, twins=False)
def amend_the_first_night(walk):
    before = walk.seen.living, walk.seen.tally["votes"], walk.seen.status["orders"]
    seat = walk.dice.choice([COP, *GOONS])
    player, target = walk.seen.names[seat], walk.seen.names[a_mortal(walk, but=GOONS)]
    words = f"{'investigate' if seat == COP else 'kill'} {target}"
    walk.decide("amend", f"amend {player} {words} --night 1", "amend_night", player=player, words=words, night=1)
    after = walk.seen.living, walk.seen.tally["votes"], walk.seen.status["orders"]
    holds(before == after, "an amendment has changed what came since", f"{before} {after}")


# Going back


def own_decisions(walk):
    return [each for each in walk.truth.decisions if walk.seen.stands(each) and each.kind != "page"]


@move(5, lambda walk: len(own_decisions(walk)) > 1, basic=True)
def undo(walk):
    """Never the deal, which the players have seen."""
    if len(own_decisions(walk)) > 1 or walk.seen.phase != ("Day", 1):
        walk.truth.can_redo = not walk.either("undo --yes", "undo", anyway="1").status


@move(8, lambda walk: walk.truth.can_redo)
def redo(walk):
    said = walk.either("redo", "redo")
    holds("nothing to redo" not in said.err, "an undo cannot be redone", said.err)
    walk.truth.can_redo = False


@move(1, twins=False)
def copy_the_match_file(walk):
    walk.tell("The match file is copied.")
    walk.copy = walk.world.file.read_bytes(), len(walk.seen.log), public_phase(walk.board)


@move(2, lambda walk: walk.copy, twins=False)
def put_the_copy_back(walk):
    """What the GM did since is gone, and gmtool must read the forum again."""
    walk.tell("The copy is put back.")
    (data, lines, _), truth, walk.copy = walk.copy, walk.truth, None
    walk.world.finish_what_is_slow()
    walk.world.file.write_bytes(data)
    truth.decisions = [each for each in truth.decisions if each.line < lines]
    truth.can_redo, truth.may_be_logged_out = False, not is_connected(walk) or walk.board.password == "changed"
    for each in truth.orders:
        each.was_due = False
    truth.questions.clear()
    for each in truth.votes:
        each.is_read = each.was_read_before_a_change = False


@move(1)
def add_a_comment_by_hand(walk):
    """The file is then read afresh, and must give the match that was in memory."""
    before = walk.seen
    views = before.status, before.tally, before.pms, before.log
    for world in walk.worlds:
        world.file.write_bytes(world.file.read_bytes() + b"# Mine.\n")
    after = walk.seen
    # Only the deadline's passing depends on the clock.
    now = after.status | {key: before.status[key] for key in ("deadline_passed", "advice")}
    holds((now, after.tally, after.pms, after.log) == views, "the file does not hold the whole match")


@move(1)
def put_the_match_away_and_practise(walk):
    walk.tell("The match is put away and brought back, and a practice game is begun meanwhile.")
    for world in walk.worlds:
        before = world.file.read_bytes()
        holds(not world.type("put-away match").status, "a match cannot be put away")
        world.the_console().open("POST", "/matches/practice")
        holds(not world.type("bring-back match").status, "a match cannot be brought back")
        holds(world.file.read_bytes() == before, "a match that was put away has changed")


READ_THE_FORUM = (sync, send, watch, something_goes_wrong, follow_the_advice)
