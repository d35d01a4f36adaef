"""A planet made from a seed and a Traveller profile.

Saved worlds must keep their looks. Whatever would move a coast, here or in the modules that this
draws on, needs a new `GENERATOR`, with the old one kept beside it.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import numpy as np

from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain.climates import CLIMATES
from blastmap.geometry.terrain.craters import craters
from blastmap.geometry.terrain.ground import Ground
from blastmap.geometry.terrain.lighting import north_west, shading
from blastmap.geometry.terrain.noise import Field, on_sphere, ramp
from blastmap.geometry.terrain.relief import Lie, Relief
from blastmap.units import LETTER_DIGITS

GENERATOR = 1
# Even an ocean world has a few islands.
MOST_SEA = 0.982

_KEY = re.compile(
    rf"g{GENERATOR}-([0-9a-f]{{16}})-([1-9][0-9]{{2,10}})-([A-HXY])([0-9A-H])([0-9A])([0-9A-F])"
)


@dataclass(frozen=True)
class Planet(Ground):
    seed: int
    diameter_m: int
    starport: str
    """This and the rest are each a digit of a UWP."""
    atmosphere: str
    hydrographics: str
    population: str

    @staticmethod
    def seed_of(text: str, roll: int) -> int:
        return int.from_bytes(blake2b(f"{text} {roll}".encode(), digest_size=8).digest())

    @classmethod
    def of_key(cls, key: str) -> "Planet | None":
        match = _KEY.fullmatch(key)
        return cls(int(match[1], 16), int(match[2]), *match.groups()[2:]) if match else None

    @property
    def key(self) -> str:
        digits = self.starport + self.atmosphere + self.hydrographics + self.population
        return f"g{GENERATOR}-{self.seed:016x}-{self.diameter_m}-{digits}"

    @property
    def sea_share(self) -> float:
        return min(LETTER_DIGITS[self.hydrographics] / 10, MOST_SEA)

    @cached_property
    def relief(self) -> Relief:
        is_polar = CLIMATES[self.atmosphere].is_frozen and self.sea_share > 0
        return Relief(self.seed, self.diameter_m / 2, self.sea_share, is_polar)

    def heights(self, lat: Floats, lon: Floats) -> Field:
        """For lists of degrees. The sea is at 0, and the highest ground at about 1."""
        return self.relief.heights(on_sphere(lat, lon))

    @property
    def ice_line(self) -> float:
        """The sine of the latitude where the caps begin, give or take the lie of the land."""
        ice = CLIMATES[self.atmosphere].ice * min(1, 0.25 + 2 * self.sea_share)
        return 1 - ice if ice and self.sea_share else 2

    def _colours(self, lat: Floats, lon: Floats, metres_a_pixel: Floats, dark: bool) -> Field:
        climate, points = CLIMATES[self.atmosphere], on_sphere(lat, lon)
        pixel = (metres_a_pixel * 2 / self.diameter_m).astype(np.float32)
        to_light = north_west(points)
        lie = self.relief.survey(points, pixel, to_light)
        deep, shallow, damp, dry, high, ice = climate.palette(dark)
        if not self.sea_share and not climate.craters:
            damp = (dry + high) / 2 + _RUST * (0.6 if dark else 1)

        polar = np.abs(points[2]).astype(np.float32)
        # Deserts lie in two belts, far from the sea, and spread as the seas shrink.
        belts = ramp(np.abs(polar - 0.42), 0.3, 0)
        wetness = lie.damp - 0.55 * lie.hills
        if self.sea_share and not climate.craters:
            wetness += 1.1 * self.sea_share - 0.3 - 0.35 * belts - 0.4 * lie.height
        land = _mixed(dry, damp, ramp(wetness, -0.55, 0.55))
        upland = lie.height - 0.9 * (1 - self.sea_share) ** 3
        land = _mixed(land, high, ramp(upland + 0.3 * lie.hills, 0.15, 0.65))
        light = lie.light
        if climate.craters:
            walls, dust = craters(self.seed, climate.craters, points, pixel, to_light)
            light = light * (1 - 0.8 * climate.craters) + 1.7 * walls + 0.4 * dust

        offshore = -lie.height / lie.grade
        depth = 0.55 * ramp(lie.height, 0, -0.45) + 0.45 * ramp(np.sqrt(np.abs(offshore)), 0, 4.5)
        sea = _mixed(shallow, deep, depth + 0.18 * lie.hills)
        shade = shading(light * (0.45 + 0.55 * ramp(np.abs(offshore), 0, 6)), dark)
        if climate.is_frozen:
            sea += 0.5 * shade
        if self.ice_line < 1:
            frost = self._frost(polar, lie)
            land = _mixed(land, ice, ramp(frost + 8 * lie.hills, -4, 4))
            floes = (ice + shallow) / 2 + 0.5 * shade
            sea = _mixed(sea, floes, ramp(frost - 0.06 / lie.grade, -0.5, 0.5))
        land += shade
        if not self.sea_share:
            return land
        shore = ramp(np.abs(offshore), 0.9, 0)
        return _mixed(land, sea, ramp(offshore, -0.35, 0.35)) + _SHORE * shore * (1 - 1.5 * dark)

    def _frost(self, polar: Field, lie: Lie) -> Field:
        """About how many pixels inside the edge of an ice cap."""
        inside = np.arcsin(np.minimum(polar, 1)) - np.float32(np.arcsin(self.ice_line))
        frost: Field = (2 * inside + 0.3 * lie.height + 0.22 * lie.damp) / lie.grade
        return frost


_SHORE = np.array([[-40], [-30], [-21]], np.float32)
_RUST = np.array([[-2], [-11], [-17]], np.float32)


def _mixed(first: Field, second: Field, share: Field) -> Field:
    return first + (second - first) * share
