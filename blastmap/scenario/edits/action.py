"""What every action has in common: a type, validated fields, and a form in JSON."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from blastmap.errors import BlastmapError, quoted
from blastmap.model import Model
from blastmap.scenario.campaign import Scenario

_TYPES: dict[str, type["Action"]] = {}


class Action(Model, ABC):
    """One thing that the GM does. A control puts what was typed or chosen in its `value`."""

    type: ClassVar[str]
    """Its class's name, as in `set-yield`."""

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        cls.type = re.sub("(?<!^)(?=[A-Z])", "-", cls.__name__).lower()
        if not inspect.isabstract(cls):
            _TYPES[cls.type] = cls

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, **self.model_dump(mode="json", exclude_unset=True)}


class Edit(Action):
    is_undone: ClassVar[bool] = True
    """False for a change in how the scenario is shown, which is not worth an Undo."""
    rolls_dice: ClassVar[bool] = False
    """Players may see the result at once, so it does not go ahead on the heels of a typo."""

    @abstractmethod
    def apply(self, scenario: Scenario) -> Scenario: ...


def read_action(data: Mapping[str, Any]) -> Action:
    fields = dict(data)
    kind = _TYPES.get(str(fields.pop("type", None)))
    if kind is None:
        raise BlastmapError(f"{quoted(data.get('type'))} is not an action. Reload the page.")
    return kind.read(fields)
