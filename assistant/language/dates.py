"""Dates as people write them."""

import contextlib
import re
from datetime import date, datetime, time, timedelta

from assistant.core.errors import DeskhandError

_RELATIVE = {"yesterday": -1, "today": 0, "tomorrow": 1}
_CLEAR = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_EITHER_WAY = ("%d %m %Y", "%m %d %Y")


def parse_date(text: str) -> date:
    words = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b|[,./-]", " ", text.lower()).split()
    if words and words[0] in _RELATIVE:
        return date.today() + timedelta(days=_RELATIVE[words[0]])
    readings = set()
    for form in (*_CLEAR, *_EITHER_WAY):
        with contextlib.suppress(ValueError):
            readings.add(datetime.strptime(" ".join(words), form).date())
    if len(readings) > 1:
        either = " or ".join(f"{day.day} {day:%B %Y}" for day in sorted(readings))
        raise DeskhandError(f'"{text}" could be {either}. Name the month.')
    if not readings:
        raise DeskhandError(f'"{text}" is not a date that Deskhand can read. Write it as 3 May 2027 or 2027-05-03.')
    return readings.pop()


def parse_time(text: str) -> time:
    words = re.sub(r"[\s.]", "", re.sub(r"(?<=\d)\.(?=\d)", ":", text)).upper()
    for form in ("%H:%M", "%I:%M%p", "%I%p"):
        with contextlib.suppress(ValueError):
            return datetime.strptime(words, form).time()
    raise DeskhandError(f'"{text}" is not a time that Deskhand can read. Write it as 14:30 or 2:30 pm.')
