"""Putting a strike under another rulebook, so that going there and back changes nothing."""

from collections.abc import Iterator
from contextlib import suppress

from blastmap.errors import BlastmapError
from blastmap.rules import AnyRulebook, Rulebooks, parse_rules
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.pieces import Strike

_CHOICES = ("yield_", "burst", "versus")


def change_rules(scenario: Scenario, strike: Strike, rules: str) -> Scenario:
    """Each rulebook remembers the strike as it last had it, and takes what it can of any change."""
    if parse_rules(rules) == strike.rules:
        return scenario
    books = scenario.rulebooks
    book, had = books[parse_rules(rules)], scenario.left_rules.get(str(strike.id), {})
    arrived = had.get(strike.rules, strike)
    has = {
        name: _with_choices(old, books, since=arrived, now=strike)
        for name, old in had.items()
        if name != strike.rules
    } | {strike.rules: strike}
    if book.name not in has or not _is_accepted(has[book.name], books):
        fresh = _blank(book)
        for other in has.values():
            untouched = _blank(books[other.rules]).but(yield_=None)
            fresh = _with_choices(fresh, books, since=untouched, now=other)
        has[book.name] = fresh
    choices = {key: getattr(has[book.name], key) for key in (*_CHOICES, "options", "rules")}
    changed = scenario.with_strike(strike.but(**choices))
    return changed.but(left_rules=scenario.left_rules | {str(strike.id): has})


def _blank(book: AnyRulebook) -> Strike:
    return Strike(rules=book.name, yield_=book.first_yield, options=dict(book.first_options))


def _with_choices(strike: Strike, books: Rulebooks, *, since: Strike, now: Strike) -> Strike:
    for key, value in _choices_made(since, now):
        with suppress(BlastmapError):
            change = {key: value} if key in _CHOICES else {"options": strike.options | {key: value}}
            if _is_accepted(changed := strike.but(**change), books):
                strike = changed
    return strike


def _choices_made(since: Strike, now: Strike) -> Iterator[tuple[str, object]]:
    yield from ((k, getattr(now, k)) for k in _CHOICES if getattr(now, k) != getattr(since, k))
    yield from ((name, v) for name, v in now.options.items() if since.options.get(name) != v)


def _is_accepted(strike: Strike, books: Rulebooks) -> bool:
    try:
        return not strike.is_its_own_rival(books)
    except BlastmapError:
        return False
