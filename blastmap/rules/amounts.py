"""Damage and doses, as the rulebooks round and say them."""

from blastmap.units import round_down, show_number

# House rules can multiply without end, and JSON holds no whole number over 64 bits.
MOST_POINTS = 10**18


def whole(amount: float) -> int:
    """Final injury or a final dose, which rounds down."""
    return min(round_down(amount), MOST_POINTS)


def counted(amount: float, unit: str) -> str:
    """An amount and its unit.

    >>> counted(1, "rad"), counted(2500, "rad")
    ('1 rad', '2,500 rads')
    """
    number = show_number(amount)
    return f"{number} {unit}{'s' * (number != '1')}"
