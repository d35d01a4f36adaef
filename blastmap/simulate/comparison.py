"""Two weapons, ring against ring."""

from collections import Counter
from typing import Any, NamedTuple

from blastmap.rules import FAMILIES, Family, Weapon, Zone


class Difference(NamedTuple):
    family: Family
    label: str
    first_m: float | None
    second_m: float | None

    @property
    def change(self) -> str:
        """How the second radius differs from the first."""
        if self.first_m is None or self.second_m is None:
            return "gone" if self.first_m else "new"
        share = self.second_m / self.first_m - 1
        return "same" if abs(share) < 0.005 else f"{share:+,.0%}"


def differences(first: Weapon[Any], second: Weapon[Any]) -> list[Difference]:
    """Within a rulebook like rings are paired. Across two, rings are paired by rank in a family."""
    alike = first.book is second.book
    ours, theirs = _by_role(first, alike), _by_role(second, alike)
    roles, rows = ours | theirs, []
    hazards = list(dict.fromkeys(hazard for _, hazard, _ in roles))
    for role in sorted(roles, key=lambda r: (FAMILIES.index(r[0]), hazards.index(r[1]), r[2])):
        pair = ours.get(role), theirs.get(role)
        label = " / ".join(dict.fromkeys(zone.label for zone in pair if zone))
        rows.append(Difference(role[0], label, *(zone and zone.radius_m for zone in pair)))
    return rows


def names(first: Weapon[Any], second: Weapon[Any]) -> tuple[str, str]:
    """The shortest headings that tell two weapons apart."""
    if first.book is not second.book:
        return first.book.title, second.book.title
    if first.kt == second.kt and first.burst != second.burst:
        ours, theirs = (first.book.bursts[str(w.burst)].capitalize() for w in (first, second))
        return ours, theirs
    return first.title, second.title + " again" * (first.title == second.title)


def _by_role(weapon: Weapon[Any], alike: bool) -> dict[tuple[Family, str, int], Zone]:
    """The drawn zones by family, hazard and a rank that is least for the strongest."""
    ranks, roles = Counter[tuple[Family, str]](), {}
    for zone in weapon.zones:
        if zone.drawn:
            hazard = zone.family, zone.hazard * alike
            ranks[hazard] += 1
            rank = -zone.level if alike and zone.level is not None else ranks[hazard]
            roles[*hazard, rank] = zone
    return roles
