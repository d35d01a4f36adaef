"""A blast-radius map for tabletop game masters. Every figure comes from a game table."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blastmap.api import Result, dose, effects, rings
    from blastmap.dice import Dice
    from blastmap.errors import BlastmapError
    from blastmap.playing import play
    from blastmap.rules import Effect, Rulebook, Weapon, Zone, register
    from blastmap.scenario import Scenario, Strike, Token, Versus
    from blastmap.surveying import places

__all__ = [
    "BlastmapError",
    "Dice",
    "Effect",
    "Result",
    "Rulebook",
    "Scenario",
    "Strike",
    "Token",
    "Versus",
    "Weapon",
    "Zone",
    "dose",
    "effects",
    "places",
    "play",
    "register",
    "rings",
]

_HOMES = {
    "errors": ["BlastmapError"],
    "dice": ["Dice"],
    "rules": ["Effect", "Rulebook", "Weapon", "Zone", "register"],
    "scenario": ["Scenario", "Strike", "Token", "Versus"],
    "playing": ["play"],
    "surveying": ["places"],
    "api": __all__,
}


def __getattr__(name: str) -> object:
    """Nothing heavy is imported until it is used, so the command can catch an early Ctrl-C."""
    if name not in __all__:
        raise AttributeError(f"module 'blastmap' has no attribute {name!r}")
    home = next(home for home, names in _HOMES.items() if name in names)
    return getattr(import_module(f"blastmap.{home}"), name)


def __dir__() -> list[str]:
    return __all__
