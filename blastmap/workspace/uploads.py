"""A file that the GM has dropped, and the ways in which it could be used."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from blastmap.errors import BlastmapError
from blastmap.readers.opened import Opened
from blastmap.readers.opening import MaybeMisreadError, open_content
from blastmap.scenario import Picture, Scenario, Strike, Token
from blastmap.scenario.crews import with_arrivals
from blastmap.scenario.moving import use_flat_picture, use_world_picture
from blastmap.scenario.naming import joining
from blastmap.units import counted

ENCODINGS = {
    "windows-1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1257": "Baltic (Windows-1257)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "windows-1253": "Greek (Windows-1253)",
    "windows-1254": "Turkish (Windows-1254)",
    "windows-1255": "Hebrew (Windows-1255)",
    "windows-1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}


class Offer(NamedTuple):
    title: str
    outcome: Callable[[], Scenario]


class Preview(NamedTuple):
    offers: dict[str, Offer]
    pieces: Sequence[Strike | Token] = ()
    notes: Sequence[str] = ()
    fault: str = ""
    asks_encoding: bool = False

    @property
    def sure_offer(self) -> str | None:
        """The one thing that the file can mean, if there is nothing to look over first."""
        is_sure = len(self.offers) == 1 and not (self.pieces or self.notes)
        return next(iter(self.offers)) if is_sure and "backdrop" not in self.offers else None


@dataclass
class Upload:
    """It is read for the scenario as it is, so a preview never goes stale."""

    name: str
    content: bytes
    encoding: str | None = None
    refusal: str = ""
    """Why it is done with."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    _read: tuple[Scenario, str | None, Preview] | None = None

    def preview(self, scenario: Scenario) -> Preview:
        if self.refusal:
            return Preview({}, fault=self.refusal)
        if not self._read or self._read[:2] != (scenario, self.encoding):
            self._read = scenario, self.encoding, self._previewed(scenario)
        return self._read[2]

    def _previewed(self, scenario: Scenario) -> Preview:
        is_chosen = self.encoding is not None
        try:
            opened = open_content(self.content, scenario, encoding=self.encoding)
        except BlastmapError as error:
            fault = "\n".join(f"{self.name}: {line}" for line in str(error).splitlines())
            asks = is_chosen or isinstance(error, MaybeMisreadError)
            return Preview({}, fault=fault, asks_encoding=asks)
        if opened.picture:
            return _of_a_picture(scenario, opened.picture)
        pieces: list[Strike | Token] = [*opened.strikes, *opened.tokens]
        asks = is_chosen or opened.is_assumed
        return Preview(_offers(scenario, opened), pieces, opened.notes, asks_encoding=asks)


def _of_a_picture(scenario: Scenario, picture: Picture) -> Preview:
    flat = {"flat": Offer("A battle or region", partial(use_flat_picture, scenario, picture))}
    if abs(picture.size[0] / picture.size[1] - 2) >= 0.1:
        return Preview(flat)
    world = {"world": Offer("The whole world", partial(use_world_picture, scenario, picture))}
    question = "This picture is twice as wide as it is high. What does it show?"
    return Preview(world | flat, notes=[question])


def _offers(scenario: Scenario, opened: Opened) -> dict[str, Offer]:
    if whole := opened.scenario:
        return {"open": Offer("Open it", lambda: whole)}
    if opened.house_rules:
        ruled = partial(scenario.but, house_rules=scenario.house_rules | opened.house_rules)
        title = scenario.rulebooks[next(iter(opened.house_rules))].title
        return {"rules": Offer(f"Load house rules for {title}", ruled)}
    offers, tokens = {}, counted(len(opened.tokens), "token")
    if opened.strikes:
        also = bool(opened.tokens)
        title = f"Add {counted(len(opened.strikes), 'strike')}" + f" and {tokens}" * also
        offers["strikes"] = Offer(title, partial(_added, scenario, opened))
        title = "Replace the strikes" + " and tokens" * also
        offers["instead"] = Offer(title, partial(_instead, scenario, opened))
    elif opened.tokens:
        offers["tokens"] = Offer(
            f"Add {tokens}",
            lambda: scenario.but(tokens=with_arrivals(scenario.tokens, opened.tokens)),
        )
    if opened.shapes:
        title = f"Draw {counted(len(opened.shapes), 'shape')} as a backdrop"
        offers["backdrop"] = Offer(title, partial(scenario.but, backdrop=opened.shapes))
    return offers


def _added(scenario: Scenario, opened: Opened) -> Scenario:
    tokens = with_arrivals(scenario.tokens, _let_go(opened.tokens))
    return scenario.but(strikes=joining(scenario.strikes, opened.strikes), tokens=tokens)


def _instead(scenario: Scenario, opened: Opened) -> Scenario:
    tokens = opened.tokens or _let_go(scenario.tokens)
    return scenario.but(strikes=opened.strikes, selected=0, tokens=tokens, left_rules={})


def _let_go(tokens: Sequence[Token]) -> list[Token]:
    """Another strike may get the id of the one that they follow."""
    return [token.but(follows=None) if token.follows else token for token in tokens]
