"""A picture's size and view, as people give them."""

import math
import re
from collections.abc import Sequence

from blastmap.errors import BlastmapError, either, quoted
from blastmap.geometry.worlds import Box

SIZES = {"small": (1280, 720), "medium": (1680, 1000), "large": (3840, 2160), "a4": (3508, 2480)}
USUAL_SIZE = "medium"
FEWEST_PIXELS, MOST_PIXELS = 600, 4096
FARTHEST = 1e12


def parse_size(text: str) -> tuple[int, int]:
    """Width and height in pixels.

    >>> parse_size("A4"), parse_size("800x600")
    ((3508, 2480), (800, 600))
    """
    word = str(text).strip().lower()
    if word in SIZES:
        return SIZES[word]
    if not (match := re.fullmatch(r"(\d{1,9}) ?[x×] ?(\d{1,9})", word)):
        remedy = either([*SIZES, "pixels such as 1920x1080"])
        raise BlastmapError(f"{quoted(text)} is not a size. Use {remedy}.")
    width, height = map(int, match.groups())
    if min(width, height) < FEWEST_PIXELS or max(width, height) > MOST_PIXELS:
        raise BlastmapError(
            f"A picture's sides are from {FEWEST_PIXELS} to {MOST_PIXELS:,} px, not {quoted(text)}."
        )
    return width, height


def parse_view(view: str | Sequence[float]) -> Box:
    """West, south, east and north, as numbers or as text with commas."""
    try:
        box = Box(*map(float, view.split(",") if isinstance(view, str) else view))
    except (TypeError, ValueError):
        box = Box(*[math.nan] * 4)
    if not (box.west < box.east and box.south < box.north and max(map(abs, box)) < FARTHEST):
        raise BlastmapError(
            f"{quoted(view)} is not a view. Give west, south, east and north, such as "
            "2.1,48.7,2.6,49. West must be less than east, and south less than north."
        )
    return view if isinstance(view, Box) else box
