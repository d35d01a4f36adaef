"""The base of every validated input: frozen, strict about keys, and plain about faults."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from blastmap.errors import BlastmapError, quoted

# Each description takes a kilobyte to make.
MOST_FAULTS_DESCRIBED = 200_000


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
        problem = f"{fault['msg'].replace('Input should', 'This should')}, not "
        problem += f"{quoted(fault['input'])}."
    path = "".join(
        f" row {at + 1}" if isinstance(at, int) else f", {at}" for at in fault["loc"]
    ).removesuffix(", [key]")
    return f"{path.removeprefix(', ').strip()}: {problem}" if path else problem
