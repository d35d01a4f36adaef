"""Taking in the draft files in which blastmap 0.1 kept work. They are left where they are.

A draft is two lines of JSON, a header and a scenario. Its picture and shapes are in another file.
"""

import os
from pathlib import Path

import orjson
from platformdirs import user_data_path

from blastmap.errors import BlastmapError
from blastmap.scenario import Scenario
from blastmap.scenario.document import from_document
from blastmap.workspace.store.database import Store
from blastmap.workspace.store.header import Header
from blastmap.workspace.store.packing import pack


def adopt_drafts(store: Store, browser: str) -> list[str]:
    """Make a campaign of each draft, once. Returns what is wrong with any that cannot be."""
    folder = Path(os.environ.get("BLASTMAP_HOME") or user_data_path("blastmap")) / "drafts"
    faults = []
    for path in sorted((folder / browser).glob("*.draft")):
        name = f"{browser}/{path.name}"
        if store.has_adopted(name):
            continue
        try:
            (scenario, link), saved_at = _read(path), path.stat().st_mtime
        except (OSError, ValueError, TypeError, KeyError) as error:
            cause = f" {error}" if isinstance(error, BlastmapError) else ""
            faults.append(f"The draft {path} is damaged, and was left alone.{cause}")
            continue
        header = Header(id=path.stem, browser=browser, is_work=True).describing(scenario)
        header = header.but(link=link, saved_at=saved_at, used_at=saved_at)
        store.write(header, {0: pack(scenario, None)}, adopting=name)
    return faults


def _read(path: Path) -> tuple[Scenario, dict[str, str]]:
    """With the link that its tab's address held, by which that tab finds it again."""
    first, _, body = path.read_bytes().partition(b"\n")
    header, document = orjson.loads(first), {**orjson.loads(body)}
    if scenery := header["scenery"]:
        document |= orjson.loads(path.with_name(scenery).read_bytes())
    return from_document(document), {word: str(text) for word, text in {**header["link"]}.items()}
