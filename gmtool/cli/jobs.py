"""The list of commands in `gmtool --help`, by the GM's jobs."""

from typing import Any

from typer.core import TyperGroup

JOBS = {
    "Begin here": ("web", "demo", "status"),
    "Set a match up": ("rules", "balance", "new", "change-game", "player", "settings", "cast", "pack", "start"),
    "Count the day's votes": ("read", "tally", "review", "vote", "why", "thread", "audit"),
    "Take the night's orders": ("inbox", "act", "answer"),
    "Close a phase, and tell the players": ("next", "post", "pm", "deadline", "report"),
    "Look after the players and your books": ("requests", "activity", "item", "note"),
    "Put something right": ("undo", "redo", "log", "amend", "override", "check"),
    "Let gmtool use the forum": ("connect", "sync", "send", "watch", "disconnect"),
    "Share a match": ("serve", "owner", "invite", "people", "revoke", "notify", "export", "import"),
    "Tidy up": ("put-away", "bring-back", "delete"),
    "Without a match": ("count", "inspect"),
}
WHOLE_SENTENCE = 200


class ByJob(TyperGroup):
    # Typer's versions take these two types from different packages.
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for job, names in JOBS.items():
            with formatter.section(job):
                formatter.write_dl(
                    [(name.ljust(width), self.commands[name].get_short_help_str(WHOLE_SENTENCE)) for name in names]
                )
