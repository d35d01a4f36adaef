"""A played campaign as the changes from each moment to the next, for `replay.js`.

Nothing is sent twice: a token only when it changes, and an outline only if the scene lacks it.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

from blastmap.render import scene
from blastmap.render.scene import Json
from blastmap.render.tokens import badge
from blastmap.scenario.record import Entry, Standing
from blastmap.simulate import Blast, Simulation
from blastmap.times import show_span

MOST_PHASES = 120


def replay(simulation: Simulation, shown: Json) -> Json | None:
    """`shown` is the page's own bundle. None if nothing has been played."""
    scenario = simulation.scenario
    entries = sorted(scenario.entries, key=lambda entry: entry.time_s)
    if not entries:
        return None
    phases = [each for blast in simulation.blasts for each in _phases(simulation, blast)]
    phases.sort(key=lambda phase: phase[0])
    logged = [entry.time_s for entry in entries]
    times = sorted({*logged, *(time_s for time_s, _ in phases)})
    moments = {time_s: number for number, time_s in enumerate(times)}
    apart = Simulation(scenario.but(merge=False)) if scenario.merge else simulation
    blasts = [blast for _, blast in phases]
    bundle = scene.bundle(apart, blasts, scenario.hidden) if blasts else {"blasts": []}
    return {
        "now": show_span(scenario.now_s),
        "moments": [(show_span(time_s), bisect_right(logged, time_s)) for time_s in times],
        "lines": [entry.text for entry in entries],
        "tokens": _token_changes(simulation, entries, moments),
        "weapons": bundle.get("weapons", []),
        "outlines": _pool_outlines(bundle, shown),
        # A strike is drawn in full at the moment when it goes off, and as spent from the next.
        "phases": [
            (moments[time_s] + (time_s == blast.strike.went_off), sent)
            for (time_s, blast), sent in zip(phases, bundle["blasts"], strict=True)
        ],
    }


def _phases(simulation: Simulation, blast: Blast) -> Iterator[tuple[float, Blast]]:
    """A strike as it went off, and then each time that what lingers has changed."""
    strike, books = blast.strike, simulation.rulebooks
    if strike.went_off is None or strike.stopped:
        return
    fresh = blast._replace(strike=strike.but(went_off=None), weapon=strike.weapon(books))
    yield strike.went_off, fresh
    time_s, zones = strike.went_off, None
    for _ in range(MOST_PHASES):
        if time_s > simulation.scenario.now_s:
            return
        changes, until_s = strike.phase_at(fresh.weapon, time_s)
        weapon = strike.weapon(books, changes)
        if weapon.zones != zones:
            yield time_s, blast._replace(weapon=weapon)
        time_s, zones = until_s, weapon.zones


def _token_changes(
    simulation: Simulation, entries: Sequence[Entry], moments: dict[float, int]
) -> Json:
    """For each token, the moments at which its place or its badge changed."""
    standings = defaultdict[str, Standing](Standing)
    changes = defaultdict[str, dict[int, Json]](dict)
    last = dict[str, Json]()
    for entry in entries:
        if (id := entry.token_id) is None or id not in simulation.scenario.names:
            continue
        standings[id].add(entry)
        before = last.get(id, {})
        at = simulation.world.plane_of([entry.at])[0] if entry.at else before.get("at")
        state = badge(standings[id]) | ({"at": at} if at else {})
        if state != before:
            last[id] = changes[id][moments[entry.time_s]] = state
    return {id: list(own.items()) for id, own in changes.items()}


def _pool_outlines(bundle: Json, shown: Json) -> list[Json]:
    """Give each ring a number for its outline: among the scene's rings, then those returned."""
    known = [ring for blast in shown["blasts"] for ring in blast["rings"]]
    numbers = {scene.to_json(ring["paths"]): number for number, ring in enumerate(known)}
    added = list[Json]()
    for ring in (ring for blast in bundle["blasts"] for ring in blast["rings"]):
        outline = {part: ring.pop(part) for part in ("paths", "edges")}
        key = scene.to_json(outline["paths"])
        if key not in numbers:
            numbers[key] = len(known) + len(added)
            added.append(outline)
        ring["outline"] = numbers[key]
    return added
