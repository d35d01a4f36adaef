"""Two weapons, ring against ring."""

from collections import Counter
from collections.abc import Container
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


def differences(
    first: Weapon[Any], second: Weapon[Any], hidden: Container[Family] = ()
) -> list[Difference]:
    """Within a rulebook like rings are paired. Across two, rings are paired by rank in a family."""
    alike = first.book is second.book
    ours, theirs = _by_role(first, alike), _by_role(second, alike)
    roles, rows = ours | theirs, []
    hazards = list(dict.fromkeys(hazard for _, hazard, _ in roles))
    for role in sorted(roles, key=lambda r: (FAMILIES.index(r[0]), hazards.index(r[1]), r[2])):
        pair = ours.get(role), theirs.get(role)
        label = " / ".join(dict.fromkeys(zone.label for zone in pair if zone))
        rows.append(Difference(role[0], label, *(zone and zone.radius_m for zone in pair)))
    return [row for row in rows if row.family not in hidden]


def names(first: Weapon[Any], second: Weapon[Any]) -> tuple[str, str]:
    """The shortest headings that name each of rulebook, yield and burst in which two differ."""
    ours, theirs = _name(first, second), _name(second, first)
    return ours, theirs + " again" * (ours == theirs)


def shared(first: Weapon[Any], second: Weapon[Any]) -> str:
    """What their headings leave out, since it is true of both."""
    if first.book is not second.book:
        return first.title if _are_alike(first, second) else ""
    size = first.yield_text if _differ_only_in_burst(first, second) else ""
    return " · ".join(filter(None, [size, first.book.full_title]))


def _name(weapon: Weapon[Any], other: Weapon[Any]) -> str:
    book, title = weapon.book, weapon.title
    if _differ_only_in_burst(weapon, other):
        return book.bursts[str(weapon.burst)].capitalize()
    if title == other.title and not _are_alike(weapon, other):
        # A title rounds its yield, and a rulebook's own wording may leave out anything.
        title = f"{weapon.yield_text} {book.bursts.get(str(weapon.burst), '')}".strip()
    if book is other.book:
        return title
    return book.title if _are_alike(weapon, other) else f"{book.title}, {title}"


def _are_alike(first: Weapon[Any], second: Weapon[Any]) -> bool:
    return (first.title, first.kt, first.burst) == (second.title, second.kt, second.burst)


def _differ_only_in_burst(first: Weapon[Any], second: Weapon[Any]) -> bool:
    same_size = (first.kt or first.yield_text) == (second.kt or second.yield_text)
    return first.book is second.book and same_size and first.burst != second.burst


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
