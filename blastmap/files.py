"""Finding the shipped files, and reading and writing a user's own."""

import math
import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from blastmap import limits
from blastmap.errors import BlastmapError, located

_PACKAGE = Path(__file__).parent


def shipped(relative: str) -> Path:
    """A shipped file: inside the package when it is installed, beside it in a checkout."""
    root = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
    return root / relative


def read_file(path: Path) -> bytes:
    with located(str(path)):
        try:
            with path.open("rb") as file:
                content = file.read(limits.FILE_MB.most * limits.MB + 1)
        except OSError as error:
            raise BlastmapError(f"Cannot be read ({error.strerror}). Check the path.") from None
        limits.FILE_MB.check(len(content) / limits.MB)
    return content


def decode(content: bytes, encoding: str | None = None) -> str:
    """Bytes to text, in the encodings that editors and spreadsheets save."""
    from charset_normalizer import from_bytes

    # Judging how text looks takes odd names for a wrong encoding. With a sample of one letter,
    # the first encoding that fits every byte wins.
    match = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", encoding or "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise BlastmapError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match)


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Write all of a file or none of it: an earlier one stays until the new one is whole."""
    target = path.resolve()
    try:
        # Replacing needs only the folder's leave, and would work on a device or a locked file too.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BlastmapError(f"{path} is read-only, or not a file. Choose another name.")
        with _draft_beside(target) as draft:
            with draft.open("xb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise BlastmapError(
            f"{path} cannot be written ({error.strerror}), so nothing was changed. "
            "Check the folder and its free space."
        ) from None


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """A path that is cleared afterwards, even if the process is told to end meanwhile."""
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    # These end Python without running `finally`, unless the program handles them itself.
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    may_handle = threading.current_thread() is threading.main_thread()
    borrowed = [each for each in endings if may_handle and signal.getsignal(each) == signal.SIG_DFL]

    def clear() -> None:
        with suppress(OSError):
            draft.unlink()
        for each in borrowed:
            signal.signal(each, signal.SIG_DFL)

    def end(number: int, _: object) -> None:
        clear()
        signal.raise_signal(number)

    try:
        for each in borrowed:
            signal.signal(each, end)
        yield draft
    finally:
        clear()
