"""What a live map fetches, on the GM's port or the players'."""

import asyncio
import math
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from font_source_sans_pro import SourceSansPro, SourceSansProSemibold
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from blastmap.errors import BlastmapError
from blastmap.geometry.basemap import read_cell
from blastmap.geometry.terrain import ground_of
from blastmap.server.attachments import KEEP_A_DAY, Attachments

# One thread makes every tile, so that however many are asked for, a click has a core to itself.
_PAINTER = ThreadPoolExecutor(1, "ground")
_TILE = "{level:int}-{row:int}-{split:int}-{column:int}"


def map_routes(
    root: str, attachments: Attachments, shows: Callable[[str], bool] = lambda _: True
) -> list[Route]:
    """`shows` says whether the ground with some key may be served."""
    return [
        Route(root + "/cells/{level:int}-{column:int}-{row:int}", _cell),
        Route(root + "/ground/{key}/{radius_m:int}/{theme}/" + _TILE, partial(_tile, shows)),
        Route(root + "/fonts/{name}", _font),
        Route(root + "/attachments/{key}", attachments.serve),
    ]


def _cell(request: Request) -> Response:
    name = "{level}-{column}-{row}".format_map(request.path_params)
    return Response(read_cell(name), media_type="application/json", headers=KEEP_A_DAY)


async def _tile(shows: Callable[[str], bool], request: Request) -> Response:
    """One that is given up while it waits its turn is never made."""
    if not shows(request.path_params["key"]):
        return Response(status_code=404)
    made = asyncio.wrap_future(_PAINTER.submit(_painted, request.path_params))
    gone = asyncio.ensure_future(_until_gone(request))
    await asyncio.wait((made, gone), return_when=asyncio.FIRST_COMPLETED)
    gone.cancel()
    return Response(status_code=204) if made.cancel() else made.result()


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _painted(address: Mapping[str, Any]) -> Response:
    from blastmap.render.map.tiles import Tile, tile_jpeg

    tile, radius_m, theme = (
        Tile(*(address[name] for name in Tile._fields)),
        address["radius_m"],
        address["theme"],
    )
    with suppress(BlastmapError):
        if tile.exists and radius_m < 1e12 and theme in ("light", "dark"):
            content = tile_jpeg(
                ground_of(address["key"]), math.radians(radius_m), tile, dark=theme == "dark"
            )
            return Response(content, media_type="image/jpeg", headers=KEEP_A_DAY)
    return Response(status_code=404)


def _font(request: Request) -> Response:
    path = SourceSansProSemibold if request.path_params["name"] == "bold" else SourceSansPro
    return FileResponse(path, headers=KEEP_A_DAY)
