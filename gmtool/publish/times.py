"""Times as posts state them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache

from gmtool.engine.state import State
from gmtool.errors import Refusal, suggest


@cache
def find_zone(name: str) -> tzinfo:
    if name.upper() in ("", "UTC", "GMT", "Z"):
        return UTC
    if offset := re.fullmatch(r"(?i)(?:utc|gmt)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", name):
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(shift if offset[1] == "+" else -shift)
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        known = sorted(zoneinfo.available_timezones())
    for key in known:
        if name.lower().replace(" ", "_") in (key.lower(), key.lower().rpartition("/")[2]):
            return zoneinfo.ZoneInfo(key)
    hint = suggest(name, known)
    raise Refusal(f'There is no time zone "{name}".', hint if hint.startswith("Did") else "Try one like Europe/Paris.")


def zone(state: State) -> tzinfo:
    return find_zone(str(state.settings.get("timezone", "")))


def stated(state: State, moment: datetime) -> str:
    local = moment.astimezone(zone(state))
    offset, name = f"{local:%z}", local.tzname() or ""
    utc = "UTC" if offset == "+0000" else f"UTC{offset[:3]}:{offset[3:5]}"
    label = f"{name} ({utc})" if name.isalpha() and name != "UTC" else utc
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {label}"
