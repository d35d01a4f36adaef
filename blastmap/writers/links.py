"""The selected strike as a link, in the command's own words."""

from typing import Any

from blastmap.geometry.places import could_be, parse_place
from blastmap.rules import RULEBOOKS
from blastmap.rules.fields import dashed
from blastmap.scenario import Scale, Scenario, Strike, Versus
from blastmap.scenario.pieces import BOTH

_SETTINGS = ("world", "units", "layout")


def fits_a_link(scenario: Scenario) -> bool:
    """Whether its link brings all of it back. With no tokens, the strike's id decides nothing."""
    strike, world = scenario.strike, scenario.surface
    # Built up from what a link holds, so that any other key, present or future, does not fit.
    linked = Scenario(
        strikes=(strike,),
        hidden=scenario.hidden,
        scale=Scale(**_scale(scenario)),
        **{key: getattr(scenario, key) for key in _SETTINGS},
    )
    return (
        linked == scenario
        and strike.versus != Versus()
        and parse_place(world.show(strike.at), world).at == strike.at
        and (not strike.town or could_be(strike.town, strike.at, world))
    )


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
    words |= {dashed(key): repr(value) for key, value in _scale(scenario).items()}
    for key in _SETTINGS:
        if getattr(scenario, key) != Scenario.model_fields[key].default:
            words[key] = getattr(scenario, key)
    words["hide"] = ",".join(scenario.hidden)
    return {key: value for key, value in words.items() if value}


def _scale(scenario: Scenario) -> dict[str, Any]:
    """The part of the scale that a link holds."""
    has_scale = scenario.surface.has_squares
    return {"metres_per_pixel": scenario.scale.metres_per_pixel} if has_scale else {}
