"""Large things that the map fetches once by address, instead of being sent them on every click."""

import secrets
from weakref import WeakValueDictionary

# A blob lasts only as long as the session that holds it.
_BLOBS = WeakValueDictionary[str, "Blob"]()


class Blob:
    def __init__(self, content: bytes, mime: str) -> None:
        self.content, self.mime = content, mime
        key = secrets.token_urlsafe(16)
        self.url = f"blobs/{key}"
        _BLOBS[key] = self


def find_blob(key: str) -> Blob | None:
    return _BLOBS.get(key)
