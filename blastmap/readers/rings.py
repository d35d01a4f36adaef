"""The rings in blastmap's own GeoJSON and KML.

They are nearly all of such a file, and are drawn afresh from its strikes. So a large one is read
without them, and they count towards no limit.
"""

import io
import re
from functools import partial
from typing import Any, BinaryIO

from blastmap import limits
from blastmap.files import check_size
from blastmap.rules import FAMILIES

# More rings than this would be too many for places, which is all that they could be.
_LARGE = 10 * limits.MB
_FAMILY = "|".join(FAMILIES).encode()
_IN_GEOJSON = re.compile(rb'"family": ?"(?:%s)"' % _FAMILY)
_IN_KML = re.compile(rb'<Data name="family"><value>(?:%s)<' % _FAMILY)


def is_ring(properties: dict[str, Any]) -> bool:
    return properties.get("family") in FAMILIES


def without_rings(file: BinaryIO) -> bytes:
    """Any file's content, within the limits. In a large one, lines of rings are left blank."""
    head = file.read(_LARGE)
    if len(head) < _LARGE or not (_IN_GEOJSON.search(head) or _IN_KML.search(head)):
        content = head + file.read(limits.MAP_FILE_MB.most * limits.MB + 1 - len(head))
        check_size(content)
        return content
    read_line = partial(file.readline, limits.UNPACKED_MB.most * limits.MB + 1)
    kept = io.BytesIO()
    for lines in (io.BytesIO(head + read_line()), iter(read_line, b"")):
        for line in lines:
            kept.write(b"\n" if _is_all_rings(line.strip()) else line)
            limits.UNPACKED_MB.check(kept.tell() / limits.MB)
    return kept.getvalue()


def _is_all_rings(line: bytes) -> bool:
    if line.startswith(b"{") and line.endswith(b"},"):
        return 0 < line.count(b'"Feature"') == len(_IN_GEOJSON.findall(line))
    if line.startswith(b"<Placemark>") and line.endswith(b"</Placemark>"):
        return line.count(b"<Placemark") == len(_IN_KML.findall(line))
    return False
