"""The main button. While secrets are hidden, nothing secret decides it."""

from dataclasses import replace

from gmtool.engine.journal.state import State
from gmtool.match import advancing, next_steps
from gmtool.match.delivery.watch_state import WatchState
from gmtool.match.match import Match
from gmtool.match.next_steps import NextStep
from gmtool.match.outbox import outbox
from gmtool.match.secret_status import awaits_a_ruling
from gmtool.simulate.practice import Lesson, Turn
from gmtool.web.console_state import ConsoleState
from gmtool.web.step_buttons import (
    ABOUT_THE_GAP,
    LOOK_AT_THE_FORUM,
    LOOK_IN_THE_OUTBOX,
    PASTE_IN_PRACTICE,
    REPLACE_IN_PRACTICE,
    STEPS,
    WATCH_IS_FAILING,
    WATCHED,
    MainButton,
)

CLOSING_A_BALLOT = (NextStep.CLOSE_AT_MAJORITY, NextStep.CLOSE_WITH_ALL_VOTES, NextStep.CLOSE_DAY_AT_DEADLINE)


def main_button(match: Match, secrets: bool, console: ConsoleState, watch: WatchState | None) -> MainButton:
    if watch and watch.is_failing:
        return WATCH_IS_FAILING
    if not secrets:
        return _in_public(match, console, watch)
    steps = next_steps.next_steps(match)
    if watch:
        return WATCHED if steps[-1] is NextStep.SYNC else STEPS[steps[-1]]
    return _button(match, steps[0])


def in_practice(usual: MainButton, turn: Turn | None) -> MainButton:
    """The posts come from the bots, and the substitute comes before any more of them."""
    if not turn or usual.screen == "outbox":
        return usual
    if turn.lesson is Lesson.SUBSTITUTE:
        return REPLACE_IN_PRACTICE
    return PASTE_IN_PRACTICE if turn.said else usual


def _button(match: Match, step: NextStep) -> MainButton:
    if step not in CLOSING_A_BALLOT or not advancing.gaps_before_closing(match):
        return STEPS[step]
    reading = NextStep.SYNC if match.state.delivery.connection else NextStep.READ_VOTES
    return replace(STEPS[reading], about=ABOUT_THE_GAP)


def _in_public(match: Match, console: ConsoleState, watch: WatchState | None) -> MainButton:
    state, step = match.state, next_steps.in_public(match)
    is_connected = state.delivery.connection is not None
    if step in (NextStep.SIGN_UP, NextStep.START, NextStep.RULE_ON_DOUBTS):
        return STEPS[step]
    if not watch and (mail := next_steps.mail_in_public(state)):
        return STEPS[mail]
    if step in (NextStep.SEE_THE_NIGHT, NextStep.SEE_WHAT_IS_AWAITED):
        return STEPS[step]
    if watch:
        return WATCHED if step is NextStep.SYNC else STEPS[step]
    # It is asked of the GM after every post, whether or not anything waits.
    if console.line.clear_at != len(state.posts) and step is not NextStep.CLOSE_AT_MAJORITY:
        return LOOK_AT_THE_FORUM if is_connected else LOOK_IN_THE_OUTBOX
    return _button(match, step)


def note_what_is_seen(state: State, console: ConsoleState) -> None:
    """Secrets are being shown."""
    console.line.clear_at = None if outbox.pms(state) or awaits_a_ruling(state) else len(state.posts)
