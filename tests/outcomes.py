"""What must hold of any input, however damaged: a refusal a GM can read, or a sound campaign."""

import re

import orjson

from blastmap import Result
from blastmap.readers.opening import open_content
from blastmap.writers.exports import Choices, export
from tests.samples import stage

_JARGON = re.compile(
    r"Traceback|NoneType|<class |object at 0x|\w+Error\b|pydantic|valid (integer|number|string)"
    r"|be something else"
)


def assert_plain(error):
    """A few short, whole sentences, with no word of Python or of a library."""
    lines = str(error).splitlines()
    assert 1 <= len(lines) <= 13
    for line in lines:
        assert line.isprintable() and len(line) < 600 and line.endswith((".", "?")), line
        assert not _JARGON.search(re.sub("“.*?”", "", line)), line


def assert_sound(scenario):
    """It gives a verdict for each token and finite rings, and opens again as it was saved."""
    result = Result(scenario)
    assert len(result.totals()) >= len(scenario.tokens)
    layer = orjson.loads(b"".join(export(result, ".geojson", Choices())))
    assert b"null" not in orjson.dumps([feature["geometry"] for feature in layer["features"]])
    again = open_content(b"".join(export(result, ".json", Choices())), stage()).scenario
    assert again.model_dump() == scenario.model_dump()


def assert_usable(opened):
    """Whatever a file held makes such a campaign."""
    parts = {key: getattr(opened, key) for key in ("strikes", "tokens", "places")}
    assert opened.scenario or any(parts.values())
    assert_sound(opened.scenario or stage().but(**{k: part for k, part in parts.items() if part}))
