"""Number formats, for what they add to a number's meaning: a unit, a per cent sign or a scale."""

import operator
import re
from functools import lru_cache
from typing import NamedTuple

from blastmap.readers.tables.sheets import Dressed

_LONGEST_CODE = 255
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|E[+-]|.', re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[+-]\d+)?")
_CONDITION = re.compile(r"\[([<>=]+) *(-?\d*\.?\d+)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?", "general", "@")
_DECORATION = " \xa0()+-−"


class _Section(NamedTuple):
    condition: tuple[str, float] | None
    before: str
    after: str
    scale: float
    has_number: bool


def plain(value: object) -> str:
    return (f"{value:.15g}" if type(value) is float else str(value)).strip()


def dressed(number: float, before: str, after: str) -> str:
    """With the words round it, and with all its digits, however few of them are shown."""
    before, after = before.strip(_DECORATION), after.strip(_DECORATION)
    if not (words := before + after):
        return plain(number)
    if words.strip("° ") in ("S", "W"):
        number = abs(number)
    text = Dressed(f"{before} {plain(number)} {after}".strip())
    text.bare, text.words = plain(number), words
    return text


def formatted(value: object, code: str) -> str:
    """A number that is stored as text takes its cell's unit too.

    >>> formatted(2.25, '0.0" Mt"'), formatted(0.5, "0%"), formatted(1500.0, "#,##0.00")
    ('2.25 Mt', '50 %', '1500')
    """
    if not (has_words(code) and _NUMBER.fullmatch(plain(value))):
        return plain(value)
    number, sections = float(plain(value)), _sections(code)
    usual = {2: [(">=", 0.0)], 3: [(">", 0.0), ("<", 0.0)]}.get(len(sections), [])
    section = sections[-1]
    for each, implied in zip(sections, [*usual, None], strict=True):
        sign, bound = each.condition or implied or ("=", number)
        if _COMPARISONS[sign](number, bound):
            section = each
            break
    words = (section.before + section.after).strip(_DECORATION)
    if words and not section.has_number:
        return words
    return dressed(number * section.scale if words else number, section.before, section.after)


@lru_cache(maxsize=1024)
def has_words(code: str) -> bool:
    return any((each.before + each.after).strip(_DECORATION) for each in _sections(code))


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    """For positive numbers, negative ones and zero, unless they state their own conditions."""
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return [_section(tokens) for tokens in [t for t in parts[:3] if "@" not in t] or parts[:1]]


def _section(tokens: list[str]) -> _Section:
    places = [place for place, token in enumerate(tokens) if token.lower() in _DIGITS]
    first, last = (places[0], places[-1] + 1) if places else (len(tokens), len(tokens))
    # Each comma after the digits counts in thousands.
    scale = 100.0 ** ("%" in tokens) / 1000 ** min(tokens[last:].count(","), 5)
    conditions = [(m[1], float(m[2])) for m in map(_CONDITION.fullmatch, tokens) if m]
    before, after = ("".join(map(_literal, side)) for side in (tokens[:first], tokens[last:]))
    return _Section(next(iter(conditions), None), before, after, scale, bool(places))


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*,.":
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')
