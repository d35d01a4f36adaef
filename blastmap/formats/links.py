"""A link to one strike, in the command's own words."""

from collections.abc import Mapping
from typing import Any

from blastmap.errors import located
from blastmap.formats.values import read_option
from blastmap.geometry.places import parse_place
from blastmap.geometry.worlds import FLAT
from blastmap.rules import RULEBOOKS, AnyRulebook
from blastmap.rules.fields import Value, dashed
from blastmap.scenario import Scenario, Strike
from blastmap.scenario.pieces import BOTH, check_one_comparison

_STRIKE_WORDS = ("name", "rules", "yield", "burst")
_VERSUS = "versus-"
# Other sites add these to a link that passes through them.
_TRACKING = ("utm_", "fbclid", "gclid")


def fits_a_link(scenario: Scenario) -> bool:
    extras = scenario.tokens or scenario.picture or scenario.backdrop or scenario.house_rules
    return len(scenario.strikes) == 1 and not extras


def to_link(scenario: Scenario) -> dict[str, str]:
    """The selected strike and how it is shown. Other strikes and tokens need a saved file."""
    strike, book = scenario.strike, RULEBOOKS[scenario.strike.rules]
    burst = BOTH if strike.compares_bursts else strike.burst or next(iter(book.bursts), None)
    words = {
        "at": scenario.ground.show(strike.at).replace(" ", ""),
        "yield": strike.yield_,
        "burst": burst,
        "rules": strike.rules,
    }
    specs = book.option_fields.specs()
    for name, value in strike.options.items():
        if value is False and name in specs and specs[name].default is True:
            words[f"no-{dashed(name)}"] = "yes"
        else:
            words[dashed(name)] = ("no", "yes")[value] if isinstance(value, bool) else str(value)
    if strike.versus and not strike.compares_bursts:
        words |= {_VERSUS + key: value for key, value in strike.versus.model_dump().items()}
    if strike.name != Strike().name:
        words["name"] = strike.name
    if scenario.world == FLAT:
        words["metres-per-pixel"] = repr(scenario.scale.metres_per_pixel)
    for key in ("world", "units", "layout"):
        if getattr(scenario, key) != Scenario.model_fields[key].default:
            words[key] = getattr(scenario, key)
    words["hide"] = ",".join(scenario.hidden)
    return {key: value for key, value in words.items() if value}


def from_link(link: Mapping[str, str]) -> Scenario:
    words = {key: value for key, value in link.items() if not key.startswith(_TRACKING)}
    settings: dict[str, Any] = {k: words.pop(k) for k in ("world", "units", "layout") if k in words}
    settings["hidden"] = list(filter(None, words.pop("hide", "").split(",")))
    if "metres-per-pixel" in words:
        settings["scale"] = {"metres_per_pixel": words.pop("metres-per-pixel")}
    stage = Scenario.read(settings | {"strikes": [Strike()]})

    fields: dict[str, Any] = {key: words.pop(key) for key in _STRIKE_WORDS if key in words}
    if "at" in words:
        with located("at"):
            place = parse_place(words.pop("at"), stage.ground)
        fields |= {"at": place.at, "town": place.town or None}
    versus = {k.removeprefix(_VERSUS): words.pop(k) for k in list(words) if k.startswith(_VERSUS)}
    check_one_comparison(fields.get("burst"), versus)
    strike = Strike.read({"versus": versus or None, **fields})
    book = stage.shelf[strike.rules]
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
