"""A file that the GM has dropped, and the ways in which it could be used."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from blastmap.errors import BlastmapError, located
from blastmap.readers.opened import Opened, points_of
from blastmap.readers.opening import MaybeMisreadError, open_content
from blastmap.readers.together import go_together, together
from blastmap.scenario import Place, Scenario, Strike, Token
from blastmap.scenario.crews import with_arrivals
from blastmap.scenario.naming import joining
from blastmap.units import counted
from blastmap.workspace.maps import of_a_battle_map, of_a_lone_scene, of_a_picture
from blastmap.workspace.offers import Offer, Preview, listed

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


class Dropped(NamedTuple):
    name: str
    content: bytes


@dataclass
class Upload:
    """It is read for the scenario as it is, so a preview never goes stale."""

    files: Sequence[Dropped]
    encoding: str | None = None
    refusal: str = ""
    """Why it is done with."""
    report: Sequence[str] = ()
    """Notes on it, once it has been used."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    _read: tuple[Scenario, str | None, Preview] | None = None

    @property
    def name(self) -> str:
        return ", ".join(file.name for file in self.files)

    def preview(self, scenario: Scenario) -> Preview:
        if not self.files:
            return Preview({}, notes=self.report, fault=self.refusal)
        if not self._read or self._read[:2] != (scenario, self.encoding):
            self._read = scenario, self.encoding, self._previewed(scenario)
        return self._read[2]

    def _previewed(self, scenario: Scenario) -> Preview:
        is_chosen = self.encoding is not None
        try:
            opened = self._opened(scenario)
            with located(self.name):
                if opened.battle_map:
                    return of_a_battle_map(scenario, opened.battle_map)
                if opened.scene:
                    return of_a_lone_scene(scenario, opened.scene)
                if opened.picture:
                    return of_a_picture(scenario, self.name, opened.picture)
        except BlastmapError as error:
            asks = is_chosen or isinstance(error, MaybeMisreadError)
            return Preview({}, fault=str(error), asks_encoding=asks)
        if opened.is_character:
            return Preview(
                {"characters": _of_tokens(scenario, opened)._replace(notes=opened.notes)}
            )
        pieces: list[Strike | Token | Place] = [*opened.strikes]
        pieces += opened.places if _is_scenery(opened) else opened.tokens
        asks = is_chosen or opened.is_assumed
        offers = _offers(scenario, opened)
        return Preview(offers, pieces, opened.notes, asks_encoding=asks, worlds=opened.worlds)

    def _opened(self, scenario: Scenario) -> Opened:
        each = [_open(file, scenario, self.encoding) for file in self.files]
        with located(self.name):
            return together(each, scenario)


def _open(file: Dropped, scenario: Scenario, encoding: str | None) -> Opened:
    try:
        return open_content(file.content, scenario, encoding=encoding)
    except BlastmapError as error:
        fault = "\n".join(f"{file.name}: {line}" for line in str(error).splitlines())
        raise type(error)(fault) from None


def gathered(held: Upload | None, files: Sequence[Dropped], scenario: Scenario) -> Upload:
    """With the files that are waiting, if these go with them."""
    if held and held.files:
        both = [*(file for file in held.files if file not in files), *files]
        with suppress(BlastmapError):
            if go_together([_open(file, scenario, None) for file in both]):
                return Upload(both)
    return Upload(files)


def _offers(scenario: Scenario, opened: Opened) -> dict[str, Offer]:
    if whole := opened.scenario:
        return {"open": Offer("Open it", lambda: whole)}
    if opened.house_rules:
        ruled = partial(scenario.but, house_rules=scenario.house_rules | opened.house_rules)
        books = listed([scenario.rulebooks[name].title for name in opened.house_rules])
        what = f"house rules for {books}"
        return {"rules": Offer(f"Load {what}", ruled, f"Loaded {what}.")}
    offers = {}
    if opened.strikes:
        offers = _of_strikes(scenario, opened)
    elif opened.tokens:
        offers = {"tokens": _of_tokens(scenario, opened)}
    if not (places := opened.places or points_of(opened)):
        return offers
    marks = _of_places(scenario, places)
    return marks | offers if _is_scenery(opened) else offers | marks


def _is_scenery(opened: Opened) -> bool:
    """Among lines or areas, a point is more likely a landmark than a person."""
    return any(place.form != "point" for place in opened.places) or not opened.tokens


def _of_strikes(scenario: Scenario, opened: Opened) -> dict[str, Offer]:
    also = bool(opened.tokens)
    what = counted(len(opened.strikes), "strike")
    what += f" and {counted(len(opened.tokens), 'token')}" * also
    old = "the strikes" + " and tokens" * also
    return {
        "strikes": Offer(f"Add {what}", partial(_added, scenario, opened), f"Added {what}."),
        "instead": Offer(
            f"Replace {old}", partial(_instead, scenario, opened), f"Replaced {old} with {what}."
        ),
    }


def _of_tokens(scenario: Scenario, opened: Opened) -> Offer:
    count = len(opened.tokens)
    tokens = counted(count, "token")
    title = f"Add {tokens}"
    if opened.places:
        role = "a token that takes damage" if count == 1 else "tokens that take damage"
        title = f"Add {'only ' * _is_scenery(opened)}{counted(count, 'point')} as {role}"
    return Offer(
        title,
        lambda: scenario.but(tokens=with_arrivals(scenario.tokens, opened.tokens)),
        f"Added {tokens}.",
    )


def _of_places(scenario: Scenario, places: Sequence[Place]) -> dict[str, Offer]:
    forms = Counter(place.form for place in places)
    what = listed([counted(count, form) for form, count in forms.items()])
    what += " as a place" if len(places) == 1 else " as places"

    def beside(kept: Sequence[Place]) -> Scenario:
        return scenario.but(places=(*kept, *places))

    offers = {"places": Offer(f"Add {what}", partial(beside, scenario.places), f"Added {what}.")}
    if len(scenario.places) > len(zones := scenario.places.hot_zones):
        remark = f"Replaced the places, and added {what}."
        offers["places-instead"] = Offer("Replace the places", partial(beside, zones), remark)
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
