"""The time now, and times as a GM types them."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from gmtool.errors import Refusal
from gmtool.forum.posts import moment
from gmtool.publish.times import find_zone
from gmtool.rules.schema import duration

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
NEAR = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
CLOCK = re.compile(
    r"(?:([a-z]+|\d{4}[-/.]\d\d?[-/.]\d\d?),?\s+(?:at )?)?(\d\d?)(?:[:.h](\d\d))?\s*([ap]m)?(?:\s+(\S+))?"
)


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def read_time(typed: str, zone: tzinfo, present: datetime, ahead: bool) -> datetime:
    """A time with no date is the next such one if `ahead`, and else the last."""
    text = " ".join(typed.lower().split())
    if span := duration(text.removeprefix("in ") if ahead else text.removesuffix(" ago")):
        return present + span if ahead else present - span
    clock = CLOCK.fullmatch(text)
    if clock and (clock[3] or clock[4]):
        zone = find_zone(clock[5]) if clock[5] else zone
        hour = int(clock[2]) % 12 + 12 * (clock[4] == "pm") if clock[4] and int(clock[2]) <= 12 else int(clock[2])
        if hour < 24 and int(clock[3] or 0) < 60:
            named = clock[1] or ""
            days = _days(named, present.astimezone(zone).date(), ahead)
            for wall in (datetime.combine(day, time(hour, int(clock[3] or 0))) for day in days):
                if len(days) == 1 or (wall.replace(tzinfo=zone) > present) == ahead:
                    return localised(wall, zone)
    elif re.search(r"\d[t ]\d|^\d{9,}$", text) and (exact := moment(text)):
        return localised(exact, zone)
    raise Refusal(
        f'"{typed}" is not a time that can be read only one way.',
        "Write it like " + ("36h, +12h, " if ahead else "21:30, ") + '"fri 20:00" or "2031-05-04 20:00".',
    )


def _days(named: str, today: date, ahead: bool) -> list[date]:
    if named in NEAR:
        return [today + timedelta(NEAR[named])]
    if named[:1].isdecimal():
        exact = moment("-".join(part.zfill(2) for part in re.split(r"\D", named)))
        return [exact.date()] if exact else []
    days = [today + timedelta(step if ahead else -step) for step in range(8)]
    return [day for day in days if not named or (len(named) > 1 and DAYS[day.weekday()].startswith(named))]


def localised(wall: datetime, zone: tzinfo) -> datetime:
    if wall.tzinfo:
        return wall.astimezone(UTC)
    first, second = (wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first != second:
        fault = "comes twice" if first < second else "never comes"
        raise Refusal(
            f"{wall:%Y-%m-%d %H:%M} {fault} in {zone}, as the clocks change.", "Give it in UTC, or pick another."
        )
    return first
