"""What the Traveller rules need to know of a token, or of a patient."""

from pydantic import ValidationInfo, field_validator

from blastmap.rules.fields import Fields, Number, enclosed_field, field
from blastmap.rules.kinds import Category
from blastmap.rules.traveller import shielding
from blastmap.rules.traveller.table import Shelter

_PERSON: tuple[Category, ...] = ("person",)


class Patient(Fields):
    endurance: int = field(
        7,
        "Endurance",
        "A fifth of it is added to the task against radiation.",
        bounds=(1, 99),
        lettered=True,
        only=_PERSON,
    )
    suit: str = field(
        "none",
        "Suit",
        "A suit and its tech level, such as battle dress 14. It divides the dose.",
        only=_PERSON,
    )
    behind: str = field(
        "",
        "Behind",
        "Layers of shielding against radiation, such as: 30 cm concrete + 2 cm lead. Armour can "
        "be given by its Mod from the Referee's Manual: mod 10 superdense. Left empty, a vehicle "
        "has its armour.",
        repeated=True,
    )
    retrorad_shield: bool = field(
        False,
        "Retrorad Shield",
        "A drug that eases the task against radiation, if taken in the past week.",
        only=_PERSON,
        rare=True,
    )
    tech_level: int = field(
        12,
        "Tech level of care",
        "Decides which treatments can be had.",
        bounds=(0, 33),
        lettered=True,
        only=_PERSON,
        rare=True,
    )
    medical: int = field(
        1, "Medic's skill", "Added to treatment tasks.", bounds=(0, 20), only=_PERSON, rare=True
    )
    education: int = field(
        7,
        "Medic's Education",
        "A fifth of it is added to treatment tasks.",
        bounds=(0, 99),
        lettered=True,
        only=_PERSON,
        rare=True,
    )

    @field_validator("suit", "behind")
    @classmethod
    def _in_the_table(cls, text: str, info: ValidationInfo) -> str:
        read = shielding.suit_divisor if info.field_name == "suit" else shielding.tenfolds
        assert info.context
        read(text, info.context.table.radiation)
        return text


class Traits(Patient):
    shelter: Shelter = field(
        "open",
        "Shelter",
        "Any shelter stops the 9D blast. A robust building stops the 15D blast too.",
        only=_PERSON,
    )
    facing: bool = field(
        False,
        "Facing it",
        "In the open, inside the 12D ring, whoever faces the flash is blinded.",
        only=_PERSON,
    )
    armour: int = field(
        4,
        "Armour",
        "The blast gets in if its penetration (Pen) is at least this.",
        bounds=(0, 10**6),
        only=("vehicle",),
    )
    airborne: bool = field(
        False, "Airborne", "In the 18D ring, anything in flight is destroyed.", only=("vehicle",)
    )
    enclosed: bool = enclosed_field()
    robust: bool = field(
        False, "Robust", "The rules list damage for normal buildings only.", only=("building",)
    )


class Source(Fields):
    rads: Number = field(
        0, "Rads", "The dose before shielding. One rad is one unit.", bounds=(0, 10**15)
    )
    particle_beam: int = field(
        0,
        "Particle beam",
        "A particle accelerator's UCP factor. Each point is 10,000 units.",
        bounds=(0, 99),
        lettered=True,
        rare=True,
    )
    meson_gun: int = field(
        0,
        "Meson gun",
        "A meson gun's UCP factor. Each point is 10,000 units that no armour stops.",
        bounds=(0, 99),
        lettered=True,
        rare=True,
    )


class Dose(Patient, Source):
    """A dose from any source, and who takes it."""
