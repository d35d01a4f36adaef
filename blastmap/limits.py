"""How much blastmap takes on. Past these it refuses at once, instead of grinding."""

from typing import NamedTuple

from blastmap.errors import BlastmapError


class Limit(NamedTuple):
    most: int
    what: str
    remedy: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise BlastmapError(f"The limit is {self.most:,} {self.what}. {self.remedy}")

    def counting(self, things: object) -> object:
        """As a validator, which refuses a long list before anything in it is read."""
        if isinstance(things, list | tuple):
            self.check(len(things))
        return things


MB = 1_000_000

STRIKES = Limit(20_000, "strikes", "Split them over several files.")
TOKENS = Limit(100_000, "tokens", "Split them over several files.")
EXPOSURES = Limit(2_000_000, "pairs of a strike and a token in its reach", "Use fewer of either.")
LISTED = Limit(1_000_000, "effects in one list", "Ask for totals, or use fewer strikes or tokens.")
ROLLED = Limit(500_000, "effects rolled at once", "Leave out the seed, or use fewer tokens.")
LOG_ENTRIES = Limit(200_000, "entries in the log", "Play less time, or with fewer tokens.")
HOT_ZONES = Limit(2_000, "hot zones", "Use fewer.")
PLACE_POINTS = Limit(500_000, "points in all places together", "Delete or simplify some.")
PATH_POINTS = Limit(2_000, "points in a route or a hot zone", "Simplify it.")
WALLS = Limit(20_000, "straight lengths of wall", "Crop the map, or simplify its walls.")
WALLED_STRIKES = Limit(2_000, "strikes among walls", "Split them over several files.")

FILE_MB = Limit(50, "MB a file", "Use a smaller one.")
UNPACKED_MB = Limit(200, "MB once unpacked", "Save only the sheet or layer that is needed.")
CELLS = Limit(5_000_000, "cells in a table", "Remove the rows and columns that are not needed.")
JSON_PARTS = Limit(4_000_000, "lists and objects in a JSON file", "Simplify it.")
XML_TAGS = Limit(6_000_000, "tags and attributes in a KML or ODS file", "Simplify it.")
RULE_TABLE_KB = Limit(200, "kB for a rule table", "Start from a copy of a shipped one.")
MEGAPIXELS = Limit(100, "megapixels an image", "Scale it down.")
MAP_FILE_MB = Limit(150, "MB for a file with a map image", "Export it with a smaller image.")
# A saved scenario holds these two as text, and must itself stay within MAP_FILE_MB.
IMAGE_MB = Limit(75, "MB for a map image", "Save it as JPEG or WebP, or scale it down.")
LAYER_POINTS = Limit(250_000, "points in a layer", "Simplify the layer.")

TEMPLATE_STRIKES = Limit(
    200, "strikes in a template", "Make one of each, or a picture of them all."
)
PAGE_STRIKES = Limit(2_000, "strikes on a live map", f"Other formats take {STRIKES.most:,}.")
PAGE_TOKENS = Limit(2_000, "tokens on a live map", f"Other formats take {TOKENS.most:,}.")
