"""The addresses that blastmap adds to Streamlit's."""

from pathlib import Path

from font_source_sans_pro import SourceSansPro, SourceSansProSemibold
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute

from blastmap.errors import BlastmapError
from blastmap.geometry.basemap import read_cell
from blastmap.server.attachments import find_attachment
from blastmap.server.channel import answer

# The page finds these beside itself, under whatever base path it is served.
_ROOT = "/{base:path}blastmap"
_KEEP_A_DAY = {"Cache-Control": "private, max-age=86400"}
_PACKAGE = Path(__file__).parents[1]
_SCRIPTS = {path.relative_to(_PACKAGE).as_posix(): path for path in _PACKAGE.rglob("static/*.js")}


def _map(_: Request) -> Response:
    from blastmap.render.map.page import map_page

    return HTMLResponse(map_page())


def _cell(request: Request) -> Response:
    name = "{level}-{column}-{row}".format_map(request.path_params)
    return Response(read_cell(name), media_type="application/json", headers=_KEEP_A_DAY)


def _font(request: Request) -> Response:
    path = SourceSansProSemibold if request.path_params["name"] == "bold" else SourceSansPro
    return FileResponse(path, headers=_KEEP_A_DAY)


def _attachment(request: Request) -> Response:
    attachment = find_attachment(request.path_params["key"])
    if attachment is None:
        return PlainTextResponse("That file is no longer waiting. Ask for it again.", 404)
    try:
        return Response(attachment.content(), media_type=attachment.mime, headers=_KEEP_A_DAY)
    except BlastmapError as error:
        return PlainTextResponse(str(error), 422)


def _script(request: Request) -> Response:
    path = _SCRIPTS.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": "no-cache"})


ROUTES = [
    Route(_ROOT + "/map", _map),
    Route(_ROOT + "/scripts/{name:path}", _script),
    Route(_ROOT + "/cells/{level:int}-{column:int}-{row:int}", _cell),
    Route(_ROOT + "/fonts/{name}", _font),
    Route(_ROOT + "/attachments/{key}", _attachment),
    WebSocketRoute(_ROOT + "/channels/{key}", answer),
]
