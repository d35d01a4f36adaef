"""Reading a user's XML."""

from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from blastmap import limits
from blastmap.errors import BlastmapError

_DEEPEST = 100


def parse_xml(text: str) -> Element:
    """Tags lose their prefixes, which tools often fail to declare. No entity is ever defined."""
    limits.XML_TAGS.check(text.count("<") + text.count("="))
    builder, depth = TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > _DEEPEST:
            raise BlastmapError(f"This XML is nested more than {_DEEPEST} deep.")
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def refuse(*_: object) -> NoReturn:
        raise BlastmapError("This XML defines entities, which are not read. Remove its DOCTYPE.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise BlastmapError(f"This is not valid XML: {error}.") from None
    return builder.close()
