"""Widgets that show a value of the scenario and edit it, with any fault beside them."""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.rules.fields import Fields, Spec, Value

Act = Callable[[Any], object]


@dataclass
class _Slot:
    """A widget is replaced when its value is changed from elsewhere, and only then.

    Were it told the new value instead, a quick next click would send the old one back as an edit.
    """

    value: object
    key: str = field(default_factory=lambda: secrets.token_hex(4))
    fault: str = ""
    made: object = None
    """The desk's simulation just after this widget's own edit."""


def bound(name: str, value: object, act: Act, draw: Callable[..., object]) -> None:
    """Draw a widget, given its `key` and `on_change`. `value` is all that it was drawn from."""
    slots: dict[str, _Slot] = st.session_state.setdefault("slots", {})
    slot = slots.get(name)
    if slot is None or (slot.value != value and slot.made is not st.session_state.desk.simulation):
        slot = slots[name] = _Slot(value)
    slot.value, slot.made = value, None
    key = f"{name}-{slot.key}"
    if key not in st.session_state:
        slot.fault = ""

    def changed() -> None:
        try:
            act(st.session_state[key])
            slot.fault, slot.made = "", st.session_state.desk.simulation
        except BlastmapError as error:
            slot.fault = str(error)

    draw(key=key, on_change=changed)
    if slot.fault:
        _report.get()(_beside(slot.fault, name))


@contextmanager
def row(key: str | None = None) -> Iterator[None]:
    """Fields side by side. Their faults go below them, where there is room to read."""
    faults = list[str]()
    token = _report.set(faults.append)
    try:
        with st.container(horizontal=True, wrap=False, key=key):
            yield
    finally:
        _report.reset(token)
    for message in faults:
        fault(message)


def typed_in(name: str) -> str:
    """What a text box holds, accepted or not."""
    slot = st.session_state.slots.get(name)
    return str(st.session_state.get(f"{name}-{slot.key}", "")) if slot else ""


def clear(name: str) -> None:
    """Have a widget drawn afresh."""
    st.session_state.slots.pop(name, None)


def empty(name: str) -> None:
    """Empty a text box, which keeps the focus for the next entry."""
    st.session_state[f"{name}-{st.session_state.slots[name].key}"] = ""


def text(name: str, label: str, value: str, act: Act, about: object = None, **look: Any) -> None:
    """`about` is what the value belongs to, so that a fault does not outlive a change of it."""
    draw = partial(st.text_input, label, value, autocomplete="off", **look)
    bound(name, (value, about), lambda typed: act(typed.strip()), draw)


def choice(
    name: str, label: str, titles: Mapping[Any, str], value: Any, act: Act, **look: Any
) -> None:
    options = list(titles)
    index = options.index(value) if value in titles else None
    draw = partial(st.selectbox, label, options, index, format_func=titles.get, **look)
    bound(name, (value, dict(titles)), act, draw)


def segments(
    name: str, label: str, titles: Mapping[Any, str], value: Any, act: Act, **look: Any
) -> None:
    look |= {"default": value, "required": True, "format_func": titles.get, "width": "stretch"}
    bound(
        name, (value, dict(titles)), act, partial(st.segmented_control, label, list(titles), **look)
    )


def switch(name: str, label: str, value: bool, act: Act, **look: Any) -> None:
    bound(name, value, act, partial(st.checkbox, label, value, **look))


def declared(
    group: str,
    specs: Iterable[Spec],
    values: Mapping[str, Value],
    act: Callable[[str, Value], object],
) -> None:
    """The widgets for some of a rulebook's own fields, two to a row."""
    with st.container(horizontal=True, key=f"fields-{group}"):
        for spec in sorted(specs, key=lambda spec: spec.form == "flag"):
            with st.container(width="stretch"):
                _declared(f"{group}-{spec.name}", spec, values[spec.name], partial(act, spec.name))


def shown_values(checked: Fields, typed: Mapping[str, Value]) -> dict[str, Value]:
    """Text as it was typed, and everything else as it was understood."""
    return {
        name: typed.get(name, spec.default or "") if spec.form == "text" else getattr(checked, name)
        for name, spec in checked.specs().items()
    }


def _declared(name: str, spec: Spec, value: Any, act: Act) -> None:
    label, look = spec.label, {"help": spec.help}
    if spec.form == "flag":
        switch(name, label, value, act, **look)
    elif spec.choices:
        choice(name, label, {word: word for word in (*spec.choices, value)}, value, act, **look)
    elif spec.slider:
        top = max(spec.slider, value)
        bound(
            name,
            value,
            act,
            partial(st.slider, label, (spec.bounds or (0,))[0], top, value, **look),
        )
    else:
        cleared = "" if spec.default is None else spec.default
        text(name, label, str(value), lambda typed: act(typed or cleared), spec, **look)


def fault(message: str) -> None:
    st.html(f'<p class="fault" role="alert">{escape(message)}</p>')


_report = ContextVar[Callable[[str], None]]("report", default=fault)


def quiet(message: str) -> None:
    """A caption that is never read as Markdown."""
    st.html(f'<p class="quiet">{escape(message)}</p>')


def grid(rows: Sequence[Sequence[object]], *, header: bool = True, numeric_from: int = 99) -> None:
    """A table whose cells are always text."""

    def line(cells: Sequence[object], tag: str) -> str:
        kinds = ("figure" if place >= numeric_from else "" for place in range(len(cells)))
        return "".join(
            f'<{tag} class="{kind}">{escape(str(cell))}</{tag}>'
            for cell, kind in zip(cells, kinds, strict=True)
        )

    lines = (line(row, "th" if header and not place else "td") for place, row in enumerate(rows))
    st.html(f'<table class="grid"><tr>{"</tr><tr>".join(lines)}</tr></table>')


def _beside(message: str, name: str) -> str:
    """Beside its field, a fault need not name the field."""
    return re.sub(rf"(?m)^(“[^”]*”: )?{name.rpartition('-')[2]}: ", "", message)
