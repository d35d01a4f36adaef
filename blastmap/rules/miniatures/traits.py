"""What the miniatures rules need to know of a round, and of a token."""

from typing import Literal

from pydantic import ValidationInfo, field_validator

from blastmap.errors import BlastmapError, either, quoted
from blastmap.rules import lingering
from blastmap.rules.fields import Fields, Length, enclosed_field, field


class Options(Fields):
    turn: int = field(
        1,
        "Turn",
        "The round lands in turn 1. Later, tokens only cross the contaminated area, which shrinks "
        "after turn 15.",
        bounds=(0, 999),
        slider=30,
    )
    damper: str = field(
        "none",
        "Damper",
        "The tech level of a damper that is rolled against the round when it arrives.",
    )
    inch: Length = field(
        "100 m",
        "One inch is",
        "The ground that one inch of table stands for.",
        above_zero=True,
        rare=True,
    )
    cleaned: bool = field(
        False, "Cleaned by a damper", "A damper has made the area safe for good.", rare=True
    )
    troop_quality: Literal["d6", "d8", "d10", "d12"] = field(
        "d8", "Damper crew's quality", "The troop quality (TQ) die of the damper's crew.", rare=True
    )

    @field_validator("damper", mode="before")
    @classmethod
    def _in_the_table(cls, value: object, info: ValidationInfo) -> str:
        assert info.context
        word, known = (
            str(value).upper().removeprefix("TL").strip(),
            info.context.suggestions("damper"),
        )
        name = "none" if word == "NONE" else f"TL {word}"
        if name not in known:
            raise BlastmapError(f"{quoted(value)} is not a damper. Use {either(known)}.")
        return name


class Traits(Fields):
    sealed: bool | None = field(
        None,
        "Protected",
        "In a combat environment suit, combat armour, battle dress, a vacc suit or a sealed "
        "vehicle, and so safe from contamination.",
    )
    turns: int = field(
        2,
        "Turns in the area",
        "How many turns it stays on contaminated ground.",
        bounds=(0, 10**6),
    )
    witness: bool | None = lingering.witness_field()
    enclosed: bool = enclosed_field(rare=True)
