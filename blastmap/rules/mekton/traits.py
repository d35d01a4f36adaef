"""What the Mekton rules need to know of a weapon, a token or a patient."""

from typing import Annotated

from pydantic import BeforeValidator

from blastmap.rules.fields import Fields, Number, as_printed_field, enclosed_field, field
from blastmap.rules.lingering import witness_field
from blastmap.units import METRES, SPELLINGS, parse_length

HEX_M = 50.0
MOST_MONTHS = 120_000
_WITH_HEXES = METRES | dict.fromkeys(SPELLINGS["hexes"], HEX_M)

Radius = Annotated[
    float,
    BeforeValidator(lambda text: parse_length(str(text), _WITH_HEXES)),
]


class Options(Fields):
    kills: Number = field(
        ..., "Kills", "The weapon's damage in Kills, such as 20.", above_zero=True
    )
    blast_radius: Radius = field(
        ..., "Blast radius", "A length such as 500 m, or 10 hexes of 50 m each.", above_zero=True
    )
    crater_radius: Radius = field(
        "0",
        "Crater radius",
        "Residual radiation lies in the crater and around it, even if the crater cannot be seen.",
    )
    months: int = field(
        0,
        "Months since",
        "At 0 the tokens are there when it goes off. Later, they only cross what is left.",
        bounds=(0, MOST_MONTHS),
        slider=36,
    )
    as_printed: bool = as_printed_field()


class Patient(Fields):
    body_type: int = field(
        6,
        "Body Type",
        "Each save is a d10, at or under this with the table's modifier.",
        bounds=(1, 30),
        only=("person",),
    )
    lifetime_rads: Number = field(
        0,
        "Rads from before",
        "Rads never leave the body: new ones are added to these.",
        bounds=(0, 10**15),
        only=("person",),
    )
    sealed: bool | None = field(
        None, "Sealed", "A sealed suit, mek or vehicle lets no radiation in."
    )


class Traits(Patient):
    turns: int = field(
        1, "Turns in the area", "Residual rads are taken every turn.", bounds=(0, 10**6)
    )
    witness: bool | None = witness_field()
    enclosed: bool = enclosed_field(rare=True)


class Source(Fields):
    rads: Number = field(0, "Rads", "The new dose.", bounds=(0, 10**15))


class Dose(Patient, Source):
    """A dose from any source, and who takes it."""
