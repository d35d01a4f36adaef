"""What one blast does to one token, and to a passenger whose vehicle it may destroy."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from random import Random
from typing import Any, NamedTuple

from blastmap.chance import Outcome, Roll, Roller, roll
from blastmap.rules import AnyRulebook, Effect, Target, Weapon
from blastmap.rules.conditions import DESTROYED
from blastmap.rules.cover import Barrier, Cover
from blastmap.rules.fields import Values
from blastmap.rules.weapon import Situation
from blastmap.scenario import Token
from blastmap.scenario.record import Standing
from blastmap.simulate.rings import Blast

_UNUSED = Random(0)


class Case(NamedTuple):
    """What has become of a passenger's container, where that decides which effects apply."""

    blast: str
    container: str
    chance_lost: float
    is_lost: bool

    @property
    def chance(self) -> float:
        return self.chance_lost if self.is_lost else 1 - self.chance_lost


class Hit(NamedTuple):
    """One effect of one strike on a token."""

    strike: str
    distance_m: float
    effect: Effect
    roll: Roll | None
    case: Case | None = None
    times: int = 1
    """How many strikes it stands for, where only their odds are wanted."""


class Exposure(NamedTuple):
    blast: Blast
    dice_key: str
    distance_m: float
    barrier: Barrier = "none"

    def cover(self, token: Token) -> Cover:
        """A rival has the id of its strike, so a ruling holds for both."""
        ruled = token.cover_from and token.cover_from.get(str(self.blast.strike.id))
        return Cover(ruled, is_ruled=True) if ruled else Cover(self.barrier)


def hits_of(
    token: Token, container: Token | None, exposure: Exposure, seed: int | None, times: int = 1
) -> list[Hit]:
    """A passenger gets both cases if both are possible. Only the one that came about is rolled."""
    (blast, key, distance_m, _), cover = exposure, exposure.cover(token)
    weapon, book = blast.weapon, blast.weapon.book

    def hits(shell: Target[Any] | None, case: Case | None, seed: int | None) -> list[Hit]:
        effects = effects_at(
            weapon, distance_m, book.target(token.kind, token.traits, shell, cover)
        )
        rolls = (rolled(effect, seed, (token.id, key), key) for effect in effects)
        return [
            Hit(blast.name, distance_m, effect, result, case, times)
            for effect, result in zip(effects, rolls, strict=True)
        ]

    if container is None:
        return hits(None, None, seed)
    shell = book.target(container.kind, container.traits, cover=exposure.cover(container))
    on_shell = effects_at(weapon, distance_m, shell)
    chance = 1 - prod(1 - effect.prospect.conditions.get(DESTROYED, 0.0) for effect in on_shell)
    if chance == 0:
        return hits(shell, None, seed)
    lost = Case(key, container.name, chance, is_lost=True)
    if chance == 1:
        return hits(None, lost, seed)
    rolls = (rolled(effect, seed, (container.id, key)) for effect in on_shell)
    is_lost = any(result and DESTROYED in result.conditions for result in rolls)
    return [
        *hits(shell, lost._replace(is_lost=False), None if is_lost else seed),
        *hits(None, lost, seed if is_lost else None),
    ]


def destroy(hits: Iterable[Hit]) -> bool:
    return any(hit.effect.is_final for hit in hits)


def effects_at(weapon: Weapon[Any], distance_m: float, target: Target[Any]) -> list[Effect]:
    situation = weapon.situation_at(distance_m)
    effects = _effects_in(situation, target) if situation else []
    return weapon.book.exactly_at(effects, distance_m, target)


@lru_cache(maxsize=8192)
def _effects_in(situation: Situation, target: Target[Any]) -> list[Effect]:
    return list(situation.weapon.book.effects(situation.weapon, situation.distance_m, target))


def rolled(effect: Effect, seed: int | None, key: object = "", blast_key: str = "") -> Roll | None:
    if seed is None:
        return None
    chance = effect.chance
    # Seeding takes longer than most rolls.
    is_foregone = isinstance(chance, Outcome) and not chance.story
    random = _UNUSED if is_foregone else Random(f"{seed} {key} {effect.family} {effect.effect}")
    result = roll(chance, random)
    if effect.shared is None:
        return result
    roller = Roller(Random(f"{seed} {blast_key} {effect.family} {effect.effect}"))
    story = f"{result.story} {effect.shared(roller)}".strip()
    throws, course = (*result.throws, *roller.log), (*result.course, *roller.course)
    return result._replace(story=story, throws=throws, course=course)


def carrying(book: AnyRulebook, token: Token, standing: Standing) -> Values:
    """Its traits, with the rads that it has taken in play among those from before."""
    name = book.timing.rads_trait
    if not (name and standing.rads):
        return token.traits
    before = getattr(book.target(token.kind, token.traits).traits, name)
    return token.traits | {name: max(0, round(before + standing.rads - standing.rads_before, 6))}
