"""Rebuild the scenarios in data/examples, and draw the skirmish's battle map."""

import io
import random

from PIL import Image, ImageDraw

from blastmap import Result, Scenario, Strike
from blastmap.files import shipped
from blastmap.scenario import Picture, Scale
from blastmap.times import HOUR_S
from blastmap.units import MILE_M, YARD_M

SQUARE = 35
SQUARES = (44, 32)
# Left, top, right and bottom, in squares.
HUTS = ((12, 6, 18, 10), (32, 6, 36, 13), (12, 13, 15, 17))


def depot() -> Scenario:
    """The worked example of the GURPS nuclear rules."""
    strike = Strike(name="Airburst", at=(40.6, -112.1), rules="gurps", yield_="100 kt", burst="air")
    scenario = Scenario(name="The depot (GURPS)", strikes=(strike,), units="imperial")
    tokens = [
        scenario.token_at(2 * MILE_M, 70, name="Soldiers", kind="soldier"),
        scenario.token_at(2 * MILE_M, 90, name="Jeeps", kind="jeep"),
        scenario.token_at(2 * MILE_M, 110, name="Barracks", kind="frame house"),
        scenario.token_at(700 * YARD_M, 270, name="APC", kind="APC"),
    ]
    return scenario.but(tokens=tokens)


def bombardment() -> Scenario:
    strikes = [
        Strike(name="Starport", at=(12, 20), yield_="10 Gt"),
        Strike(name="Shipyard", at=(19, 33), yield_="1 Gt", burst="air"),
        Strike(name="Deep meson site", at=(-3, 31), yield_="1 Gt"),
        Strike(name="Northern mines", at=(27, 8), yield_="1 Gt", burst="air"),
        Strike(name="Relay", at=(0, 5), yield_="100 Mt", burst="air"),
    ]
    scenario = Scenario(name="A world bombarded (Traveller)", world="B367774-B", strikes=strikes)
    sheltered = {"shelter": "robust building", "behind": "60 cm rock"}
    tokens = [
        scenario.token_at(240_000, 250, name="Scout team", kind="vacc suit"),
        scenario.token_at(130_000, 330, name="Bunker crew", traits=sheltered),
        scenario.token_at(190_000, 170, name="Grav carrier", kind="APC", traits={"airborne": True}),
    ]
    return scenario.but(tokens=tokens)


def skirmish() -> Scenario:
    def at(column: float, row: float) -> tuple[float, float]:
        return column * SQUARE, row * SQUARE

    walls = [{"kind": "low", "path": [at(16, 18), at(21, 18)]}]
    for left, top, right, bottom in HUTS:
        door = [at(right, top + 2), at(right, top + 1)]
        corners = [at(right, top), at(left, top), at(left, bottom), at(right, bottom)]
        walls += [{"path": [door[1], *corners, door[0]]}, {"kind": "door", "path": door}]
    charge = Strike(name="Fuel store", at=at(27, 11), rules="gurps-conventional", yield_="50 lb")
    return Scenario.read(
        {
            "name": "Skirmish at the yard (battle map)",
            "world": "flat",
            "picture": Picture(content=battle_map()),
            "scale": Scale(
                metres_per_pixel=2 * YARD_M / SQUARE, pixels_per_square=SQUARE, grid="square"
            ),
            "units": "imperial",
            "strikes": [charge],
            "walls": walls,
            "tokens": [
                {"name": "Sentry", "kind": "soldier", "at": at(23.5, 13.5)},
                {"name": "Sapper", "at": at(16.5, 19.5)},
                {"name": "Lookout", "at": at(8.5, 26.5)},
                {"name": "Truck", "kind": "truck", "at": at(31, 17)},
                {"name": "Clerk", "at": at(16.5, 8.5)},
            ],
        }
    )


def retreat() -> Scenario:
    """Strikes at set times, a hot zone, and a party on its way out."""
    shells = [
        Strike(name="Opening shot", at=(46.6, 8.6), yield_="1 kt", burst="air", time=600),
        Strike(name="Second shot", at=(46.62, 8.66), yield_="10 kt", time=2 * HOUR_S),
    ]
    stage = Scenario(name="The long retreat (with a clock)", strikes=shells, seed=11)

    def spot(metres: float, bearing: float) -> tuple[float, float]:
        lat, lon = stage.token_at(metres, bearing).at
        return round(lat, 5), round(lon, 5)

    road = [spot(2600, 215), spot(4200, 250)]
    corners = [spot(1900, 195), spot(3300, 200), spot(3500, 235), spot(2100, 240)]
    dugout = {"shelter": "robust building", "endurance": 9}
    tokens = [
        {
            "name": "Carrier",
            "kind": "APC",
            "at": spot(1500, 150),
            "route": {"path": road, "speed": "6 km/h"},
        },
        {"name": "Driver", "kind": "soldier", "inside": "Carrier"},
        {"name": "Scout", "at": spot(1750, 200), "route": {"path": road, "speed": "3 km/h"}},
        {"name": "Observer", "at": spot(700, 20), "traits": dugout | {"suit": "combat armour 12"}},
        {"name": "Signaller", "at": spot(720, 330), "traits": dugout},
    ]
    leak = {"name": "Wrecked reactor", "path": corners, "rads_per_hour": 600}
    return stage.but(tokens=tokens, places=[leak])


def battle_map() -> bytes:
    """A fenced yard by a river, drawn large and shrunk to smooth its edges."""
    unit, chance = SQUARE * 2, random.Random(7)
    image = Image.new("RGB", (SQUARES[0] * unit, SQUARES[1] * unit), "#b9c79a")
    draw = ImageDraw.Draw(image)

    def scaled(*squares: float) -> list[float]:
        return [value * unit for value in squares]

    draw.line(scaled(-1, 12, 3, 17, 4, 24, 2, 33), "#8fb6cc", 3 * unit, "curve")
    draw.rectangle(scaled(10, 4, 38, 21), "#d8cfb8", "#6f6757", 6)
    draw.line(scaled(25, 20, 25, 25, 30, 28, 45, 28), "#d8cfb8", 3 * unit, "curve")
    for left, top, right, bottom in HUTS:
        draw.rectangle(scaled(left, top, right, bottom), "#c9a98c")
    for x, y in ((26, 10), (28, 10), (26, 12), (28, 12)):
        draw.circle(scaled(x, y), 0.8 * unit, "#b7bcc2", "#5b6168", 6)
    for x in range(16, 21):
        draw.rectangle(scaled(x, 18, x + 0.9, 18.9), "#c2a36b", "#6b5630", 4)
    for _ in range(160):
        x, y = chance.uniform(6.5, SQUARES[0]), chance.uniform(0, SQUARES[1])
        if not (8.5 < x < 39.5 and 2.5 < y < 22.5) and not (x > 22 and 21 < y < 31):
            draw.circle(scaled(x, y), chance.uniform(0.6, 1.1) * unit, "#7d9a63", "#5c7748", 5)
    file = io.BytesIO()
    image.reduce(2).quantize(64).save(file, "PNG", optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    for build in (depot, bombardment, skirmish, retreat):
        Result(build()).save(shipped(f"data/examples/{build.__name__}.json"))
