"""A picture with nothing to say how large it is, unless its name does."""

import re

from blastmap.readers.battle.tracing import BattleMap
from blastmap.scenario import Picture
from blastmap.scenario.scenery import BATTLE_SQUARE_M, Scale

MOST_SQUARES, LEAST_PIXELS = 200, 8
# Lets a picture have a thin border.
_OUT_OF_SHAPE = 0.05
_PAIR = re.compile(r"(?<!\d)(\d{1,3})[ _]?[x×][ _]?(\d{1,3})(?!\d| ?px)", re.IGNORECASE)


def squares_across(name: str, size: tuple[int, int]) -> int | None:
    """Two numbers count only if they could be squares on a picture of this size.

    >>> squares_across("Warehouse_30x20.jpg", (2100, 1400))
    30
    >>> squares_across("Warehouse_1920x1080.jpg", (1920, 1080))
    """
    width, height = size
    for first, second in _PAIR.findall(name):
        for across, down in ((int(first), int(second)), (int(second), int(first))):
            could_be = 1 < across <= MOST_SQUARES and LEAST_PIXELS <= width / across <= 10_000
            if could_be and abs(down * width / across / height - 1) <= _OUT_OF_SHAPE:
                return across
    return None


def read_plain(name: str, picture: Picture) -> BattleMap:
    if not (across := squares_across(name, picture.size)):
        return BattleMap(picture)
    pixels = picture.size[0] / across
    scale = Scale(
        metres_per_pixel=BATTLE_SQUARE_M / pixels, pixels_per_square=pixels, grid="square"
    )
    return BattleMap(picture, scale, notes=[f"Going by its name, it is {across} squares across."])
