"""The validated, versioned input: strikes and tokens on a world."""

from blastmap.scenario.campaign import FORMAT, VERSION, Scenario
from blastmap.scenario.pieces import Route, Strike, Token, Versus
from blastmap.scenario.places import Place
from blastmap.scenario.scenery import Picture, Scale
from blastmap.scenario.walls import Wall

__all__ = [
    "FORMAT",
    "VERSION",
    "Picture",
    "Place",
    "Route",
    "Scale",
    "Scenario",
    "Strike",
    "Token",
    "Versus",
    "Wall",
]
