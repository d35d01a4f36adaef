"""What lies under the rings: the GM's picture, its scale, and a backdrop of shapes."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import FailFast, Field, field_serializer, field_validator, model_validator

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.model import Model

if TYPE_CHECKING:
    from PIL.Image import Image

Grid = Literal["none", "square", "hex rows", "hex columns"]

_FORMATS = ("PNG", "JPEG", "WEBP")
_EXIF_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)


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
        """Width and height as a browser shows them: a phone's photo may be stored on its side."""
        with self._opened() as image:
            orientation = image.getexif().get(_EXIF_ORIENTATION) if "exif" in image.info else None
            return (image.height, image.width) if orientation in _ON_ITS_SIDE else image.size

    @property
    def mime(self) -> str:
        return {b"\x89": "image/png", b"R": "image/webp"}.get(self.content[:1], "image/jpeg")

    def pixels(self, at_least: int) -> "Image":
        """In RGB or RGBA. A JPEG is decoded no larger than it takes for sides of `at_least`."""
        from PIL import ImageOps

        with self._opened() as image:
            image.draft("RGB", (at_least, at_least))
            ImageOps.exif_transpose(image, in_place=True)
            mode = "RGBA" if image.has_transparency_data else "RGB"
            return image if image.mode == mode else image.convert(mode)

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


class Scale(Model):
    """How large a flat map is, and the grid on it."""

    metres_per_pixel: float = Field(default=1.0, ge=1e-6, le=1e9)
    pixels_per_square: float = Field(default=70.0, ge=1, le=10_000)
    grid: Grid = "none"

    @property
    def square_m(self) -> float:
        return self.metres_per_pixel * self.pixels_per_square


class Shape(Model):
    """One thing in a backdrop, in GeoJSON's coordinates."""

    form: Literal["point", "line", "area"]
    name: str = ""
    # A fault for each of a million bad points would take more memory than the points.
    paths: list[Annotated[list[tuple[float, float]], FailFast()]] = Field(
        min_length=1, fail_fast=True
    )

    @field_validator("paths")
    @classmethod
    def _not_empty(cls, paths: list[list[tuple[float, float]]]) -> Any:
        if not all(paths):
            raise BlastmapError("A path needs at least one point.")
        return paths
