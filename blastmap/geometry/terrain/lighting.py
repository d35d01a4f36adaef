"""Shading relief. Maps are lit from the north-west, so that hills look raised and not sunk."""

import numpy as np

from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain.noise import Field

# Shadows are a little blue.
_CONTRAST = np.array([[25], [24], [20]], np.float32)


def north_west(points: Floats) -> Field:
    """The way to the light, along the ground."""
    x, y, z = points.astype(np.float32)
    across = x * x + y * y
    towards: Field = np.array([y - z * x, -x - z * y, across]) / np.sqrt(2 * across + 1e-30)
    return towards


def shading(light: Field, dark: bool) -> Field:
    """What to add to red, green and blue. It is bounded, so that no slope hides a ring."""
    shade = light / np.sqrt(1 + light * light)
    return _CONTRAST * (0.75 if dark else 1) * (shade - 0.25 * shade * shade)
