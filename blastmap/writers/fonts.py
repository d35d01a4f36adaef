"""The typeface of drawn pictures. Pillow's own has no accented letters."""

from functools import lru_cache

from font_source_sans_pro import SourceSansPro, SourceSansProSemibold
from PIL import ImageFont


@lru_cache(maxsize=32)
def font(size: int, *, bold: bool = True) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(SourceSansProSemibold if bold else SourceSansPro, size)
