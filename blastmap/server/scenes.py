"""What the map is sent after each change: little, however large the campaign."""

from typing import Any

from blastmap.render import scene
from blastmap.render.places import places
from blastmap.render.walls import walls
from blastmap.scenario import Picture, Scenario
from blastmap.server.attachments import Attachment, Attachments
from blastmap.server.portraits import Portraits
from blastmap.simulate import Simulation

MOST_LIVE_STRIKES = 6


class Scenes:
    """The strikes that stand still are one attachment. Those that have changed are sent whole."""

    def __init__(self, attachments: Attachments) -> None:
        self._attach = attachments.add
        self._portraits = Portraits(attachments)
        self._stood: Simulation | None = None
        self._still: Attachment | None = None
        self._attachments: dict[str, tuple[object, Attachment]] = {}

    def scene_of(self, simulation: Simulation) -> scene.Json:
        scenario = simulation.scenario
        changed = self._changed(simulation)
        if len(changed) > MOST_LIVE_STRIKES:
            self._stood, self._still = (
                simulation,
                self._json(scene.bundle(simulation, simulation.blasts)),
            )
            changed.clear()
        changed.add(scenario.selected)
        laid_out = scenario.places and scenario.places.on(simulation.world)
        pinned = scenario.pinned.picture if scenario.pinned else None
        urls = self._picture_url("picture", scenario.picture), self._picture_url("pinned", pinned)
        merged = scenario.merge and (scenario.strikes, scenario.clock, _setting(scenario))
        return scene.scene(simulation, *urls) | {
            "portraits": self._portraits.addresses(scenario.tokens),
            "still": self._still and self._still.url,
            "live": scene.bundle(simulation, [b for b in simulation.blasts if b.number in changed]),
            "footprints": self._url(
                "footprints", merged, lambda: self._json(scene.footprints(simulation))
            ),
            "walls": self._url("walls", scenario.walls, lambda: self._json(walls(simulation))),
            "places": self._url("places", laid_out, lambda: self._json(places(scenario))),
        }

    def _changed(self, simulation: Simulation) -> set[int]:
        """The strikes that the still attachment does not hold as they now are."""
        if self._stood and _setting(self._stood.scenario) != _setting(simulation.scenario):
            self._stood = self._still = None
        blasts = self._stood.blasts if self._stood else ()
        # A weapon changes by itself as its strike ages.
        stood = {b.number: (b.strike, b.weapon) for b in blasts if not b.is_rival}
        own = (blast for blast in simulation.blasts if not blast.is_rival)
        return {b.number for b in own if stood.get(b.number) != (b.strike, b.weapon)}

    def _url(self, name: str, source: object, make: Any) -> str | None:
        """The address of an attachment, made anew only when what it comes from has changed."""
        if not source:
            self._attachments.pop(name, None)
            return None
        if name not in self._attachments or self._attachments[name][0] != source:
            self._attachments[name] = source, make()
        return self._attachments[name][1].url

    def _picture_url(self, name: str, picture: Picture | None) -> str | None:
        return self._url(
            name,
            picture,
            lambda: picture and self._attach(lambda: picture.for_browsers, picture.mime),
        )

    def _json(self, value: object) -> Attachment:
        content = scene.to_json(value)
        return self._attach(lambda: content, "application/json")


def _setting(scenario: Scenario) -> tuple[object, ...]:
    """All but the strike itself that its rings depend on."""
    ground = scenario.surface, scenario.walls
    return *ground, scenario.map_units, scenario.hidden, scenario.merge, scenario.house_rules
