"""What lies under the rings: the GM's picture, and its scale."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, field_serializer, field_validator, model_validator

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.model import Model

if TYPE_CHECKING:
    from PIL.Image import Image

BATTLE_SQUARE_M = 1.524
"""Five feet, which a battle map's square is taken for unless it says."""
Grid = Literal["none", "square", "hex rows", "hex columns"]

_FORMATS = ("PNG", "JPEG", "WEBP")
_EXIF_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)
_SRGB_CORNERS = (0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06)


class Picture(Model):
    """A map image. It is held whole, so that a scenario never points at another file."""

    content: bytes = Field(repr=False)

    @field_validator("content", mode="before")
    @classmethod
    def _from_text(cls, content: Any) -> Any:
        try:
            return base64.b64decode(content, validate=True) if isinstance(content, str) else content
        except ValueError:
            raise BlastmapError("This should be the image itself, in base64.") from None

    @field_serializer("content", when_used="json")
    def _to_text(self, content: bytes) -> str:
        return base64.b64encode(content).decode()

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        limits.IMAGE_MB.check(len(self.content) / limits.MB)
        with self._opened() as image:
            limits.MEGAPIXELS.check(image.width * image.height / 1e6)
            # A JPEG can be tried at a fraction of its size, and a PNG by its checksums.
            image.draft(None, (1, 1))
            image.verify() if image.format == "PNG" else image.load()
        return self

    @cached_property
    def size(self) -> tuple[int, int]:
        """Width and height, upright: a phone's photo may be stored on its side."""
        with self._opened() as image:
            return image.size[::-1] if _orientation(image) in _ON_ITS_SIDE else image.size

    @cached_property
    def for_browsers(self) -> bytes:
        """The content; or, if a browser might show it otherwise, its `pixels` saved afresh."""
        with self._opened() as image:
            if _is_plain(image):
                return self.content
        kind, saved = self.mime.removeprefix("image/"), io.BytesIO()
        pixels = self.pixels(max(self.size)).copy()
        pixels.info = {}
        pixels.save(saved, kind, quality=95, subsampling=0, compress_level=3, method=0)
        return saved.getvalue()

    @property
    def mime(self) -> str:
        return {b"\x89": "image/png", b"R": "image/webp"}.get(self.content[:1], "image/jpeg")

    def pixels(self, at_least: int) -> "Image":
        """Upright, in sRGB. A JPEG is decoded no larger than it takes for sides of `at_least`."""
        from PIL import ImageOps

        with self._opened() as image:
            image.draft("RGB", (at_least, at_least))
            if _orientation(image) != 1:
                image = ImageOps.exif_transpose(image)
            return _in_srgb(_in_8_bits(image) if image.mode.startswith("I") else image)

    @contextmanager
    def _opened(self) -> Iterator["Image"]:
        from PIL import Image

        try:
            with warnings.catch_warnings(action="ignore"):
                yield Image.open(io.BytesIO(self.content), formats=_FORMATS)
        except Image.DecompressionBombError:
            limits.MEGAPIXELS.check(float("inf"))
        except BlastmapError:
            raise
        except (OSError, SyntaxError, ValueError, IndexError):
            raise BlastmapError("This is not a whole PNG, JPEG or WebP image.") from None


def _orientation(image: "Image") -> int:
    return image.getexif().get(_EXIF_ORIENTATION, 1) if "exif" in image.info else 1


def _profile(image: "Image") -> bytes | None:
    """Its colour profile, unless that is the usual one."""
    profile: bytes = image.info.get("icc_profile") or b""
    return profile if profile and b"sRGB" not in profile.replace(b"\0", b"") else None


def _is_plain(image: "Image") -> bool:
    return (
        image.mode in ("1", "L", "LA", "P", "RGB", "RGBA")
        and _orientation(image) == 1
        and not _profile(image)
        and round(image.info.get("gamma", 0.45), 2) == 0.45
        and image.info.get("chromaticity", _SRGB_CORNERS)[2:] == _SRGB_CORNERS[2:]
        and not getattr(image, "is_animated", False)
    )


def _in_8_bits(image: "Image") -> "Image":
    """Pillow would clip 16-bit greys at 255, and not scale them."""
    import numpy as np
    from PIL import Image

    levels = np.asarray(image)
    grey = Image.fromarray((levels >> 8).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return grey


def _in_srgb(image: "Image") -> "Image":
    from PIL import ImageCms

    mode, profile = "RGBA" if image.has_transparency_data else "RGB", _profile(image)
    if profile:
        source = image if image.mode in ("CMYK", mode) else image.convert(mode)
        # A profile that is damaged, or is for another kind of picture, is passed over.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            made = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode=mode)
            return made or source
    return image if image.mode == mode else image.convert(mode)


class Scale(Model):
    """How large a flat map is, and the grid on it."""

    metres_per_pixel: float = Field(default=1.0, ge=1e-6, le=1e9)
    pixels_per_square: float = Field(default=70.0, ge=1, le=10_000)
    grid: Grid = "none"
    measured: bool | None = None
    """By the ruler, so that a change to the grid leaves the size of a pixel alone."""

    @property
    def square_m(self) -> float:
        return self.metres_per_pixel * self.pixels_per_square

    def with_square(self, metres: float) -> Self:
        if self.measured:
            return self.but(pixels_per_square=metres / self.metres_per_pixel)
        return self.but(metres_per_pixel=metres / self.pixels_per_square)

    def with_pixels(self, pixels: float) -> Self:
        """With so many to a square."""
        regridded = self.but(pixels_per_square=pixels)
        return regridded if self.measured else regridded.with_square(self.square_m)
