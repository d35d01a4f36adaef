"""Large things that a page fetches by address, instead of being sent them on its socket."""

import secrets
from collections.abc import Callable
from weakref import WeakValueDictionary

# An attachment lasts only as long as the tab that holds it.
_ATTACHMENTS = WeakValueDictionary[str, "Attachment"]()


class Attachment:
    def __init__(self, content: Callable[[], bytes], mime: str) -> None:
        self.content, self.mime = content, mime
        key = secrets.token_urlsafe(16)
        self.url = f"attachments/{key}"
        _ATTACHMENTS[key] = self


def find_attachment(key: str) -> Attachment | None:
    return _ATTACHMENTS.get(key)
