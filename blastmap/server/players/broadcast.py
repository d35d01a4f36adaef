"""From the GM's latest change to one message, which every screen gets."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Iterator
from itertools import groupby, islice

from blastmap.geometry.worlds import Box
from blastmap.render.framing import frame
from blastmap.render.scene import to_json
from blastmap.render.windows import about, plain
from blastmap.scenario import Scenario
from blastmap.scenario.players import for_players
from blastmap.scenario.record import Entry
from blastmap.server.attachments import Attachments
from blastmap.server.scenes import Scenes
from blastmap.simulate import Simulation
from blastmap.times import show_span
from blastmap.workspace.screen import Screen, Showing

LATEST_RESULTS = 8


class Broadcast:
    """It runs on the port's own thread, so the GM never waits for it, or for a screen."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.attachments = screen, Attachments(by_content=True)
        self._scenes = Scenes(self.attachments)
        self._made_of: Showing | None = None
        self._shown: tuple[Scenario, str] | None = None
        self._message = ""
        self._news = asyncio.Event()

    def wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def messages(self) -> AsyncIterator[str]:
        """Each is the whole state. A slow screen misses some, and loses nothing by it."""
        sent = ""
        while True:
            news = self._news
            if (message := self.latest()) != sent:
                yield (sent := message)
            await news.wait()

    def latest(self) -> str:
        showing = self.screen.showing
        if showing and showing is not self._made_of:
            shown = for_players(showing.scenario), _id_of(showing.box)
            if shown != self._shown:
                self._message = to_json(self._describe(shown[0], showing.box)).decode()
            self._made_of, self._shown = showing, shown
        return self._message

    def shows_ground(self, key: str) -> bool:
        ground = self._shown and self._shown[0].surface.ground
        return bool(ground and ground.key == key)

    def _describe(self, scenario: Scenario, box: Box | None) -> dict[str, object]:
        simulation = Simulation(scenario)
        # The id changes with the GM's hand, and not with the rings, so a phone keeps its own view.
        view = about(box, scenario.strike.at) if box else frame(simulation)
        overview = {"id": _id_of(box), "box": plain(view)}
        return {
            "title": scenario.title,
            "scene": self._scenes.scene_of(simulation) | {"overview": overview, "split": False},
            "clock": "" if scenario.clock is None else show_span(scenario.now_s),
            "results": list(islice(_latest(scenario), LATEST_RESULTS)),
        }


def _latest(scenario: Scenario) -> Iterator[dict[str, str]]:
    """The newest first. What befalls several tokens at once is said once."""

    def event(entry: Entry) -> tuple[float, str]:
        return entry.time_s, entry.text.removeprefix(entry.token or "")

    for (time_s, what), alike in groupby(reversed(scenario.log.root), event):
        entries = list(alike)
        more = f" (and {len(entries) - 1:,} more)" if len(entries) > 1 else ""
        who = entries[-1].text.removesuffix(what)
        yield {"time": show_span(time_s), "text": who + more + what}


def _id_of(box: Box | None) -> str:
    """A window's centre may since have become a secret, so it is not spelt out."""
    return str(box and hashlib.sha256(to_json(plain(box))).hexdigest()[:16])
