"""Where rules meet geometry: a scenario's rings, and what they do to its tokens."""

from blastmap.simulate.comparison import Difference, differences
from blastmap.simulate.effects import Fate, Hit, resolve
from blastmap.simulate.rings import Blast, Ring, Simulation

__all__ = ["Blast", "Difference", "Fate", "Hit", "Ring", "Simulation", "differences", "resolve"]
