"""What must hold after every step of a walk."""

import re
from collections import Counter

from moves import COP
from stand_in.board import GM
from truth import BOUNDARY, lines_in

# It differs with the deal.
SEAL = re.compile(r"\b[0-9a-f]{64}\b")
PUBLIC_COMMANDS = ["status", "log", "activity", "tally"]
PUBLIC_SCREENS = ["", "thread", "players", "history", "forum", "outbox", "books", "cast"]
IN_THE_BOOKS = re.compile(r"(?s)\A(?!.*: the end).*(doubloon|Memo \d|secret vote|Poison|Insane)")
RESULT = re.compile(r"Night (\d+): ")


class Broken(AssertionError):
    pass


def holds(truth, promise, detail=""):
    if not truth:
        raise Broken(f"{promise}: {detail}")


def check(walk):
    seen = walk.seen
    holds(seen.status, "the match cannot be opened", walk.world.type("check").err if not seen.status else "")
    if seen.is_day:
        votes_stand_or_are_before_the_gm(walk)
    if seen.is_night:
        orders_stand_or_are_before_the_gm(walk)
    questions_are_before_the_gm(walk)
    the_books_are_kept(walk)
    posts_arrive_once(walk)
    pms_arrive_once(walk)
    pms_reach_their_reader_in_turn(walk)
    holds(seen.waiting is not None or walk.truth.may_be_logged_out, "gmtool has logged itself out")
    if walk.has_a_twin and seen.status["phase"] != "over":
        twins_look_the_same(walk)


def votes_stand_or_are_before_the_gm(walk):
    seen, truth = walk.seen, walk.truth
    names, tally = seen.names, seen.tally
    by_hand = walk.standing("vote", "ruling")
    for voter, target in tally["votes"].items():
        seat = names.index(voter)
        cast = [each for vote in truth.votes if vote.seat == seat for each in vote.targets]
        cast += [each.target for each in by_hand if each.seat == seat]
        holds(names.index(target) in cast, "a vote is invented", f"{voter} for {target}")
    # A day that was closed in the thread and opened again has bounds that only the GM can settle.
    if tally["majority"] or [line[2] for line in lines_in(walk.board) if line[:2] == seen.phase] != ["open"]:
        return
    doubts = {truth.members[doubt["author"]]: doubt for doubt in tally["doubts"]}
    for seat, vote in {each.seat: each for each in truth.votes if each.phase == seen.phase}.items():
        is_overruled = any(each.seat == seat and each.after >= vote.id for each in by_hand)
        if is_overruled or not vote.is_read or seat not in seen.living or walk.member_at(seat) != vote.member:
            continue
        if vote.at > seen.deadline or any(each not in (*seen.living, None) for each in vote.targets):
            continue
        _accounts_for(walk, vote, doubts.get(vote.member))


def _accounts_for(walk, vote, doubt):
    names, target = walk.seen.names, vote.targets[-1]
    counted = walk.seen.tally["votes"].get(names[vote.seat])
    if target is None:
        matters = vote.was_read_before_a_change and not _is_stopped_by_a_rule(walk, vote)
        holds(doubt or not matters, "a deleted vote raises no doubt", vote)
        return
    holds(doubt or counted == names[target] or _is_stopped_by_a_rule(walk, vote), "a vote is lost", vote)
    its_own = [each for each in walk.truth.votes if each.member == vote.member and len(each.targets) > 1] == [vote]
    if doubt and its_own and "edited" in doubt["reason"] and len(walk.seen.tally["doubts"]) == 1:
        as_it_reads = re.search(r"Vote: \w+", vote.post[0].text)[0]
        holds(as_it_reads in doubt["text"], "a doubt shows an edit that was taken back", doubt)


def _is_stopped_by_a_rule(walk, vote):
    """And gmtool says which."""
    why = walk.world.type(f"why {walk.seen.names[vote.seat]}").out.strip().splitlines()
    is_locked = walk.standing("lock") and any("votes were locked" in line for line in why)
    return is_locked or any("could be voted for" in line or "for a run-off" in line for line in why)


def orders_stand_or_are_before_the_gm(walk):
    seen, truth = walk.seen, walk.truth
    standing = {order["player"]: order["order"] for order in seen.status["orders"]}
    asked = {truth.members.get(request["author"]) for request in seen.status["requests"] if request["post"] is None}
    asked |= {each.seat for each in walk.standing("attend")}
    tonight = [each for each in truth.orders if each.phase == seen.phase]
    for seat, order in {each.seat: each for each in truth.orders if not each.is_refused}.items():
        name = seen.names[seat]
        if order not in tonight:
            continue
        if order.target not in seen.living or seat not in seen.living:
            continue
        # However it came to be read, one that has stood may have been acknowledged.
        if order.pm[0].is_read and standing.get(name) == f"{order.verb} {seen.names[order.target]}":
            order.was_due = order.was_due or not walk.standing("order", "page")
        if not order.was_due:
            continue
        if walk.member_at(seat) != order.member or any(each.seat == seat for each in walk.standing("order", "page")):
            continue
        is_in = standing.get(name) == f"{order.verb} {seen.names[order.target]}"
        is_held = not is_in and any(pm["from"] == name for pm in seen.held)
        holds(is_in or is_held or order.member in asked, "an order that was read is lost", order)
        is_the_last = order is [each for each in tonight if each.seat == seat][-1]
        waiting = [pm for pm in seen.pms if pm["to"] == name and pm["state"] == "waiting" and pm["kind"] != "role"]
        refusals = [pm for pm in waiting if "yourself" in pm["text"]]
        if is_in and is_the_last and not truth.slips and len({each.phase for each in truth.orders}) == 1:
            holds(not refusals, "a refusal that was put right still waits", refusals)


def questions_are_before_the_gm(walk):
    waiting = [request["text"] for request in walk.seen.status["requests"]]
    for question in walk.truth.questions:
        if question.is_read and not any(question.words in text for text in waiting):
            # While gmtool knew them by another name, it was a stranger's post.
            was_replaced = len([name for name, member in walk.truth.members.items() if member == question.member]) > 1
            was_replaced = was_replaced or any(each.kind == "replace" for each in walk.truth.decisions)
            is_done = any(question.words in each.post for each in walk.standing("attend"))
            holds(is_done or was_replaced, "a request is lost", question)


def the_books_are_kept(walk):
    players = walk.seen.status["players"]
    given = sum(each.seat for each in walk.standing("coin"))
    held = sum(player["holds"].get("doubloon", 0) for player in players)
    holds(held == given or (held < given and any(player["out"] for player in players)), "a coin is lost or invented")
    holds(not any(map(IN_THE_BOOKS.search, walk.board.taken)), "the GM's books are in a post")


def is_on_the_board(walk, item):
    if item["to"]:
        return any(item["id"] in pm.subject + pm.text for pm in walk.board.pms)
    return any(text == item["parts"][0] for text in walk.board.taken)


def posts_arrive_once(walk):
    posted = Counter(text for text in walk.board.taken)
    for text, times in posted.items():
        # A notice may be true twice, and so may a count.
        holds(times == 1 or not BOUNDARY.search(text), "a post has gone twice", text)
    holds(len([text for text in posted if SEAL.search(text) and "is open" in text]) <= 1, "a post has gone twice")
    if walk.seen.waiting is None:
        return
    waiting = [part for item in walk.seen.waiting for part in item["parts"]]
    for decision in walk.standing("next", "remove", "replace", "lock"):
        # The opening post is edited, and never posted anew.
        is_edited = "is open" in decision.post and SEAL.search(decision.post) and any(map(SEAL.search, posted))
        if decision.post and not is_edited:
            holds(
                decision.post in posted or decision.post in waiting,
                "a post is taken as delivered, and never appeared",
                decision.post,
            )


def pms_arrive_once(walk):
    truth = walk.truth
    for pm in walk.seen.pms:
        truth.pms_made.setdefault((truth.members[pm["to"]], pm["text"]), set()).add(pm["id"])
    arrived = [(truth.members[pm.to], pm.text) for pm in walk.board.pms if pm.sender == GM != pm.to]
    for (member, text), ids in truth.pms_made.items():
        times = sum(whole.count(text) for reader, whole in arrived if reader == member)
        alike = sum(len(more) for (reader, other), more in truth.pms_made.items() if reader == member and text in other)
        holds(times <= alike, "a PM has gone twice", f"{text} {ids}")
    for pm in walk.seen.pms:
        is_there = any(reader == truth.members[pm["to"]] and pm["text"] in whole for reader, whole in arrived)
        holds(is_there or not pm["sent"] or _was_reworded(pm, walk), "a PM is taken as sent, and never arrived", pm)


def _was_reworded(pm, walk):
    """It went before a change of name that was undone, or the other way round."""
    return any(pm["id"] in each.subject + each.text for each in walk.board.pms)


def pms_reach_their_reader_in_turn(walk):
    truth = walk.truth
    for pm in [each for each in walk.board.pms if each.sender == GM != each.to]:
        member = truth.members[pm.to]
        for name in re.findall(r"Dear (\w+),", pm.text):
            holds(truth.members[name] == member, "a PM has reached the wrong member", pm)
        holds(not any(slip in pm.text for slip in truth.slips), "what the GM typed was sent unseen", pm)
        for night in RESULT.findall(pm.text):
            holds(member == walk.member_at(COP), "a PM has reached the wrong member", pm)
            posted = walk.board.taken[: walk.board.posted_before[pm.id]]
            holds(any(f"morning after Night {night}" in text for text in posted), "a PM has gone before its post", pm)


def twins_look_the_same(walk):
    one, other = walk.worlds
    threads = [[SEAL.sub("", text) for text in world.board.taken] for world in walk.worlds]
    holds(
        threads[0] == threads[1], "twins post different text", [each for each in threads[0] if each not in threads[1]]
    )
    if walk.dice.random() < 0.3:
        command = walk.dice.choice(PUBLIC_COMMANDS)
        said = [world.type(command).all for world in (one, other)]
        holds(said[0] == said[1], "a public command shows a secret", f"{command}\n{said[0]}\n{said[1]}")
    elif walk.dice.random() < 0.05:
        screen = walk.dice.choice(PUBLIC_SCREENS)
        shown = [_without_seals(world.the_console().page(screen)) for world in (one, other)]
        holds(shown[0] == shown[1], "a public screen shows a secret", f"{screen}\n{shown[0]}\n{shown[1]}")


def _without_seals(page):
    return SEAL.sub("", page.css_first("main").text())
