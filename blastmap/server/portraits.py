"""Tokens' pictures by address, so that a browser fetches each only once."""

from collections.abc import Iterable

from blastmap.scenario import Token
from blastmap.scenario.portraits import MIME, Portrait
from blastmap.server.attachments import Attachment, Attachments


class Portraits:
    """Only those that were last asked for can be fetched."""

    def __init__(self, attachments: Attachments) -> None:
        self._attachments = attachments
        self._held: dict[str, Attachment] = {}

    def addresses(self, tokens: Iterable[Token]) -> dict[str, str]:
        """By each picture's digest."""
        self._held = {
            picture.digest: self._held.get(picture.digest) or self._attach(picture)
            for token in tokens
            if (picture := token.picture)
        }
        return {digest: attachment.url for digest, attachment in self._held.items()}

    def _attach(self, picture: Portrait) -> Attachment:
        return self._attachments.add(lambda: picture.content, MIME, picture.digest)
