"""Images laid on a globe pixel by pixel, so in any projection."""

import math

import numpy as np
from PIL import Image

from blastmap.geometry.azimuthal import Patch
from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain import Ground
from blastmap.scenario import Picture
from blastmap.writers.png.canvas import ZOOM, Canvas

MOST_GROUND_PIXELS, MOST_PICTURE_PIXELS = 2_000_000, 3_000_000


def paint_ground(canvas: Canvas, ground: Ground) -> None:
    size = _size(canvas, min(MOST_GROUND_PIXELS, math.prod(canvas.size) // ZOOM**2))
    lon, lat = canvas.points_under(size)
    metres_a_pixel = canvas.metres_a_pixel(0, 1) * canvas.size[1] / size[1]
    colours = ground.paint(np.clip(lat, -90, 90), lon, metres_a_pixel, dark=False)
    _paste(canvas, Image.fromarray(np.dstack([colours, np.uint8(255) * (np.abs(lat) <= 90)])))


def wrap_picture(canvas: Canvas, picture: Picture) -> None:
    """A picture of the whole world."""
    lon, lat = canvas.points_under(_size(canvas, MOST_PICTURE_PIXELS))
    across, down = (lon + 180) % 360 / 360, (90 - lat) / 180
    _paste(canvas, _sampled(picture, 180 * -canvas.stretch[1], across, down))


def pin_picture(canvas: Canvas, picture: Picture, patch: Patch) -> None:
    lon, lat = canvas.points_under(_size(canvas, MOST_PICTURE_PIXELS))
    across, down = patch.shares(np.dstack([lon, lat]))
    height = (patch.part.north - patch.part.south) * -canvas.stretch[1]
    _paste(canvas, _sampled(picture, height, np.where(np.abs(lat) <= 90, across, -1), down))


def _size(canvas: Canvas, most_pixels: int) -> tuple[int, int]:
    share = min(1, math.sqrt(most_pixels / math.prod(canvas.size)))
    return math.ceil(canvas.size[0] * share), math.ceil(canvas.size[1] * share)


def _sampled(picture: Picture, height: float, across: Floats, down: Floats) -> Image.Image:
    """Its colours at shares of its width and height, where it is shown so many pixels high."""
    image = picture.pixels(math.ceil(height))
    image = image.reduce(max(1, int(image.height / max(height, 1))))
    source, (width, rows) = np.asarray(image), image.size
    inside = (np.abs(across - 0.5) <= 0.5) & (np.abs(down - 0.5) <= 0.5)
    x = np.clip(across[inside] * width - 0.5, 0, width - 1).astype(np.float32)
    y = np.clip(down[inside] * rows - 0.5, 0, rows - 1).astype(np.float32)
    left, top = x.astype(int), y.astype(int)
    right, bottom = np.minimum(left + 1, width - 1), np.minimum(top + 1, rows - 1)
    x, y = x[:, None] % 1, y[:, None] % 1
    upper, lower = (source[row, left] * (1 - x) + source[row, right] * x for row in (top, bottom))
    pixels = np.zeros((*inside.shape, 4), np.uint8)
    pixels[inside, 3] = 255
    pixels[inside, : source.shape[2]] = upper * (1 - y) + lower * y + 0.5
    return Image.fromarray(pixels)


def _paste(canvas: Canvas, image: Image.Image) -> None:
    image = image.resize(canvas.size, Image.Resampling.BICUBIC)
    canvas.image.paste(image, mask=image)
