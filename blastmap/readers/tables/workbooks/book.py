"""What each kind of workbook is read into."""

from collections.abc import Iterable

from blastmap import limits
from blastmap.readers.tables.sheets import Carried, Sheet, Spill

UNREADABLE = "This workbook cannot be read. Save it again as .xlsx or CSV, with no password."

Merge = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of its first cell and of its last, counted from 0."""


class Book:
    def __init__(self) -> None:
        self.sheets, self.notes = list[Sheet](), list[str]()
        self.failed = ""
        """The first cell whose formula gave an error."""
        self._cells = 0

    def count(self, cells: int) -> None:
        """Call this before making them: a small file can ask for all of memory."""
        self._cells += cells
        limits.CELLS.check(self._cells)

    def fail(self, row: int, column: int) -> None:
        self.failed = self.failed or f"{_letters(column)}{row + 1}"

    def add(self, name: str, rows: list[list[str]], merges: Iterable[Merge]) -> None:
        """Every cell of a merged range holds what the range shows."""
        width = max(map(len, rows), default=0)
        for (top, left), (bottom, right) in merges:
            if top < len(rows) and left < len(rows[top]) and (text := rows[top][left]):
                below, beside = Carried(text), Spill(text)
                below.__dict__ = beside.__dict__ = getattr(text, "__dict__", {})
                cells = [below, *[beside] * (min(right, width - 1) - left)]
                # A merge may run on below the table, where it should make no rows.
                for row in rows[top : bottom + 1]:
                    self.count(len(cells) + max(left - len(row), 0))
                    if any(row):
                        row += [""] * (left - len(row))
                        row[left : left + len(cells)] = cells
                rows[top][left] = text
        self.sheets.append(Sheet(iter(rows), name=name))


def _letters(column: int) -> str:
    """
    >>> _letters(0), _letters(26)
    ('A', 'AA')
    """
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
