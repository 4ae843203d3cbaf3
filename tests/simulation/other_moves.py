"""What the players and the forum do."""

from moves import COP, GOONS, a_mortal, collector, is_playing
from stand_in.board import GM
from truth import Order, Question, Vote, public_phase

MOVES = []
move = collector(MOVES)


def the_thread_shows(kind):
    return lambda walk: walk.seen.is_playing and (public_phase(walk.board) or ("",))[0] == kind


def post(walk, seat, text):
    """Gives the post in each world, and what any `Said` begins with."""
    member = walk.member_at(seat)
    author = walk.board.name_of(str(member))
    posts = [world.board.post_alone(author, text) for world in walk.worlds]
    walk.tell(f"{author} posts {posts[0].id}: {text}")
    return posts, (posts[0].id, member, seat, public_phase(walk.board), walk.world.gm.now)


def pm(walk, seat, text):
    member = walk.member_at(seat)
    sender = walk.board.name_of(str(member))
    pms = [world.board.pm(sender, text) for world in walk.worlds]
    walk.tell(f"{sender} sends PM {pms[0].id}: {text}")
    return pms, (pms[0].id, member, seat, public_phase(walk.board), walk.world.gm.now)


def vote_for(walk, seat):
    return f"[b]Vote: {walk.seen.names[seat]}[/b]"


def a_question(walk):
    return f"is door {len(walk.truth.questions)}{walk.dice.randrange(100, 999)} locked?"


@move(22, the_thread_shows("Day"), basic=True)
def vote(walk):
    seat = walk.dice.choice(walk.seen.living)
    target = a_mortal(walk, but=[seat])
    asked = a_question(walk) if walk.dice.random() < 0.1 else ""
    words = vote_for(walk, target).replace("Vote", walk.dice.choice(["Keelhaul", *["Vote"] * 5]))
    posts, said = post(walk, seat, f"Hm. {words}" + (f" [b]Mod: {asked}[/b]" if asked else ""))
    walk.truth.votes.append(Vote(*said, post=posts, targets=[target]))
    if asked:
        walk.truth.questions.append(Question(*said, words=asked))


def open_votes(walk):
    today = [each for each in walk.truth.votes if each.phase == public_phase(walk.board)]
    asking = {each.id for each in walk.truth.questions}
    return [each for each in today if each.targets[-1] is not None and each.id not in asking]


def change(walk, changed, target):
    changed.was_read_before_a_change = changed.was_read_before_a_change or changed.is_read
    changed.targets.append(target)
    changed.is_read = False
    walk.tell(f"Post {changed.id} now has {changed.targets}")


@move(4, open_votes)
def edit_a_vote(walk):
    edited = [each for each in open_votes(walk) if len(each.targets) > 1]
    changed = walk.dice.choice(edited or open_votes(walk))
    is_put_back = changed.targets[-1] != changed.targets[0]
    target = changed.targets[0] if is_put_back else a_mortal(walk, but=[changed.seat, changed.targets[-1]])
    for each in changed.post:
        each.text = f"Hm. {vote_for(walk, target)}"
    change(walk, changed, target)


@move(1, open_votes)
def delete_a_vote(walk):
    changed, leaves_a_stub = walk.dice.choice(open_votes(walk)), walk.dice.random() < 0.5
    for world, each in zip(walk.worlds, changed.post, strict=True):
        world.board.delete(each, leaves_a_stub and walk.engine == "mybb")
    change(walk, changed, None)


@move(3, is_playing, basic=True)
def chat(walk):
    post(walk, walk.dice.choice(walk.seen.living), "I have my suspicions.")


@move(1, the_thread_shows("Day"))
def ask_the_gm(walk):
    asked = a_question(walk)
    _, said = post(walk, walk.dice.choice(walk.seen.living), f"[b]Mod: {asked}[/b]")
    walk.truth.questions.append(Question(*said, words=asked))


@move(14, the_thread_shows("Night"), basic=True)
def send_an_order(walk):
    senders = [seat for seat in (*GOONS, *([] if walk.has_a_twin else [COP, COP])) if seat in walk.seen.living]
    seat, target, names = walk.dice.choice(senders), a_mortal(walk, but=GOONS), walk.seen.names
    verb, roll = "investigate" if seat == COP else "kill", walk.dice.random()
    text = f"{verb} {names[target]}"
    if seat == COP and roll < 0.4:
        text, target = f"Please {verb} {names[seat]}" if roll < 0.2 else f"{text} or {names[1]}", None
    pms, said = pm(walk, seat, text)
    walk.truth.orders.append(Order(*said, pm=pms, verb=verb, target=target, is_refused=text.startswith("Please")))


@move(6, lambda walk: walk.seen.status["unconfirmed"], basic=True)
def confirm(walk):
    pm(walk, walk.seen.names.index(walk.dice.choice(walk.seen.status["unconfirmed"])), "Confirmed!")


@move(3, lambda walk: any(each.is_read for each in walk.truth.orders))
def the_inbox_is_emptied(walk):
    walk.tell("The PMs that were read are deleted on the forum.")
    for world in walk.worlds:
        read = [pm for each in walk.truth.orders if each.is_read for pm in each.pm]
        world.board.pms[:] = [pm for pm in world.board.pms if not any(pm is each for each in read)]


@move(1, is_playing)
def a_player_is_renamed(walk):
    """The GM hears of it at once, though the player may have written already."""
    seat = a_mortal(walk)
    member = walk.member_at(seat)
    old = walk.board.name_of(str(member))
    new = "".join(walk.dice.choice("bcdfgklmnprstvz") + walk.dice.choice("aeiou") for _ in range(4)).title()
    for world in walk.worlds:
        world.board.rename(old, new)
    walk.truth.members[new] = member
    walk.tell(f"{old} is renamed {new} on the forum.")
    current = walk.seen.names[seat]
    walk.decide("rename", f"player rename {current} {new}", "alias", player=current, alias=new, kind="name")


@move(4, basic=True)
def time_passes(walk):
    hours = walk.dice.choice([1, 1, 3, 7, 30])
    walk.tell(f"{hours} hours pass.")
    for world in walk.worlds:
        world.finish_what_is_slow()
    walk.wait(hours=hours)


@move(2)
def the_forum_has_trouble(walk):
    in_public = ["is_down", "is_closed", "is_locked", "password", "holds_posts_for_approval"]
    trouble = walk.dice.choice(in_public if walk.has_a_twin else [*in_public, "flood", "full_inboxes", "has_a_captcha"])
    value = {"password": "changed", "flood": 20, "full_inboxes": {walk.dice.choice(walk.seen.names), GM}}
    walk.tell(f"The forum: {trouble}.")
    walk.truth.may_be_logged_out = walk.truth.may_be_logged_out or trouble == "password"
    for world in walk.worlds:
        setattr(world if hasattr(world, trouble) else world.board, trouble, value.get(trouble, True))


@move(4, basic=True)
def the_forum_is_mended(walk):
    walk.tell("The forum is mended.")
    for world in walk.worlds:
        world.heal()


@move(2)
def the_gm_changes_their_profile(walk):
    choice = walk.dice.choice(["newest_first", "last_day_only", "conversation_view"])
    walk.tell(f"The GM switches {choice}.")
    for world in walk.worlds:
        setattr(world.board, choice, not getattr(world.board, choice))
