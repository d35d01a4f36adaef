"""Suits and layers of material, read from what a GM types."""

import math
import re

from blastmap.errors import BlastmapError, either, quoted
from blastmap.rules.traveller.table import Radiation
from blastmap.units import parse_length, parse_lettered, parse_number, plain_signs

MOST_DOUBLINGS = 20

_SUIT = re.compile(r"(?P<name>\D+?)[ -]*(?:tl)?[ -]*(?P<level>\d{1,2}|(?:\b|(?<=tl))[a-z])")
# A comma parts two layers unless it is inside a number.
_BETWEEN_LAYERS = re.compile(r"[;+]| and |(?<!\d),|,(?!\d)")


def _tidy(text: str) -> str:
    if len(text) > 500:
        raise BlastmapError(f"{quoted(text)} is too long. Keep it to 500 letters.")
    words = plain_signs(text).lower().replace("armor", "armour")
    return "" if words == "none" else words.replace("battledress", "battle dress")


def suit_divisor(text: str, table: Radiation) -> float:
    """A suit's divisor. A tech level that is not listed uses the next lower row."""
    if not (words := _tidy(text)):
        return 1.0
    match = _SUIT.fullmatch(words)
    if not match or match["name"] not in table.suits:
        raise BlastmapError(
            f"{quoted(text)} is not a suit. Write {either(table.suits)} and then its tech level, "
            "such as battle dress 14."
        )
    rows = table.suits[match["name"]]
    tech_level = parse_lettered(match["level"])
    listed = [level for level in rows if level <= tech_level]
    if not listed:
        raise BlastmapError(f"There is no {match['name']} below tech level {min(rows)}.")
    return rows[max(listed)]


def tenfolds(text: str, table: Radiation) -> float:
    """How many times the layers divide a dose by ten."""
    layers = (layer.strip() for layer in _BETWEEN_LAYERS.split(_tidy(text)))
    return sum(_layer_tenfolds(layer, table) for layer in layers if layer)


def armour_tenfolds(value: int, table: Radiation) -> float:
    """The same for a vehicle's armour, whose thickness grows evenly at first and then doubles."""
    armour = table.armour
    doublings = min(max(0, value - armour.even_to) / armour.points_a_doubling, MOST_DOUBLINGS)
    cm = min(value, armour.even_to) * armour.cm_a_point * math.pow(2, doublings)
    material = table.materials.get(armour.material)
    return cm / material.cm if material else 0


def _layer_tenfolds(layer: str, table: Radiation) -> float:
    name = max((name for name in table.materials if name in layer), key=len, default=None)
    if name is None:
        raise BlastmapError(
            f"{quoted(layer)} names no known material. Write a layer such as 30 cm concrete, of "
            f"{either(table.materials)}."
        )
    material = table.materials[name]
    amount = layer.replace(name, "", 1).strip().removesuffix(" of")
    if not amount:
        raise BlastmapError(f"{quoted(layer)} needs a thickness, such as 30 cm {name}.")
    if not amount.startswith("mod"):
        return parse_length(amount) * 100 / material.cm
    mod = parse_number(amount.removeprefix("mod"))
    if material.factor_a is None or mod < 0:
        raise BlastmapError(
            f"{quoted(layer)} needs a thickness: only armour has a Factor A, for a Mod above zero."
        )
    return mod * material.factor_a / material.cm
