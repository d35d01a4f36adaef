"""How a rulebook declares its options and token traits. The page and command are built on this."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Self, cast, get_args, get_origin

from pydantic import BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

from blastmap.errors import BlastmapError, either, quoted
from blastmap.model import Model
from blastmap.rules.kinds import CATEGORIES, Category
from blastmap.units import parse_length, parse_lettered, parse_number, parse_weight

Value = bool | int | float | str
Values = Mapping[str, Value]

Length = Annotated[float, BeforeValidator(lambda text: parse_length(str(text)))]
Weight = Annotated[float, BeforeValidator(lambda text: parse_weight(str(text)))]
Number = Annotated[float, BeforeValidator(lambda text: parse_number(str(text)))]


class Spec(NamedTuple):
    """One field, as a view needs to know it."""

    name: str
    label: str
    help: str
    form: Literal["flag", "choice", "whole", "text"]
    default: Value | None
    required: bool
    choices: tuple[str, ...]
    bounds: tuple[int, int] | None
    rare: bool
    slider: int
    repeated: bool
    lettered: bool
    categories: tuple[Category, ...]


def field(
    default: Any,
    label: str,
    help: str,
    *,
    bounds: tuple[int, int] | None = None,
    suggest: tuple[str, ...] = (),
    only: tuple[Category, ...] = CATEGORIES,
    rare: bool = False,
    slider: int = 0,
    above_zero: bool = False,
    repeated: bool = False,
    lettered: bool = False,
) -> Any:
    """Declare a field. A default of `...` makes it required.

    `suggest` lists texts to offer, `only` the tokens that have it, `rare` folds it away, `slider`
    is where its slider ends, `repeated` lets the command take it several times, and `lettered`
    lets a whole number be written as one of Traveller's letter digits.
    """
    low, high = bounds or (None, None)
    look: dict[str, Any] = {
        "choices": suggest,
        "bounds": bounds,
        "rare": rare,
        "slider": slider,
        "repeated": repeated,
        "lettered": lettered,
        "categories": only,
    }
    return Field(
        default,
        title=label,
        description=help,
        ge=0.001 if above_zero else low,
        le=high,
        json_schema_extra=look,
    )


class Fields(Model):
    """A set of declared fields, each of which also reads the text that a person would type."""

    model_config = ConfigDict(validate_default=True)

    @classmethod
    @cache
    def specs(cls) -> dict[str, Spec]:
        specs = {}
        for name, info in cls.model_fields.items():
            look = dict(cast(dict[str, Any], info.json_schema_extra))
            if get_origin(info.annotation) is Literal:
                look |= {"form": "choice", "choices": get_args(info.annotation)}
            else:
                forms: dict[Any, str] = {bool: "flag", bool | None: "flag", int: "whole"}
                look["form"] = forms.get(info.annotation, "text")
            specs[name] = Spec(
                name=name,
                label=info.title or name,
                help=info.description or "",
                required=info.is_required(),
                default=None if info.is_required() else info.default,
                **look,
            )
        return specs

    @classmethod
    def of(cls, values: Values, book: Any) -> Self:
        """Validate what a user gave, refusing any field that this rulebook does not have."""
        specs = cls.specs()
        for name in values.keys() - specs.keys():
            has = f"It has {either(map(dashed, specs))}." if specs else "Leave it out."
            raise BlastmapError(f"The {book.name} rules have no {quoted(dashed(name))}. {has}")
        missing = [spec for name, spec in specs.items() if spec.required and name not in values]
        if missing:
            raise BlastmapError.listing(
                [f"The {book.name} rules need {dashed(spec.name)}. {spec.help}" for spec in missing]
            )
        return cls.read(values, context=book)

    @classmethod
    def own(cls, values: Values) -> dict[str, Value]:
        """Those of the values that are fields here."""
        return {name: value for name, value in values.items() if name in cls.specs()}

    @field_validator("*", mode="before")
    @classmethod
    def _as_typed(cls, value: Any, info: ValidationInfo) -> Any:
        spec = cls.specs()[str(info.field_name)]
        if spec.form == "choice":
            word = " ".join(str(value).lower().replace("-", " ").replace("_", " ").split())
            if word not in spec.choices:
                raise BlastmapError(f"{quoted(value)} is unknown. Use {either(spec.choices)}.")
            return word
        if isinstance(value, str) and spec.form == "whole":
            return parse_lettered(value) if spec.lettered else parse_number(value)
        if isinstance(value, str) and spec.form == "flag":
            return value.strip().lower() == "x" or value.strip()
        return value


def as_printed_field() -> Any:
    return field(
        False, "As printed", "Use the text's misprints instead of correcting them.", rare=True
    )


def enclosed_field(*, rare: bool = False) -> Any:
    meaning = "It shuts in those inside, as an APC does and a jeep does not."
    return field(False, "Enclosed", meaning, only=("vehicle", "building"), rare=rare)


def dashed(name: str) -> str:
    """A field's name as the command and links spell it."""
    return name.replace("_", "-")
