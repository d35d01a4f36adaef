"""A table as rows of text, before any meaning is read into them."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from blastmap import limits
from blastmap.errors import BlastmapError

_SEPARATORS = ",;\t|"
# No decoded text holds a lone surrogate.
_END = "\ud800"


class Sheet(NamedTuple):
    rows: Iterator[list[str]]
    separator: str = ""
    name: str = ""


class Dressed(str):
    """A number with the words that its format puts round it."""

    bare = words = ""


class Carried(Dressed):
    """A merged cell's text, in a row after its first."""


class Spill(Carried):
    """The same, in a column after its first."""


def split_text(text: str) -> list[Sheet]:
    """The tables that a text might be: it is split each usual way."""
    limits.CELLS.check(max(map(text.count, _SEPARATORS)) + max(map(text.count, "\r\n")))
    return [Sheet(_split(text, separator), separator) for separator in _SEPARATORS]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    lines = chain(io.StringIO(text, newline=""), [_END])
    number = 1
    # An open quotation swallows the rest, the end mark too, or outgrows csv's limit for a cell.
    with suppress(csv.Error):
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            yield [cell.strip() for cell in row]
            number += 1
    raise BlastmapError(f"Row {number}: A cell never ends. Check its quotation marks.")
