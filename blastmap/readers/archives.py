"""Zip files, which are measured before they are unpacked."""

import io
import zipfile
import zlib

from blastmap import limits
from blastmap.errors import BlastmapError

ZIP = b"PK\x03\x04"
_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError)


class Archive:
    def __init__(self, content: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise _damaged() from None
        self.parts = {entry.filename.lower(): entry for entry in self._zip.infolist()}
        self.size = sum(entry.file_size for entry in self._zip.infolist())
        limits.UNPACKED_MB.check(self.size / limits.MB)

    def read(self, name: str) -> bytes:
        """A part, or nothing if there is none of that name."""
        entry = self.parts.get(name.lower())
        if entry is None:
            return b""
        # Only these two can be stopped at the size that the part claims.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _damaged()
        try:
            with self._zip.open(entry) as part:
                return part.read(entry.file_size)
        except _DAMAGE:
            raise _damaged() from None


def kml_in(content: bytes) -> bytes | None:
    """A KMZ's main document, which is the first of those nearest its root."""
    archive = Archive(content)
    names = [name for name in archive.parts if name.endswith(".kml")]
    return archive.read(min(names, key=lambda name: name.count("/"))) if names else None


def _damaged() -> BlastmapError:
    return BlastmapError("This file is damaged, or has a password. Save it again, without one.")
