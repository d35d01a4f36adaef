"""Many places: in a picture, and under a bombardment."""

from random import Random

from benchmarks import samples
from benchmarks.timing import interleaved, row, seconds, show
from blastmap import Result, Scenario


def run(folder):
    random = Random(samples.SEED)

    def spot(degrees):
        return random.uniform(-degrees, degrees), random.uniform(-degrees, degrees)

    def road(degrees, points, step):
        lat, lon = spot(degrees)
        path = [(lat + n * step, lon + random.uniform(-step, step)) for n in range(points)]
        return {"name": "Road", "form": "line", "path": path}

    plain = Scenario.read({"strikes": [{"yield": "1 Mt"}]})
    roads = [road(0.2, 100, 0.0005) for _ in range(2500)]

    def picture(places):
        result = Result(plain.but(places=places))
        return seconds(lambda: result.save(folder / "places.png"))

    many, none = interleaved(lambda: picture(roads), lambda: picture([]), rounds=3)
    row("A PNG of 250,000 points of places; of none", f"{show(many)}; {show(none)}", "6 times")
    strikes = [{"yield": "100 kt", "at": spot(2)} for _ in range(2000)]
    places = [road(2, 10, 0.02) for _ in range(1000)]
    places += ({"form": "point", "path": [spot(2)]} for _ in range(3000))
    result = Result(Scenario.read({"strikes": strikes, "places": places}))
    row("What 2,000 strikes do to 4,000 places", show(seconds(result.places)), "")
