"""The one Streamlit component, which holds the map, a row of controls or the table of tokens."""

import re
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import streamlit as st

from blastmap.rules import RULEBOOKS
from blastmap.ui.controls import Control
from blastmap.workspace.view import Refusal, View

# Streamlit runs this from a blob: address, to which no module can be relative.
_LOADER = """export default async (component) => {
  const root = `${location.origin}${location.pathname.replace(/\\/?$/, "/")}blastmap/`;
  (await import(`${root}scripts/ui/static/main.js`)).draw(component, root);
}"""


def show_map(view: View, channel: str) -> None:
    """It begins a run, and asks for the next whenever the panel has fallen behind."""
    st.session_state.update(view=view, drawn=set())
    data = {"part": "map", "channel": channel, "revision": view.revision}
    _component()(key="map", data=data, on_changed_change=lambda: None)


def row(
    *controls: Control,
    key: str = "",
    style: str = "",
    width: Literal["stretch", "content"] = "stretch",
) -> None:
    """Controls side by side, with any faults below them. With the style `pairs` they wrap."""
    if controls:
        key = key or controls[-1]["key"]
        _mount(key, width, part="row", controls=[*map(_with_refusal, controls)], style=style)


def table(
    headings: Sequence[str], rows: Sequence[Sequence[Control | None]], foot: Sequence[Control]
) -> None:
    cells = [[cell and _with_refusal(cell) for cell in cells] for cells in rows]
    _mount("sheet", "stretch", part="table", headings=headings, rows=cells, controls=foot)


def unseen_refusals() -> list[str]:
    """Recent ones whose controls are no longer shown, as when a click has left their panel."""
    view: View = st.session_state.view
    return [
        _worded(refusal)
        for key, refusal in view.refusals.items()
        if key not in st.session_state.drawn and refusal.number >= view.done - 1
    ]


@cache
def _component() -> Any:
    return st.components.v2.component("blastmap", js=_LOADER, isolate_styles=False)


def _mount(key: str, width: str, **data: object) -> None:
    # A key may hold a token's id, and Streamlit makes a CSS class of it.
    name = f"row-{zlib.crc32(key.encode())}"
    _component()(key=name, data=data | {"done": st.session_state.view.done}, width=width)


def _with_refusal(control: Control) -> Control:
    """Refused text stays in its field, with the reason, until what the field shows is changed."""
    view: View = st.session_state.view
    st.session_state.drawn.add(control["key"])
    refusal = view.refusals.get(control["key"])
    if refusal is None:
        return control
    if refusal.was is None:
        return control | {"fault": _worded(refusal)} if refusal.number == view.done else control
    if refusal.was != control.get("value") or refusal.action | control["action"] != refusal.action:
        return control
    return control | {"typed": refusal.action.get("value"), "fault": _worded(refusal)}


def _worded(refusal: Refusal) -> str:
    """Beside its field, a fault need not name it. And the page knows rulebooks by title."""
    field = re.escape(str(refusal.action.get("name", "")))
    message = re.sub(rf"(?m)^(“[^”]*”: )?({field}|name|world|yield): ", "", refusal.message)
    names = "|".join(map(re.escape, sorted(RULEBOOKS, key=len, reverse=True)))
    return re.sub(f"“.*?”|({names})", lambda m: RULEBOOKS[m[1]].title if m[1] else m[0], message)
