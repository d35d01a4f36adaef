"""A strike's or token's groups of values, as flat GeoJSON properties of text.

A GIS may save an object as text, and needs a property to have one type in every feature. So nothing
that is read back is an object.
"""

from typing import Any

import orjson

from blastmap.scenario.campaign import Scenario
from blastmap.scenario.document import to_document
from blastmap.scenario.pieces import Strike, Token

GROUND_ZERO, TOKEN, RIVAL = "ground zero", "token", "compared ground zero"
"""The `role` of a point."""
_GROUPS = ("options", "versus", "traits")
_WHOLE = ("route", "secret", "cover_from")


def settings_of(scenario: Scenario) -> dict[str, Any]:
    """What a layer needs beside its points, to open as the same scenario."""
    return to_document(scenario, {"strikes", "tokens", "picture", "pinned", "places"})


def properties_of(piece: Strike | Token, role: str) -> dict[str, Any]:
    return flattened(piece.model_dump(exclude={"at"}, exclude_none=True)) | {"role": role}


def flattened(fields: dict[str, Any]) -> dict[str, Any]:
    """
    >>> flattened({"name": "Jeep", "traits": {"dr": 4, "weight": "2 t"}})
    {'name': 'Jeep', 'traits.dr': '4', 'traits.weight': '2 t'}
    """
    flat = {key: value for key, value in fields.items() if key not in _GROUPS}
    flat |= {key: _text(flat[key]) for key in _WHOLE if key in flat}
    for group in _GROUPS:
        for name, value in fields.get(group, {}).items():
            flat[f"{group}.{name}"] = _text(value)
    return flat


def grouped(properties: dict[str, Any]) -> dict[str, Any]:
    """The reverse. A GIS gives every feature every property, so blanks are passed over."""
    fields, groups = dict[str, Any](), dict[str, dict[str, Any]]()
    for key, value in properties.items():
        group, _, name = key.partition(".")
        if value is None or value == "":
            continue
        if name and group in _GROUPS:
            groups.setdefault(group, {})[name] = _value(value)
        else:
            fields[key] = _value(value) if key in _WHOLE and isinstance(value, str) else value
    return fields | groups


def _text(value: Any) -> str:
    """Text stands as it is, unless it would be read back as something else."""
    is_plain = isinstance(value, str) and value and _value(value) == value
    return str(value) if is_plain else orjson.dumps(value).decode()


def _value(text: Any) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return text
