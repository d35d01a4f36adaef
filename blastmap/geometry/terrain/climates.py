"""What each of Traveller's atmospheres makes of a planet's colours, ice and craters."""

from typing import NamedTuple

import numpy as np

from blastmap.geometry.terrain.noise import Field


class Climate(NamedTuple):
    colours: str
    """Of deep sea, shallows, damp land, dry land, heights and ice, as in the light theme."""
    ice: float
    """The part of a wet world that its caps cover."""
    craters: float = 0.0
    is_frozen: bool = False
    """With next to no air, its seas are sheets of ice about the poles."""

    def palette(self, dark: bool) -> Field:
        """Each colour as a column of red, green and blue."""
        colours = np.array([list(bytes.fromhex(c)) for c in self.colours.split()], np.float32)
        if dark:
            greys = ((68, 76) if self.is_frozen else (26, 36)) + _DARK_LAND
            tints = colours - colours.mean(axis=1, keepdims=True)
            colours = (np.array(greys)[:, None] + 0.5 * tints + (-2, 0, 3)).astype(np.float32)
        return colours[:, :, None]


# In the dark theme a colour keeps some of its tint, over a grey of its own.
_DARK_LAND = (47, 55, 63, 80)

_AIRLESS = Climate("dbe7f0 e6eff5 d5d5d6 e6e4e0 ebe9e5 f6f9fb", 0, craters=0.95, is_frozen=True)
_TRACE = Climate("d8e5ee e4eef4 ddd5ce e9dfd4 ece4da f6f9fb", 0, craters=0.6, is_frozen=True)
_VERY_THIN = Climate("c2d8e4 d9e9ee e6d3c3 f3e0ca ebdace f9fafb", 0.14, craters=0.12)
_THIN = Climate("b9d3e4 d4e7ee d5ddbd eee2c6 e2d6c8 fafcfd", 0.1)
_THIN_TAINTED = Climate("bfd5e0 d8e8ed d9dab6 efdebf e2d2c2 fafbfa", 0.1)
_STANDARD = Climate("bdd7e9 d8ebf3 cde2c0 efe9cd e3d9c8 fafcfd", 0.06)
_TAINTED = Climate("bad4e0 d6e8ee d0dcb0 eee3bf e0d4c2 f9faf8", 0.05)
_DENSE = Climate("bad6e8 d6ecf2 c8e0c2 ebe9ca dfd9c5 fafcfd", 0.03)
_DENSE_TAINTED = Climate("b7d2de d3e7ec c5d8ad e9e1b9 ddd3bf f9faf8", 0.02)
_EXOTIC = Climate("c4c3e2 dddcf0 e0cbd6 f0e0d2 e4d8d8 faf8fc", 0.04)
_CORROSIVE = Climate("c3d5b4 dde8c8 e8d0a8 f4e6bc e6d4bc fbfaf0", 0)
_INSIDIOUS = Climate("dcbcb4 ecd5c8 d8cdb8 eee2c4 ded4cc fbf8f2", 0)

CLIMATES = {
    "0": _AIRLESS, "1": _TRACE, "2": _VERY_THIN, "3": _VERY_THIN, "4": _THIN_TAINTED, "5": _THIN,
    "6": _STANDARD, "7": _TAINTED, "8": _DENSE, "9": _DENSE_TAINTED, "A": _EXOTIC,
    "B": _CORROSIVE, "C": _INSIDIOUS, "D": _DENSE, "E": _THIN, "F": _EXOTIC, "G": _EXOTIC,
    "H": _EXOTIC,
}  # fmt: skip
