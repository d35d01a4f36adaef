"""A blast-radius map for tabletop game masters. Every figure comes from a game table."""

from blastmap.api import Result, dose, effects, rings
from blastmap.dice import Dice
from blastmap.errors import BlastmapError
from blastmap.rules import Effect, Rulebook, Weapon, Zone, register
from blastmap.scenario import Scenario, Strike, Token, Versus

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
    "register",
    "rings",
]
