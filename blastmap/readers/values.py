"""One option or trait from a table's cell or a link, in the form that a scenario keeps."""

from pydantic import TypeAdapter, ValidationError

from blastmap.errors import BlastmapError, quoted
from blastmap.rules import RULEBOOKS, AnyRulebook, Rulebooks
from blastmap.rules.fields import Fields, Value, Values

_FLAG = TypeAdapter(bool, config={"defer_build": True})


def read_secret(text: str) -> bool:
    try:
        word = text.strip().lower()
        return word in ("secret", "x") or (word != "shown" and _FLAG.validate_python(word))
    except ValidationError:
        raise BlastmapError(f"Write yes or no, not {quoted(text)}.") from None


def read_option(book: AnyRulebook, name: str, text: str) -> Value:
    return _read(book.option_fields, book, {**book.first_options, name: text}, name)


def read_trait(rulebooks: Rulebooks, name: str, text: str) -> Value:
    """A token serves every rulebook, so the first that has the trait checks it."""
    book = next(
        rulebooks[key] for key, book in RULEBOOKS.items() if name in book.trait_fields.specs()
    )
    return _read(book.trait_fields, book, {name: text}, name)


def _read(fields: type[Fields], book: AnyRulebook, values: Values, name: str) -> Value:
    """Lengths and the like stay as typed, so that they keep their unit."""
    try:
        checked = fields.of(values, book)
    except BlastmapError as error:
        raise BlastmapError(str(error).removeprefix(f"{name}: ")) from None
    return values[name] if fields.specs()[name].form == "text" else getattr(checked, name)
