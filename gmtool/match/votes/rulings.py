"""The GM's word on votes: ruling on a doubt or any post, and entering a vote by hand."""

from gmtool import remedies
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.post_labels import post_called, starting_a_sentence
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import Reason
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.match import lookups, seats
from gmtool.match.match import Match
from gmtool.match.notes import Did, Done
from gmtool.match.thread import doubts, site_words
from gmtool.match.thread.doubts import NoSuchDoubt
from gmtool.messages import Audience, Message, Note
from gmtool.text import account, fold, for_a_shell, plural, tidy
from gmtool.values import Value


class Ruling(Value):
    """With no target, no voter and no `ignore`, the present reading is kept."""

    target: str = ""
    # Whose vote it is, for an unknown account.
    voter: str = ""
    ignore: bool = False
    # Keep the nickname, the account or the word for voting, for next time.
    remember: bool = False


class CouldRemember(Note):
    name: str
    word: str
    is_account: bool

    def worded(self, to: Audience) -> str:
        command = f"{to.gmtool} player alias {for_a_shell(self.name)} {for_a_shell(self.word)}"
        how = to.either(
            terminal=f"{command} --account" if self.is_account else command,
            console="tick “Remember” when you rule, or see Players.",
        )
        return f'To remember "{self.word}" for next time: {how}'


class KeptAsRead(Note):
    post: int | str

    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f": {to.gmtool} review --post {self.post} --as NAME", console=", overrule it in the thread."
        )
        return f"That is how gmtool had read it. To count it{how}"


class IllegalVote(Refusal):
    reason: Reason

    def message(self, to: Audience) -> Message:
        cause = f"That vote is against the rules: {self.reason.clause}."
        return Message(cause, "Choose another target.")


class VoteIsFinal(Refusal):
    reason: Reason
    post: int | str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"If the vote that stands is wrong: {to.gmtool} review --post {self.post} --as NAME",
            console="If the vote that stands is wrong, change it under “Correct the count”.",
        )
        return Message(f"That vote would not count: {self.reason.clause}.", how)


class WhoseVote(Refusal):
    author: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal="Say whose vote it is: --voter NAME", console="Choose whose vote it is.")
        return Message(f"{self.author or 'Its author'} is not on the player list.", how)


class ForWhom(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal="Say whom it is for: --as NAME", console="Choose whom the vote is for.")
        return Message("gmtool could not read a target in that post.", how)


class PostOutsideBallot(Refusal):
    post: int | str

    def message(self, to: Audience) -> Message:
        return Message(f"{starting_a_sentence(self.post)} is not in this ballot.", remedies.move_the_bounds(to))


class PostCannotCount(Refusal):
    post: int | str
    reason: Reason

    def message(self, to: Audience) -> Message:
        cause = f"{starting_a_sentence(self.post)} cannot count: {self.reason.clause}."
        return Message(cause, remedies.see_the_tally(to))


class MajorityReached(Refusal):
    post: int | str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"If a vote is wrong, change it where it stands: {to.gmtool} review --post POST --as NAME",
            console="If a vote is wrong, change it under “Correct the count”, or beside its post in the thread.",
        )
        remedy = f"{remedies.close(to)} {how}"
        where = f" at {post_called(self.post)}" if self.post != "" else ""
        return Message(f"A majority ended the ballot{where}.", remedy)


def doubted_post(match: Match, doubt_id: int) -> Post:
    lookups.need_ballot(match)
    for fate in doubts.open_fates(match.state):
        if fate.post.doubt_id == doubt_id:
            return fate.post
    raise NoSuchDoubt(doubt_id)


def rule(match: Match, post: Post, ruling: Ruling) -> Done:
    state, phase = match.state, lookups.need_ballot(match)
    entry = _entry(state, post, ruling)
    match.record(entry)
    fate = next((fate for fate in ballot.count(state, phase).fates if fate.post is post), None)
    if not fate or fate.is_outside:
        raise PostOutsideBallot(post.label)
    if entry.target and not fate.counted:
        raise PostCannotCount(post.label, fate.ignored[0])
    if fate.counted:
        done = match.done(
            f"{starting_a_sentence(post.label)} counts as {state.name_of(fate.seat)} → {state.name_of(fate.target)}."
        )
    else:
        done = match.done(f"{starting_a_sentence(post.label)} does not count.")
        if entry.ruling == "keep":
            done.notes.append(KeptAsRead(post.label))
    done.notes.extend(_remember(match, post, ruling.remember) or _learn(match, post, ruling.remember))
    return done


def _entry(state: State, post: Post, ruling: Ruling) -> e.Ruled:
    named_voter = seats.living(state, ruling.voter) if ruling.voter else ""
    typed = ruling.target
    if named_voter and not typed and not ruling.ignore:
        targets_read = [reading.target for reading in post.readings if reading.target]
        if not targets_read:
            raise ForWhom()
        typed = state.name_of(targets_read[-1])
    if post.ruling and not named_voter:
        named_voter = post.ruling.seat
    if not typed:
        return e.Ruled(post.key, "ignore" if ruling.ignore else "keep", seat=named_voter)
    voter = named_voter or ballot.author_seat(post, state.accounts())
    if not voter:
        raise WhoseVote(post.author)
    return e.Ruled(post.key, "count", _legal_target(state, voter, typed), named_voter)


def _remember(match: Match, post: Post, asked_to: bool) -> list[Note]:
    """After a ruling on an unknown account or a nickname, remembers it, or says that it could be."""
    state, ruling = match.state, post.ruling
    assert ruling
    likely = [reading.target for reading in post.readings if reading.trust == "likely"]
    if ruling.seat:
        seat, word = ruling.seat, post.author
    elif ruling.ruling == "keep" and likely:
        seat, word = likely[-1], doubts.nickname(post)
    else:
        seat, word = ruling.target, doubts.nickname(post)
    if seat not in state.seats or not word or account(word) in state.accounts():
        return []
    name, is_account = state.name_of(seat), bool(ruling.seat)
    if not asked_to:
        return [CouldRemember(name, word, is_account)]
    from gmtool.match.players import names

    ruled = match.did
    remembered = names.alias(match, name, word, is_account)
    # One undo takes back both.
    match.did = f"{ruled} {match.did}"
    return remembered.notes


def _learn(match: Match, post: Post, asked_to: bool) -> list[Note]:
    """After a ruling on words that gmtool did not know, keeps them as the site's own, or says that it could."""
    assert post.ruling
    target = post.ruling.target
    found = site_words.shown_by(match.state, _unknown_words(match, post, target), target) if target else None
    if not found:
        return []
    value = site_words.with_the_word(match.state, found)
    if not asked_to:
        return [site_words.CouldLearn(found, value)]
    from gmtool.match.setup import settings

    ruled = match.did
    changed = settings.change(match, found.setting, value)
    match.did = f"{ruled} {match.did}"
    return [site_words.Learnt(found), *(note for note in changed.notes if not isinstance(note, Did))]


def _unknown_words(match: Match, post: Post, target: str) -> str:
    """A post in which nothing was read as a vote has its words only in the archive."""
    if post.readings:
        for_nobody = doubts.nickname(post) if target in (e.UNVOTE, e.ABSTAIN) else ""
        return site_words.with_an_unknown_keyword(post) or for_nobody
    from gmtool.match.thread import reread_posts

    versions = reread_posts.texts(match, [post]).get(post)
    bold = versions[-1].body.bold() if versions else []
    return bold[0] if len(bold) == 1 else ""


def accept_all(match: Match) -> Done:
    fates = doubts.open_fates(match.state)
    match.record(*(e.Ruled(fate.post.key, "keep") for fate in fates))
    return match.done(f"Kept the present reading of {plural(len(fates), 'doubt')}.")


def vote(match: Match, voter: str, typed: str) -> Done:
    state, phase = match.state, lookups.need_ballot(match)
    seat = seats.living(state, voter)
    target = _legal_target(state, seat, tidy(typed))
    count = ballot.count(state, phase)
    if majority := count.majority:
        last = state.ledger.find(str(majority.post))
        if not (majority.seat and last and last.by_hand and last.author == seat):
            raise MajorityReached(majority.post)
        # The GM's own entry ended the ballot, so this puts it right.
        return rule(match, last, Ruling(typed))
    if reason := count.bars_target(state, seat, target):
        raise IllegalVote(reason)
    if (reason := count.bars_a_change(seat)) and count.votes[seat].target != target:
        raise VoteIsFinal(reason, count.votes[seat].post)
    match.record(e.Entered(seat, target))
    return match.done(f"Entered by hand: {state.name_of(seat)} → {state.name_of(target)}.")


def _legal_target(state: State, voter: str, typed: str) -> str:
    target = target_named(state, typed)
    if reason := ballot.forbidden(state, state.rules.ballot(state.phase.kind), state.living(), voter, target):
        raise IllegalVote(reason)
    return target


def target_named(state: State, typed: str) -> str:
    if not seats.is_a_name(state, typed):
        from gmtool.language.votes.targets import NOBODY

        if fold(typed) == e.UNVOTE:
            return e.UNVOTE
        if NOBODY.fullmatch(typed):
            return e.ABSTAIN
    return seats.as_in_a_vote(state, typed)
