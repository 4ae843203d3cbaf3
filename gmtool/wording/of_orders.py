"""Refusals of a player's PM. Most are sent back to that player, so they say "you"."""

from gmtool.engine import refusals as engine
from gmtool.errors import Refusal
from gmtool.language import refusals as language
from gmtool.match import refusals as match_
from gmtool.publish import labels
from gmtool.publish.story import lateness
from gmtool.text import listing, sentences, shorten
from gmtool.wording import reasons
from gmtool.wording.controls import Controls
from gmtool.wording.phrases import Message

STILL_STANDS = "Any earlier order still stands."
LONGEST_NAME = 40
UNFIRM = {
    language.Unfirm.QUESTION: "That reads as a question, not a firm order.",
    language.Unfirm.CONDITION: "That has a condition, so it is not a firm order.",
    language.Unfirm.LATER: "That reads as a plan for later, not an order for now.",
    language.Unfirm.EARLIER: "That reads as being about the past, not an order for now.",
    language.Unfirm.UNDECIDED: "That reads as undecided, not a firm order.",
    language.Unfirm.TEAM_TALK: "That reads as talk with another player, or about one, not your own order.",
    language.Unfirm.TAKEN_BACK: "That reads as taking the order back.",
}


def illegal(refusal: Refusal, controls: Controls) -> Message | None:
    another = f"Choose another player. {STILL_STANDS}"
    match refusal:
        case engine.NoUseLeft():
            return Message(f'There is no use of "{refusal.verb}" left.', STILL_STANDS)
        case engine.WrongPhase():
            return Message(f'"{refusal.verb}" can be used only {_when(refusal)}.', STILL_STANDS)
        case engine.TooEarly():
            return Message(f'"{refusal.verb}" cannot be used before Night {refusal.first_night}.', STILL_STANDS)
        case engine.WrongNight():
            return Message(f'"{refusal.verb}" can be used only on {refusal.nights} nights.', STILL_STANDS)
        case engine.NotThisNight():
            nights = listing(map(str, refusal.nights))
            return Message(f'"{refusal.verb}" can be used only on Night {nights}.', STILL_STANDS)
        case engine.MustRest():
            return Message(f'"{refusal.verb}" cannot be used twice running.', STILL_STANDS)
        case engine.UsedToday():
            return Message(f'"{refusal.verb}" can be used only once a day.', "Wait for the next day.")
        case engine.PowerIsGone():
            return Message(f'"{refusal.verb}" no longer works.', STILL_STANDS)
        case engine.MustAct():
            return Message(f'You may not pass on "{refusal.verb}".', "Choose a player, or dice will.")
        case engine.TargetIsOut():
            return Message(f"{refusal.name} is out of the game.", another)
        case engine.TargetIsSelf():
            return Message(f"You cannot {refusal.verb} yourself.", another)
        case engine.TargetIsTeammate():
            return Message(f"You cannot {refusal.verb} {refusal.name}, who is on your team.", another)
        case engine.TargetRepeated():
            return Message(f"You cannot {refusal.verb} {refusal.name} on two nights running.", another)
        case engine.SameTargetTwice():
            return Message("That order needs two different players.", "Choose again.")
        case engine.NoAbstaining():
            remedy = f'Send "{refusal.verb} NAME". {STILL_STANDS}'
            return Message(f'Nobody on your team may pass on "{refusal.verb}".', remedy)
        case engine.NoUnvoting():
            remedy = f'To change it, send "{refusal.verb} NAME". {STILL_STANDS}'
            return Message(f'A choice for your team\'s "{refusal.verb}" cannot be withdrawn.', remedy)
        case engine.TeamHasLocked() | engine.NightHasEnded():
            return Message(lateness(refusal), "It does not count.")
    return None


def _when(refusal: engine.WrongPhase) -> str:
    if refusal.by_day and refusal.at_night:
        return "by day or at night"
    return "by day" if refusal.by_day else "at night"


def unread(refusal: Refusal, controls: Controls) -> Message | None:
    if not isinstance(refusal, language.NotAnOrder):
        return None
    hint = _hint(refusal.hint)
    match refusal:
        case language.TooLong():
            return Message("That is too long to be an order.", hint)
        case language.NotFirm():
            return Message(UNFIRM[refusal.how], hint)
        case language.OnlyAPleasantry():
            return Message("There is no order in that.", hint)
        case language.OnlyAQuestion():
            return Message("That is a question, which the GM will answer.", hint)
        case language.TwoTargets():
            return Message("That gives the same order more than one target.", hint)
        case language.Negated():
            return Message("That says what not to do.", f'{hint} To withdraw an order, send "cancel".')
        case language.YesOrNo():
            return Message("That could be a yes or a no.", hint)
        case language.NamesMissing():
            return Message(f"That order needs {'a name' if refusal.wanted == 1 else 'two names'}.", hint)
        case language.UnclearName():
            guess = f"Did you mean {listing(refusal.candidates, 'or')}?" if refusal.candidates else ""
            cause = f'"{shorten(refusal.typed, LONGEST_NAME)}" is not clearly one player.'
            return Message(cause, sentences(guess, hint))
        case language.TakenBack():
            return Message("That names more players than the order takes, or takes it back.", hint)
        case language.NotTheirVerb():
            return Message(f'You have no order called "{refusal.verb}".', hint)
        case language.NoOrderInIt():
            return Message("No order can be read in that.", hint)
        case language.NameAlone():
            return Message("A name alone could mean more than one order.", hint)
        case language.NoOrderTaken():
            return Message("No order is being taken.", hint)
    return None


def _hint(hint: language.Hint) -> str:
    if not hint.forms:
        return "You have nothing to send now."
    forms = [form.verb + " NAME" * form.names for form in hint.forms]
    if hint.may_pass:
        forms.append("pass")
    quoted = [f'"{form}"' for form in forms]
    return f"Send {listing(quoted, 'or')}."


def not_taken(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case match_.SenderIsOut():
            return Message("You are out of the game, and can no longer act.", "Thank you for playing.")
        case match_.NoTargetPicked():
            return Message("That order has no target.", "Choose a player, or pass.")
        case match_.OnlyAnswersStand():
            return Message("Only the answer to a question can be a standing one.", controls.not_standing)
        case match_.DayIsOver():
            return Message("The day's vote has already ended.", "Send it when the next day is open.")
        case match_.DayMayBeOver():
            cause = f"The day's vote has already ended, at post {refusal.hammer}, and this order may have come first."
            return Message(cause, f"If it did, {controls.place_the_order}.")
        case match_.NothingToPassOn():
            return Message(f'"{refusal.verb}" is carried out as soon as it is sent.', "To pass, send nothing.")
        case match_.NotTakingOrders():
            return Message("No orders are being taken now.", "Send it when the next night is open.")
        case match_.SentTooLate():
            return Message("That was sent after the deadline.", controls.only_if_allowed)
        case match_.NotAnOption():
            remedy = f'Send "{refusal.verb} NAME", with {listing(refusal.options, "or")}.'
            return Message("That is not one of the choices.", remedy)
        case match_.WorksByItself():
            return Message(f'"{refusal.verb}" works by itself.', "There is nothing to send.")
        case match_.NoTieToSettle():
            return Message("There is no tie to settle.", "You will be asked if there is one.")
        case match_.NoTeamChat():
            remedy = "It is only for a team whose living members know one another."
            return Message(f"You cannot use {refusal.word}.", remedy)
        case match_.ChatIsForNights():
            return Message(f"{refusal.word} works only at night, and needs a message.", "Send it again then.")
        case match_.PmInDoubt():
            cause = f"It was not entered, as {reasons.CLAUSES[refusal.reason]}."
            return Message(cause, f"If it is genuine, {controls.enter_the_pm}.")
        case match_.SenderUnknown():
            whose = f"{refusal.alike}'s" if refusal.alike else "a player's"
            return Message("Its sender holds no seat.", f"If it is {whose}, {controls.enter_the_pm}.")
        case match_.SenderReplaced():
            return Message(f"Its sender has been replaced by {refusal.holder}.", "Their orders no longer count.")
        case match_.ThreadIsNoInbox():
            cause = f"{refusal.source} is a page of a thread, not of PMs, so no order was read from it."
            return Message(cause, f"Open the PM, and copy that page. {controls.read_posts_instead}")
        case match_.NoTeamOrder():
            return Message(f"There is no order that {refusal.team} sends as a team.", "Name the player who sent it.")
        case match_.NotATeamsOrder():
            remedy = f"Name the player who sent it. The team sends: {listing(refusal.verbs, 'or')}."
            return Message(f'"{refusal.verb}" is not an order of {refusal.team} as a team.', remedy)
        case match_.NoSuchRequest():
            return Message(f"No request {refusal.id} is waiting.", controls.see_the_requests)
        case match_.SentBeforePhase():
            remedy = f"To count it all the same, {controls.enter_the_pm}."
            return Message(f"It was sent before {labels.title(refusal.phase)} opened.", remedy)
        case match_.ReadBefore():
            return Message("It was read before.")
    return None
