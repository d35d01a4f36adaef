"""Invented names for a planet's towns."""

from collections.abc import Sequence

from blastmap.geometry.terrain.noise import draws

_STARTS = """Al Ash Bel Bran Cal Cor Dar Dren El Esk Fal Gal Hal Hesp Il Jor Kel Khir Lan Lor Mar
Mir Nal Nor Or Osk Per Quel Ral Ros Sar Shul Tal Thes Tor Ul Val Vesh Wen Yar Zan Zir""".split()  # noqa: SIM905
_MIDDLES = ("ad", "am", "av", "ed", "en", "er", "id", "im", "ish", "ol", "ov", "un")
_ENDS = """a an ar ara as ay el en eth ette ia ik in ine ion ir is ith o on or os oth
um une us""".split()  # noqa: SIM905
ENDS_A_WORLD = 6

OF_CITIES = ("{}",) * 6 + ("New {}",)
OF_PORTS = ("{}",) * 6 + ("Port {}", "{} Bay", "Cape {}", "{} Harbour")
OF_DESERTS = ("{}",) * 5 + ("{} Wells", "{} Flats", "{} Ridge")
OF_DOMES = ("{}",) * 3 + ("{} Dome", "{} Deep", "{} Station")
OF_OUTPOSTS = ("{} Station", "Camp {}", "{} Landing")


def town_names(seed: int, forms: Sequence[Sequence[str]]) -> list[str]:
    """One from each set of forms. They all start differently, and share a world's few endings."""
    ends = [_pick(_ENDS, draw) for draw in draws(seed, 200, ENDS_A_WORLD)]
    starts = [_STARTS[n] for n in draws(seed, 201, len(_STARTS)).argsort()]
    numbers = draws(seed, 202, 3 * len(forms)).reshape(-1, 3)
    return [
        _pick(shapes, shape).format(start + _pick(_MIDDLES + ("",) * 16, middle) + _pick(ends, end))
        for shapes, start, (shape, middle, end) in zip(forms, starts, numbers, strict=False)
    ]


def _pick(choices: Sequence[str], draw: float) -> str:
    return choices[int(draw * len(choices))]
