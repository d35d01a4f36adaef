"""A scenario as bytes. Its large parts seldom change, so each is kept apart, under its hash."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, get_type_hints

import orjson
from pydantic import TypeAdapter

from blastmap.errors import BlastmapError
from blastmap.scenario import Scenario
from blastmap.scenario.document import from_document, to_document
from blastmap.scenario.portraits import Portrait
from blastmap.scenario.record import Log

_LARGE = ("picture", "pinned", "places", "walls", "known_worlds", "log", "agenda")
_ALBUM = "album "
# These are kept in runs of so many, so that a change to one item stores few others again.
_RUNS = {"places": 500, "walls": 2000, "log": 2000}


class Packed(NamedTuple):
    scenario: Scenario
    body: bytes
    hashes: dict[str, str]
    """Of each large part that it has."""
    parts: dict[str, Any]

    def part(self, key: str) -> bytes:
        return _as_bytes(key, self.parts[key])


def pack(scenario: Scenario, before: Packed | None) -> Packed:
    """A part that an earlier packing had too is not hashed again."""
    parts, earlier = _parts(scenario), before.parts if before else {}
    hashes = {
        key: before.hashes[key]
        if before and key in before.hashes and _is_same(earlier.get(key), value)
        else _hash(_as_bytes(key, value))
        for key, value in parts.items()
    }
    document = to_document(scenario, set(_LARGE))
    document["left_rules"] = orjson.Fragment(_as_bytes("left_rules", scenario.left_rules))
    for fields, token in zip(document["tokens"], scenario.tokens, strict=True):
        if token.picture:
            fields["picture"] = token.picture.digest
    return Packed(scenario, zlib.compress(orjson.dumps([document, hashes]), 1), hashes, parts)


def unpack(body: bytes, fetch: Callable[[str], bytes], before: Packed | None) -> Packed:
    """The body's checksum and the parts' hashes show any damage."""
    try:
        document, hashes = orjson.loads(zlib.decompress(body))
    except (zlib.error, TypeError):
        raise BlastmapError("Its record is damaged.") from None
    earlier, portraits = before.parts if before else {}, dict[str, str]()
    for key, digest in hashes.items():
        if before and key in earlier and before.hashes.get(key) == digest:
            value = earlier[key]
        elif _hash(content := fetch(digest)) == digest:
            value = orjson.loads(content)
        else:
            raise BlastmapError("Its picture or places are damaged.")
        if key.startswith(_ALBUM):
            portraits |= value
        elif (name := key.partition(" ")[0]) in _RUNS:
            document.setdefault(name, []).extend(value)
        else:
            document[key] = value
    for name in _RUNS.keys() & document.keys():
        # What is unchanged is passed on whole, with all that has been worked out of it.
        if before and _runs_of(name, hashes) == _runs_of(name, before.hashes):
            document[name] = getattr(before.scenario, name)
    for fields in document.get("tokens", ()):
        if "picture" in fields:
            fields["picture"] = portraits[fields["picture"]]
    scenario = from_document(document)
    parts = _parts(scenario)
    # An older step may be parted in another way.
    is_current = parts.keys() == hashes.keys()
    return Packed(scenario, body, hashes, parts) if is_current else pack(scenario, None)


def _runs_of(name: str, hashes: dict[str, str]) -> list[str]:
    return [digest for key, digest in hashes.items() if key.partition(" ")[0] == name]


def _is_same(one: object, other: object) -> bool:
    return one is other or one == other


def _parts(scenario: Scenario) -> dict[str, Any]:
    """Portraits are shared out among 16 albums, so that a new one stores few others again."""
    albums = defaultdict[str, dict[str, Portrait]](dict)
    for token in scenario.tokens:
        if picture := token.picture:
            albums[_ALBUM + picture.digest[0]][picture.digest] = picture
    parts = {key: value for key in _LARGE if (value := getattr(scenario, key))}
    for name, length in _RUNS.items():
        whole = parts.pop(name, ())
        items = whole.root if isinstance(whole, Log) else whole
        parts |= {f"{name} {n}": items[n : n + length] for n in range(0, len(items), length)}
    return parts | albums


def _as_bytes(key: str, value: Any) -> bytes:
    if key.startswith(_ALBUM):
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
    name = key.partition(" ")[0]
    value = Log.model_construct(value) if name == "log" else value
    return _adapter(name).dump_json(value, by_alias=True)


@cache
def _adapter(key: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(Scenario)[key])


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
