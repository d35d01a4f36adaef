"""Running the clock. Each token jumps from one of its own events to the next."""

import math
import secrets
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, tee
from random import Random
from typing import Any, TypeVar

import numpy as np

from blastmap import limits
from blastmap.chance import roll
from blastmap.errors import BlastmapError
from blastmap.geometry.reach import within_reach
from blastmap.geometry.worlds import Position
from blastmap.rules import AnyRulebook, Effect
from blastmap.rules.kinds import KINDS
from blastmap.rules.timing import SUCCESS
from blastmap.scenario import Scenario, Strike, Token
from blastmap.scenario.record import DETONATION, STAY, Entry, Log, Stay
from blastmap.simulate.clock.character import Character
from blastmap.simulate.clock.sources import Ground, HotZone, NearGround, Source
from blastmap.simulate.clock.stays import Stays
from blastmap.simulate.exposures import reaches_m
from blastmap.simulate.hits import Exposure, Hit, destroy, hits_of
from blastmap.simulate.rings import Blast
from blastmap.simulate.shadows import barrier_between
from blastmap.simulate.tracks import Reaches, Track
from blastmap.times import DAY_S, HOUR_S, LATEST_S, MONTH_S, show_span

T = TypeVar("T", Entry, Stay)
Near = list[tuple[int, float | None]]
"""What may reach a token, each with its distance unless the token moves."""


def seeded(scenario: Scenario) -> Scenario:
    """With a seed and a clock, as it must have for anything to be recorded."""
    seed = secrets.randbelow(1_000_000) if scenario.seed is None else scenario.seed
    return scenario.but(seed=seed, clock=scenario.now_s)


def entry_of(strike: Strike, time_s: float, effect: str, text: str, dice: tuple[str, ...]) -> Entry:
    about: dict[str, Any] = {"strike": strike.name, "sources": (strike.id,)}
    return Entry(time_s=time_s, effect=effect, text=text, dice=dice, **about)


def detonate(scenario: Scenario, strike: Strike) -> Scenario:
    strike.check_is_a_plan()
    return advance(scenario.with_strike(strike.but(time=scenario.now_s)), scenario.now_s)


def advance(scenario: Scenario, until_s: float) -> Scenario:
    """A strike with no time stays a plan."""
    if until_s < scenario.now_s:
        raise BlastmapError(
            f"Time does not run backward: the clock is at {show_span(scenario.now_s)} already."
        )
    if until_s > LATEST_S:
        raise BlastmapError("The clock runs for 1,000 years, and no further.")
    return _Run(seeded(scenario), until_s).outcome()


def next_event_s(scenario: Scenario) -> float | None:
    """When the next thing is recorded, if that is within ten years."""
    now_s, known = scenario.now_s, len(scenario.log.root)
    if any(s.went_off is None and s.time is not None and s.time <= now_s for s in scenario.strikes):
        return now_s
    for span_s in (HOUR_S, DAY_S, MONTH_S, 120 * MONTH_S):
        fresh = advance(scenario, min(now_s + span_s, LATEST_S)).log.root[known:]
        if later := [entry.time_s for entry in fresh if entry.time_s > now_s]:
            return later[0]
    return None


def route_preview(
    scenario: Scenario, movers: Container[str | None]
) -> tuple[float, list[tuple[str, float]]]:
    """How long some tokens' routes take, and the rads that what lingers would give each person."""
    party = [token for token in scenario.tokens if (token.inside or token.id) in movers]
    plans = [s if s.went_off is not None else s.but(time=None) for s in scenario.strikes]
    alone = scenario.but(tokens=party, strikes=plans, log=Log(), agenda=(), stays=(), seed=0)
    ends_s = max(Track(scenario.surface, token, scenario.now_s).stops_s for token in party)
    rads = defaultdict[str | None, float](float)
    for entry in advance(alone, min(ends_s, scenario.now_s + 12 * MONTH_S)).entries:
        rads[entry.token_id] += entry.rads if entry.effect == STAY else 0
    return ends_s - scenario.now_s, [(token.name, rads[token.id]) for token in party]


class _Run:
    def __init__(self, scenario: Scenario, until_s: float) -> None:
        assert scenario.seed is not None
        self.scenario, self.seed, self.until_s = scenario, scenario.seed, until_s
        self.world, self.books, self.now_s = scenario.surface, scenario.rulebooks, scenario.now_s
        self.strikes, self.entries = list(scenario.strikes), list[Entry]()
        self.blasts = list(self._set_off())
        self.books_in_use = [self.books[name] for name in dict.fromkeys(self._rules_in_use())]
        fired = (s for s in self.strikes if s.went_off is not None and not s.stopped)
        self.grounds = [g for s in fired if (g := Ground(s, self.books)).reach_m >= 0]
        self.characters, self.tracks = dict[str | None, Character](), dict[str | None, Track]()
        self.stays = dict[str | None, list[Stay]]()

    def outcome(self) -> Scenario:
        scenario, tokens = self.scenario, self.scenario.tokens
        agendas, stays = _by_token(scenario.agenda), _by_token(scenario.stays)
        self.tracks = {t.id: Track(self.world, t, self.now_s) for t in tokens if not t.inside}
        self.tracks |= {t.id: self.tracks[t.inside] for t in tokens if t.inside}
        blasts = self._near([b.strike.at for b in self.blasts], reaches_m(self.blasts, tokens))
        grounds = self._near([g.strike.at for g in self.grounds], [g.reach_m for g in self.grounds])
        recorded = len(scenario.log.root)
        # A passenger's story hangs on its container's, which is therefore told first.
        for place, token in sorted(enumerate(tokens), key=lambda pair: bool(pair[1].inside)):
            standing = scenario.log.standings.get(token.id)
            who = self.characters[token.id] = Character(
                token, standing, agendas[token.id], self.seed, self.tracks[token.id].at
            )
            self._live(who, blasts[place], grounds[place], stays[token.id], recorded)
            recorded += len(who.entries)
        everyone = [self.characters[token.id] for token in tokens]
        fresh = [*self.entries, *(entry for who in everyone for entry in who.entries)]
        fresh.sort(key=lambda entry: entry.time_s)
        return scenario.but(
            strikes=self.strikes,
            tokens=list(map(self._left, everyone)),
            clock=self.until_s,
            log=scenario.log.followed_by(fresh),
            agenda=[entry for who in everyone for entry in who.agenda],
            stays=[stay for token in tokens for stay in self.stays[token.id]],
        )

    def _rules_in_use(self) -> Iterator[str]:
        yield from (strike.rules for strike in self.strikes)
        yield from (place.rules for place in self.scenario.places.hot_zones if place.rules)

    def _set_off(self) -> Iterator[Blast]:
        due = [
            (max(strike.time, self.now_s), number)
            for number, strike in enumerate(self.strikes)
            if strike.went_off is None and strike.time is not None and strike.time <= self.until_s
        ]
        for time_s, number in sorted(due):
            strike = self.strikes[number]
            weapon, throws, is_stopped = strike.weapon(self.books), tuple[str, ...](), False
            # Pixels mean nothing to those who hear the log.
            place = strike.town if self.world.has_squares else strike.place_on(self.world)
            text = f"{strike.name} goes off: {weapon.title}{f', at {place}' * bool(place)}."
            if guard := weapon.book.timing.guard(weapon):
                damper = weapon.book.timing.dampers(weapon)[guard]
                result = roll(damper, Random(f"{self.seed} {strike.id} damper"))
                throws, is_stopped = result.throws, SUCCESS in result.labels
                text = (
                    f"A damper stops {strike.name}." if is_stopped else f"The damper fails. {text}"
                )
            strike = strike.but(
                time=time_s, went_off=time_s, stopped=is_stopped or None, versus=None
            )
            self.strikes[number] = strike
            effect = "damper" if is_stopped else DETONATION
            self.entries.append(entry_of(strike, time_s, effect, text, throws))
            if not is_stopped:
                yield Blast(strike.name, number, strike, weapon)

    def _near(self, centres: Sequence[Position], reaches: Sequence[float]) -> list[Near]:
        tokens, found = self.scenario.tokens, [Near() for _ in self.scenario.tokens]
        if not (centres and tokens):
            return found
        hubs, reach_m = np.array(centres, float), np.array(reaches, float) + 1e-5
        spots = np.array([token.at for token in tokens], float)
        pairs = within_reach(self.world, hubs, reach_m, spots)
        for place, centre, distance_m in zip(*(column.tolist() for column in pairs), strict=True):
            found[place].append((centre, distance_m))
        discs = Reaches(hubs, self.world.space(hubs), reach_m)
        for place, token in enumerate(tokens):
            if (track := self.tracks[token.id]).legs:
                found[place] = [(centre, None) for centre in track.may_pass(discs).tolist()]
        return found

    def _live(
        self, who: Character, blasts: Near, grounds: Near, open_stays: list[Stay], recorded: int
    ) -> None:
        token, time_s = who.token, self.now_s
        track, box = self.tracks[token.id], self.characters.get(token.inside)
        lost_s = box.gone_s if box else -math.inf
        stays = Stays(who, self.books, list(self._sources(token, grounds)), open_stays)
        salvos = [
            (when, list(near))
            for when, near in groupby(blasts, lambda each: self.blasts[each[0]].strike.time or 0)
        ][::-1]
        arrives_s = track.stops_s if token.route and not box else math.inf
        for book in self.books_in_use if who.gone_s > time_s else ():
            who.take_stock(time_s, book)
        while time_s <= self.until_s:
            who.catch_up(time_s)
            if salvos and salvos[-1][0] <= time_s:
                container = box.token if box and time_s <= lost_s else None
                self._strike(who, container, salvos.pop()[1], time_s)
            if arrives_s <= time_s < who.gone_s:
                who.record(who.entry(time_s, "arrival", "arrives."))
                arrives_s = math.inf
            stays.follow(time_s, box.token if box and time_s < lost_s else None)
            if who.gone_s <= time_s:
                if not box:
                    track.halt(time_s)
                break
            limits.LOG_ENTRIES.check(recorded + len(who.entries))
            moments = (who.next_s, stays.next_s, arrives_s, lost_s if time_s < lost_s else math.inf)
            time_s = min(*moments, salvos[-1][0] if salvos else math.inf)
        self.stays[token.id] = list(stays.open.values())

    def _sources(self, token: Token, grounds: Near) -> Iterator[Source]:
        if KINDS[token.kind] != "person":
            return
        track = self.tracks[token.id]
        for number, distance_m in grounds:
            yield NearGround(self.grounds[number], track, distance_m)
        for place in self.scenario.places.hot_zones:
            if place.rads_per_hour:
                yield HotZone(place, self.books[place.rules or self.strikes[0].rules], track)

    def _exposures(self, near: Near, at: Position) -> Iterator[Exposure]:
        for number, known_m in near:
            strike = (blast := self.blasts[number]).strike
            distance_m = self.world.between(strike.at, at)[1] if known_m is None else known_m
            barrier = barrier_between(self.scenario, strike.at, at)
            yield Exposure(blast, str(strike.id), distance_m, barrier)

    def _strike(self, who: Character, container: Token | None, near: Near, time_s: float) -> None:
        if who.gone_s <= time_s:
            return
        taken, at = list[tuple[AnyRulebook, Hit, str]](), self.tracks[who.token.id].at(time_s)
        exposures = self._exposures(near, at)
        if len(near) > 1 and container is None:
            # Beside a blast that destroys it nothing is recorded, so nothing else is rolled.
            exposures, others = tee(exposures)
            fatal = (each for each in others if destroy(hits_of(who.token, None, each, None)))
            exposures = iter([first]) if (first := next(fatal, None)) else exposures
        for exposure in exposures:
            blast = exposure.blast
            lingering = {zone.effect for zone in blast.weapon.zones if zone.lingers}
            taken += (
                (blast.weapon.book, hit, str(blast.strike.id))
                for hit in hits_of(who.token, container, exposure, self.seed)
                if hit.roll and _is_news(hit.effect) and hit.effect.effect not in lingering
            )
        taken = [each for each in taken if each[1].effect.is_final][:1] or taken
        by_book = defaultdict[AnyRulebook, list[tuple[Hit, str]]](list)
        for book, hit, id in taken:
            by_book[book].append((hit, id))
        after = {
            book: list(book.aftermath([hit.effect for hit, _ in hits], who.target(book)))
            for book, hits in by_book.items()
        }
        for book, hit, id in taken:
            who.take(time_s, book, hit, [id])
        for book, effects in after.items():
            names = {id: hit.strike for hit, id in by_book[book]}
            source = " + ".join(dict.fromkeys(names.values()))
            who.take_effects(time_s, book, source, effects, sources=list(names))

    def _left(self, who: Character) -> Token:
        """The token as the run leaves it."""
        token, track = who.token, self.tracks[who.token.id]
        is_aboard = token.inside and self.characters[token.inside].gone_s > self.until_s
        if track.route is None and bool(is_aboard) == bool(token.inside):
            return token
        return token.but(
            at=track.at(self.until_s),
            route=None if token.inside else track.route_from(self.until_s),
            inside=token.inside if is_aboard else None,
            follows=None,
        )


def _is_news(effect: Effect) -> bool:
    return effect.matters and effect.rads != 0


def _by_token(things: Sequence[T]) -> defaultdict[str | None, list[T]]:
    grouped = defaultdict[str | None, list[T]](list)
    for thing in things:
        grouped[thing.token_id].append(thing)
    return grouped
