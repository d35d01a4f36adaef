"""Reading a user's JSON."""

import gc
from typing import Any

import orjson
from pydantic_core import from_json

from blastmap import limits
from blastmap.errors import BlastmapError


def parse_json(text: str) -> dict[str, Any]:
    limits.JSON_PARTS.check(text.count("[") + text.count("{"))
    # Searching a growing heap for cycles, of which JSON has none, would take most of the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        # orjson reserves a dozen times the text's size, which is too much with a large picture.
        is_large = len(text) > limits.FILE_MB.most * limits.MB
        document = from_json(text, allow_inf_nan=False) if is_large else orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise BlastmapError(
            f"This is not valid JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        ) from None
    except ValueError as error:
        raise BlastmapError(f"This is not valid JSON: {error}.") from None
    finally:
        if was_collecting:
            gc.enable()
    if not isinstance(document, dict):
        raise BlastmapError("This JSON is neither a blastmap scenario nor GeoJSON.")
    return document
