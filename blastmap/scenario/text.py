"""The kinds of text that a scenario holds."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from blastmap.errors import BlastmapError, quoted
from blastmap.rules import parse_rules

LONGEST_NAME = 200
# No file format that blastmap writes can hold these.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    return _UNWRITABLE.sub(" ", text).strip()


def parse_name(text: str) -> str:
    name = one_line(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise BlastmapError(f"A name has 1 to {LONGEST_NAME} letters, unlike {quoted(text)}.")
    return name


Line = Annotated[str, AfterValidator(one_line)]
Name = Annotated[str, AfterValidator(parse_name)]
Id = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME + 20), AfterValidator(one_line)]
Rules = Annotated[str, AfterValidator(parse_rules)]
