"""`places`: which rings reach the GM's own places."""

from typing import Any

from blastmap.api import Result, rings
from blastmap.files import File


class Surveyed(Result):
    def records(self) -> list[dict[str, Any]]:
        """What `places --json` prints, given the same words."""
        return self.places()


def places(file: File | None = None, **words: Any) -> Surveyed:
    """As `rings`, for what reaches the places of a scenario, or of the layer given as `places`."""
    result = rings(file, **words)
    surveyed = Surveyed(result.scenario, result.notes, maps=result.maps)
    surveyed.output = result.output
    return surveyed
