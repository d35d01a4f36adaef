"""The ground of a globe other than Earth: a generated planet, or a photograph."""

from functools import lru_cache

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.terrain.ground import Ground, Pixels
from blastmap.geometry.terrain.photographs import PHOTOGRAPHS
from blastmap.geometry.terrain.planet import GENERATOR, Planet

__all__ = ["GENERATOR", "PHOTOGRAPHS", "Ground", "Pixels", "Planet", "ground_of"]


@lru_cache(maxsize=64)
def ground_of(key: str) -> Ground:
    """The ground that has this key."""
    if ground := PHOTOGRAPHS.get(key) or Planet.of_key(key):
        return ground
    raise BlastmapError(f"{quoted(key)} is not the key of any world's ground.")
