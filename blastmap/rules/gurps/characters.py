"""A GURPS character's figures, as a token's traits."""

import math
from typing import NamedTuple

from blastmap.rules.book import AnyRulebook
from blastmap.rules.fields import Value
from blastmap.rules.gurps.traits import NuclearTraits


class Figures(NamedTuple):
    hp: float
    ht: float
    dr: float
    size: float

    def as_traits(self, notes: list[str]) -> dict[str, Value]:
        """Each is rounded down. One that is beyond the rules is brought within them, and noted."""
        return {name: _in_bounds(name, math.floor(n), notes) for name, n in self._asdict().items()}


def unused_by(book: AnyRulebook) -> list[str]:
    """A note, if these rules have no use for a character's figures."""
    if "hp" in book.trait_fields.specs():
        return []
    return [f"The figures are kept for GURPS. The {book.title} rules do not use them."]


def _in_bounds(name: str, figure: int, notes: list[str]) -> int:
    spec = NuclearTraits.specs()[name]
    least, most = spec.bounds or (figure, figure)
    kept = min(max(figure, least), most)
    if kept != figure:
        notes.append(f"{spec.label} {figure:,} is beyond the rules, and is taken as {kept:,}.")
    return kept
