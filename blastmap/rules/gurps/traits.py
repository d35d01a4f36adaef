"""What the two GURPS texts need to know of a token."""

from typing import Any, Literal

from blastmap.rules.cover import Barrier
from blastmap.rules.fields import Fields, Weight, enclosed_field, field
from blastmap.rules.kinds import Category
from blastmap.rules.weapon import Target

LARGEST_SIZE = 30

_PERSON: tuple[Category, ...] = ("person",)
_MOBILE: tuple[Category, ...] = ("person", "vehicle")
_SIZE_HELP = "The GURPS size modifier: 0 for a person, +4 for a jeep."


Grade = Literal["none", "moderate", "near total"]
GRADES: dict[Barrier, Grade] = {"none": "none", "low": "moderate", "wall": "near total"}


class Body(Fields):
    dr: int = field(
        0,
        "DR",
        "Damage resistance, which comes off each hit. It counts five times against flash.",
        bounds=(0, 10**9),
    )
    hp: int = field(10, "Hit points", "For a building, those of one hex.", bounds=(1, 10**9))
    enclosed: bool = enclosed_field()
    weight: Weight = field(
        "150 lb", "Weight", "Lighter things are thrown farther.", only=_MOBILE, rare=True
    )


class NuclearTraits(Body):
    ht: int = field(
        10,
        "HT",
        "Health: rolled to save one's sight, or a vehicle's seals.",
        bounds=(1, 30),
        only=_MOBILE,
    )
    size: int = field(0, "Size", _SIZE_HELP, bounds=(-6, LARGEST_SIZE), only=("vehicle",))
    cover: Grade = field(
        "none",
        "Cover",
        "Moderate cover lowers the flash by a level. Near total cover stops flash and shrapnel.",
    )
    clothed: bool = field(
        True, "Clothed", "Clothes divide flash damage by five, but can catch fire.", only=_PERSON
    )
    looking: bool = field(
        False, "Looking at it", "Whoever looks at the flash risks lasting blindness.", only=_PERSON
    )
    debris: bool = field(
        True,
        "Among buildings",
        "Shrapnel is flying bits of town. Turn it off in open country.",
        only=_PERSON,
        rare=True,
    )
    wall: bool = field(
        False,
        "Thrown into a wall",
        "Hitting something solid adds twice the concussion damage.",
        only=_MOBILE,
        rare=True,
    )
    haze: int = field(
        0,
        "Haze",
        "The vision penalty for haze or smoke. Each point lowers the flash by a level.",
        bounds=(0, 10),
        rare=True,
    )


class ConventionalTraits(Body):
    size: int = field(0, "Size", _SIZE_HELP, bounds=(-6, LARGEST_SIZE), only=_MOBILE)
    cover: Grade = field(
        "none", "Cover", "Takes 1 or 2 off the concussion level and off a fragment's roll to hit."
    )
    to_hit_modifier: int = field(
        0,
        "Fragment modifier",
        "Any further modifier to a fragment's roll to hit, such as for lying prone.",
        bounds=(-20, 20),
        rare=True,
    )
    contact: Literal["none", "touch", "internal"] = field(
        "none",
        "Contact",
        "For a token at ground zero: the charge is touching it, or inside it.",
        rare=True,
    )


def cover_of(target: Target[Any]) -> Grade:
    """The best of the walls', its own, and that of an open vehicle or building round it."""
    grades = [GRADES[target.cover.barrier]]
    if not target.cover.is_ruled:
        is_screened = target.container and not target.container.traits.enclosed
        grades += [target.traits.cover, "moderate" if is_screened else "none"]
    return max(grades, key=list(GRADES.values()).index)


def cover_told(target: Target[Any], more: str = "") -> str:
    own, grade = GRADES[target.cover.barrier], cover_of(target)
    return target.cover.told(own + more if own == grade else f"its own {grade} cover is better")


def shell_dr(target: Target[Any]) -> int | None:
    """The DR of the vehicle or building that encloses it, if one does."""
    box = target.container
    return box.traits.dr if box and box.traits.enclosed else None


def less_dr(target: Target[Any], shell: int | None = None) -> str:
    layers = [f"DR {target.traits.dr:,}"] * bool(target.traits.dr)
    layers += [f"the walls' DR {shell:,}"] if shell else []
    return f", less {' and '.join(layers)}" if layers else ""
