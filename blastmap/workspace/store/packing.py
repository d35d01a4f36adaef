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

_LARGE = ("picture", "pinned", "places", "walls", "known_worlds", "log", "agenda")
_ALBUM = "album "


class Packed(NamedTuple):
    scenario: Scenario
    body: bytes
    hashes: dict[str, str]
    """Of each large part that it has."""


def pack(scenario: Scenario, before: Packed | None) -> Packed:
    """A part that an earlier packing had too is not hashed again."""
    parts, earlier = _parts(scenario), _parts(before.scenario) if before else {}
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
    return Packed(scenario, zlib.compress(orjson.dumps([document, hashes]), 1), hashes)


def part(scenario: Scenario, key: str) -> bytes:
    return _as_bytes(key, _parts(scenario)[key])


def unpack(body: bytes, fetch: Callable[[str], bytes], before: Packed | None) -> Packed:
    """The body's checksum and the parts' hashes show any damage."""
    try:
        document, hashes = orjson.loads(zlib.decompress(body))
    except (zlib.error, TypeError):
        raise BlastmapError("Its record is damaged.") from None
    earlier, portraits = _parts(before.scenario) if before else {}, dict[str, str]()
    for key, digest in hashes.items():
        if before and key in earlier and before.hashes.get(key) == digest:
            value = earlier[key]
        elif _hash(content := fetch(digest)) == digest:
            value = orjson.loads(content)
        else:
            raise BlastmapError("Its picture or places are damaged.")
        if key.startswith(_ALBUM):
            portraits |= value
        else:
            document[key] = value
    for fields in document.get("tokens", ()):
        if "picture" in fields:
            fields["picture"] = portraits[fields["picture"]]
    return Packed(from_document(document), body, hashes)


def _is_same(one: object, other: object) -> bool:
    return one is other or one == other


def _parts(scenario: Scenario) -> dict[str, Any]:
    """Portraits are shared out among 16 albums, so that a new one stores few others again."""
    albums = defaultdict[str, dict[str, Portrait]](dict)
    for token in scenario.tokens:
        if picture := token.picture:
            albums[_ALBUM + picture.digest[0]][picture.digest] = picture
    return {key: value for key in _LARGE if (value := getattr(scenario, key))} | albums


def _as_bytes(key: str, value: Any) -> bytes:
    if key.startswith(_ALBUM):
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
    return _adapter(key).dump_json(value, by_alias=True)


@cache
def _adapter(key: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(Scenario)[key])


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
