"""A throw that misses."""

import math
import secrets

from blastmap.errors import BlastmapError
from blastmap.scenario.edits.walls import Scatter
from blastmap.scenario.typed import read_margin
from blastmap.workspace.tab import Command, Tab

DIRECTIONS = (
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west",
)  # fmt: skip


class Miss(Command):
    """By a typed length, in a direction thrown on a d8. A bare number is in the game's own unit."""

    strike: str
    value: str = ""

    def run(self, tab: Tab) -> None:
        if not self.value:
            return
        before, face = tab.scenario.selecting(self.strike), secrets.randbelow(len(DIRECTIONS))
        metres = read_margin(before, self.value)
        if not metres:
            raise BlastmapError("A miss by nothing is a hit. Give a length, such as 3 yd.")
        tab.do(Scatter(strike=self.strike, metres=metres, bearing=face * 360 / len(DIRECTIONS)))
        landed = tab.scenario.find_strike(self.strike).at
        _, went_m = before.surface.between(before.strike.at, landed)
        told = f"It goes {before.show_distance(went_m)} {DIRECTIONS[face]}"
        tab.cue("remark", told + ("." if math.isclose(went_m, metres) else ", and hits a wall."))
