"""A drop zone for files, with a preview of what a file holds before it changes anything."""

import secrets
from collections.abc import Sequence

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.scenario import Strike, Token
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button
from blastmap.ui.session import own_tab
from blastmap.workspace.commands.files import PICTURES, ReceiveFile, UseUpload
from blastmap.workspace.uploads import Upload
from blastmap.workspace.view import View

EVERYTHING = ("json", "geojson", "csv", "tsv", "txt", "xlsx", "toml", *PICTURES)
ROWS_PREVIEWED = 5


def show(view: View, name: str, label: str, types: Sequence[str], help: str | None = None) -> None:
    key = st.session_state.setdefault(name, name + secrets.token_hex(4))

    def receive() -> None:
        # Under a new key the drop zone is empty again.
        del st.session_state[name]
        if file := st.session_state[key]:
            with st.spinner("Reading…"):
                action = ReceiveFile(drop_zone=name, name=file.name, content=file.getvalue())
                own_tab().perform(action)

    st.file_uploader(label, list(types), key=key, help=help, on_change=receive)
    upload = view.upload
    if upload is None or upload.drop_zone != name:
        return
    if upload.fault:
        markup.fault(upload.fault)
        return
    cancel = button("cancel-upload", "Cancel", UseUpload(upload=upload.id), style="plain")
    try:
        offers = _preview(view, upload)
    except BlastmapError as error:
        markup.fault(str(error))
        offers = {}
    buttons = (
        button(f"use-{offer}", title, UseUpload(upload=upload.id, offer=offer))
        for offer, title in offers.items()
    )
    row(*buttons, cancel, style="wrapping")


def _preview(view: View, upload: Upload) -> dict[str, str]:
    offers, pieces, notes = upload.preview(view.scenario)
    if pieces:
        rows = [_row(view, piece) for piece in pieces[:ROWS_PREVIEWED]]
        more = [("…", "", "")] * (len(pieces) > len(rows))
        markup.quiet(upload.name)
        markup.grid([("Name", "Where", "What"), *rows, *more])
    for note in notes:
        markup.quiet(note)
    return {key: offer.title for key, offer in offers.items()}


def _row(view: View, piece: Strike | Token) -> tuple[str, str, str]:
    what = piece.kind if isinstance(piece, Token) else piece.weapon(view.simulation.rulebooks).title
    return piece.name, view.simulation.world.show(piece.at), what
