"""Rebuild data/worlds/moon.jpg from the public-domain maps of the Moon that Stellarium carries.

    apt-get download stellarium-data && dpkg -x stellarium-data_*.deb FOLDER
    python scripts/build_moon.py FOLDER

The package's copyright file gives their source, as item 4.4.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from blastmap.files import shipped

SIZE = (2048, 1024)
# The first is sharp but has no shadows, and the second shows the craters' walls.
MAPS = ("moon_4k.jpg", "moon.png")


def grey(path: Path) -> Image.Image:
    with Image.open(path) as picture:
        return ImageOps.autocontrast(picture.convert("L").resize(SIZE, Image.Resampling.LANCZOS))


def even_at_the_poles(picture: Image.Image) -> Image.Image:
    """The top and bottom rows are each one point, and any detail there would show as spokes."""
    pixels, rows = np.asarray(picture, float), np.arange(picture.height)
    detail = np.clip((np.minimum(rows, rows[::-1]) - 7) / 16, 0, 1)[:, None]
    means = pixels.mean(axis=1, keepdims=True)
    return Image.fromarray((means + detail * (pixels - means)).round().astype(np.uint8))


def main(folder: Path) -> None:
    sharp, shaded = (grey(folder / "usr/share/stellarium/textures" / name) for name in MAPS)
    moon = ImageOps.autocontrast(Image.blend(sharp, shaded, 0.55), cutoff=0.1)
    target = shipped("data/worlds/moon.jpg")
    target.parent.mkdir(exist_ok=True)
    even_at_the_poles(moon).save(target, quality=60, optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
