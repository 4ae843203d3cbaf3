"""The words for connecting, sending and watching."""

from collections.abc import Callable

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import refusals as forum
from gmtool.match import refusals as match_
from gmtool.match.delivery import notes, refusals
from gmtool.publish.times import stated
from gmtool.text import listing, plural
from gmtool.values import Note
from gmtool.wording.controls import Controls
from gmtool.wording.phrases import Message, some

KINDS = {
    "opening": "the opening post",
    "tally": "the vote count",
    "final": "the Final Vote",
    "verdict": "the verdict",
    "morning": "the morning post",
    "notice": "the notice",
    "ending": "the ending",
}


Worder = Callable[[Note | Refusal, Controls], str]


def item(kind: str, to: str) -> str:
    return f"the PM to {to} ({kind})" if to else KINDS.get(kind, kind)


def _says(said: str) -> str:
    return f' It says: "{said}"' if said else ""


def connection(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case refusals.NotConnected():
            return Message("This match is not connected to the forum of its thread.", controls.connect)
        case refusals.NoThreadSet():
            return Message("gmtool does not know where the thread is.", controls.set_the_thread)
        case refusals.CannotLogInThere():
            cause = f"gmtool logs in to phpBB, MyBB and SMF, and {refusal.thread} is not a thread's address on one."
            return Message(
                cause, f"On one of those, use the address of the thread's first page. {controls.set_the_thread}"
            )
        case refusals.WhichAccount():
            return Message("gmtool logs in as one of the match's GMs, and must know which.", controls.name_the_account)
        case refusals.NoPassword():
            return Message("gmtool has no password for the forum.", controls.give_the_password)
        case forum.NotEncrypted():
            cause = f"{refusal.forum} is not encrypted, so anyone on the way could read your password."
            return Message(cause, f"Use the thread's https address if it has one. {controls.allow_plain_http}")
        case forum.LeavesTheForum():
            cause = f"{refusal.forum} leads to {refusal.to or 'another site'}, and gmtool went no further."
            return Message(cause, f"If the forum has moved there, use that address. {controls.set_the_thread}")
        case forum.NoAnswer():
            cause = f"{refusal.forum} did not answer: {refusal.library_says.rstrip('.') or 'it timed out'}."
            return Message(cause, "Try again later: nothing will be lost or sent twice.")
        case forum.LoginRefused():
            cause = f"The forum did not let {refusal.account} in.{_says(refusal.said)}"
            return Message(
                cause, f"gmtool will not try that password again. Check it in your browser. {controls.connect}"
            )
        case refusals.AnotherIsSending():
            return Message("Another gmtool is sending for this match.", "Try again when it has finished.")
        case refusals.AlreadyWatched():
            return Message("This match is being watched already.", "Stop that watch first.")
        case refusals.ThreadTooLong():
            return Message(f"More than {limits.PAGES_FETCHED} pages of the thread are unread.", controls.sync)
    return None


def waiting(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case forum.ForumRefuses(said=""):
            cause = "The forum did not show the page that gmtool expected."
            return Message(cause, "Check in your browser that you can read and reply to the thread, and send PMs.")
        case forum.ForumRefuses():
            return Message(f"The forum refused.{_says(refusal.said)}", "Put that right on the forum, and try again.")
        case forum.Captcha():
            return Message("The forum asks for a captcha, which is yours to solve.", controls.do_it_by_hand)
        case forum.OtherRecipient():
            cause = f"The forum would not send it to {refusal.name} alone: its form names {listing(refusal.shown)}."
            return Message(cause, f"{controls.do_it_by_hand} If they have a new name: {controls.rename_a_player}")
        case refusals.NoSuchMember():
            cause = f'The forum shows no member called exactly "{refusal.name}".'
            return Message(cause, f"If it is spelt another way there: {controls.rename_a_player}")
        case refusals.SeveralAccounts():
            cause = f"{refusal.name} has several accounts on the forum: {listing(refusal.accounts)}."
            return Message(
                cause, f"Give them the name that gets their PMs, and drop the others. {controls.drop_an_account}"
            )
        case refusals.Unsure():
            cause = f"The forum may have it, but does not show it. It may wait for a moderator.{_says(refusal.said)}"
            return Message(cause, f"Look there. {controls.say_if_it_is_there(refusal.item)}")
        case refusals.TooSoon():
            cause = f"It is held until {stated(refusal.when, refusal.zone)}, so that its timing shows nothing."
            return Message(cause, controls.send_now)
        case refusals.CameMeanwhile():
            what = "A vote" if refusal.are_votes else "A PM"
            return Message(
                f"{what} was waiting on the forum, unread, when this phase was closed.", controls.count_or_go_on
            )
        case refusals.BehindAPost():
            return Message("It follows a post that has yet to go out.")
        case refusals.KeepsMoving():
            return Message("The forum did not take it, as the thread kept moving on.", "Try again in a moment.")
        case match_.NoSuchItem():
            return Message(f'No post or PM that fits has the id "{refusal.typed}".', controls.see_the_ids)
        case match_.NoneWasSent():
            return Message(f"No PM to {refusal.name} is marked as sent.", "Nothing was changed.")
    return None


def note(told: Note, controls: Controls, worded: Worder) -> str:
    match told:
        case notes.CheckTheForumsRules():
            return "Check that the forum's rules let a program post from your account. If in doubt, ask its staff."
        case notes.PasswordNotKept():
            return f"This computer has no keyring, so the password is not stored. {controls.without_a_keyring}"
        case notes.AccountsChecked():
            members = ", ".join(f"{name} (member {number})" for name, number in told.members.items())
            return f"PMs will go to these accounts, so check that they are your players: {members}."
        case notes.NoPmsFor():
            return worded(told.why, controls)
        case notes.OldPmsLeft():
            cause = f"PMs that were in your inbox already are left unread, such as from {some(told.senders)}."
            return f"{cause} If one holds an order that is not in yet, {controls.enter_the_pm}"
        case notes.OthersPms():
            return f"You also have PMs from {some(told.senders)}. They are not playing, so those were not opened."
        case notes.InboxIsFull():
            return f"Orders may be held back until you make room in your inbox on the forum.{_says(told.said)}"
        case notes.WasThere():
            return f"Found on the forum already: {item(told.kind, told.to)}."
        case notes.WentOut():
            return f"{'Sent' if told.to else 'Posted'} {item(told.kind, told.to)}."
        case notes.StillWaits():
            return f"Not sent: {item(told.kind, told.to)}. {worded(told.why, controls)}"
        case notes.CountedAgain():
            return "The thread had moved on, so the votes were counted again."
        case notes.CountIsCurrent():
            return "Nothing has changed since the last count, so there is no new one."
        case notes.FirstPostUpdated():
            return "Brought the first post up to date."
        case notes.FirstPostLeft():
            why = worded(told.why, controls) if told.why else "You have edited it on the forum."
            return f"The first post is left as it is. {why} {controls.see_the_first_post}"
        case notes.FirstPostTooLong():
            return f"The first post is too long for one post, so it is left as it is. {controls.see_the_first_post}"
    return _of_a_watch(told, controls, worded)


def _of_a_watch(told: Note, controls: Controls, worded: Worder) -> str:
    match told:
        case notes.WillTryAgain():
            return f"{worded(told.why, controls)} The watch goes on trying."
        case notes.StoppedForTheGm():
            return f"Counts, reminders and closing have stopped for you. {_open_matters(told, controls)}"
        case notes.NotClosed():
            return f"The phase is due, but is left open. {worded(told.why, controls)}"
        case notes.NotClosedAsUndated():
            cause = "The phase is due, but is left open: something that shows no time was read after the deadline."
            return f"{cause} See whether it came in time. {controls.close}"
        case notes.ReadyToClose():
            return f"The phase is due. {controls.close}"
        case notes.GoesOn():
            return "Nothing is in the way now, and the watch goes on."
        case notes.AllIsSent():
            return "The match is over, and everything is sent."
    return ""


def _open_matters(stopped: notes.StoppedForTheGm, controls: Controls) -> str:
    found = []
    if stopped.doubts:
        found.append(f"{plural(stopped.doubts, 'doubt')} must be ruled on. {controls.rule_on_doubts}")
    if stopped.pms:
        found.append(f"{plural(stopped.pms, 'PM')} could not be read. {controls.rule_on_pms}")
    if stopped.requests:
        found.append(f"{plural(stopped.requests, 'request')} must be seen to. {controls.see_the_secret_requests}")
    if stopped.has_a_question:
        found.append(f"The rules have a question for you. {controls.see_what_is_next}")
    return " ".join(found)
