"""The worlds of a Traveller sector, in the formats of travellermap.com/doc/fileformats."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import parse_globe
from blastmap.limits import Limit
from blastmap.units import counted, plain_signs

LINES = Limit(10_000, "lines in a sector file", "Give one sector at a time.")
LONGEST_LINE, LONGEST_NAME = 2000, 150
# A heading, or the first world, comes within so many lines that are not comments.
LONGEST_PREAMBLE = 100
MOST_NAMED = 3

_UWP = r"[0-9A-Z?]{7}-[0-9A-Z?]"
# Old files have no heading, and may leave no gap after a name. Some have the hex first.
_OLD_LINES = (
    re.compile(rf"(?P<name>[^\t]*?)\t*(?P<hex>\d{{4}})\s+(?P<uwp>{_UWP})(?:\s|$)"),
    re.compile(rf"\s*(?P<hex>\d{{4}})\s(?P<name>[^\t]*?)\s(?P<uwp>{_UWP})(?:\s|$)"),
)
_HINT = re.compile(rf"\buwp\b|\s{_UWP}(?!\S)", re.IGNORECASE)
# A table of strikes or tokens may note each one's world.
_OF_PIECES = frozenset({"lat", "latitude", "x", "at", "place", "distance", "yield", "kind"})
_RULER = re.compile(r"-+( +-+){2,}+ *")


class ListedWorld(NamedTuple):
    name: str
    hex: str
    uwp: str

    @property
    def text(self) -> str:
        """As it would be typed."""
        return f"{self.name or self.hex} {self.uwp}".strip()


def read_sector(text: str) -> tuple[list[ListedWorld], list[str]] | None:
    """Its worlds by name, and notes on any that were left out. None if it is not a sector."""
    if not _HINT.search(text, 0, 100_000):
        return None
    lines = [line[:LONGEST_LINE] for line in re.split(r"\r\n?|\n", text, maxsplit=2 * LINES.most)]
    lines = [line for line in lines if line.strip() and not line.startswith(("#", "$", "@"))]
    listed = _under_a_heading(lines)
    if listed is None and not (listed := _without_a_heading(lines)):
        return None
    LINES.check(len(lines))
    worlds, unknown = list[ListedWorld](), list[ListedWorld]()
    for world in map(_tidied, listed):
        (worlds if _is_known(world) else unknown).append(world)
    if not worlds:
        raise BlastmapError("This sector lists no world with a whole UWP, such as A788899-C.")
    worlds.sort(key=lambda world: (not world.name, world.name.casefold(), world.hex))
    return worlds, [_left_out(unknown)] if unknown else []


def _under_a_heading(lines: Sequence[str]) -> list[ListedWorld] | None:
    for start, line in enumerate(lines[:LONGEST_PREAMBLE]):
        if "uwp" not in line.lower():
            continue
        for rows in _splittings(lines[start:]):
            heading = [cell.strip().lower() for cell in next(rows)]
            if {"hex", "uwp"} <= {*heading} and _OF_PIECES.isdisjoint(heading):
                records = (dict(zip(heading, row, strict=False)) for row in rows)
                found = (ListedWorld(*(r.get(k, "") for k in ListedWorld._fields)) for r in records)
                return [world for world in found if "".join(world).strip()]
    return None


def _splittings(lines: Sequence[str]) -> Iterator[Iterator[list[str]]]:
    """In the columns that a row of dashes marks out; at tabs; or as a spreadsheet saves it."""
    if len(lines) > 1 and _RULER.fullmatch(lines[1]):
        starts = [dashes.start() for dashes in re.finditer("-+", lines[1])]
        columns = list(map(slice, starts, [*starts[1:], None]))
        yield ([line[column] for column in columns] for line in (lines[0], *lines[2:]))
    for separator in "\t,;":
        # Line by line, so that a stray quotation mark cannot swallow the next world.
        yield (next(csv.reader([line], delimiter=separator)) for line in lines)


def _without_a_heading(lines: Sequence[str]) -> list[ListedWorld]:
    """Nothing, unless most lines after the first world are worlds too, and it is no table."""
    if lines and _OF_PIECES.intersection(re.split(r" *[,;\t] *", lines[0].strip().lower())):
        return []
    matches = [_OLD_LINES[0].match(line) or _OLD_LINES[1].match(line) for line in lines]
    first = next((n for n, match in enumerate(matches[:LONGEST_PREAMBLE]) if match), None)
    worlds = [ListedWorld(**match.groupdict()) for match in matches if match]
    return worlds if first is not None and 2 * len(worlds) > len(lines) - first else []


def _tidied(world: ListedWorld) -> ListedWorld:
    """Old files end some names with a point or a plus, and put the hex for a missing one."""
    name, hex, uwp = ("".join(filter(str.isprintable, plain_signs(part))) for part in world)
    name, hex = name.rstrip(".+ ")[:LONGEST_NAME], hex.zfill(4) if hex.isdigit() else ""
    return ListedWorld("" if name == hex else name, hex, uwp.upper())


def _is_known(world: ListedWorld) -> bool:
    try:
        parse_globe(world.uwp)
        parse_globe(world.text)
    except BlastmapError:
        return False
    return bool(re.fullmatch(r"\w{7} ?-? ?\w?", world.uwp))


def _left_out(worlds: Sequence[ListedWorld]) -> str:
    named = ", ".join(quoted(world.text) for world in worlds[:MOST_NAMED])
    more = " and others" * (len(worlds) > MOST_NAMED)
    return f"Left out {counted(len(worlds), 'world')} with an unknown or faulty UWP: {named}{more}."
