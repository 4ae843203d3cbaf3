"""The blue button for each next step."""

from dataclasses import dataclass

from gmtool.match.next_steps import NextStep

ABOUT_THE_GAP = "Part of the ballot is unread. To close it all the same, see “Move the deadline, or close early”."


@dataclass(frozen=True)
class MainButton:
    """It leads to a screen, or to a part of the phase's screen. In its label, {} is the phase."""

    about: str
    label: str
    screen: str = "phase"
    part: str | None = None
    secrets: bool = False
    # Set if it does something at once.
    action: str = ""


def _close(about: str) -> MainButton:
    return MainButton(about, "Preview, and close {}", "preview", secrets=True)


STEPS = {
    NextStep.SIGN_UP: MainButton("The match needs more players.", "Add players", part="add"),
    NextStep.START: MainButton(
        "Check the players and the settings. The rules lock at the start.", "Deal the roles and start"
    ),
    NextStep.CONFIRM: MainButton("The players are confirming their roles.", "Tick them off", part="confirm"),
    NextStep.BEGIN: MainButton("Everyone has confirmed.", "Begin the match", "preview"),
    NextStep.SEND: MainButton("There is something to post or send.", "See what waits", "forum", secrets=True),
    NextStep.SYNC: MainButton("Read what is new on the forum.", "Read the forum", secrets=True, action="sync"),
    NextStep.READ_VOTES: MainButton(
        "Copy the thread's new posts in your forum, then press Ctrl+V here.", "Paste posts", part="read"
    ),
    NextStep.RULE_ON_DOUBTS: MainButton("The count is not sure until you rule.", "Rule on the doubts", part="doubts"),
    NextStep.CLOSE_AT_MAJORITY: _close("A majority has ended the ballot."),
    NextStep.CLOSE_WITH_ALL_VOTES: _close("Everyone has voted. Paste any last posts first."),
    NextStep.CLOSE_DAY_AT_DEADLINE: _close("The deadline has passed. Paste any last posts first."),
    NextStep.ENTER_ORDERS: MainButton(
        "Enter the orders as they come, or paste the PMs with Ctrl+V.", "Enter orders", part="board"
    ),
    NextStep.RULE_ON_PMS: MainButton("A PM waits for your ruling.", "Rule on it", part="held", secrets=True),
    NextStep.CLOSE_WITH_ALL_ORDERS: _close("The orders are in."),
    NextStep.CLOSE_NIGHT_AT_DEADLINE: _close("The deadline has passed."),
    NextStep.GET_AN_ANSWER: MainButton("A decision is awaited.", "Enter the answer", part="question", secrets=True),
    NextStep.RESOLVE: MainButton("Nothing more is awaited.", "Preview, and resolve {}", "preview", secrets=True),
    NextStep.LOOK_BACK: MainButton("Publish the last post, and thank your players.", "Download the report", "report"),
    NextStep.SEE_THE_NIGHT: MainButton("All that happens at night is secret.", "Show the night board", secrets=True),
    NextStep.SEE_WHAT_IS_AWAITED: MainButton("The ballot is closed.", "Go on to the verdict", secrets=True),
    NextStep.SEND_PMS: MainButton("There are PMs to send.", "Open the outbox", "outbox", secrets=True),
}


# In place of any step at night, while secrets are hidden.
SHOW_THE_NIGHT = MainButton("All that happens at night is secret.", "Show the night board", secrets=True)


SHOW_WHAT_IS_AWAITED = MainButton("The ballot is closed.", "Go on to the verdict", secrets=True)


# These two are shown whether or not anything waits.
LOOK_IN_THE_OUTBOX = MainButton(
    "See whether there are PMs to send or to rule on.", "Open the outbox", "outbox", secrets=True
)


LOOK_AT_THE_FORUM = MainButton(
    "See whether there are PMs to send or to rule on.", "See what waits", "forum", secrets=True
)


WATCH_IS_FAILING = MainButton(
    "The watch cannot read the forum, and goes on trying.", "See the watch", "forum", secrets=True
)
WATCHED = MainButton("The forum is being watched.", "See the watch", "forum", secrets=True)

REPLACE_IN_PRACTICE = MainButton("A player has asked for a substitute.", "Replace them", "players", part="form-replace")
# The practice card has the button.
PASTE_IN_PRACTICE = MainButton("The bots have written something.", "")
