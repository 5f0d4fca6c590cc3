"""The dates and times that learning management systems write."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.common.text import plain_letters

YEARS = range(1971, 3000)  # A time outside these is a placeholder, and may overflow.
# How each month begins in English, French, German, Spanish, Portuguese, Italian and Dutch.
_MONTHS = (
    "jan|ene|gen", "feb|fev", "mar|maa|mrt|mrz", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|out|ott", "nov", "dec|dez|dic",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = (
    re.compile(
        rf"\b(?P<day>\d\d?)\.?[ -](?:de )?(?P<month>{_MONTH}),?[ -](?:de )?(?P<year>\d{{4}})"
    ),
    re.compile(rf"\b(?P<month>{_MONTH}) (?P<day>\d\d?),? (?P<year>\d{{4}})"),
)
# Brightspace leaves out the colon: `907 PM`.
_CLOCK = re.compile(r"\b(\d\d?) ?[:.h]? ?(\d\d)(?::(\d\d))?(?!\d) ?(?:([ap])\.? ?m)?")
_ISO = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*) ?(\S*)")
# Their usual meanings. CST and IST have none.
_HOURS_EAST = {
    "Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "SGT": 8,
    "HKT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "EDT": -4,
    "EST": -5, "CDT": -5, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
}  # fmt: skip


def parse_time(text: str) -> datetime | None:
    """The time meant, or None where that is not certain, as with `03/04/2026`."""
    when = None
    with suppress(ValueError):
        if not (iso := _ISO.fullmatch(text.strip())):
            when = _in_words(" ".join(plain_letters(text).split()))
        elif (zone := parse_zone(iso[2])) or not iso[2]:
            when = datetime.fromisoformat(iso[1]).replace(tzinfo=zone)
    return when if when and when.year in YEARS else None


def parse_zone(text: str) -> tzinfo | None:
    """The zone written as `CET`, `-0800` or `America/Los_Angeles`."""
    if text in _HOURS_EAST:
        return timezone(timedelta(hours=_HOURS_EAST[text]), text)
    with suppress(ValueError, OSError, ZoneInfoNotFoundError):
        return ZoneInfo(text) if "/" in text else datetime.strptime(text, "%z").tzinfo
    return None


def _in_words(text: str) -> datetime | None:
    date = _DATES[0].search(text) or _DATES[1].search(text)
    if not date or not (clock := _CLOCK.search(text, date.end())):
        return None
    month = next(n for n, starts in enumerate(_MONTHS, 1) if re.match(starts, date["month"]))
    hour, minute, second = (int(digits or 0) for digits in clock.groups()[:3])
    if clock[4]:
        hour = hour % 12 + (12 if clock[4] == "p" else 0)
    return datetime(int(date["year"]), month, int(date["day"]), hour, minute, second)
