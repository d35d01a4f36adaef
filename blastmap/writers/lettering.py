"""A line of text in any script. Pillow shapes and orders text only within one face."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from PIL import ImageDraw, features

from blastmap.errors import quoted
from blastmap.writers.fonts import font, has, own_face, system_face

Ink = str | int | tuple[int, ...]
# What stands on either side of this has its own direction.
SEPARATOR = " · "
_CAN_SHAPE = features.check("raqm")
# Unicode's classes of direction as Left, Right, Number, Mark, Spacer, or else a Break.
_WAYS = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "NSM": "M"}
_WAYS |= dict.fromkeys(("WS", "CS", "ES"), "S")


class Run(NamedTuple):
    text: str
    face: str
    is_leftward: bool

    @property
    def direction(self) -> Literal["rtl"] | None:
        return "rtl" if self.is_leftward and _CAN_SHAPE else None


class Lettering:
    def __init__(self, text: str, size: int, *, bold: bool = True) -> None:
        self.size, self.bold = size, bold
        self.runs = list(_runs(unicodedata.normalize("NFC", text), bold))
        """From left to right."""
        self.widths = [
            font(run.face, size).getlength(run.text, direction=run.direction) for run in self.runs
        ]
        self.width = sum(self.widths)

    def draw(
        self, draw: ImageDraw.ImageDraw, left: float, baseline: float, ink: Ink, stroke: int = 0
    ) -> None:
        for run, width in zip(self.runs, self.widths, strict=True):
            face, spot = font(run.face, self.size), (left, baseline)
            draw.text(spot, run.text, ink, face, "ls", direction=run.direction, stroke_width=stroke)
            left += width

    def label(
        self, draw: ImageDraw.ImageDraw, x: float, y: float, ink: Ink, halo: Ink, halo_width: int
    ) -> None:
        """Draw it centred on a spot."""
        ascent, descent = font(own_face(bold=self.bold), self.size).getmetrics()
        start = x - self.width / 2, y + (ascent - descent) / 2
        self.draw(draw, *start, halo, halo_width)
        self.draw(draw, *start, ink)


def lettering_faults(texts: Iterable[str]) -> list[str]:
    """What this computer cannot letter rightly, and the remedy."""
    own, faults = own_face(bold=True), []
    letters = dict.fromkeys(unicodedata.normalize("NFC", " ".join(" ".join(texts).split())))
    foreign = [letter for letter in letters if not has(own, letter)]
    if missing := "".join(each for each in foreign if not system_face(each, bold=True)):
        faults.append(
            f"No installed font has {quoted(missing)}, so the picture shows boxes instead. "
            "Install one that has, such as a Noto font, and start blastmap again."
        )
    if not _CAN_SHAPE and any(map(_needs_shaping, foreign)):
        faults.append(
            "Without the FriBiDi library, the picture has scripts such as Arabic, Hebrew and Thai "
            "unjoined or in the wrong order. Install it, and start blastmap again."
        )
    return faults


def _needs_shaping(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL", "NSM")


def _runs(text: str, bold: bool) -> Iterator[Run]:
    if text.isascii():
        yield Run(text, own_face(bold=bold), False)
        return
    for phrase in re.split(f"({SEPARATOR})", text):
        for stretch, is_leftward in _stretches(phrase):
            runs = [Run(part, face, is_leftward) for part, face in _by_face(stretch, bold)]
            yield from reversed(runs) if is_leftward else runs


def _stretches(phrase: str) -> list[tuple[str, bool]]:
    """Its parts of one direction, from left to right. Its first letter says how the whole runs."""
    ways = "".join(_WAYS.get(unicodedata.bidirectional(letter), "B") for letter in phrase)
    is_leftward = ways.lstrip("NSB").startswith("R")
    # A part that runs against the rest keeps its last letter's marks, and a number after it.
    own, other = "RL" if is_leftward else "LR"
    against = f"({other}(?:[^{own}]*{other})?M*(?:[SN]*N)?)"
    stretches, start = [], 0
    for index, part in enumerate(re.split(against, ways)):
        stretches.append((phrase[start : start + len(part)], is_leftward != bool(index % 2)))
        start += len(part)
    return stretches[::-1] if is_leftward else stretches


def _by_face(text: str, bold: bool) -> Iterator[tuple[str, str]]:
    """A word stays in one face if any has it all, since letters join only within a face."""
    own = own_face(bold=bold)
    for is_own, letters in groupby(text, lambda letter: has(own, letter)):
        word = "".join(letters)
        if face := own if is_own else system_face(word, bold=bold):
            yield word, face
        else:
            for face, some in groupby(word, lambda letter: system_face(letter, bold=bold)):
                yield "".join(some), face or own
