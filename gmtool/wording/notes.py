"""The sentence of every note and reply. A test fails if one has none."""

from collections.abc import Iterable

from gmtool.engine.journal.roster_timing import Basis
from gmtool.errors import Refusal
from gmtool.forum import notes as forum
from gmtool.language import notes as language
from gmtool.match import notes
from gmtool.match.orders import replies
from gmtool.match.thread import unread
from gmtool.publish import labels
from gmtool.text import listing, plural, shorten
from gmtool.values import Note
from gmtool.wording.controls import Controls
from gmtool.wording.of_roles import described
from gmtool.wording.phrases import QUOTED_CHARS, post_label, some

MOST_TALKERS = 40
SKIPPED = {
    language.Skipped.HEADING: "it heads a list, or lists other people",
    language.Skipped.PROSE: "it is not a name",
    language.Skipped.OPEN_SLOT: "it is an open slot",
    language.Skipped.STRUCK_OUT: "it is struck out",
    language.Skipped.ANOTHER_LIST: "it is among the reserves, or on another list",
}


def worded(value: Note | Refusal, controls: Controls) -> str:
    if isinstance(value, Refusal):
        # Most commands refuse nothing, and so need not load every refusal.
        from gmtool.wording import refusals

        return refusals.worded(value, controls).text
    text = _of_the_match(value, controls) or _of_the_thread(value, controls) or _of_a_source(value, controls)
    if not text and not isinstance(value, replies.Reply):
        from gmtool.wording import of_delivery

        text = of_delivery.note(value, controls, worded)
    return text or _reply(value)


def all_worded(values: Iterable[Note | Refusal], controls: Controls) -> str:
    return " ".join(worded(value, controls) for value in values)


def _of_the_match(note: Note, controls: Controls) -> str:
    match note:
        case notes.Did():
            return note.text
        case notes.SeedIsGuessable():
            return "Players could guess a small seed from the opening post's hash. Leave it out in a real match."
        case notes.GmNotNamed():
            return f"Name the GM, so that your own posts are never read as votes: {controls.name_the_gm}"
        case notes.RoleUnderstood():
            return f'{note.player + ": " if note.player else ""}"{note.typed}" is {described(note.role)}'
        case notes.NoteMissing():
            return f"The role of {note.name} is told what the list's note column says, and that is empty."
        case notes.NoteUnused():
            return f"The note for {note.name} is not sent: only an informed role, or one in quotes, is told it."
        case notes.SomethingToSeeTo():
            return f"There is a private topic to see to. {controls.see_the_secret_requests}"
        case notes.TakeOutOfTopic():
            return f"Take {listing(note.names)} out of the private topic of the {note.team}."
        case notes.TurnTopic():
            return f"{'Open' if note.opens else 'Close'} the private topic of the {note.team}: {note.address}"
        case notes.ProddedAgain():
            return (
                f"That is prod number {note.times} for {note.name}. Think of a substitute. {controls.replace_or_remove}"
            )
        case notes.WillBeReadAgain():
            return f"What gmtool has since read on the forum is undone too, and will be read again. {controls.redo_it}"
        case notes.PostInTurn():
            return f"Publish the {note.kind} at {note.when}, so that its timing cannot show a secret question."
        case notes.WantsToLeave():
            return f"{note.name} wants to leave. {controls.replace_or_remove}"
        case notes.EnteredForTeam():
            doer = (
                f" {note.carries_it_out} carries it out, unless another sends it later." if note.carries_it_out else ""
            )
            return f"Entered for {listing(note.names)}.{doer}"
        case notes.PmsUndated():
            cause = "Those PMs show no time with a zone, so check that none is from an earlier night."
            return f"{cause} {controls.name_the_forums_zone}"
        case notes.RequestsByPm():
            return f"They also ask {plural(note.count, 'thing')} of you. {controls.see_the_secret_requests}"
        case notes.QuestionPut():
            return f"{labels.title(note.phase)} is locked, and there is a question for {note.name or 'you'}."
        case notes.AnswerAwaited():
            return controls.get_the_answer(note)
        case notes.FlavorUnused():
            return f"There is no post yet, so {controls.add_the_flavor_later}"
        case notes.CheckWhatWasAdopted():
            return (
                "Uses and offices are as the list gave them, or else unspent and empty. The deadline counts from now. "
                f"{controls.overrule} To count votes that were cast already: {controls.count_from('')}"
            )
        case notes.Deadlocked():
            cause = f"Nobody has left the game for {note.days} days."
            return f"{cause} If nobody can break the deadlock, call it a draw. {controls.overrule}"
        case notes.MatchWillEnd():
            return "As the teams now stand, the match will end with this phase."
        case notes.DeadlineHasPassed():
            return "That time has already passed."
        case notes.TellThePlayers():
            return "Tell the players."
        case notes.PostMayBeSeen():
            return f"If you have published its post ({listing(note.kinds)}), that cannot be unseen: tell the players."
        case notes.PmsWereSeen():
            return f"Its PMs to {listing(note.names)} were already sent, and cannot be unseen."
        case notes.PmsWithdrawn():
            return "Its PMs leave the outbox. Any that you already sent cannot be unseen."
        case notes.PmsBackInOutbox():
            return f"The PMs to {listing(note.names)} are back in the outbox. Those you sent cannot be unseen."
        case notes.NewerBackupKept():
            return (
                f"The backup had steps that this file lacks, so it is kept as {note.kept}. "
                "To go back to those steps, copy it over the match file."
            )
        case notes.Restored(kept=""):
            return "Restored the last good copy."
        case notes.Restored():
            return f"Restored the last good copy. The file that it replaced is kept as {note.kept}."
    return ""


def _of_the_thread(note: Note, controls: Controls) -> str:
    match note:
        case notes.TakenAsRepeats():
            return (
                f"Posts with no numbers that match earlier ones were taken as repeats ({note.count}). "
                f"If a player did post the same vote again, {controls.enter_the_vote}"
            )
        case notes.ForumSaysEdited(post=(post, author)):
            return f"Post {post} by {author} holds a vote, and the forum says that it was edited."
        case notes.EditedWithSameVote(post=(post, author)):
            return f"Post {post} by {author} reads differently now, but its vote is the same."
        case notes.AuthorChanged(post=(post, author)):
            return f"Post {post} was first read as {author}'s, and now as {note.now}'s."
        case notes.VotesMissed():
            posts = some(f"{post_label(post)} {author}" for post, author in note.posts)
            return (
                f"These votes stand above your Final Vote for {labels.title(note.phase)}: {posts}. "
                f"They are not in it. {controls.count_missed_votes}"
            )
        case notes.PostedAtNight():
            talkers = [f"{author} ({post_label(post)})" for post, author in note.posts[:MOST_TALKERS]]
            return f"Posted at night, which the rules forbid: {listing(talkers)}."
        case notes.DoubtsMayChangeIt():
            return f"{plural(note.count, 'doubt')} may change this count."
        case notes.PostsHadNoBold():
            return f"{plural(note.count, 'post')} came with no bold or other markup, so votes may be missing."
        case notes.PostsUnread():
            return f"There is a gap in the thread: {some(map(gap, note.gaps))} not read. Any votes there are missing."
        case notes.VotesReadAhead():
            return (
                f"These votes came before {labels.title(note.phase)} opened here, and no post of yours shows where it "
                f"began: {some(map(post_label, note.posts))}. If they count in it: {controls.count_from(note.posts[0])}"
            )
        case notes.ClosedByOwnPost():
            remedy = controls.lift_the_last_bound
            return f"Your post {note.post} closes this ballot, so later votes do not count. If they should: {remedy}"
        case notes.CouldRemember():
            return f'To remember "{note.word}" for next time: {controls.remember(note)}'
        case notes.TakenAsNewThread():
            return f"That is taken as this match's new thread. If it is not, {controls.undo_it}"
        case notes.AnotherThread():
            return (
                "That is not the thread that you read before, so nothing was read from it. "
                f"Is it this match's new one? Then {controls.read_a_new_thread}"
            )
        case notes.BoundNotReached():
            cause = f"This ballot begins at post {note.post}, which is past all that was read, so no vote counts yet."
            return f"{cause} {controls.move_the_bounds}"
        case notes.DeadlineUnchecked(has_a_zone=False):
            return f"The page's times show no zone, so the deadline was not checked. {controls.name_the_forums_zone}"
        case notes.DeadlineUnchecked():
            return f'The deadline was not checked for a vote whose time is "{shorten(note.shown, QUOTED_CHARS)}".'
        case notes.ArchiveUnusable():
            return worded(note.why, controls)
        case notes.TextNotKept():
            posts = some(map(post_label, note.posts))
            return f"gmtool has no text for {plural(len(note.posts), 'post')}: {posts}. To add it, read them again."
        case notes.ReadDifferently(post=(post, author)):
            return f"Post {post} by {author} now reads differently. {controls.see_the_tally}"
        case notes.TakesEffect():
            return _takes_effect(note)
        case notes.PlaceIsAGuess():
            return (
                "A vote is ignored because of a change to the roster whose notice has not been read. "
                f"If the vote came first, read the notice, or {controls.enter_the_vote}"
            )
        case notes.PlaceNotReached():
            return f"A change to the roster waits for post {note.post}, which has not been read."
        case notes.EarlierThread():
            return "That is an earlier thread of this match, so nothing was read from it."
        case notes.LeavesAMajority():
            return f"With one player fewer, {note.name} has a majority. Read any last posts before you publish that."
        case notes.DoubtSettled():
            return f"That settles the doubt on post {note.post}."
    return ""


def gap(missing: unread.Gap) -> str:
    if isinstance(missing, unread.RestOfPage):
        return f"the end of page {missing.page}"
    first, last = missing.first, missing.last
    if isinstance(missing, unread.Pages):
        return f"page {first}" if first == last else f"pages {first} to {last}"
    return f"#{first}" if first == last else f"#{first} to #{last}"


def _takes_effect(note: notes.TakesEffect) -> str:
    if note.basis is Basis.POST:
        return f"It takes effect just after post {note.post}."
    if note.basis is Basis.NOTICE:
        return f"It takes effect at your notice in post {note.post}."
    meanwhile = "at this time, among the posts' times"
    if note.basis is Basis.ALL_READ:
        read = f"after post {note.post}, the last that was read" if note.post != "" else "before the next post you read"
        meanwhile = f"{read}, or at this time if the posts have times"
    moves = " It moves to its notice once you read that." if note.has_a_notice else ""
    return f"It takes effect {meanwhile}.{moves}"


def _of_a_source(note: Note, controls: Controls) -> str:
    match note:
        case forum.NoMarkup():
            cause = "This paste has no bold or other markup, so gmtool cannot tell which posts hold votes."
            return f"{cause} {controls.keep_the_bold}"
        case forum.SpoilerWasShut():
            cause = "A spoiler seems to have been shut when you copied, and a browser leaves its text out."
            return f"{cause} Open it and copy again."
        case forum.AuthorMissing():
            remedy = f"Copy whole posts (Ctrl+A), or {controls.name_the_author}."
            return f"A post was copied without its author's name. {remedy}"
        case forum.OnlyASelection():
            cause = "A selection from inside a post may have lost its quote boxes."
            return f"{cause} Check that the vote is the poster's own."
        case forum.TopicIncomplete():
            remedy = "Read its other pages too (?page=2)."
            return f"The topic has {plural(note.missing, 'post')} that this file lacks. {remedy}"
        case forum.FetchCutShort():
            return f"The pages so far are kept, but the rest were not read. {worded(note.why, controls)}"
        case forum.FetchInterrupted():
            return f"Stopped. The pages so far are kept. {controls.fetch_the_rest}"
        case forum.NextPageElsewhere():
            return "The thread's next page was not read. It is on another site."
        case forum.PageLimitReached():
            return f"The thread's next page was not read. The page limit is reached. {controls.fetch_the_rest}"
        case language.ZoneTaken():
            return f'"{note.typed}" was taken as the time on the clocks in {note.zone}: {note.offset}.'
        case language.ColumnUnused():
            return f'The column "{note.column}" of {note.source} is not used.'
        case language.TakenAsTitle():
            return f'Skipped "{shorten(note.line, QUOTED_CHARS)}": it stands above the list.'
        case language.LineSkipped():
            return f'Skipped "{shorten(note.line, QUOTED_CHARS)}": {SKIPPED[note.why]}.'
        case language.RemarkSkipped():
            return f'Skipped "{shorten(note.remark, QUOTED_CHARS)}" after {note.name}: it is a remark.'
        case language.RoleWordRead():
            return f'"{note.typed}" was read as "{note.meant}".'
        case language.UsualPowers():
            return f'"{note.typed}" lists no powers, so it has the usual ones: {listing(note.powers)}.'
        case language.PlaysAs():
            return f"{note.name} plays {note.character}."
    return ""


def prepared_answer(passes: bool, verb: str, names: list[str]) -> str:
    return "pass" if passes else " ".join([verb, *names])


def _reply(reply: Note) -> str:
    match reply:
        case replies.OrderIsIn():
            order = labels.order(reply.verb, reply.names, reply.is_aimless) if reply.verb else "pass"
            return f"Your order for {labels.title(reply.phase)} is in: {order}."
        case replies.OrderIsDone():
            return f"Your order has been carried out: {reply.order}."
        case replies.OrderReplaced():
            return f'It takes the place of "{reply.order}".'
        case replies.OrderWithdrawn():
            return f"Your order for {labels.title(reply.phase)} is withdrawn."
        case replies.LaterOrderStands():
            return "That is noted, but an order that you sent later stands."
        case replies.CalledOffByOwnOrder():
            order = labels.order(reply.verb, reply.names)
            return f'But "{order}" still stands, and calls it off. To change that, send "cancel {reply.verb}".'
        case replies.TeammatesOrderStands():
            order = labels.order(reply.verb, reply.names)
            return f'But "{order}" from {reply.teammate} still stands, until they cancel it.'
        case replies.AnswerIsIn():
            return f"Your answer is in: {labels.order(reply.verb, [reply.name]) if reply.name else 'pass'}."
        case replies.AnswerPrepared():
            when = "Whenever you would be asked"
            if reply.phase:
                when = f"If you would be asked during {labels.title(reply.phase)}"
            return f"{when}, your answer is: {prepared_answer(reply.passes, reply.verb, reply.names)}."
        case replies.AnswerWithdrawn():
            return "Your standing answer is withdrawn."
        case replies.RoleConfirmed():
            return "Thank you: your role is confirmed. Any order must wait until the match has begun."
        case replies.HasLeft():
            return "You have left, and will get no more PMs."
        case replies.LeavingNoted():
            return "The GM will replace or remove you. Until then you are still in the game."
        case replies.ChatPassedOn():
            return "Your message will be passed to your team."
        case replies.AnswerFollows():
            return "The answer follows in a PM of its own."
    raise NotImplementedError(f"{type(reply).__name__} has no wording")
