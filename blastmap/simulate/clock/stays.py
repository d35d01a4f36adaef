"""A token's stays in radiation. Each is checked when it ends, and every day while it goes on."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from blastmap.rules import AnyRulebook, Rulebooks
from blastmap.scenario import Token
from blastmap.scenario.record import Stay
from blastmap.simulate.clock.character import Character
from blastmap.simulate.clock.sources import Source
from blastmap.times import DAY_S
from blastmap.units import counted


class Stays:
    def __init__(
        self, who: Character, books: Rulebooks, sources: Sequence[Source], stays: Iterable[Stay]
    ) -> None:
        self.who, self.books, self.sources = who, books, sources
        self.open = {stay.rules: stay for stay in stays}
        self._rates = defaultdict[str, dict[int, float]](dict)
        self._changes = [(-math.inf, number) for number in range(len(sources))]

    @property
    def next_s(self) -> float:
        checks = (self._due_s(stay) for stay in self.open.values())
        return min([self._changes[0][0] if self._changes else math.inf, *checks])

    def follow(self, time_s: float, container: Token | None) -> None:
        self._read_sources(time_s)
        for rules in sorted({*self.open, *self._rates}):
            book, rates, stay = self.books[rules], self._rates[rules], self.open.pop(rules, None)
            is_there = bool(rates) and self.who.gone_s > time_s
            share = book.timing.share(self.who.target(book, container)) if is_there else 0
            rate = math.fsum(rates.values()) * share
            if stay and (not share or self._due_s(stay) <= time_s):
                self._check(stay, time_s, book, goes_on=bool(share))
                stay = stay.but(began_s=time_s, counted_s=time_s, rads=0, is_first=False)
            if not share:
                continue
            if stay is None:
                stay = self._begin(time_s, book, self.sources[min(rates)], rate)
            elif stay.rads_per_hour != rate:
                stay = stay.but(rads=stay.rads_by(time_s), counted_s=time_s, rads_per_hour=rate)
            self.open[rules] = stay

    def _read_sources(self, time_s: float) -> None:
        while self._changes and self._changes[0][0] <= time_s:
            number = self._changes[0][1]
            source = self.sources[number]
            rate, until_s = source.read(time_s)
            heapq.heapreplace(self._changes, (until_s, number))
            if rate is None:
                self._rates[source.book.name].pop(number, None)
            else:
                self._rates[source.book.name][number] = rate

    def _due_s(self, stay: Stay) -> float:
        early = self.books[stay.rules].timing.first_check_s if stay.is_first else None
        return stay.began_s + (early or DAY_S)

    def _begin(self, time_s: float, book: AnyRulebook, source: Source, rate: float) -> Stay:
        text = "is in radiation" + f", at {counted(rate, 'rad')} an hour" * bool(rate)
        about = {"strike": source.name, "sources": [source.id]}
        self.who.record(self.who.entry(time_s, "exposed", f"{text} ({source.name}).", **about))
        return Stay(
            token_id=str(self.who.token.id),
            rules=book.name,
            source=source.name,
            source_id=source.id,
            began_s=time_s,
            counted_s=time_s,
            rads_per_hour=rate,
        )

    def _check(self, stay: Stay, time_s: float, book: AnyRulebook, *, goes_on: bool) -> None:
        who = self.who
        entry = stay.entry(who.token.name, time_s, "" if goes_on else ", now over")
        is_full = self._due_s(stay) <= time_s
        effects = book.timing.after_stay(entry.rads, who.target(book), is_full=is_full)
        # One that only repeats the dose adds nothing to the stay's own entry.
        telling = [
            effect for effect in effects if effect.prospect.spared < 1 or effect.rads is None
        ]
        who.record(entry)
        if who.gone_s > time_s:
            who.take_effects(time_s, book, stay.source, telling, sources=entry.sources, rads=0)
