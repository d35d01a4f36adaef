"""Where the map's street tiles come from, and who is credited."""

import os
import re

TILES = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
TILES_CREDIT = "© OpenStreetMap contributors"
_LINKS = {
    "OpenStreetMap contributors": "https://www.openstreetmap.org/copyright",
    "Natural Earth": "https://www.naturalearthdata.com/",
    "GeoNames": "https://www.geonames.org/",
    "CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/",
}


def street_tiles() -> dict[str, object] | None:
    address = os.environ.get("BLASTMAP_TILES", TILES).strip()
    credit = os.environ.get("BLASTMAP_TILES_CREDIT", TILES_CREDIT)
    return (
        None
        if address == "off"
        else {"address": address or TILES, "credit": linked(f"{credit} · ")}
    )


def linked(credit: str) -> list[tuple[str, str | None]]:
    """A credit in parts, each with its address if it has one."""
    parts = re.split(f"({'|'.join(map(re.escape, _LINKS))})", credit)
    return [(part, _LINKS.get(part)) for part in parts]
