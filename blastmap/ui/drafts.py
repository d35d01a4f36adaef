"""Each browser's work, kept on disk as it changes.

A draft is two lines of JSON: a short header, and the scenario. The picture and the backdrop are
large and seldom change, so they go in a scenery file of their own, named by its hash.
"""

import hashlib
import os
import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson
from platformdirs import user_data_path

from blastmap.errors import BlastmapError
from blastmap.files import write_file
from blastmap.scenario import Scenario
from blastmap.scenario.document import from_document, to_document
from blastmap.units import counted
from blastmap.writers.links import fits_a_link, to_link

MOST_A_BROWSER = 30
MOST_DRAFTS = 1000
MOST_BYTES = 1_000_000_000
_SCENERY = {"picture", "backdrop"}
_LOCK = threading.Lock()


class Entry(NamedTuple):
    """A draft's header."""

    path: Path
    saved_at: float
    revision: str
    title: str
    link: dict[str, str]
    is_slight: bool
    """A link holds all of it, or it is an unchanged copy. It goes first when room is needed."""
    scenery: str

    @property
    def files(self) -> set[Path]:
        return {self.path, self.path.with_name(self.scenery or self.path.name)}


def drafts_folder() -> Path:
    return Path(os.environ.get("BLASTMAP_HOME") or user_data_path("blastmap")) / "drafts"


def list_drafts(browser: str) -> list[Entry]:
    """The newest first. `*` lists every browser's."""
    entries = filter(None, map(_read_entry, drafts_folder().glob(f"{browser}/*.draft")))
    return sorted(entries, key=lambda entry: -entry.saved_at)


class Draft:
    """The file that one tab writes. If another tab has written it since, a new one is begun."""

    def __init__(self, browser: str, copy_of: Scenario | None = None) -> None:
        self.folder, self.copy_of = drafts_folder() / browser, copy_of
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
        # What was opened last is the newest, changed or not.
        with suppress(OSError):
            entry.path.touch()
        return self.kept

    def save(self, scenario: Scenario) -> None:
        if scenario is self.kept:
            return
        with _LOCK:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise BlastmapError(f"{self.folder} cannot be made ({error.strerror}).") from None
            before = self._own_entry()
            path = before.path if before else self.folder / f"{secrets.token_hex(8)}.draft"
            header = {
                "revision": secrets.token_hex(8),
                "title": _title(scenario),
                "link": to_link(scenario),
                "is_slight": scenario is self.copy_of or fits_a_link(scenario),
                "scenery": self._keep_scenery(scenario, before),
            }
            body = to_document(scenario, _SCENERY)
            write_file(path, [orjson.dumps(header), b"\n", orjson.dumps(body)])
            self.entry, self.kept = _read_entry(path), scenario
            if not before or header["scenery"] != before.scenery:
                _prune(sparing=path)

    def _own_entry(self) -> Entry | None:
        """The draft on disk, if it is still as this tab left it."""
        on_disk = self.entry and _read_entry(self.entry.path)
        return (
            on_disk if on_disk and self.entry and on_disk.revision == self.entry.revision else None
        )

    def _keep_scenery(self, scenario: Scenario, before: Entry | None) -> str:
        if not (scenario.picture or scenario.backdrop):
            return ""
        if before and all(getattr(scenario, key) == getattr(self.kept, key) for key in _SCENERY):
            return before.scenery
        content = scenario.model_dump_json(include=_SCENERY).encode()
        name = f"{hashlib.sha256(content).hexdigest()[:32]}.scenery"
        if not (self.folder / name).exists():
            write_file(self.folder / name, [content])
        return name


def _title(scenario: Scenario) -> str:
    strikes, tokens = (
        counted(len(scenario.strikes), "strike"),
        counted(len(scenario.tokens), "token"),
    )
    return f"{scenario.name} ({scenario.strike.town or scenario.surface.name}; {strikes}, {tokens})"


def _read_entry(path: Path) -> Entry | None:
    try:
        with path.open("rb") as file:
            return Entry(path, path.stat().st_mtime, **orjson.loads(file.readline()))
    except (OSError, ValueError, TypeError):
        return None


def _prune(sparing: Path) -> None:
    """Keep within the bounds. Slight drafts go first, and then the oldest."""
    by_worth = sorted(list_drafts("*"), key=lambda entry: (entry.path != sparing, entry.is_slight))
    own = [entry for entry in by_worth if entry.path.parent == sparing.parent]
    surplus = {entry.path for entry in own[MOST_A_BROWSER:] + by_worth[MOST_DRAFTS:]}
    kept, size = set[Path](), 0
    with suppress(OSError):
        for entry in by_worth:
            more = sum(file.stat().st_size for file in entry.files - kept if file.exists())
            if entry.path in surplus or size + more > MOST_BYTES:
                entry.path.unlink()
            else:
                kept |= entry.files
                size += more
        for file in set(drafts_folder().glob("*/*.scenery")) - kept:
            file.unlink()
