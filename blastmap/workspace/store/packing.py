"""A scenario as bytes. Its large parts seldom change, so each is kept apart, under its hash."""

import hashlib
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, get_type_hints

import orjson
from pydantic import TypeAdapter

from blastmap.errors import BlastmapError
from blastmap.scenario import Scenario
from blastmap.scenario.document import from_document, to_document

_LARGE = ("picture", "backdrop", "walls", "known_worlds", "log", "agenda")


class Packed(NamedTuple):
    scenario: Scenario
    body: bytes
    hashes: dict[str, str]
    """Of each large part that it has."""


def pack(scenario: Scenario, before: Packed | None) -> Packed:
    """A part that an earlier packing had too is not hashed again."""
    hashes = {
        key: before.hashes[key]
        if before and getattr(before.scenario, key) == getattr(scenario, key)
        else _hash(part(scenario, key))
        for key in _LARGE
        if getattr(scenario, key)
    }
    document = to_document(scenario, set(_LARGE))
    document["left_rules"] = orjson.Fragment(part(scenario, "left_rules"))
    return Packed(scenario, zlib.compress(orjson.dumps([document, hashes]), 1), hashes)


def part(scenario: Scenario, key: str) -> bytes:
    return _adapter(key).dump_json(getattr(scenario, key), by_alias=True)


def unpack(body: bytes, fetch: Callable[[str], bytes], before: Packed | None) -> Packed:
    """The body's checksum and the parts' hashes show any damage."""
    try:
        document, hashes = orjson.loads(zlib.decompress(body))
    except (zlib.error, TypeError):
        raise BlastmapError("Its record is damaged.") from None
    for key, digest in hashes.items():
        if before and before.hashes.get(key) == digest:
            document[key] = getattr(before.scenario, key)
        elif _hash(content := fetch(digest)) == digest:
            document[key] = orjson.loads(content)
        else:
            raise BlastmapError("Its picture or backdrop is damaged.")
    return Packed(from_document(document), body, hashes)


@cache
def _adapter(key: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(Scenario)[key])


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
