"""Cells from a spreadsheet, pasted into the table of tokens."""

import csv
import io
from collections.abc import Sequence

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.readers.tables import read_table
from blastmap.readers.tables.columns import POSITIONS, find_headers
from blastmap.readers.tables.sheets import Sheet
from blastmap.scenario import Scenario, Token
from blastmap.scenario.crews import let_out, with_arrivals
from blastmap.scenario.edits import Edit
from blastmap.scenario.edits.looks import looking_like
from blastmap.scenario.edits.tokens import AddTokenAt, SetToken

Rows = list[list[str]]


class Paste(Edit):
    """All of it or none. Rows past the last token add tokens.

    Whole rows, which have headings or start with a name, replace the tokens that they cover.
    Anything else changes only the cells that it lands on.
    """

    token: str | None = None
    """The row of the first cell. None for the empty row at the end."""
    columns: tuple[str, ...]
    """The table's own, from the first cell rightward."""
    value: str = ""

    def apply(self, scenario: Scenario) -> Scenario:
        lines = csv.reader(io.StringIO(self.value, newline=""), delimiter="\t")
        try:
            rows = [[cell.strip() for cell in row] for row in lines if "".join(row).strip()]
        except csv.Error:
            raise BlastmapError("A cell never ends. Check its quotation marks.") from None
        if not rows:
            return scenario
        tokens = scenario.tokens
        start = tokens.index(scenario.find_token(self.token)) if self.token else len(tokens)
        limits.PAGE_TOKENS.check(start + len(rows) - 1)
        if len(rows) > 1 and _are_headings(rows[0]):
            return _replace_rows(scenario, start, rows)
        width = max(max(place for place, cell in enumerate(row, 1) if cell) for row in rows)
        if width > len(self.columns):
            raise BlastmapError("There are more cells than columns. Paste the headings with them.")
        is_whole = self.columns[0] == "name" and width > 1
        return _fill(scenario, start, self.columns, rows, afresh=is_whole)


def _known_columns(cells: list[str]) -> set[str]:
    # A row is only taken for a header if it says where things are.
    headers = find_headers([Sheet(iter([[*cells, "wkt"]]))])
    return {key for key, column in headers[0].columns.items() if column.place < len(cells)}


def _are_headings(cells: list[str]) -> bool:
    """They name the name's column, or two others, or the only one."""
    known = _known_columns(cells)
    return "name" in known or len(known) >= min(2, len(cells))


def _replace_rows(scenario: Scenario, start: int, rows: Rows) -> Scenario:
    end = start + len(rows) - 1
    stood = _with_rows(scenario, end).tokens[start:end]
    columns = _known_columns(rows[0])
    is_placed = any(set(keys) <= columns for keys in POSITIONS)
    if not is_placed:
        rows = [["distance", *rows[0]], *(["0", *row] for row in rows[1:])]
    elif "distance" in columns and "bearing" not in columns:
        bearings = (scenario.surface.between(scenario.strike.at, t.at)[0] % 360 for t in stood)
        cells = ["bearing", *(f"{bearing:.0f}" for bearing in bearings)]
        rows = [[cell, *row] for cell, row in zip(cells, rows, strict=True)]
    arriving = read_table([Sheet(iter(rows), "\t")], scenario, "tokens").tokens
    arriving = tuple(map(looking_like, stood, arriving))
    if not is_placed:
        # Without a distance, a row stands where the one that it covers did, or out of harm's way.
        pairs = zip(arriving, stood, strict=False)
        arriving = tuple(new.but(at=old.at, follows=old.follows) for new, old in pairs)
    others = let_out([*scenario.tokens[:start], *scenario.tokens[start + len(arriving) :]])
    arriving = tuple(with_arrivals(others, arriving)[len(others) :])
    return scenario.but(tokens=[*others[:start], *arriving, *others[start:]])


def _fill(
    scenario: Scenario, start: int, columns: Sequence[str], rows: Rows, *, afresh: bool
) -> Scenario:
    stage, faults = _with_rows(scenario, start + len(rows)), list[str]()
    tokens = list(stage.tokens)
    for place, row in enumerate(rows, start):
        token = tokens[place]
        if afresh or place >= len(scenario.tokens):
            token = Token(name=token.name, at=token.at, follows=token.follows)
        for column, cell in zip(columns, row, strict=False):
            try:
                if cell or not (afresh or column in ("name", "kind", "distance")):
                    token = SetToken(token="", name=column, value=cell).change(token, scenario)
            except BlastmapError as error:
                cause = str(error).removeprefix(f"{column}: ")
                faults.append(f"Row {place - start + 1}, {column.replace('_', ' ')}: {cause}")
        tokens[place] = looking_like(tokens[place], token) if afresh else token
    if faults:
        raise BlastmapError.listing(faults)
    return scenario.with_tokens(tokens)


def _with_rows(scenario: Scenario, count: int) -> Scenario:
    add = AddTokenAt(value=_clear(scenario))
    for _ in range(count - len(scenario.tokens)):
        scenario = add.apply(scenario)
    return scenario


def _clear(scenario: Scenario) -> str:
    """A round distance just outside the selected strike's rings."""
    rings = scenario.strike.weapon(scenario.rulebooks).rings
    metres = min(1.1 * (rings[0].radius_m if rings else 100), scenario.surface.widest_m)
    return f"{float(f'{metres:.2g}'):f} m"
