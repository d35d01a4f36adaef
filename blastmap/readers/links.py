"""A link to one strike, in the command's own words."""

from collections.abc import Mapping
from typing import Any

from blastmap.errors import BlastmapError, located
from blastmap.geometry.spots import could_be
from blastmap.readers.values import read_option
from blastmap.rules import AnyRulebook
from blastmap.rules.fields import Value
from blastmap.scenario import Scenario, Strike
from blastmap.scenario.pieces import check_one_comparison
from blastmap.scenario.settling import settled
from blastmap.scenario.typed import read_spot

_STRIKE_WORDS = ("name", "rules", "yield", "burst")
_VERSUS = "versus-"
# Other sites add these to a link that passes through them.
_TRACKING = ("utm_", "fbclid", "gclid")


def from_link(link: Mapping[str, str]) -> Scenario:
    words = {key: value for key, value in link.items() if not key.startswith(_TRACKING)}
    settings: dict[str, Any] = {k: words.pop(k) for k in ("world", "units", "layout") if k in words}
    settings["hidden"] = list(filter(None, words.pop("hide", "").split(",")))
    if "metres-per-pixel" in words:
        settings["scale"] = {"metres_per_pixel": words.pop("metres-per-pixel")}
    if "terrain" in words:
        generator, _, roll = words.pop("terrain").partition("-")
        settings["terrain"] = {"generator": generator, "roll": roll or 0}
    stage = Scenario.read(settings | {"strikes": [Strike()]})
    # A link from before there were cities has a position and no terrain, and opens as it was.
    peopled = settled(stage, stage.roll)
    if stage.terrain or "at" not in words or peopled.places.named(words["at"]):
        stage = peopled

    fields: dict[str, Any] = {key: words.pop(key) for key in _STRIKE_WORDS if key in words}
    town = words.pop("town", "")
    if "at" in words:
        with located("at"):
            spot = read_spot(stage, words.pop("at"))
        # The town is only a label for `at`, which may have been edited since.
        town = town if town and could_be(town, spot.at, stage.surface) else ""
        fields |= {"at": spot.at, "town": spot.town or town or None}
    elif town:
        raise BlastmapError("town: This only labels a position. To go to a town, write at=.")
    versus = {k.removeprefix(_VERSUS): words.pop(k) for k in list(words) if k.startswith(_VERSUS)}
    check_one_comparison(fields.get("burst"), versus)
    strike = Strike.read({"versus": versus or None, **fields})
    book = stage.rulebooks[strike.rules]
    options = dict(_option(book, word, text) for word, text in words.items())
    yield_ = strike.yield_ if "yield" in fields else book.first_yield
    return stage.but(strikes=[strike.but(yield_=yield_, options=options)])


def _option(book: AnyRulebook, word: str, text: str) -> tuple[str, Value]:
    """A switch needs no value, and `no-` turns it over."""
    name = word.removeprefix("no-").replace("-", "_")
    spec = book.option_fields.specs().get(name)
    if spec and spec.form == "flag":
        return name, read_option(book, name, text or "yes") != word.startswith("no-")
    name = word.replace("-", "_")
    return name, read_option(book, name, text)
