"""One token's part of the record: it turns rolled effects into entries, now and to come."""

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from random import Random
from typing import Any

from blastmap.chance import Roll, Roller, Stage
from blastmap.geometry.worlds import Position
from blastmap.rules import AnyRulebook, Effect, Target
from blastmap.rules.conditions import DEAD, DESTROYED
from blastmap.rules.kinds import KINDS
from blastmap.scenario import Token
from blastmap.scenario.record import BEFORE, NOTE, Entry, Standing
from blastmap.simulate.hits import Hit, carrying, rolled
from blastmap.units import counted


class Character:
    def __init__(
        self,
        token: Token,
        standing: Standing | None,
        agenda: Iterable[Entry],
        seed: int,
        where: Callable[[float], Position] | None = None,
    ) -> None:
        """`where` gives its place at a time, if it may be on the move."""
        self.token, self.seed = token, seed
        self._where = where or (lambda _: token.at)
        self.standing = standing.copy() if standing else Standing()
        self.entries = list[Entry]()
        self.gone_s = -math.inf if self.standing.is_gone else math.inf
        self._order = count()
        self._agenda = list[tuple[float, int, Entry]]()
        for entry in agenda:
            self.expect(entry)

    @property
    def agenda(self) -> list[Entry]:
        return [entry for *_, entry in sorted(self._agenda)]

    @property
    def next_s(self) -> float:
        return self._agenda[0][0] if self._agenda else math.inf

    def target(self, book: AnyRulebook, container: Token | None = None) -> Target[Any]:
        shell = book.target(container.kind, container.traits) if container else None
        return book.target(self.token.kind, carrying(book, self.token, self.standing), shell)

    def entry(self, time_s: float, effect: str, text: str, **more: Any) -> Entry:
        """Its text gets the token's name when it is recorded."""
        return Entry(time_s=time_s, token_id=self.token.id, effect=effect, text=text, **more)

    def expect(self, entry: Entry) -> None:
        heapq.heappush(self._agenda, (entry.time_s, next(self._order), entry))

    def forget(self, *causes: str) -> None:
        self._agenda = sorted(item for item in self._agenda if item[2].cause not in causes)

    def record(self, entry: Entry) -> None:
        known: dict[str, Any] = {"at": self._where(entry.time_s)}
        if entry.token is None:
            joint = " " if entry.text[:1].islower() and entry.effect != NOTE else ": "
            known |= {"token": self.token.name, "text": self.token.name + joint + entry.text}
        entry = entry.model_copy(update=known)
        self.entries.append(entry)
        self.standing.add(entry)
        if entry.cures:
            self.forget(*entry.cures)
        if entry.unsets:
            self.token = self.token.but(traits=self.token.traits | {entry.unsets: False})
        if DEAD in entry.gains or DESTROYED in entry.gains:
            self.gone_s, self._agenda = min(self.gone_s, entry.time_s), []

    def catch_up(self, time_s: float) -> None:
        """Record all that has come due."""
        while self.next_s <= time_s:
            *_, entry = heapq.heappop(self._agenda)
            if entry.heals and (healed := self.standing.radiation_damage):
                text = f"{entry.text} {healed:,} damage is healed."
                entry = entry.but(damage=-healed, is_radiation=True, text=text)
            self.record(entry)

    def take_stock(self, time_s: float, book: AnyRulebook) -> None:
        """Record what its traits say that it brings along: rads from before, and drugs."""
        timing, traits = book.timing, book.target(self.token.kind, self.token.traits).traits
        if name := timing.rads_trait:
            more = round(getattr(traits, name) - self.standing.rads_before, 6)
            if more:
                text = f"{counted(more, 'rad')} from before."
                self.record(self.entry(time_s, BEFORE, text, rads=more))
            # A ruling may have taken away already the rads that the trait has now lost.
            if (owed := min(-more, -self.standing.rads)) > 0:
                text = f"{counted(owed, 'rad')} of those had been taken back already."
                self.record(self.entry(time_s, "ruling", text, rads=owed))
        for name, lasts_s in timing.drugs().items():
            if not getattr(traits, name):
                self.forget(name)
            elif not any(entry.unsets == name for *_, entry in self._agenda):
                text = f"{traits.specs()[name].label} wears off."
                self.expect(self.entry(time_s + lasts_s, "drug", text, cause=name, unsets=name))

    def take(
        self, time_s: float, book: AnyRulebook, hit: Hit, sources: Sequence[str] = (), **more: Any
    ) -> None:
        """Record a rolled effect, and put what it leads to on the agenda."""
        effect, roll = hit.effect, hit.roll
        assert roll
        cause = f"{time_s!r} {len(self.standing.causes)} {hit.strike} {effect.effect}"
        # Two doses at one moment are two causes.
        cause += f" {self.standing.rads!r}" if effect.rads and self.standing.rads else ""
        # A sickness's conditions are a forecast. Its course says when each comes.
        gains = [*(() if roll.sickness else roll.conditions)]
        gains += (each for stage in roll.course if not stage.after_s for each in stage.gains)
        gains += [DEAD] * (DESTROYED in gains and KINDS[self.token.kind] == "person")
        told = _told(effect, roll)
        # “Fragments 0. 6 damage” would read as a decimal.
        joint = " does " if effect.label[-1:].isdigit() and told[:1].isdigit() else ". "
        text = effect.label + joint + told
        hit_points = book.hit_points(book.target(self.token.kind, self.token.traits))
        if hit_points and self.standing.damage < hit_points <= self.standing.damage + roll.total:
            text += " Out of hit points."
        shared = {
            "strike": hit.strike,
            "sources": sources,
            "cause": cause,
            "is_radiation": effect.family == "radiation",
        }
        figures = {"damage": roll.total, "rads": effect.rads or 0, "kills": effect.kills} | more
        sickness = (book.name, roll.sickness) if roll.sickness else None
        about: dict[str, Any] = {"dice": roll.throws, "gains": gains, "sickness": sickness}
        self.record(self.entry(time_s, effect.effect, text, **shared, **figures, **about))
        for stage in roll.course if self.gone_s == math.inf else ():
            if stage.after_s:
                self._foresee(time_s, effect.effect, stage, shared)

    def _foresee(self, from_s: float, effect: str, stage: Stage, shared: dict[str, Any]) -> None:
        if stage.dice is None:
            changes = {"gains": stage.gains, "loses": stage.loses}
            self.expect(self.entry(from_s + stage.after_s, effect, stage.text, **shared, **changes))
            return
        random = Random(f"{self.seed} {self.token.id} {shared['cause']}")
        for number in range(1, stage.times + 1):
            roller = Roller(random)
            damage = roller.roll(stage.dice)
            when, text = from_s + number * stage.after_s, f"{damage:,} {stage.text}"
            self.expect(self.entry(when, effect, text, **shared, damage=damage, dice=roller.log))

    def take_effects(
        self, time_s: float, book: AnyRulebook, source: str, effects: Sequence[Effect], **more: Any
    ) -> None:
        """Roll and record effects that come from no one blast."""
        key = self.token.id, time_s, self.standing.rads
        for effect in effects:
            self.take(time_s, book, Hit(source, 0, effect, rolled(effect, self.seed, key)), **more)


def _told(effect: Effect, roll: Roll) -> str:
    """What to read aloud. A sickness's course is left to unfold."""
    if roll.sickness:
        roll = roll._replace(story=" ".join(s.text for s in roll.course if not s.after_s))
        if not (roll.story or roll.damage):
            kind = "fatal" if DEAD in roll.conditions else roll.sickness
            roll = roll._replace(labels=(), story=f"A {kind} sickness is to come.")
    if roll.damage or (roll.damage == 0 and not effect.outcomes):
        return str(roll)
    result = roll if effect.outcomes and roll.throws else roll.story
    return f"{effect.unshared or effect.summary} {result}".strip()
