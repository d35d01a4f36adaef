"""A file that the GM has dropped, and the ways in which it could be used."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from blastmap.errors import located
from blastmap.readers.geojson import Layer
from blastmap.readers.opening import open_content
from blastmap.readers.tables import Imported
from blastmap.scenario import Picture, Scenario, Strike, Token
from blastmap.scenario.crews import with_arrivals
from blastmap.scenario.moving import use_flat_picture, use_world_picture
from blastmap.scenario.naming import joining
from blastmap.units import counted


class Offer(NamedTuple):
    title: str
    outcome: Callable[[], Scenario]


class Preview(NamedTuple):
    offers: dict[str, Offer]
    pieces: Sequence[Strike | Token]
    notes: list[str]


@dataclass
class Upload:
    """It is read for the scenario as it is, so a preview never goes stale."""

    drop_zone: str
    name: str
    content: bytes | Picture
    fault: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    _read: tuple[Scenario, Scenario | Layer | Imported] | None = None

    def read(self, scenario: Scenario) -> Scenario | Layer | Imported:
        assert isinstance(self.content, bytes)
        if not self._read or self._read[0] != scenario:
            with located(self.name):
                self._read = scenario, open_content(self.content, scenario)
        return self._read[1]

    def preview(self, scenario: Scenario) -> Preview:
        if isinstance(picture := self.content, Picture):
            offers = {
                "world": Offer("The whole world", partial(use_world_picture, scenario, picture)),
                "flat": Offer("A battle or region", partial(use_flat_picture, scenario, picture)),
            }
            question = "This picture is twice as wide as it is high. What does it show?"
            return Preview(offers, (), [question])
        opened = self.read(scenario)
        assert not isinstance(opened, Scenario)
        offers, tokens = {}, opened.tokens
        if strikes := opened.strikes if isinstance(opened, Imported) else ():
            offers["strikes"] = Offer(
                f"Add {counted(len(strikes), 'strike')}",
                lambda: scenario.but(strikes=joining(scenario.strikes, strikes)),
            )
            offers["instead"] = Offer("Replace the strikes", partial(_instead, scenario, strikes))
        if tokens:
            offers["tokens"] = Offer(
                f"Add {counted(len(tokens), 'token')}",
                lambda: scenario.but(tokens=with_arrivals(scenario.tokens, tokens)),
            )
        if isinstance(opened, Layer):
            title = f"Draw {counted(len(opened.shapes), 'shape')} as a backdrop"
            offers["backdrop"] = Offer(title, partial(scenario.but, backdrop=opened.shapes))
        return Preview(offers, strikes or tokens, opened.notes)


def _instead(scenario: Scenario, strikes: Sequence[Strike]) -> Scenario:
    """A new strike may get an old one's id, so nothing may go on pointing at those."""
    tokens = [token.but(follows=None) if token.follows else token for token in scenario.tokens]
    return scenario.but(strikes=strikes, selected=0, tokens=tokens, left_rules={})
