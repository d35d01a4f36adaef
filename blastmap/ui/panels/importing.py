"""A drop zone for files: read, preview, and only then change the scenario."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

import streamlit as st

from blastmap import limits
from blastmap.errors import BlastmapError, located
from blastmap.files import decode
from blastmap.readers.geojson import Layer
from blastmap.readers.opening import open_content
from blastmap.readers.tables import Imported
from blastmap.scenario import Picture, Scenario, Strike, Token, edits
from blastmap.ui import inputs
from blastmap.ui.desk import Desk
from blastmap.units import counted

PICTURES = ("png", "jpg", "jpeg", "webp")
EVERYTHING = ("json", "geojson", "csv", "tsv", "txt", "xlsx", "toml", *PICTURES)
ROWS_PREVIEWED = 5
SCALE_HINT = "To set the scale, click both ends of something whose length you know."

Offers = dict[str, Callable[[], object]]


class Zone:
    """One drop zone's state between runs."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.key = f"upload-{secrets.token_hex(4)}"
        self.opened: Picture | Layer | Imported | None = None
        self.fault = ""


def show(desk: Desk, name: str, label: str, types: Sequence[str], help: str | None = None) -> None:
    zone: Zone = st.session_state.setdefault(name, Zone())

    def attempt(act: Callable[[], object]) -> None:
        try:
            act()
        except BlastmapError as error:
            zone.fault = f"{error}\nNothing was changed."

    def receive() -> None:
        zone.opened, zone.fault = None, ""
        if file := st.session_state[zone.key]:
            with st.spinner("Reading…"), located(file.name):
                zone.opened = _read(desk, file.name, file.getvalue())
            if zone.opened is None:
                zone.reset()

    def accept(act: Callable[[], object]) -> None:
        act()
        zone.reset()

    if zone.key not in st.session_state:
        zone.reset()
    st.file_uploader(
        label, list(types), key=zone.key, help=help, on_change=attempt, args=(receive,)
    )
    if zone.fault:
        inputs.fault(zone.fault)
    if zone.opened:
        offers = _preview(desk, zone.opened)
        with st.container(horizontal=True):
            for title, act in offers.items():
                st.button(
                    title, key=f"{name}-{title}", on_click=attempt, args=(partial(accept, act),)
                )


def _read(desk: Desk, name: str, content: bytes) -> Picture | Layer | Imported | None:
    """Use a file that can mean only one thing. Return any other, for the GM to decide on."""
    limits.FILE_MB.check(len(content) / limits.MB)
    extension = PurePath(name).suffix.lower()[1:]
    if extension == "toml":
        desk.edit(edits.use_house_rules, decode(content))
        st.toast("House rules loaded.")
    elif extension in PICTURES:
        picture = Picture.read({"content": content})
        if abs(picture.size[0] / picture.size[1] - 2) < 0.1:
            return picture
        _use_as_flat_map(desk, picture)
    else:
        opened = open_content(content, desk.scenario)
        if not isinstance(opened, Scenario):
            return opened
        desk.open(opened)
    return None


def _use_as_flat_map(desk: Desk, picture: Picture) -> None:
    desk.edit(edits.use_flat_picture, picture)
    desk.measured, desk.next_tab = None, "World"
    desk.hand_tool("ruler", SCALE_HINT)


def _preview(desk: Desk, opened: Picture | Layer | Imported) -> Offers:
    if isinstance(opened, Picture):
        inputs.quiet("This picture is twice as wide as it is high. What does it show?")
        return {
            "The whole world": lambda: desk.edit(edits.use_world_picture, opened),
            "A battle or region": lambda: _use_as_flat_map(desk, opened),
        }

    def add(key: str, pieces: Sequence[Any], *, instead: bool = False) -> None:
        kept = () if instead else getattr(desk.scenario, key)
        desk.edit(Scenario.but, **{key: (*kept, *pieces)}, **{"selected": 0} if instead else {})
        desk.show_everything()

    offers: Offers = {}
    strikes = opened.strikes if isinstance(opened, Imported) else ()
    if strikes:
        offers[f"Add {counted(len(strikes), 'strike')}"] = partial(add, "strikes", strikes)
        offers["Replace the strikes"] = partial(add, "strikes", strikes, instead=True)
    if opened.tokens:
        offers[f"Add {counted(len(opened.tokens), 'token')}"] = partial(
            add, "tokens", opened.tokens
        )
    if isinstance(opened, Layer):
        title = f"Draw {counted(len(opened.shapes), 'shape')} as a backdrop"
        offers[title] = lambda: desk.edit(Scenario.but, backdrop=opened.shapes)
    if pieces := strikes or opened.tokens:
        rows = [_row(desk, piece) for piece in pieces[:ROWS_PREVIEWED]]
        inputs.grid(
            [("Name", "Where", "What"), *rows, *[("…", "", "")] * (len(pieces) > len(rows))]
        )
    for note in opened.notes:
        inputs.quiet(note)
    return offers


def _row(desk: Desk, piece: Strike | Token) -> tuple[str, str, str]:
    what = piece.kind if isinstance(piece, Token) else piece.weapon(desk.simulation.rulebooks).title
    return piece.name, desk.simulation.world.show(piece.at), what
