"""Telling each GM, once, that something needs them."""

from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import quote

from gmtool.errors import Refusal
from gmtool.match import access, clock
from gmtool.match.delivery import alerts
from gmtool.match.match import Match
from gmtool.match.notes import Did, Done
from gmtool.messages import Audience, Message, Note
from gmtool.store import disk
from gmtool.store.server import addresses, database, people
from gmtool.text import account, without_repeats
from gmtool.values import Value

# A forum that is down for less than this is not worth waking anyone for.
FAILS_FOR = timedelta(minutes=10)
A_TEST = "This is a test. You will be told here when the match needs you."


class Listener(Value):
    # Empty for the owner.
    name: str
    # Only its kind, as the rest is often a key.
    service: str


class NotAnAddress(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(
            "That is not an address that Apprise knows.",
            "It looks like ntfys://ntfy.sh/TOPIC, discord://ID/TOKEN or mailto://USER:PASSWORD@example.org.",
        )


class NoSuchCoGm(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"Invite them first: {to.gmtool} invite NAME --as gm", console="Invite them first.")
        return Message(f'This match has no co-GM called "{self.typed}".', how)


class NoAddress(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"Give one: {to.gmtool} notify ADDRESS", console="Give one first.")
        return Message("There is no address to try.", how)


class TestFailed(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The test did not go out.", "Check the address, and that this computer can reach it.")


class NotNotified(Note):
    name: str

    def worded(self, to: Audience) -> str:
        return f"A notification to {self.name or 'you'} did not go out, and will be tried again."


def listeners(match: Match) -> list[Listener]:
    return [Listener(name, address.partition(":")[0]) for name, address in addresses.of(match.path).items()]


def _whose(match: Match, typed: str) -> str:
    if not typed:
        return addresses.OWNER
    for person in people.of(match.path.parent, match.path.stem):
        if person.standing is people.Standing.GM and account(person.name) == account(typed):
            return person.name
    raise NoSuchCoGm(typed)


def set_address(match: Match, typed: str, co_gm: str = "") -> Done:
    import apprise

    name, address = _whose(match, co_gm), typed.strip()
    if address.lower() in ("off", "none", ""):
        addresses.keep(match.path, name, "")
        return Done([Did(f"{name or 'The owner'} is no longer notified.")])
    if not apprise.Apprise().add(address):
        raise NotAnAddress()
    addresses.keep(match.path, name, address)
    return Done([Did(f"{name or 'The owner'} will be notified, for as long as a server or a watch is running.")])


def send_a_test(match: Match, co_gm: str = "") -> Done:
    if not (address := addresses.of(match.path).get(_whose(match, co_gm))):
        raise NoAddress()
    if not _send(match.path, address, [A_TEST], ""):
        raise TestFailed()
    return Done([Did("Sent a test.")])


def has_failed(failing_since: datetime | None) -> datetime | None:
    return failing_since if failing_since and clock.now() - failing_since >= FAILS_FOR else None


def tell(path: Path, watch_failed_at: datetime | None) -> list[Note]:
    """What did not go out is tried again next time."""
    if not (listening := addresses.of(path)):
        return []
    matters, failed = alerts.current(access.look(path), watch_failed_at), list[Note]()
    with disk.claim(path, "notify") as is_mine:
        for name, address in listening.items() if is_mine and matters else ():
            untold = addresses.untold(path, name, matters)
            news = without_repeats(matters[key].value for key in untold)
            screen = "forum" if news == [alerts.Alert.WATCH_FAILED.value] else ""
            if news and _send(path, address, news, screen):
                addresses.mark_told(path, name, untold)
            elif news:
                failed.append(NotNotified(name))
    return failed


def _send(path: Path, address: str, lines: list[str], screen: str) -> bool:
    import apprise

    origin = database.url(path.parent)
    link = [f"{origin}/match/{quote(path.stem)}/{screen}"] if origin else []
    return bool(apprise.Apprise(address).notify("\n".join([*lines, *link]), title=f"gmtool: {path.stem}"))
