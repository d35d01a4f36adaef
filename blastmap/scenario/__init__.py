"""The validated, versioned input: strikes and tokens on a world."""

from blastmap.scenario.campaign import FORMAT, VERSION, Scenario
from blastmap.scenario.pieces import Strike, Token, Versus
from blastmap.scenario.scenery import Picture, Scale, Shape

__all__ = [
    "FORMAT",
    "VERSION",
    "Picture",
    "Scale",
    "Scenario",
    "Shape",
    "Strike",
    "Token",
    "Versus",
]
