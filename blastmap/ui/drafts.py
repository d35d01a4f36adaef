"""Each browser's work, kept on disk as it changes.

A draft is two lines of JSON: a short header, and the scenario. The picture and the backdrop are
large and seldom change, so they go in a scenery file of their own, named by its hash.
"""

import hashlib
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from platformdirs import user_data_path

from blastmap.errors import BlastmapError
from blastmap.files import write_file
from blastmap.formats.links import to_link
from blastmap.formats.saved import from_document, to_document
from blastmap.scenario import Scenario
from blastmap.units import counted

MOST_A_BROWSER = 30
MOST_DRAFTS = 1000
MOST_BYTES = 1_000_000_000
_SCENERY = {"picture", "backdrop"}
_LOCK = threading.Lock()


class Entry(NamedTuple):
    path: Path
    saved_at: float
    revision: str
    title: str
    link: dict[str, str]
    is_slight: bool
    """A link holds all of it, so it is the first to go when room is needed."""
    scenery: str


def drafts_folder() -> Path:
    return Path(os.environ.get("BLASTMAP_HOME") or user_data_path("blastmap")) / "drafts"


def list_drafts(browser: str) -> list[Entry]:
    """The newest first. `*` lists every browser's."""
    return sorted(_entries(browser), key=lambda entry: -entry.saved_at)


class Draft:
    """The file that one tab writes. If another tab has written it since, a new one is begun."""

    def __init__(self, browser: str) -> None:
        self.folder = drafts_folder() / browser
        self.entry: Entry | None = None
        self.kept: Scenario | None = None

    def load(self, entry: Entry) -> Scenario:
        try:
            document = orjson.loads(entry.path.read_bytes().partition(b"\n")[2])
            if entry.scenery:
                document |= orjson.loads((self.folder / entry.scenery).read_bytes())
        except (OSError, ValueError):
            raise BlastmapError(f"The draft in {entry.path} cannot be read.") from None
        self.entry, self.kept = entry, from_document(document)
        return self.kept

    def save(self, scenario: Scenario) -> None:
        if scenario is self.kept:
            return
        with _LOCK:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise BlastmapError(f"{self.folder} cannot be made ({error.strerror}).") from None
            before = self.entry and _read_entry(self.entry.path)
            if not (before and self.entry and before.revision == self.entry.revision):
                before = None
            path = before.path if before else self.folder / f"{secrets.token_hex(8)}.draft"
            is_dressed_alike = self.kept and all(
                getattr(scenario, key) == getattr(self.kept, key) for key in _SCENERY
            )
            scenery = (
                before.scenery if before and is_dressed_alike else self._keep_scenery(scenario)
            )
            header = _header(scenario) | {"scenery": scenery}
            body = to_document(scenario, _SCENERY)
            write_file(path, [orjson.dumps(header), b"\n", orjson.dumps(body)])
            self.entry, self.kept = _read_entry(path), scenario
            if not before or scenery != before.scenery:
                _prune(self.folder.name, sparing=path)

    def _keep_scenery(self, scenario: Scenario) -> str:
        if not (scenario.picture or scenario.backdrop):
            return ""
        content = scenario.model_dump_json(include=_SCENERY).encode()
        name = f"{hashlib.sha256(content).hexdigest()[:32]}.scenery"
        if not (self.folder / name).exists():
            write_file(self.folder / name, [content])
        return name


def _header(scenario: Scenario) -> dict[str, Any]:
    strikes, tokens = len(scenario.strikes), len(scenario.tokens)
    counts = f"{counted(strikes, 'strike')}, {counted(tokens, 'token')}"
    where = scenario.strike.town or scenario.ground.name
    extras = tokens or scenario.picture or scenario.backdrop or scenario.house_rules
    return {
        "revision": secrets.token_hex(8),
        "title": f"{scenario.name} ({where}; {counts})",
        "link": to_link(scenario),
        "is_slight": strikes == 1 and not extras,
    }


def _entries(browser: str) -> Iterator[Entry]:
    with suppress(OSError):
        yield from filter(None, map(_read_entry, drafts_folder().glob(f"{browser}/*.draft")))


def _read_entry(path: Path) -> Entry | None:
    try:
        with path.open("rb") as file:
            return Entry(path, path.stat().st_mtime, **orjson.loads(file.readline()))
    except (OSError, ValueError, TypeError):
        return None


def _prune(browser: str, sparing: Path) -> None:
    """Keep within the bounds. Slight drafts go first, and then the oldest."""
    own, size, kept = 0, 0, 0
    in_use = set[Path]()
    by_worth = sorted(list_drafts("*"), key=lambda entry: (entry.path != sparing, entry.is_slight))
    with suppress(OSError):
        for entry in by_worth:
            parts = {
                entry.path,
                *[entry.path.with_name(entry.scenery or "-")] * bool(entry.scenery),
            }
            more = sum(part.stat().st_size for part in parts - in_use if part.exists())
            is_own = entry.path.parent.name == browser
            if (
                size + more > MOST_BYTES
                or kept >= MOST_DRAFTS
                or (is_own and own >= MOST_A_BROWSER)
            ):
                entry.path.unlink()
            else:
                own, size, kept, in_use = own + is_own, size + more, kept + 1, in_use | parts
        for path in set(drafts_folder().glob("*/*.scenery")) - in_use:
            path.unlink()
