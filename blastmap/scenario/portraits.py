"""How a token looks: its colour, and a picture small enough for hundreds to be no burden."""

import base64
import hashlib
import io
import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator
from pydantic_core import CoreSchema, core_schema

from blastmap.errors import BlastmapError, quoted
from blastmap.scenario.scenery import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 96
MIME = "image/webp"
_MOST_BYTES = 20_000
# A face is nearer the top of a tall picture than the middle.
_CENTRE = (0.5, 0.2)


def parse_colour(text: str) -> str:
    """Only six hex digits come out, so a colour is safe in any markup.

    >>> parse_colour("Dark Red"), parse_colour("#0AF"), parse_colour("1e90ff")
    ('#8b0000', '#00aaff', '#1e90ff')
    """
    word = "".join(text.lower().split())
    if re.fullmatch("#?[0-9a-f]{6}", word):
        return f"#{word[-6:]}"
    from PIL import ImageColor

    if re.fullmatch("#[0-9a-f]{3}", word) or word in ImageColor.colormap:
        return "#" + bytes(ImageColor.getrgb(word)).hex()
    raise BlastmapError(f"{quoted(text)} is not a colour. Write one such as red or #1e90ff.")


Colour = Annotated[str, AfterValidator(parse_colour)]


class Portrait(str):
    """A small square WebP with nothing in it but pixels, in base64."""

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        text = core_schema.simple_ser_schema("str")
        return core_schema.no_info_plain_validator_function(parse_portrait, serialization=text)

    @property
    def content(self) -> bytes:
        return base64.b64decode(self)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.encode()).hexdigest()[:24]

    @property
    def data_url(self) -> str:
        return f"data:{MIME};base64,{self}"

    def pixels(self) -> "Image":
        return Picture(content=self.content).pixels(SIDE)


def parse_portrait(image: object) -> Portrait:
    """From a PNG, JPEG or WebP of any size, as bytes or in base64."""
    if isinstance(image, Portrait):
        return image
    if not isinstance(image, str | bytes):
        raise BlastmapError("This should be the image itself, in base64.")
    return (_remembered if len(image) < 2 * _MOST_BYTES else _made)(image)


def _made(image: str | bytes) -> Portrait:
    from PIL import ImageOps

    picture = Picture.read({"content": image})
    content = picture.content
    # Saved afresh each time that its file was opened, it would fade.
    if picture.mime != MIME or picture.size != (SIDE, SIDE) or not _is_bare(content):
        try:
            square = ImageOps.fit(picture.pixels(2 * SIDE), (SIDE, SIDE), centering=_CENTRE)
        except OSError:
            raise BlastmapError("This is not a whole PNG, JPEG or WebP image.") from None
        square.info, saved = {}, io.BytesIO()
        square.save(saved, "WEBP", quality=80)
        content = saved.getvalue()
    return Portrait(base64.b64encode(content).decode())


# The steps of a history, and the copies of a token, share one portrait.
_remembered = lru_cache(maxsize=4096)(_made)


def _is_bare(webp: bytes) -> bool:
    """Whether it is small, and has no chunk for EXIF, a profile, frames or anything else."""
    place = 12
    while webp[place : place + 4] in (b"VP8 ", b"VP8X", b"ALPH"):
        size = int.from_bytes(webp[place + 4 : place + 8], "little")
        place += 8 + size + size % 2
    return place == len(webp) <= _MOST_BYTES
