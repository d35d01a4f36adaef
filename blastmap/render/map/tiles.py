"""A globe's own ground as images: tiles for a live map, and sheets for a saved one to carry."""

import io
import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from blastmap.files import data_url
from blastmap.geometry.azimuthal import Azimuthal, Patch
from blastmap.geometry.terrain import Ground
from blastmap.geometry.worlds import Box, World
from blastmap.render.framing import frame
from blastmap.simulate import Simulation

TILE_PIXELS = 256
FINEST_LEVEL = 22
MOST_TILES_KEPT = 2000

WORLD_PIXELS, SHARP_PIXELS, SHEET_PIXELS = 1280, 1024, 576
# Around the selected strike, each sheet is this many times as wide as the next.
STEP = 3
WIDEST_SHEET_DEGREES = 100
MOST_OTHER_STRIKES = 6
FADED_SHARE = 0.1


class Tile(NamedTuple):
    """Rows are counted from the north, and columns from 180 degrees.

    A level has 2 ** `level` rows, and a row has 2 ** `split` columns: fewer towards the poles.
    """

    level: int
    row: int
    split: int
    column: int

    @property
    def exists(self) -> bool:
        is_sized = self.level <= FINEST_LEVEL and self.split <= self.level + 1
        return is_sized and self.row < 2**self.level and self.column < 2**self.split

    @property
    def box(self) -> Box:
        width, height = 360 / 2**self.split, 180 / 2**self.level
        west, north = self.column * width - 180, 90 - self.row * height
        return Box(west, north - height, west + width, north)


@lru_cache(maxsize=MOST_TILES_KEPT)
def tile_jpeg(ground: Ground, metres_a_degree: float, tile: Tile, *, dark: bool) -> bytes:
    image = _painted_box(ground, metres_a_degree, tile.box, (TILE_PIXELS, TILE_PIXELS), dark)
    return _saved(image, "JPEG", quality=90, subsampling=0)


def sheets(simulation: Simulation) -> dict[str, list[dict[str, Any]]]:
    """For each theme, the whole world and then ever finer patches about the strikes."""
    ground, world = simulation.world.ground, simulation.world
    if not ground or simulation.scenario.picture:
        return {}
    patches = sorted(_patches(simulation), key=lambda each: -each[0].part.east / each[1])

    def of_theme(dark: bool) -> list[dict[str, Any]]:
        size, box = (WORLD_PIXELS, WORLD_PIXELS // 2), Box(-180, -90, 180, 90)
        whole = _painted_box(ground, world.widest_m / 180, box, size, dark)
        return [{"url": _address(whole)}] + [
            {"url": _address(_painted_patch(ground, world, patch, n, dark)), "patch": patch.plain()}
            for patch, n in patches
        ]

    with ThreadPoolExecutor() as pool:
        return dict(zip(("light", "dark"), pool.map(of_theme, (False, True)), strict=True))


def _patches(simulation: Simulation) -> Iterator[tuple[Patch, int]]:
    """Each with its width in pixels. The sharp one fills a window that the rings are fitted to."""
    world, own = simulation.world, simulation.selected[0]

    def patch(lat: float, lon: float, width: float, pixels: int) -> Iterator[tuple[Patch, int]]:
        if width <= WIDEST_SHEET_DEGREES:
            yield Patch(Azimuthal(lon, lat), Box(*[-width / 2] * 2, *[width / 2] * 2)), pixels

    a_metre = 180 / world.widest_m
    view = frame(simulation, simulation.selected)
    width = 2.4 * max(view.north - view.south, 2 * a_metre * simulation.outermost_m(own))
    for power in range(-1, math.ceil(math.log(360 / width, STEP))):
        yield from patch(
            *own.strike.at, width * STEP**power, SHEET_PIXELS if power else SHARP_PIXELS
        )
    others = [b for b in simulation.blasts if b.strike is not own.strike and not b.is_rival]
    for blast in others[:MOST_OTHER_STRIKES]:
        if a_metre * world.between(own.strike.at, blast.strike.at)[1] > width / 3:
            reach = a_metre * simulation.outermost_m(blast)
            yield from patch(*blast.strike.at, 5 * reach, SHEET_PIXELS)


def _painted_box(
    ground: Ground, metres_a_degree: float, box: Box, size: tuple[int, int], dark: bool
) -> Image.Image:
    """Its outermost pixels lie on the box's edges, so that neighbours agree there."""
    lon = np.linspace(box.west, box.east, size[0])
    lat = np.linspace(box.north, box.south, size[1])[:, None]
    metres_a_pixel = metres_a_degree * (box.north - box.south) / size[1]
    return Image.fromarray(ground.paint(lat, lon, metres_a_pixel, dark=dark))


def _painted_patch(
    ground: Ground, world: World, patch: Patch, side: int, dark: bool
) -> Image.Image:
    """It fades out at its edges, into the coarser one beneath."""
    half, shares = patch.part.east, np.linspace(-1, 1, side)
    lon, lat = patch.chart.unproject(*np.meshgrid(half * shares, -half * shares))
    colours = ground.paint(lat, lon, 2 * half / side * world.widest_m / 180, dark=dark)
    fade = np.minimum((1 - np.abs(shares)) / FADED_SHARE, 1)
    return Image.fromarray(np.dstack([colours, (255 * np.outer(fade, fade)).astype(np.uint8)]))


def _address(image: Image.Image) -> str:
    return data_url("image/webp", _saved(image, "WEBP", quality=85, method=1))


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
