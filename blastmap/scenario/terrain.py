"""Which of the planets that a world's text could give is this scenario's."""

from pydantic import Field, field_validator

from blastmap.errors import BlastmapError
from blastmap.geometry.terrain import GENERATOR
from blastmap.model import Model


class Terrain(Model):
    """A scenario without one has the first generator's first roll."""

    generator: int = Field(default=1, ge=1)
    roll: int = Field(default=0, ge=0, lt=2**53)

    @field_validator("generator")
    @classmethod
    def _is_known(cls, generator: int) -> int:
        if generator > GENERATOR:
            raise BlastmapError(
                f"This world was made by generator {generator}, from a newer blastmap; this one "
                f"has only generator {GENERATOR}. Upgrade blastmap to open it."
            )
        return generator
