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

    def palette(self, dark: bool) -> Field:
        """Each colour as a column of red, green and blue."""
        light = np.array([list(bytes.fromhex(c)) for c in self.colours.split()], np.float32)
        return (darkened(light.T, _DARK_GREYS).T if dark else light)[:, :, None]


_DARK_GREYS = np.array([24, 34, 47, 55, 63, 80], np.float32)

_AIRLESS = Climate("dbe7f0 e6eff5 cfcfd1 e2e0dc e9e7e3 f6f9fb", 0, craters=0.8)
_TRACE = Climate("d8e5ee e4eef4 d6cdc6 e7dcd0 ece4da f6f9fb", 0, craters=0.5)
_VERY_THIN = Climate("bdd3de d5e5e9 dfc8b6 f0d9c0 e6d2c4 f9fafb", 0.14, craters=0.12)
_THIN = Climate("b9d3e4 d4e7ee d5ddbd eee2c6 e2d6c8 fafcfd", 0.1)
_THIN_TAINTED = Climate("bad1db d5e6e6 d9dab6 efdebf e2d2c2 fafbfa", 0.1)
_STANDARD = Climate("b4d1e6 d2e8f1 c6dfba f0e9c8 e3d9c8 fafcfd", 0.06)
_TAINTED = Climate("b5d0da d3e7e7 d0dcb0 eee3bf e0d4c2 f9faf8", 0.05)
_DENSE = Climate("b0d0e5 cfe9ef bcdcba e9e9c4 dfd9c5 fafcfd", 0.03)
_DENSE_TAINTED = Climate("b1cfd5 d0e6e2 c5d8ad e9e1b9 ddd3bf f9faf8", 0.02)
_EXOTIC = Climate("c4c3e2 dddcf0 e0cbd6 f0e0d2 e4d8d8 faf8fc", 0.04)
_CORROSIVE = Climate("c3d5b4 dde8c8 e8d0a8 f4e6bc e6d4bc fbfaf0", 0)
_INSIDIOUS = Climate("dcbcb4 ecd5c8 d8cdb8 eee2c4 ded4cc fbf8f2", 0)

CLIMATES = {
    "0": _AIRLESS, "1": _TRACE, "2": _VERY_THIN, "3": _VERY_THIN, "4": _THIN_TAINTED, "5": _THIN,
    "6": _STANDARD, "7": _TAINTED, "8": _DENSE, "9": _DENSE_TAINTED, "A": _EXOTIC,
    "B": _CORROSIVE, "C": _INSIDIOUS, "D": _DENSE, "E": _THIN, "F": _EXOTIC, "G": _EXOTIC,
    "H": _EXOTIC,
}  # fmt: skip


def darkened(colours: Field, greys: Field) -> Field:
    """Rows of red, green and blue, with their tints kept and their greys replaced."""
    cool = np.array([[-2], [0], [3]], np.float32)
    darker: Field = greys + 0.6 * (colours - colours.mean(axis=0)) + cool
    return darker
