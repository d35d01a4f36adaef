"""Where a generated planet's people live. Sites are points on the unit sphere, in three rows."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blastmap.geometry.discs import Floats
from blastmap.geometry.terrain import names
from blastmap.geometry.terrain.noise import draws, on_sphere, spread_evenly
from blastmap.geometry.terrain.planet import Planet
from blastmap.geometry.terrain.relief import TO_SHORE_M
from blastmap.units import LETTER_DIGITS

# For each population digit, which is a power of ten.
CITIES = (0, 1, 1, 1, 2, 3, 5, 8, 12, 18, 24, 30, 30, 30, 30, 30)
MOST_FOR_AN_OUTPOST = 3
PORTS = dict.fromkeys("ABCDE", "Starport") | dict.fromkeys("FGH", "Spaceport")
TO_STARPORT_M = 5000
ONE_INLAND_IN = 5


class Settlement(NamedTuple):
    name: str
    at: tuple[float, float]


@lru_cache(maxsize=16)
def settlements(planet: Planet) -> tuple[Settlement, ...]:
    """The cities, from the capital on, and then the starport, which is just outside it."""
    count, port = CITIES[LETTER_DIGITS[planet.population]], PORTS.get(planet.starport)
    if not (count or port):
        return ()
    sites, is_coastal = _sites(planet, max(count, 1))
    forms = [_forms(planet, coastal) for coastal in is_coastal[:count]]
    titles = names.town_names(planet.seed, forms)
    if port:
        titles.append(f"{port} (class {planet.starport})")
    if port and count:
        sites = np.hstack([sites, _dry_near(planet, sites[:, :1], TO_STARPORT_M)])
    lat, lon = np.degrees([np.arcsin(sites[2]), np.arctan2(sites[1], sites[0])]).round(5) + 0.0
    is_dry = planet.heights(lat, lon) > 0
    return tuple(
        Settlement(title, (float(lat[n]), float(lon[n])))
        for n, title in enumerate(titles)
        if is_dry[n]
    )


def _forms(planet: Planet, is_coastal: bool) -> tuple[str, ...]:
    if LETTER_DIGITS[planet.population] <= MOST_FOR_AN_OUTPOST:
        return names.OF_OUTPOSTS
    if planet.atmosphere in "01ABC":
        return names.OF_DOMES
    if not planet.sea_share:
        return names.OF_DESERTS
    return names.OF_PORTS if is_coastal else names.OF_CITIES


def _sites(planet: Planet, count: int) -> tuple[Floats, list[bool]]:
    """Spread over the land, from 0, 0, which is always dry; and which are by the sea."""
    spots = on_sphere(*spread_evenly(4000))
    heights = planet.relief.heights(spots, 7)
    land, sea = spots[:, heights > 0.015], spots[:, heights < -0.015]
    # People prefer low ground, away from the poles.
    appeal = 0.5 + draws(planet.seed, 210, land.shape[1])
    appeal *= (1.3 - land[2] ** 2) / (0.3 + heights[heights > 0.015])
    appeal[np.abs(land[2]) > min(planet.ice_line - 0.08, 0.92)] /= 1000
    chosen = [np.eye(3)[0]]
    while len(chosen) < count:
        apart = 1 - (np.array(chosen) @ land).max(axis=0)
        if apart.max(initial=0) < 1e-9:
            break
        chosen.append(land[:, (appeal * np.minimum(apart, 0.05)).argmax()])
    sites = np.transpose(chosen)
    if not planet.sea_share:
        return sites, [False] * len(chosen)
    is_coastal = np.arange(1, len(chosen) + 1) % ONE_INLAND_IN > 0
    shores = _shores(planet, sites, sea[:, (sites.T @ sea).argmax(axis=1)])
    sites[:, 1:] = _dry_near(planet, np.where(is_coastal, shores, sites), TO_SHORE_M)[:, 1:]
    return sites, is_coastal.tolist()


def _shores(planet: Planet, land: Floats, sea: Floats) -> Floats:
    """Close in on the coast between each pair, passing over ponds and islets."""
    steps, each = np.linspace(0, 1, 17), np.arange(land.shape[1])
    for octaves in (7, 10, 13):
        line = _on_ground(land[..., None] + (sea - land)[..., None] * steps)
        heights = planet.relief.heights(line.reshape(3, -1), octaves).reshape(line.shape[1:])
        last_dry = np.sign(heights[:, :-1]).cumsum(axis=1).argmax(axis=1)
        land, sea = line[:, each, last_dry], line[:, each, last_dry + 1]
    return land


def _dry_near(planet: Planet, sites: Floats, distance_m: float) -> Floats:
    """The nearest ground that is well above the water, at least so far from each site."""
    east = _on_ground(np.array([-sites[1], sites[0], 0 * sites[2]]))
    north = np.cross(sites, east, axis=0)
    turns = np.arange(48) * 2.4
    reach = (1 + 40 * np.linspace(0, 1, 48) ** 5) * distance_m * 2 / planet.diameter_m
    around = east[..., None] * np.cos(turns) + north[..., None] * np.sin(turns)
    spots = _on_ground(sites[..., None] + around * reach)
    heights = planet.relief.heights(spots.reshape(3, -1)).reshape(spots.shape[1:])
    best = (heights / reach**1.1).argmax(axis=1)
    return spots[:, np.arange(len(best)), best]


def _on_ground(points: Floats) -> Floats:
    unit: Floats = points / np.linalg.norm(points, axis=0)
    return unit
