"""Text and tables for the panel. Nothing here is read as Markdown or as HTML."""

from collections.abc import Sequence
from html import escape

import streamlit as st


def fault(message: str) -> None:
    st.html(f'<p class="fault" role="alert">{escape(message)}</p>')


def quiet(message: str) -> None:
    st.html(f'<p class="quiet">{escape(message)}</p>')


def grid(rows: Sequence[Sequence[object]], *, header: bool = True, numeric_from: int = 99) -> None:
    def line(cells: Sequence[object], tag: str) -> str:
        kinds = ("figure" if place >= numeric_from else "" for place in range(len(cells)))
        return "".join(
            f'<{tag} class="{kind}">{escape(str(cell))}</{tag}>'
            for cell, kind in zip(cells, kinds, strict=True)
        )

    lines = (line(row, "th" if header and not place else "td") for place, row in enumerate(rows))
    st.html(f'<table class="grid"><tr>{"</tr><tr>".join(lines)}</tr></table>')
