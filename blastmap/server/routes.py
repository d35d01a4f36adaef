"""The addresses that blastmap adds to Streamlit's."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute

from blastmap.server.attachments import FOR_THE_GM
from blastmap.server.channel import answer
from blastmap.server.map_routes import map_routes

# The page finds these beside itself, under whatever base path it is served.
_ROOT = "/{base:path}blastmap"
_PACKAGE = Path(__file__).parents[1]
_SCRIPTS = {path.relative_to(_PACKAGE).as_posix(): path for path in _PACKAGE.rglob("static/*.js")}


def _map(_: Request) -> Response:
    from blastmap.render.map.page import map_page

    return HTMLResponse(map_page())


def _script(request: Request) -> Response:
    path = _SCRIPTS.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": "no-cache"})


ROUTES = [
    Route(_ROOT + "/map", _map),
    Route(_ROOT + "/scripts/{name:path}", _script),
    *map_routes(_ROOT, FOR_THE_GM),
    WebSocketRoute(_ROOT + "/channels/{key}", answer),
]
