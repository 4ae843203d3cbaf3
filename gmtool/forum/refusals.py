"""Why posts could not be had from a file, a paste, the clipboard or a forum."""

import math

from gmtool import remedies
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message, it_says
from gmtool.text import listing, plural

TRY_LATER = "Try again later: nothing will be lost or sent twice."
SEE_TO_THE_PROXY = "Check ALL_PROXY and HTTPS_PROXY, or name the forum in NO_PROXY."


class NotEncrypted(Refusal):
    forum: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"To take the risk: {to.gmtool} connect --allow-http",
            console="To take the risk, tick “Allow plain http”.",
        )
        cause = f"{self.forum} is not encrypted, so anyone on the way could read your password."
        return Message(cause, f"Use the thread's https address if it has one. {how}")


class LeavesTheForum(Refusal):
    forum: str
    to: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.forum} leads to {self.to or 'another site'}, and gmtool went no further."
        return Message(cause, f"If the forum has moved there, use that address. {remedies.set_the_thread(to)}")


class NoAnswer(Refusal):
    forum: str
    library_says: str
    # The forum is known to have been given nothing.
    never_left: bool = False
    proxy_may_be_why: bool = False

    def message(self, to: Audience) -> Message:
        cause = f"{self.forum} did not answer: {self.library_says.rstrip('.') or 'it timed out'}."
        proxy = f" This computer names a proxy, which may be at fault. {SEE_TO_THE_PROXY}"
        return Message(cause, TRY_LATER + (proxy if self.proxy_may_be_why else ""))


class Untrusted(NoAnswer):
    def message(self, to: Audience) -> Message:
        cause = f"{self.forum} has a certificate that cannot be trusted: {self.library_says.rstrip('.')}."
        return Message(
            f"{cause} gmtool sent it nothing.",
            "Check this computer's date. If your browser warns of the site too, tell the forum's staff. "
            "If you trust a certificate of their own, name its file in SSL_CERT_FILE.",
        )


class BadProxy(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "This computer names a proxy that gmtool cannot use. It takes http, https and socks5 proxies."
        return Message(cause, SEE_TO_THE_PROXY)


class CertificatesUnread(Refusal):
    system_says: str

    def message(self, to: Audience) -> Message:
        return Message(f"The trusted certificates cannot be read: {self.system_says}.", "Check SSL_CERT_FILE.")


class LongWait(Refusal):
    seconds: float

    def message(self, to: Audience) -> Message:
        cause = f"The forum asks for a wait of {plural(math.ceil(self.seconds / 60), 'minute')}."
        return Message(cause, f"Try again then. {remedies.copy_the_page(to)}")


class NewestFirst(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "The forum shows you the newest post first, and too many pages are unread to find the place."
        return Message(cause, "Switch that off in your profile there, and try again.")


class LoginRefused(Refusal):
    account: str
    said: str

    def message(self, to: Audience) -> Message:
        cause = f"The forum did not let {self.account} in.{it_says(self.said)}"
        return Message(
            cause, f"gmtool will not try that password again. Check it in your browser. {remedies.connect(to)}"
        )


class ForumRefuses(Refusal):
    # Empty if the page was just not the one expected.
    said: str

    def message(self, to: Audience) -> Message:
        if not self.said:
            cause = "The forum did not show the page that gmtool expected."
            return Message(cause, "Check in your browser that you can read and reply to the thread, and send PMs.")
        return Message(f"The forum refused.{it_says(self.said)}", "Put that right on the forum, and try again.")


class Captcha(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The forum asks for a captcha, which is yours to solve.", remedies.do_it_by_hand(to))


class OtherRecipient(Refusal):
    name: str
    shown: list[str]

    def message(self, to: Audience) -> Message:
        cause = f"The forum would not send it to {self.name} alone: its form names {listing(self.shown)}."
        return Message(cause, f"{remedies.do_it_by_hand(to)} If they have a new name: {remedies.rename_a_player(to)}")


class ForumIsClosed(Refusal):
    """It did not judge the password."""

    said: str

    def message(self, to: Audience) -> Message:
        cause = f"The forum lets nobody in just now, and may be closed for maintenance.{it_says(self.said)}"
        return Message(cause, TRY_LATER)
