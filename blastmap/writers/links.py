"""The selected strike as a link, in the command's own words."""

from blastmap.rules import RULEBOOKS
from blastmap.rules.fields import dashed
from blastmap.scenario import Scenario, Strike
from blastmap.scenario.pieces import BOTH

_SETTINGS = ("world", "units", "layout")


def to_link(scenario: Scenario) -> dict[str, str]:
    """The selected strike and how it is shown. Other strikes and tokens need a saved file."""
    strike, book = scenario.strike, RULEBOOKS[scenario.strike.rules]
    burst = BOTH if strike.compares_bursts else strike.burst or next(iter(book.bursts), None)
    words = {
        "at": scenario.surface.show(strike.at).replace(" ", ""),
        "town": strike.town,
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
        words |= {f"versus-{key}": value for key, value in strike.versus.model_dump().items()}
    if strike.name != Strike().name:
        words["name"] = strike.name
    if scenario.surface.has_squares:
        words["metres-per-pixel"] = repr(scenario.scale.metres_per_pixel)
    for key in _SETTINGS:
        if getattr(scenario, key) != Scenario.model_fields[key].default:
            words[key] = getattr(scenario, key)
    if scenario.terrain:
        words["terrain"] = f"{scenario.terrain.generator}-{scenario.terrain.roll}"
    words["hide"] = ",".join(scenario.hidden)
    return {key: value for key, value in words.items() if value}
