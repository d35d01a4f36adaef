"""Where rules meet geometry: a scenario's rings, and what they do to its tokens."""

from blastmap.simulate.comparison import Difference, differences
from blastmap.simulate.effects import Fate, resolve
from blastmap.simulate.hits import Hit
from blastmap.simulate.rings import Blast, Ring, Simulation
from blastmap.simulate.totals import Total

__all__ = [
    "Blast",
    "Difference",
    "Fate",
    "Hit",
    "Ring",
    "Simulation",
    "Total",
    "differences",
    "resolve",
]
