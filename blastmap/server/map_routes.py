"""What a live map fetches, on the GM's port or the players'."""

from font_source_sans_pro import SourceSansPro, SourceSansProSemibold
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from blastmap.geometry.basemap import read_cell
from blastmap.server.attachments import KEEP_A_DAY, Attachments


def map_routes(root: str, attachments: Attachments) -> list[Route]:
    return [
        Route(root + "/cells/{level:int}-{column:int}-{row:int}", _cell),
        Route(root + "/fonts/{name}", _font),
        Route(root + "/attachments/{key}", attachments.serve),
    ]


def _cell(request: Request) -> Response:
    name = "{level}-{column}-{row}".format_map(request.path_params)
    return Response(read_cell(name), media_type="application/json", headers=KEEP_A_DAY)


def _font(request: Request) -> Response:
    path = SourceSansProSemibold if request.path_params["name"] == "bold" else SourceSansPro
    return FileResponse(path, headers=KEEP_A_DAY)
