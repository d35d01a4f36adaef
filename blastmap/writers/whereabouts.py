"""How far a token is from the strike that matters most to it."""

from operator import itemgetter

from blastmap.scenario import Scenario
from blastmap.simulate import Fate


def whereabouts(scenario: Scenario, fate: Fate) -> str:
    """From the nearest that will reach it; or else that has harmed it; or else the selected one."""
    token, is_alone = fate.token, len(scenario.strikes) == 1
    coming = [(hit.distance_m, hit.strike) for hit in fate.nearest_hits if hit.effect.matters]
    reaching = coming or ([] if is_alone else _past(scenario, fate))
    usual = fate.distance_m, scenario.strike.name
    distance_m, name = min(reaching, key=itemgetter(0), default=usual)
    text = scenario.show_distance(distance_m) + f" from {name}" * (not is_alone)
    if not token.route:
        return text
    return f"on the move, {text} when it goes off" if coming else f"{text}, on the move"


def _past(scenario: Scenario, fate: Fate) -> list[tuple[float, str]]:
    """The latest first, which settles a tie."""
    token = fate.token
    names = scenario.log.harmed_by.get(token.id, ())
    spent = (s for s in scenario.strikes[::-1] if s.went_off is not None and s.name in names)
    return [(scenario.surface.between(s.at, token.at)[1], s.name) for s in spent]
