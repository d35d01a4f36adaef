"""Tables: from text or a workbook to sheets, to a header and its cells, to strikes and tokens."""

from blastmap.readers.tables.pieces import Holds, read_table
from blastmap.readers.tables.sheets import split_text

__all__ = ["Holds", "read_table", "split_text"]
