"""Times as a GM types them."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from gmtool.errors import Refusal
from gmtool.language.numbers import moment
from gmtool.messages import Audience, Message, Note
from gmtool.rules.lengths import duration
from gmtool.times import find_zone, region_of, utc_offset

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAYS_AWAY = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
CLOCK = re.compile(
    r"(?:(?P<day>[a-z]+|\d{4}[-/.]\d\d?[-/.]\d\d?),?\s+(?:at )?)?"
    r"(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d))?\s*(?P<half>[ap]m)?(?:\s+(?P<zone>\S+))?"
)
# A date alone is not enough.
HAS_A_TIME = re.compile(r"\d[t ]\d|^\d{9,}$")


class ZoneTaken(Note):
    typed: str
    zone: str
    offset: str

    def worded(self, to: Audience) -> str:
        return f'"{self.typed}" was taken as the time on the clocks in {self.zone}: {self.offset}.'


class NotATime(Refusal):
    typed: str
    ahead: bool

    def message(self, to: Audience) -> Message:
        short_forms = "36h, +12h" if self.ahead else "21:30"
        remedy = f'Write it like {short_forms}, "fri 20:00" or "2031-05-04 20:00".'
        return Message(f'"{self.typed}" is not a time that can be read only one way.', remedy)


class ClocksChange(Refusal):
    wall: datetime
    zone: str
    comes_twice: bool

    def message(self, to: Audience) -> Message:
        fault = "comes twice" if self.comes_twice else "never comes"
        cause = f"{self.wall:%Y-%m-%d %H:%M} {fault} in {self.zone}, as the clocks change."
        return Message(cause, "Give it in UTC, or pick another.")


def read_time(typed: str, zone: tzinfo, present: datetime, ahead: bool) -> datetime:
    """A time with no date is the next such one if `ahead`, and else the last."""
    text = " ".join(typed.lower().split())
    if span := duration(text.removeprefix("in ") if ahead else text.removesuffix(" ago")):
        return present + span if ahead else present - span
    clock = CLOCK.fullmatch(text)
    if clock and (clock["minute"] or clock["half"]):
        if found := _on_the_clock(clock, zone, present, ahead):
            return found
    elif HAS_A_TIME.search(text) and (exact := moment(text)):
        return localised(exact, zone)
    raise NotATime(typed, ahead)


def zone_taken(typed: str, read_as: datetime) -> list[Note]:
    """Says which offset an abbreviation such as EST came to, if the typed time ends in one."""
    abbreviation = typed.strip().rpartition(" ")[2]
    region = region_of(abbreviation)
    if not region:
        return []
    return [ZoneTaken(abbreviation, region, utc_offset(read_as.astimezone(find_zone(region))))]


def _on_the_clock(clock: re.Match[str], zone: tzinfo, present: datetime, ahead: bool) -> datetime | None:
    if clock["zone"]:
        zone = find_zone(clock["zone"])
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if clock["half"] == "am" and hour == 12:
        hour = 0
    elif clock["half"] == "pm" and hour < 12:
        hour += 12
    if hour > 23 or minute > 59:
        return None
    days = _days(clock["day"] or "", present.astimezone(zone).date(), ahead)
    for day in days:
        wall = datetime.combine(day, time(hour, minute))
        is_ahead = wall.replace(tzinfo=zone) > present
        if len(days) == 1 or is_ahead == ahead:
            return localised(wall, zone)
    return None


def _days(named: str, today: date, ahead: bool) -> list[date]:
    """Those that the word could mean, nearest first."""
    if named in DAYS_AWAY:
        return [today + timedelta(DAYS_AWAY[named])]
    if named[:1].isdecimal():
        exact = moment("-".join(part.zfill(2) for part in re.split(r"\D", named)))
        return [exact.date()] if exact else []
    week = [today + timedelta(days if ahead else -days) for days in range(len(WEEKDAYS) + 1)]
    if not named:
        return week
    return [day for day in week if len(named) > 1 and WEEKDAYS[day.weekday()].startswith(named)]


def localised(wall: datetime, zone: tzinfo) -> datetime:
    """In UTC. `zone` applies if the time has none."""
    if wall.tzinfo:
        return wall.astimezone(UTC)
    first = wall.replace(tzinfo=zone, fold=0).astimezone(UTC)
    second = wall.replace(tzinfo=zone, fold=1).astimezone(UTC)
    if first != second:
        raise ClocksChange(wall, str(zone), comes_twice=first < second)
    return first
