"""The drop box for files, with a preview of what a file holds before it changes anything."""

import secrets
from collections.abc import Sequence

import streamlit as st

from blastmap.geometry.spots import name_of
from blastmap.scenario import Place, Strike, Token
from blastmap.times import show_span
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, choice
from blastmap.ui.panels import planets
from blastmap.ui.session import own_tab
from blastmap.workspace.commands.files import GoToDropBox, ReceiveFile, SetEncoding, UseUpload
from blastmap.workspace.uploads import ENCODINGS, Dropped, Upload
from blastmap.workspace.view import View

ROWS_PREVIEWED = 5
_LABEL = "Open a scenario, map, characters, table or layer"
_HELP = (
    "A saved scenario; a picture (PNG, JPEG, WebP); a battle map (dd2vtt, uvtt, df2vtt, or a "
    "Foundry scene with its picture); characters (gcs); strikes or tokens (CSV, xlsx, xls, ods); a "
    "layer (GeoJSON, KML, KMZ); a Traveller sector; or an edited rule table."
)


def signpost(label: str) -> Control:
    """For wherever else a GM would look for the drop box."""
    return button("to-drop-box", label, GoToDropBox(), icon="upload")


def show(view: View) -> None:
    key = st.session_state.setdefault("drop-box", f"drop-box-{secrets.token_hex(4)}")

    def receive() -> None:
        # Under a new key the drop box is empty again, though the old one may still report.
        if st.session_state.get("drop-box") == key and (files := st.session_state[key]):
            del st.session_state["drop-box"]
            with st.spinner("Reading…"):
                (name, content), *others = (Dropped(f.name, f.getvalue()) for f in files)
                own_tab().perform(ReceiveFile(name=name, content=content, others=tuple(others)))

    st.file_uploader(_LABEL, key=key, help=_HELP, on_change=receive, accept_multiple_files=True)
    if view.upload:
        _preview(view, view.upload)


def _preview(view: View, upload: Upload) -> None:
    offers, pieces, notes, fault, asks_encoding, worlds = upload.preview(view.scenario)
    if fault:
        markup.fault(fault)
    elif upload.files:
        markup.quiet(upload.name)
    if pieces:
        markup.grid(_grid(view, pieces))
    planets.show_sector(view, "sector")
    for note in notes:
        markup.quiet(note)
    if asks_encoding:
        chosen = upload.encoding or next(iter(ENCODINGS))
        row(choice("encoding", "Encoding", ENCODINGS, chosen, SetEncoding(upload=upload.id)))
    buttons = (
        button(f"use-{name}", offer.title, UseUpload(upload=upload.id, offer=name))
        for name, offer in offers.items()
    )
    if upload.files:
        label = "Close the list" if worlds else "Cancel"
        cancel = button("cancel-upload", label, UseUpload(upload=upload.id), style="plain")
        row(*buttons, cancel, style="wrapping")


def _grid(view: View, pieces: Sequence[Strike | Token | Place]) -> list[tuple[str, ...]]:
    shown = pieces[:ROWS_PREVIEWED]
    rows: list[tuple[str, ...]] = [("Name", "Where", "What"), *(_row(view, p) for p in shown)]
    if any(map(_when, pieces)):
        rows = [(*r, when) for r, when in zip(rows, ["When", *map(_when, shown)], strict=True)]
    return rows + [("…", *[""] * (len(rows[0]) - 1))] * (len(pieces) > len(shown))


def _when(piece: Strike | Token | Place) -> str:
    return show_span(piece.time) if isinstance(piece, Strike) and piece.time is not None else ""


def _row(view: View, piece: Strike | Token | Place) -> tuple[str, str, str]:
    world = view.simulation.world
    if isinstance(piece, Place):
        return piece.name, world.show(piece.path[0]), piece.form
    if isinstance(piece, Token):
        return piece.name, name_of(piece.at, world), piece.kind
    return piece.name, piece.place_on(world), piece.weapon(view.simulation.rulebooks).title
