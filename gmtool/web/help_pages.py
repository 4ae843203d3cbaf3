"""Which part of the manual each screen's Help leads to."""

from flask import url_for

# By a screen's name, or by how far the match is for the phase's own screen.
PARTS = {
    "lobby": "first-game#create-the-match",
    "signup": "first-game#choose-the-roles",
    "confirming": "first-game#start-the-match",
    "election": "first-game#count-the-votes",
    "day": "first-game#count-the-votes",
    "night": "first-game#run-the-night",
    "over": "first-game#the-end",
    "preview": "first-game#close-the-day",
    "posts": "first-game#start-the-match",
    "outbox": "first-game#send-the-pms",
    "players": "first-game#replace-a-player",
    "cast": "theme",
    "books": "theme",
    "thread": "votes",
    "counts": "votes",
    "count": "console#count-one-day",
    "forum": "connecting",
    "sharing": "sharing",
    "history": "trouble",
    "trouble": "trouble",
    "settings": "commands#settings",
    "roles": "roles",
}


def for_a_screen(screen: str, progress: str = "") -> str:
    page, _, part = PARTS.get(progress if screen == "phase" else screen, PARTS["lobby"]).partition("#")
    return url_for("screens.manual", page=page, _anchor=part or None)
