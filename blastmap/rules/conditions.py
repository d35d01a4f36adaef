"""The states that more than one rulebook, or a token's total, speaks of.

An outcome may also leave a condition of its rulebook's own, such as `unsealed`.
"""

UNHARMED = "unharmed"
OUT_OF_HIT_POINTS = "out of hit points"
DEAD = "dead"
DESTROYED = "destroyed"
SICK = "sick"
