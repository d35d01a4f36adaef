"""The map's HTML page, with Leaflet and the drawing scripts inside it."""

import base64
from functools import cache
from importlib.resources import files
from pathlib import Path

import folium
from xstatic.pkg.leaflet import BASE_DIR as LEAFLET

from blastmap.files import shipped
from blastmap.geometry import basemap
from blastmap.geometry.grids import GRATICULE_STEPS
from blastmap.render import style
from blastmap.render.map.sources import linked, street_tiles
from blastmap.render.scene import to_json
from blastmap.units import LENGTH_UNITS

_STATIC = files("blastmap.render.map") / "static"
# The live page takes the panel's typeface from the server. A saved one does without.
_FONTS = "".join(
    f'@font-face {{ font-family: "Source Sans Pro"; font-weight: {weights}; '
    f"font-display: swap; src: url(fonts/{name}); }}"
    for name, weights in (("regular", "400"), ("bold", "600 700"))
)
_HEAD, _START = "<!--blastmap head-->", "<!--blastmap start-->"


def script_json(value: object) -> str:
    """JSON that cannot end the script element that it stands in."""
    return to_json(value).decode().replace("<", "\\u003c")


def map_page(saved: object = None, sheets: object = None) -> str:
    """The live page, which waits for scenes, or with `saved` a page that carries its own."""
    return _page(
        "App", script_json(saved), is_served=not saved, has_streets=not saved, sheets=sheets
    )


def screen_page() -> str:
    """The players' page. It asks nothing of the internet."""
    return _page("Screen", "", is_served=True, has_streets=False)


def _page(
    main: str, arguments: str, *, is_served: bool, has_streets: bool, sheets: object = None
) -> str:
    before, after, name = _skeleton()
    before = (
        before.replace("</head>", f"<style>{_FONTS}</style></head>", 1) if is_served else before
    )
    # A module runs after Folium's script has made the map, and before the page's load event.
    start = (
        f'import {{ {main} }} from "blastmap/{main.lower()}.js";'
        f"window.blastmap = new {main}({name}, {arguments});"
    )
    settings = script_json(_settings(has_streets=has_streets) | {"sheets": sheets})
    return (
        f'{before}<script type="application/json" id="settings">{settings}</script>'
        f'<script type="module">{start}</script>{after}'
    )


def _settings(*, has_streets: bool) -> dict[str, object]:
    return {
        "looks": {family: look._asdict() for family, look in style.LOOKS.items()},
        "wallLooks": {name: look._asdict() for name, look in style.WALL_LOOKS.items()},
        "strokeWidth": style.STROKE_WIDTH,
        "pastOpacity": style.PAST_OPACITY,
        "tokenColour": style.TOKEN_COLOUR,
        "palettes": style.BASEMAP,
        "layers": style.BASEMAP_LAYERS,
        "levels": [level._asdict() for level in basemap.LEVELS],
        "credit": linked(basemap.CREDIT),
        "tiles": street_tiles() if has_streets else None,
        "graticuleSteps": GRATICULE_STEPS,
        "lengthUnits": LENGTH_UNITS,
    }


def _import_map() -> dict[str, dict[str, str]]:
    """Each module as a data: address, since a page opened from disk may import no file."""
    imports = {}
    for module in sorted(_STATIC.iterdir(), key=str):
        if module.name.endswith(".js"):
            name = f"blastmap/{module.name}"
            # Nothing is relative to a data: address, so modules ask for each other by name.
            source = module.read_text("utf-8").replace(' from "./', ' from "blastmap/')
            encoded = base64.b64encode(f"{source}//# sourceURL={name}".encode()).decode()
            imports[name] = f"data:text/javascript;base64,{encoded}"
    return {"imports": imports}


@cache
def _skeleton() -> tuple[str, str, str]:
    """Folium runs all that it is given through Jinja, so everything is put in after it."""
    chart = folium.Map(
        tiles=None, zoom_control=False, attribution_control=False, font_size="14px", zoom_snap=0.25
    )
    chart.default_js, chart.default_css, chart.glyphicons_css = [], [], ""
    figure = folium.Figure()
    figure.add_child(chart)
    figure.render()
    figure.header.add_child(folium.Element(_HEAD))
    figure.html.add_child(folium.Element(_START))
    leaflet = Path(LEAFLET)
    licence = shipped("data/licences/leaflet.txt").read_text("utf-8")
    sheets = [leaflet / "leaflet.css", *(_STATIC / f"{n}.css" for n in ("map", "walls", "screen"))]
    head = (
        '<title>blastmap</title><link rel="icon" href="data:,">'
        + "".join(f"<style>{sheet.read_text('utf-8')}</style>" for sheet in sheets)
        + f"<!-- Leaflet, which follows, has this licence.\n\n{licence}-->"
        + f"<script>{(leaflet / 'leaflet.js').read_text('utf-8')}</script>"
        + f'<script type="importmap">{script_json(_import_map())}</script>'
    )
    page = figure.render().replace(_HEAD, head)
    before, _, after = page.replace("<html>", '<html lang="en">', 1).partition(_START)
    return before, after, chart.get_name()
