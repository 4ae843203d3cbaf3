"""What a form did, for the next screen to tell."""

from dataclasses import field

from gmtool.errors import Refusal
from gmtool.match.sharing.invitations import Invitation
from gmtool.match.thread.read_report import ReadReport
from gmtool.messages import Note
from gmtool.values import Value
from gmtool.web.cards import ReplyCard


class News(Value):
    """What a form did. `notes` are safe in a screenshot; the rest waits until the GM asks for secrets."""

    notes: list[str] = field(default_factory=list)
    secret_notes: list[Note] = field(default_factory=list)
    reading: ReadReport | None = None
    replies: list[ReplyCard] = field(default_factory=list)
    refusal: Refusal | None = None
    # The ids of the posts that it made, and the screen that has them.
    posts: list[str] = field(default_factory=list)
    screen: str = ""
    invitation: Invitation | None = None
    # It changed nothing, and the GM may want to send the same form again.
    keeps_the_form: bool = False
