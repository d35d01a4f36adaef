"""Filling in a family that one rulebook lacks from the table of another."""

from typing import Any

from blastmap.rules.book import AnyRulebook
from blastmap.rules.effects import Family
from blastmap.rules.fields import field
from blastmap.units import show_yield


def borrow_field() -> Any:
    return field(
        True,
        "Borrow missing rings",
        "Traveller prints no radiation radius and GURPS no crater, so each uses the other's.",
        rare=True,
    )


def why_absent(family: Family, lender: AnyRulebook, kt: float, *, borrow: bool) -> str:
    """Why a family cannot be borrowed, or nothing if it can."""
    if not borrow:
        return f"No {family}: these rules print none, and borrowing is off."
    if lender.span and not lender.covers(kt):
        low, high = map(show_yield, lender.span)
        return (
            f"No {family}: these rules print none, and the {lender.title} table covers only "
            f"{low} to {high}."
        )
    return ""
