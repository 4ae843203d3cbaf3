"""The terminal's own words: the command for each next step."""

from gmtool.cli.current_match import game_to_name
from gmtool.errors import Refusal
from gmtool.match.next_steps import NextStep
from gmtool.messages import Audience, Note, all_worded
from gmtool.text import for_a_shell


def program() -> str:
    """How a suggested command begins. With several matches it names this one, so that a pasted undo hits no other."""
    game = game_to_name()
    return f"gmtool --game {for_a_shell(game)}" if game else "gmtool"


def steps() -> dict[NextStep, str]:
    gmtool = program()
    return {
        NextStep.SIGN_UP: f"Add the players: {gmtool} player add NAME...",
        NextStep.START: f"Deal the roles: {gmtool} start",
        NextStep.CONFIRM: f"Enter each player's reply as it comes: {gmtool} inbox, or {gmtool} act PLAYER confirmed",
        NextStep.BEGIN: f"Everyone has confirmed. Begin: {gmtool} next",
        NextStep.SEND: f"Post and send what waits: {gmtool} send",
        NextStep.SYNC: f"Read the forum: {gmtool} sync. To leave that to gmtool: {gmtool} watch",
        NextStep.READ_VOTES: f"Copy the thread's new posts and run {gmtool} read. To post the count: {gmtool} tally",
        NextStep.RULE_ON_DOUBTS: f"Rule on what is in doubt: {gmtool} review",
        NextStep.CLOSE_AT_MAJORITY: f"A majority has ended the ballot. Close it: {gmtool} next",
        NextStep.CLOSE_WITH_ALL_VOTES: f"Everyone has voted. Read any last posts, then: {gmtool} next",
        NextStep.CLOSE_DAY_AT_DEADLINE: f"The deadline has passed. Read any last posts, then: {gmtool} next",
        NextStep.ENTER_ORDERS: f"Enter the night orders as they come: {gmtool} act PLAYER WORDS, or {gmtool} inbox",
        NextStep.RULE_ON_PMS: f"Rule on the PMs that wait: {gmtool} review --secrets",
        NextStep.CLOSE_WITH_ALL_ORDERS: f"The orders are in. End the night: {gmtool} next",
        NextStep.CLOSE_NIGHT_AT_DEADLINE: f"The deadline has passed. End the night: {gmtool} next",
        NextStep.GET_AN_ANSWER: f"A decision is awaited. See whose: {gmtool} status --secrets",
        NextStep.RESOLVE: f"Resolve the phase: {gmtool} next",
        NextStep.LOOK_BACK: f"The match is over. For a page to look back on: {gmtool} report",
        NextStep.SEE_THE_NIGHT: f"All that happens at night is secret. See what is next: {gmtool} status --secrets",
        NextStep.SEE_WHAT_IS_AWAITED: f"The ballot is closed. See what is next: {gmtool} status --secrets",
        NextStep.SEND_PMS: f"Send the PMs in the outbox: {gmtool} pm",
    }


def worded(*codes: Note | Refusal) -> str:
    return all_worded(codes, Audience("terminal", program()))


def cause(refusal: Refusal) -> str:
    return refusal.message(Audience("terminal", program())).cause
