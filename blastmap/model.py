"""The base of every validated input: frozen, strict about keys, and plain about faults."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from blastmap.errors import BlastmapError, quoted

# Each description takes a kilobyte to make.
MOST_FAULTS_DESCRIBED = 200_000
# By pydantic's type of fault, or else by that type's first word.
_WANTED = {
    "int": "be a whole number",
    "float": "be a number",
    "finite": "be a finite number",
    "bool": "be true or false",
    "string": "be text",
    "bytes": "be text",
    "list": "be a list",
    "tuple": "be a list",
    "dict": "be a set of keys and values",
    "model": "be a set of keys and values",
    "literal": "be {expected}",
    "greater_than": "be more than {gt}",
    "greater_than_equal": "be at least {ge}",
    "less_than": "be less than {lt}",
    "less_than_equal": "be at most {le}",
    "too_short": "be a list of at least {min_length}",
    "too_long": "be a list of at most {max_length}",
    "string_too_short": "have a length of at least {min_length}",
    "string_too_long": "have a length of at most {max_length}",
}


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
        # Each model is built on first use, so a command pays only for its own rulebook.
        defer_build=True,
    )

    @classmethod
    def read(cls, data: Any, context: Any = None) -> Self:
        """Validate, and report every fault by its row and key."""
        try:
            return cls.model_validate(data, context=context)
        except ValidationError as error:
            if error.error_count() > MOST_FAULTS_DESCRIBED:
                raise BlastmapError(
                    f"There are {error.error_count():,} faults. Check that this is the right file."
                ) from None
            raise BlastmapError.listing([_describe(fault) for fault in error.errors()]) from None

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        return self.read({name: getattr(self, name) for name in type(self).model_fields} | changes)


def _describe(fault: ErrorDetails) -> str:
    if fault["type"] == "value_error":
        problem = str(fault["ctx"]["error"])
    elif fault["type"] == "missing":
        problem = "This is missing."
    elif fault["type"] == "extra_forbidden":
        problem = "There is no such key. Check its spelling."
    else:
        problem = f"This should {_wanted(fault)}, not {quoted(fault['input'])}."
    path = "".join(
        f" row {at + 1}" if isinstance(at, int) else f", {_key(at)}" for at in fault["loc"]
    ).removesuffix(", [key]")
    return f"{path.removeprefix(', ').strip()}: {problem}" if path else problem


def _wanted(fault: ErrorDetails) -> str:
    kind, bounds = fault["type"], fault.get("ctx", {})
    wanted = _WANTED.get(kind) or _WANTED.get(kind.partition("_")[0], "be something else")
    figures = {key: f"{n:,.15g}" if isinstance(n, int | float) else n for key, n in bounds.items()}
    return wanted.format(**figures)


def _key(key: str) -> str:
    """An unknown one is the user's own text."""
    return key if key.isprintable() and len(key) < 60 else quoted(key)
