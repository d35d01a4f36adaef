"""The typefaces of drawn pictures: blastmap's own, then the system's for the letters it lacks."""

import os
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import platformdirs
from font_source_sans_pro import SourceSansPro, SourceSansProSemibold
from PIL import ImageFont

# No font has this, so each draws it as it draws any letter that it lacks.
_NO_LETTER = "\U0010ffff"
_PLAIN_STYLES = ("Regular", "Book", "Roman", "Medium", "W3")


def own_face(*, bold: bool) -> str:
    """Pillow's own has no accented letters."""
    return str(SourceSansProSemibold if bold else SourceSansPro)


@lru_cache(maxsize=64)
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size)


@lru_cache(maxsize=100_000)
def has(face: str, letter: str) -> bool:
    sample, box = _sample(face)
    return _look(sample, letter) != box


def system_face(letters: str, *, bold: bool) -> str | None:
    """The best installed face that has all these letters. Joiners and the like need no glyph."""
    seen = [letter for letter in letters if unicodedata.category(letter) != "Cf"]
    faces = _system_faces(bold)
    return next((face for face in faces if all(has(face, letter) for letter in seen)), None)


@cache
def _system_faces(bold: bool) -> list[str]:
    """Upright sans-serifs of the right weight come first."""
    ranks = {}
    for path in (path for folder in _folders() for path in folder.rglob("*.[oOtT][tT][fFcC]")):
        # A damaged font cannot be opened, and nor can one of pictures in fixed sizes.
        with suppress(OSError):
            family, style = map(str, _sample(str(path))[0].getname())
            is_odd = any(word in family for word in ("Mono", "Math", "Serif"))
            is_plain = style in _PLAIN_STYLES
            # macOS has a font with a box for every letter.
            if "LastResort" not in family:
                ranks[str(path)] = (is_odd, not (bold and style == "Bold"), not is_plain, family)
    return sorted(ranks, key=lambda face: (ranks[face], face))


def _folders() -> list[Path]:
    data = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
    roots = [os.environ.get(name) for name in ("WINDIR", "LOCALAPPDATA")]
    windows = [
        Path(root, to) for root in roots if root for to in ("Fonts", "Microsoft/Windows/Fonts")
    ]
    others = ("~/.fonts", "~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts")
    return [
        *(Path(root, "fonts") for root in (*data, platformdirs.user_data_dir())),
        *(Path(folder).expanduser() for folder in others),
        *windows,
    ]


@cache
def _sample(face: str) -> tuple[ImageFont.FreeTypeFont, bytes]:
    """A small size of a face, and how it shows a missing letter."""
    sample = ImageFont.FreeTypeFont(face, 16, layout_engine=ImageFont.Layout.BASIC)
    return sample, _look(sample, _NO_LETTER)


def _look(sample: ImageFont.FreeTypeFont, letter: str) -> bytes:
    return f"{sample.getlength(letter)} ".encode() + bytes(sample.getmask(letter))
