"""Descriptions of controls. Each shows a value, and names the action that changes it.

Streamlit's own widgets report on another socket than the map's, so their edits and the map's would
come in no agreed order. `static/controls.js` draws these, and `component.py` puts them on the page.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from blastmap.rules import AnyRulebook
from blastmap.rules.fields import Fields, Spec, Value
from blastmap.scenario.edits import Action

Control = dict[str, Any]


class Look(TypedDict, total=False):
    help: str
    placeholder: str
    icon: str
    """The name of a Material symbol."""
    style: str
    """CSS classes, such as `primary`, `plain`, `narrow` or `unlabelled`."""
    disabled: bool
    repeats: bool
    """A double click counts twice."""
    wakes: bool
    """It is disabled only while nothing is being typed or sent."""
    empties: bool
    """Its text goes once it is sent."""
    companion: str
    """The key of a control that says what this field's text means, and so must not set it off."""
    answers: str
    """The key of a field whose refused text it replaces."""


def text(key: str, label: str, value: str, action: Action, **look: Unpack[Look]) -> Control:
    return _control("text", key, label, action, value=value, **look)


def choice(
    key: str,
    label: str,
    titles: Mapping[Any, str],
    value: object,
    action: Action,
    **look: Unpack[Look],
) -> Control:
    return _control("choice", key, label, action, value=value, options=[*titles.items()], **look)


def segments(
    key: str,
    label: str,
    titles: Mapping[Any, str],
    value: object,
    action: Action,
    **look: Unpack[Look],
) -> Control:
    return choice(key, label, titles, value, action, **look) | {"kind": "segments"}


def menu(
    key: str, label: str, entries: Iterable[str], action: Action, **look: Unpack[Look]
) -> Control:
    return _control("menu", key, label, action, options=[(e, e) for e in entries], **look)


def switch(key: str, label: str, value: bool, action: Action, **look: Unpack[Look]) -> Control:
    return _control("switch", key, label, action, value=value, **look)


def button(key: str, label: str, action: Action, **look: Unpack[Look]) -> Control:
    return _control("button", key, label, action, **look)


def swatches(
    key: str, label: str, titles: Mapping[str, str], value: str, action: Action, usual: str
) -> Control:
    """Colours by their hex digits. An empty one is drawn as `usual`."""
    return choice(key, label, titles, value, action, placeholder=usual) | {"kind": "swatches"}


def picture_button(key: str, label: str, action: Action, **look: Unpack[Look]) -> Control:
    """It sends the image that is chosen, in base64."""
    return _control("picture", key, label, action, **look)


def entry(
    key: str,
    title: str,
    about: str,
    lines: Sequence[tuple[str, str, Sequence[str]]],
    action: Action,
    *,
    is_open: bool,
    style: str,
) -> Control:
    """A row of a list that opens. Each line has a heading, a headline and some remarks."""
    return _control(
        "entry", key, title, action, about=about, lines=lines, value=is_open, style=style
    )


def note(key: str, words: str) -> Control:
    return {"kind": "note", "key": key, "label": words}


def pager(
    key: str,
    label: str,
    page: int,
    size: int,
    count: int,
    turn: Callable[..., Action],
    values: Sequence[object] = (),
) -> list[Control]:
    """For `count` things, `size` to a page. `turn` is given a page's number, or one of `values`."""
    spans = [f"{n + 1} to {min(count, n + size)}" for n in range(0, count, size)]
    if len(spans) < 2:
        return []
    values = values or range(len(spans))

    def step(words: str, to: int) -> Control:
        action = turn(value=values[to % len(spans)])
        return button(
            f"{key}-{words}", words, action, disabled=not 0 <= to < len(spans), repeats=True
        )

    titles = dict(zip(values, spans, strict=True))
    middle = choice(key, label, titles, values[page], turn(), style="unlabelled")
    return [step("Previous", page - 1), middle, step("Next", page + 1)]


def declared(
    group: str,
    book: AnyRulebook,
    specs: Iterable[Spec],
    values: Mapping[str, Value],
    action: Callable[..., Action],
) -> list[Control]:
    """For some of a rulebook's own fields. `action` is given each one's `name`."""
    return [
        _declared(
            f"{group}-{spec.name}",
            spec._replace(choices=(*spec.choices, *book.suggestions(spec.name))),
            values[spec.name],
            action(name=spec.name),
        )
        for spec in sorted(specs, key=lambda spec: spec.form == "flag")
    ]


def shown_values(checked: Fields, typed: Mapping[str, Value]) -> dict[str, Value]:
    """Text as it was typed, and everything else as it was understood."""
    return {
        name: typed.get(name, spec.default or "") if spec.form == "text" else getattr(checked, name)
        for name, spec in checked.specs().items()
    }


def _declared(key: str, spec: Spec, value: Any, action: Action) -> Control:
    if spec.form == "flag":
        return switch(key, spec.label, value, action, help=spec.help)
    if spec.choices:
        words = {word: str(word) for word in (*spec.choices, value)}
        return choice(key, spec.label, words, value, action, help=spec.help)
    if spec.slider:
        span = (spec.bounds or (0,))[0], max(spec.slider, value)
        return _control("slider", key, spec.label, action, value=value, span=span, help=spec.help)
    return text(key, spec.label, str(value), action, help=spec.help)


def _control(kind: str, key: str, label: str, action: Action, **more: object) -> Control:
    return {"kind": kind, "key": key, "label": label, "action": action.to_json(), **more}
