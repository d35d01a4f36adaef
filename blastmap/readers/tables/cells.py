"""The rows under a header: their decimal marks and units, and faults by row and column."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeVar

from blastmap.errors import BlastmapError, quoted
from blastmap.limits import Limit
from blastmap.readers.tables.columns import AREAS, Header, option_specs, trait_specs
from blastmap.readers.tables.sheets import Carried, Dressed, Spill

T = TypeVar("T")

MOST_FAULTS = 1000
_WORDS = frozenset({"name", "wkt", "place", "burst", "rules", "kind", "inside", *AREAS})
# Never so large that a mark in them could group thousands.
_ANGLES = frozenset({"lat", "lon", "bearing"})
_AS_WRITTEN = _WORDS | _ANGLES
# Such as 1,500 and 1.500: fifteen hundred, or one and a half.
_EITHER_WAY = re.compile(r"[^\w.,]?[1-9]\d{0,2}([.,])\d{3}(?![\d.,])")
_DECIMAL = re.compile(r"[^\w.,]?\d*([.,])\d+(?![\d.,])")
_BARE_NUMBER = re.compile(r"[^\w.,]?[\d.,\s'’]+(?:[eE][+-]?\d+)?")
_COUNTED = re.compile(r"px|pixels?|rads?|kills?", re.IGNORECASE)
_TOTAL = re.compile(r"((grand|sub)[ -]?)?totals?:?", re.IGNORECASE)


class Row(NamedTuple):
    table: "Rows"
    number: int
    texts: dict[str, str]
    overflows: bool

    def read(self, key: str, parse: Callable[[str], T]) -> T:
        text = self.texts[key]
        try:
            if not text:
                raise BlastmapError("This is empty.")
            return parse(text if key in _AS_WRITTEN else self.table.as_typed(key, text))
        except BlastmapError as error:
            raise self.fault(key, error) from None

    def optional(self, key: str, parse: Callable[[str], T], otherwise: T) -> T:
        return self.read(key, parse) if self.texts.get(key) else otherwise

    def fault(self, key: str, error: BlastmapError) -> BlastmapError:
        """An error put down to one of this row's cells."""
        heading = self.table.header.columns[key].heading
        return BlastmapError(f"column {quoted(heading)}: {' '.join(str(error).splitlines())}")


class Rows:
    """Every row is gathered before any is read, since one row can settle another's decimal mark."""

    def __init__(self, header: Header, limit: Limit) -> None:
        self.header = header
        self.notes = list[str]()
        specs = option_specs() | trait_specs()
        self._wholes = {key for key, spec in specs.items() if spec.form == "whole"}
        if header.unused:
            self.notes.append(f"Columns not used: {', '.join(map(quoted, header.unused[:12]))}.")
        self._rows = list(islice(self._gather(), limit.most + 1))
        limit.check(len(self._rows))
        if not self._rows:
            raise BlastmapError("There are no rows under the header.")
        self._marks = {
            mark for key in header.columns.keys() - _WORDS for mark in self._marks_in(key)
        }

    def convert(self, build: Callable[[Row, int], T]) -> tuple[T, ...]:
        """Build something from each row and its count, or report every faulty row."""
        built, faults = list[T](), list[str]()
        for count, row in enumerate(self._rows, start=1):
            try:
                if row.overflows:
                    raise BlastmapError(self._overflow())
                built.append(build(row, count))
            except BlastmapError as error:
                faults += (f"Row {row.number}, {line}" for line in str(error).splitlines())
                if len(faults) >= MOST_FAULTS:
                    break
        if faults:
            raise BlastmapError.listing(faults)
        return tuple(built)

    def drop_unless(self, key: str, parse: Callable[[str], object], why: str) -> None:
        """Pass over a column in which no cell can be read, since it must mean something else."""
        filled = [row for row in self._rows if row.texts.get(key)]
        for row in filled:
            with suppress(BlastmapError):
                row.read(key, parse)
                return
        for row in filled:
            row.texts[key] = ""
        if filled:
            self.notes.append(f"{quoted(self.header.columns[key].heading)} was not used: {why}.")

    def as_typed(self, key: str, text: str) -> str:
        """A cell as it would be typed alone: its decimal mark settled, its column's unit added."""
        if isinstance(text, Dressed) and text.words and self._is_a_label(key, text.words):
            return text.bare
        if match := _EITHER_WAY.match(text):
            text = self._settle(text, match[1])
        unit = self.header.columns[key].unit
        return f"{text} {unit}" if unit and _BARE_NUMBER.fullmatch(text) else text

    def _is_a_label(self, key: str, words: str) -> bool:
        """Whether a format's words only say what is counted, as in "DR 4" and "350 px"."""
        return "%" not in words and (key in self._wholes or bool(_COUNTED.fullmatch(words)))

    def _settle(self, text: str, mark: str) -> str:
        whole, decimal = text.replace(mark, "", 1), text.replace(mark, ".", 1)
        if self._marks == {mark}:
            return decimal
        # Semicolons part the cells where commas are decimal marks.
        if "," in self._marks or (not self._marks and self.header.sheet.separator == ";"):
            raise BlastmapError(
                f"The mark in {quoted(text)} could group thousands or start decimals. Write "
                f"{quoted(whole)}, or use more or fewer than three decimals."
            )
        return text

    def _marks_in(self, key: str) -> Iterator[str]:
        """The decimal marks of a column's numbers that can only be read one way."""
        for text in {row.texts[key] for row in self._rows}:
            match = _DECIMAL.match(text)
            if match and (key in _ANGLES or not _EITHER_WAY.match(text)):
                yield match[1]

    def _gather(self) -> Iterator[Row]:
        header = self.header
        spans = {key: header.span(key) for key in header.columns}
        width, needed = self._width(), max(span.stop for span in spans.values())
        for number, cells in enumerate(header.sheet.rows, start=header.row + 1):
            first = next(filter(None, cells), None)
            if first is None or cells == header.headings:
                continue
            if _TOTAL.fullmatch(first):
                self.notes.append(f"Row {number} was left out, as a total.")
                continue
            cells += [""] * (needed - len(cells))
            texts = {key: _joined(cells[span]) for key, span in spans.items()}
            # Where all that is read is merged with the row above, the two are one row.
            filled = list(filter(None, texts.values()))
            if filled and all(type(text) is Carried for text in filled):
                continue
            if _is_a_band(list(texts.values())):
                self.notes.append(f"Row {number} was left out, as a heading.")
                continue
            yield Row(self, number, texts, any(cells[width:]))

    def _width(self) -> int:
        """A stray comma shifts cells along, so with commas none may lie past the last heading."""
        headings = self.header.headings
        if self.header.sheet.separator != ",":
            return len(headings)
        return max(place for place, heading in enumerate(headings, start=1) if heading)

    def _overflow(self) -> str:
        separator = self.header.sheet.separator
        mark = "a tab" if separator == "\t" else quoted(separator)
        return f"past the last column: There are more cells than headings. Quote any with {mark}."


def _joined(cells: list[str]) -> str:
    """The cells under one merged heading, such as a number and its unit."""
    more = [cell for cell in cells[1:] if cell and not isinstance(cell, Spill)]
    return " ".join([cells[0], *more]).strip() if more else cells[0]


def _is_a_band(texts: list[str]) -> bool:
    """Whether one merged cell runs across every column."""
    return len(texts) > 1 and len(set(texts)) == 1 and any(isinstance(t, Spill) for t in texts)
