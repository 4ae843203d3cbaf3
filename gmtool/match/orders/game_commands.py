"""The commands that a game lets its players send by PM."""

from gmtool.engine.journal import entries as e
from gmtool.errors import Refusal
from gmtool.language.orders.commands import Command
from gmtool.match.match import Match
from gmtool.messages import Audience, Message
from gmtool.publish import private, private_views, replies, rulebook


class NoTeamChat(Refusal):
    word: str

    def message(self, to: Audience) -> Message:
        remedy = "It is only for a team whose living members know one another."
        return Message(f"You cannot use {self.word}.", remedy)


class ChatIsForNights(Refusal):
    word: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.word} works only at night, and needs a message.", "Send it again then.")


def obey(match: Match, seat: str, command: Command) -> replies.Reply:
    state = match.state
    match command.kind:
        case "status":
            match.queue(private.status(state, seat))
            return replies.AnswerFollows()
        case "settings":
            match.queue(private_views.Settings(seat, rulebook.settings(state)))
            return replies.AnswerFollows()
        case "leave":
            return _leave(match, seat)
        case "chat":
            return _chat(match, seat, command.message)


def _leave(match: Match, seat: str) -> replies.Reply:
    if not match.state.seats[seat].out:
        return replies.LeavingNoted()
    match.record(e.Left(seat))
    return replies.HasLeft()


def _chat(match: Match, seat: str, message: str) -> replies.Reply:
    state, team = match.state, match.state.team(seat)
    if state.seats[seat].out or team not in state.introduced or state.role(seat).apart:
        raise NoTeamChat(state.rules.commands.chat)
    if state.progress != "night" or not message:
        raise ChatIsForNights(state.rules.commands.chat)
    for member in state.insiders(team):
        if member != seat:
            match.queue(private_views.Chat(member, sender=state.name_of(seat), message=message))
    return replies.ChatPassedOn()
