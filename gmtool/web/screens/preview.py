"""How the phase would end, and closing it."""

from dataclasses import field

from gmtool.engine.turns import DoubtsOpen, NoVotes, YetToVote
from gmtool.errors import Refusal, Worded
from gmtool.match import advancing, meanwhile, requests, secret_status
from gmtool.match.match import Match
from gmtool.match.requests import Request
from gmtool.match.secret_status import TimeToPost
from gmtool.match.thread.unread import PostsUnread
from gmtool.messages import Note
from gmtool.publish.story import Told
from gmtool.web.news import News
from gmtool.web.registry import View, about, action, public, screen, secret
from gmtool.web.this_request import sent, ticked, wants_secrets
from gmtool.wording.board import outlook

# Why a phase may not close, as far as anyone may know.
IN_PUBLIC = (DoubtsOpen, NoVotes, YetToVote)
NO_POST_YET = "It is closed, and there is no post yet. Press the blue button to see what is next."


class Preview(View):
    unread: Note | None = None
    barred: Refusal | None = None
    # Closing it now would not wait for someone.
    early: Refusal | None = None
    time_to_post: TimeToPost | None = None
    reasons: list[Told] = field(default_factory=list)
    paragraph: str = ""
    epilogue: str = ""
    requests: list[Request] = field(default_factory=list)


@screen("preview")
def preview_screen(match: Match, secrets: bool) -> Preview:
    state = match.state
    if not state.deal or state.over:
        return Preview(barred=Worded("No phase is open."))
    gaps = advancing.gaps_before_closing(match)
    unread = PostsUnread(gaps) if gaps else None
    barred = advancing.not_ready(match, force=True)
    if barred and (secrets or isinstance(barred, IN_PUBLIC)):
        return Preview(unread, barred)
    paragraph = advancing.paragraph(match)
    if state.confirming:
        return Preview(early=advancing.not_ready(match, force=False), paragraph=paragraph)
    if not secrets:
        return Preview(unread)
    time_to_post = secret_status.time_to_post(state, match.now)
    foreseen = advancing.preview(match)
    return Preview(
        unread,
        early=foreseen.not_ready,
        time_to_post=time_to_post,
        reasons=outlook(foreseen),
        paragraph=paragraph,
        epilogue=advancing.paragraph(match, is_epilogue=True),
        requests=requests.waiting(state, secrets=True),
    )


@action
@about(lambda: meanwhile.the_outcome)
def close(match: Match) -> News:
    done = advancing.advance(match, ticked("force"), sent("flavor"), sent("epilogue"))
    awaits_an_answer = match.state.phase.closed and not match.state.over
    if not awaits_an_answer:
        return public(done.notes)
    return secret(done.notes, *([] if wants_secrets() else [NO_POST_YET]))
