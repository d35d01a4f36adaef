"""Tables: from bytes to sheets, to a header and its cells, to strikes and tokens."""

from blastmap.readers.tables.pieces import Holds, Imported, read_table

__all__ = ["Holds", "Imported", "read_table"]
