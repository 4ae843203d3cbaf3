"""What a co-GM and the players do on the shared server, beside the GM and the watch."""

import re

from moves import COP, GOONS, a_mortal, collector, is_playing
from on_the_server import words_on
from promises_kept import holds
from truth import Decision, public_phase

MOVES = []
move = collector(MOVES)
CO_GM = "Juniper"


@move(3, is_playing)
def the_co_gm_opens_a_page(walk):
    walk.tell("The co-GM opens a page, and leaves it open.")
    walk.co_gms_page = walk.seen.phase, [world.visitor(CO_GM, "gm").look() for world in walk.worlds]


@move(6, lambda walk: walk.co_gms_page and is_playing(walk), twins=False)
def the_co_gm_sends_a_form_from_that_page(walk):
    (phase, (seen,)), line, was_at = walk.co_gms_page, len(walk.seen.log), walk.seen.phase
    closes = walk.dice.random() < 0.4
    fields = {"force": "1"} if closes else {"text": f"Memo {walk.dice.randrange(10**6)}."}
    answer = walk.world.visitor(CO_GM, "gm").send("close" if closes else "keep_note", seen, **fields)
    walk.tell(f"The co-GM sends {fields}: {words_on(answer)[:200]}")
    holds(answer.status_code in (200, 409), "the server fails", answer.status_code)
    if len(walk.seen.log) == line:
        return
    holds(not closes or phase == was_at, "a phase is closed from another's page", phase)
    holds(walk.seen.log[line]["by"] == CO_GM, "a step does not name its author", walk.seen.log[line])
    decision = Decision(line, walk.seen.log[line]["text"], "next" if closes else "note", None, None, walk.board.last_id)
    if closes:
        decision.post = walk.world.json("post")["text"]
    walk.truth.decisions.append(decision)
    walk.truth.can_redo = False


@move(6, lambda walk: walk.seen.is_night and public_phase(walk.board) == walk.seen.phase, twins=False)
def a_player_sends_an_order_from_their_page(walk):
    seat = walk.dice.choice([each for each in (COP, *GOONS) if each in walk.seen.living])
    name, target = walk.seen.names[seat], walk.seen.names[a_mortal(walk, but=GOONS)]
    verb, line = "investigate" if seat == COP else "kill", len(walk.seen.log)
    walk.world.visitors.pop(name, None)
    answer = walk.world.visitor(name, "player").order(verb, target)
    walk.tell(f"{name} sends {verb} {target} from their page: {words_on(answer)[:150]}")
    stands = {each["player"]: each["order"] for each in walk.seen.status["orders"]}.get(name) == f"{verb} {target}"
    if answer.status_code != 200:
        holds(len(walk.seen.log) == line, "an order that was refused is kept", answer.status_code)
        return
    holds(stands, "an order from a page is lost", name)
    # It takes the place of any that they sent by PM, as one that the GM enters does.
    walk.truth.decisions.append(Decision(line, walk.seen.log[line]["text"], "page", seat, None, walk.board.last_id))


@move(3, is_playing)
def anyone_looks_at_the_public_page(walk):
    pages = [world.visitor(CO_GM, "gm").server.stranger().get("/public/match") for world in walk.worlds]
    words = words_on(pages[0])
    holds(pages[0].status_code == 200 and len({page.text for page in pages}) == 1, "the public page shows a secret")
    posted = "".join(walk.board.taken)
    for name in re.findall(r"(\w+) out on Night \d+", words):
        was_renamed = len([each for each in walk.truth.members.values() if each == walk.truth.members[name]]) > 1
        is_told = re.search(rf"\b{name}\b.*(did not survive|removed)", posted)
        holds(is_told or was_renamed, "the public page is ahead of the thread", name)
