"""Real worlds, from shipped pictures in grey."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from blastmap.files import shipped
from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain.craters import craters
from blastmap.geometry.terrain.ground import Ground, Pixels
from blastmap.geometry.terrain.lighting import north_west, shading
from blastmap.geometry.terrain.noise import Field, on_sphere

# What black and white become, in the light theme and the dark.
_TONES = np.array([[(200, 201, 205), (252, 250, 245)], [(24, 26, 31), (84, 85, 87)]], np.float32)
# Invented craters are at most about a pixel of the picture across. This is in the world's radii.
_INVENTED = 0.008


@dataclass(frozen=True)
class Photograph(Ground):
    """Its picture runs east from 180 degrees west, and south from the north pole."""

    name: str
    radius_m: float
    source: str

    @property
    def key(self) -> str:
        return self.name

    @property
    def credit(self) -> str:
        return f"{self.source} · small craters invented"

    def _colours(self, lat: Floats, lon: Floats, metres_a_pixel: Floats, dark: bool) -> Field:
        black, white = _TONES[int(dark), :, :, None]
        points, pixel = on_sphere(lat, lon), (metres_a_pixel / self.radius_m).astype(np.float32)
        walls, dust = craters(0, 0.9, points, pixel, north_west(points), _INVENTED)
        ground = black + (white - black) * _brightness(_picture(self.name), lat, lon)
        colours: Field = ground + shading(1.3 * walls + 0.3 * dust, dark)
        return colours


@cache
def _picture(name: str) -> Pixels:
    from PIL import Image

    with Image.open(shipped(f"data/worlds/{name}.jpg")) as picture:
        return np.asarray(picture)


def _brightness(picture: Pixels, lat: Floats, lon: Floats) -> Field:
    """From 0 to 1, blending the four nearest pixels."""
    height, width = picture.shape
    row, down = np.divmod(np.clip((90 - lat) / 180 * height - 0.5, 0, height - 1.001), 1)
    column, right = np.divmod((lon + 180) / 360 * width - 0.5, 1)
    rows, columns = row.astype(int), column.astype(int)
    upper, lower = (
        picture[each, columns % width] * (1 - right) + picture[each, (columns + 1) % width] * right
        for each in (rows, rows + 1)
    )
    blend: Floats = upper + (lower - upper) * down
    return (blend / 255).astype(np.float32)


PHOTOGRAPHS = {"moon": Photograph("moon", 1_737_400.0, "USGS Astrogeology, Clementine")}
