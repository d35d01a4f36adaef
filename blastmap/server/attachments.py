"""Large things that a page fetches by address, instead of being sent them on its socket."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from blastmap.errors import BlastmapError

KEEP_A_DAY = {"Cache-Control": "private, max-age=86400"}


@dataclass
class Attachment:
    content: Callable[[], bytes]
    mime: str
    url: str


class Attachments:
    """What one port has to hand out. Each lasts only as long as something holds it."""

    def __init__(self, *, by_content: bool = False) -> None:
        self._by_content = by_content
        self._held = WeakValueDictionary[str, Attachment]()

    def add(self, content: Callable[[], bytes], mime: str, key: str = "") -> Attachment:
        if self._by_content and not key:
            key = hashlib.sha256(content()).hexdigest()
        key = key or secrets.token_hex(16)
        return self._held.setdefault(key, Attachment(content, mime, f"attachments/{key}"))

    def serve(self, request: Request) -> Response:
        attachment = self._held.get(request.path_params["key"])
        if attachment is None:
            return PlainTextResponse("That file is no longer waiting. Ask for it again.", 404)
        try:
            return Response(attachment.content(), media_type=attachment.mime, headers=KEEP_A_DAY)
        except BlastmapError as error:
            return PlainTextResponse(str(error), 422)


FOR_THE_GM = Attachments()
