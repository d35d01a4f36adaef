"""The scenario file: readable, versioned JSON that carries everything."""

from collections.abc import Iterator

import orjson

from blastmap.files import check_size
from blastmap.scenario import Scenario
from blastmap.scenario.document import to_document

_LISTS = ("strikes", "tokens", "places")


def write_scenario(scenario: Scenario) -> Iterator[bytes]:
    """A line for each key, strike and token, so that the file reads and compares well."""
    if scenario.strike.is_stand_in:
        # Whoever opens the file may add others, so there it is an ordinary strike.
        scenario = scenario.but(strikes=[scenario.strike.but(id=None)])
    lines = []
    for key, value in to_document(scenario).items():
        text = orjson.dumps(value)
        if key in _LISTS and value:
            text = b"[\n    %s\n  ]" % b",\n    ".join(map(orjson.dumps, value))
        lines.append(b'  "%s": %s' % (key.encode(), text))
    content = b"{\n%s\n}\n" % b",\n".join(lines)
    # A file that could not be opened again is worse than none.
    check_size(content)
    yield content
