"""Spans of time and speeds, read as people type them and shown as they read them."""

import re

from blastmap.errors import BlastmapError, quoted
from blastmap.units import METRES, parse_length, parse_number, plain_signs, show_number

MINUTE_S, HOUR_S, DAY_S = 60, 3600, 86_400
MONTH_S = 30 * DAY_S
LATEST_S = 1000 * 365 * DAY_S

_SECONDS = {
    word: size
    for words, size in {
        "s sec second": 1,
        "m min minute": MINUTE_S,
        "h hr hour": HOUR_S,
        "d day": DAY_S,
        "w wk week": 7 * DAY_S,
        "mo mth month": MONTH_S,
        "y yr year": 365 * DAY_S,
    }.items()
    for word in words.split()
}
_SPEEDS = {"kph": "km/h", "kmh": "km/h", "mph": "mi/h", "knots": "nmi/h", "kn": "nmi/h"}
_TERM = re.compile(r"(\d[\d.,]*|[.,]\d+) ?([a-z]+)\.?(?: ?\+ ?|,? (?:and )?|(?=\d)|$)")
_ON_A_CLOCK = re.compile(
    r"(?:(\d{1,6}) ?d(?:ays?)?,? )?(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?"
)


def parse_span(text: str, turn_s: float | None = None) -> float:
    """In seconds. A month is 30 days.

    >>> [parse_span(text, turn_s=6) for text in ("90s", "1h 30min", "8months", "2 turns", "1:30")]
    [90.0, 5400.0, 20736000.0, 12.0, 5400.0]
    """
    words = plain_signs(text).lower().removeprefix("+").strip()
    if words.startswith("-"):
        raise BlastmapError(f"Time does not run backward, so it cannot be {quoted(text)}.")
    seconds = _on_a_clock(words) if len(words) < 100 else None
    seconds = _in_terms(words, turn_s) if seconds is None and len(words) < 100 else seconds
    if seconds is None:
        raise BlastmapError(
            f"{quoted(text)} is not a time. Write one with its unit, such as 90 s, 3 h, 2 d or "
            "8 months."
        )
    if seconds > LATEST_S:
        raise BlastmapError(f"The clock runs for 1,000 years, which is less than {quoted(text)}.")
    return round(seconds, 3)


def _on_a_clock(words: str) -> float | None:
    if words == "0":
        return 0.0
    match = _ON_A_CLOCK.fullmatch(words)
    sizes = (DAY_S, HOUR_S, MINUTE_S, 1)
    return match and sum(
        float(n or 0) * size for n, size in zip(match.groups(), sizes, strict=True)
    )


def _in_terms(words: str, turn_s: float | None) -> float | None:
    units = {**_SECONDS, "turn": turn_s}
    if not words or _TERM.sub("", words):
        return None
    seconds = 0.0
    for number, unit in _TERM.findall(words):
        size = units.get(unit) or (units.get(unit.removesuffix("s")) if len(unit) > 2 else None)
        if size is None:
            return None
        seconds += parse_number(number) * size
    return seconds


def parse_speed(
    text: str, turn_s: float | None = None, lengths: dict[str, float] = METRES
) -> float:
    """In metres a second.

    >>> parse_speed("36 km/h"), parse_speed("12 m a turn", turn_s=6), parse_speed("3 km per 10 min")
    (10.0, 2.0, 5.0)
    """
    words = re.sub("[a-z]+$", lambda unit: _SPEEDS.get(unit[0], unit[0]), plain_signs(text).lower())
    length, *span = re.split(r" ?/ ?| (?:per|an?|in) (?=\S)(?!per |an? )", words, maxsplit=1)
    try:
        metres = parse_length(length, lengths | {"nmi": 1852.0})
        (each,) = span
        speed = metres / parse_span(each if each[:1].isdigit() else f"1 {each}", turn_s)
    except (ValueError, ZeroDivisionError):
        speed = 0
    if not speed:
        raise BlastmapError(
            f"A route needs a speed above zero, such as 5 km/h or 6 yd a turn, not {quoted(text)}."
        )
    return speed


def show_span(seconds: float) -> str:
    """In a form that can be typed back.

    >>> show_span(0), show_span(90.04), show_span(2 * DAY_S + 600)
    ('0 s', '1 min 30 s', '2 d 10 min')
    """
    left, parts = round(seconds, 1 if seconds < MINUTE_S else 0), []
    for unit, size in (("d", DAY_S), ("h", HOUR_S), ("min", MINUTE_S)):
        count, left = divmod(left, size)
        parts += [f"{count:,.0f} {unit}"] if count else []
    return " ".join([*parts, f"{show_number(left)} s"] if left or not parts else parts)
