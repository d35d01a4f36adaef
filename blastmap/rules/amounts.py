"""Damage and doses, as the rulebooks round and say them."""

from blastmap.units import round_down

# House rules can multiply without end, and JSON holds no whole number over 64 bits.
MOST_POINTS = 10**18


def whole(amount: float) -> int:
    """Final injury or a final dose, which rounds down."""
    return min(round_down(amount), MOST_POINTS)
