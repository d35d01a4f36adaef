"""Traits for the rulebooks whose radiation lingers: who saw the blast, and who is sealed."""

from typing import Any

from blastmap.rules.fields import Values, field
from blastmap.rules.weapon import Target

ONLY_RADIATION = " In these rules, being inside keeps out only radiation."


def witness_field() -> Any:
    return field(
        None,
        "There at the blast",
        "Otherwise it comes later, and meets only what lingers. Unless you say, tokens are there "
        "until time has passed.",
        rare=True,
    )


def implied(target: Target[Any], *, is_fresh: bool) -> Values:
    return {"witness": is_fresh, "sealed": target.traits.enclosed}


def is_witness(target: Target[Any], *, is_fresh: bool) -> bool:
    return is_fresh if target.traits.witness is None else bool(target.traits.witness)


def is_sealed(target: Target[Any]) -> bool:
    own = target.traits.enclosed if target.traits.sealed is None else target.traits.sealed
    return bool(own or (target.container and is_sealed(target.container)))
