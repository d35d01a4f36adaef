"""Finding the shipped files, and reading and writing a user's own."""

import base64
import codecs
import os
import re
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted

File = str | os.PathLike[str]

_PACKAGE = Path(__file__).parent
_PART_BYTES = 8_000_000
_ODD_WORD = re.compile(r"[A-Za-z]{0,12}+[^\0-\x7f][\w\x80-\uffff]{0,20}")
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_PICTURE_IN_JSON = re.compile(rb'"(image|content)"\s{0,9}:\s{0,9}"[^"]{10000}')
_LOG_IN_JSON = re.compile(rb'"log": ?\[\s{0,9}\{\s{0,9}"')


def shipped(relative: str) -> Path:
    """A shipped file: inside the package when it is installed, beside it in a checkout."""
    root = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
    return root / relative


def data_url(mime: str, content: bytes) -> str:
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """An open file. Any fault met meanwhile is put down to its path."""
    with located(str(path)):
        try:
            with path.open("rb") as file:
                yield file
        except OSError as error:
            raise BlastmapError(f"Cannot be read ({error.strerror}). Check the path.") from None


def check_size(content: bytes) -> None:
    """A picture is quick to read, so a file that is one or holds one may be larger.

    So may a scenario with a log, which has a limit of its own.
    """
    if (size := len(content) / limits.MB) > limits.FILE_MB.most:
        has_picture = PICTURE.match(content) or _PICTURE_IN_JSON.search(content)
        may_be_large = has_picture or _LOG_IN_JSON.search(content)
        (limits.MAP_FILE_MB if may_be_large else limits.FILE_MB).check(size)


def decode(content: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """Bytes to text, and a note if the encoding was assumed. Unicode needs no `encoding`."""
    if not encoding and content.isascii():
        return content.decode(), []
    from bs4.dammit import UnicodeDammit

    given = _codec(encoding) if encoding else ""
    # The first that fits is taken. Any bytes fit the last, and UTF-16 can pass for UTF-8.
    order = ["utf-8", given or "windows-1252", "iso-8859-1"]
    decoded = UnicodeDammit(content, user_encodings=[given] * _is_unicode(given) + order)
    text, used = decoded.unicode_markup or "", decoded.original_encoding
    if not text or used == given or _is_unicode(used):
        return text, []
    if given:
        raise BlastmapError(
            f"This file is not all in {encoding}. Give another encoding or, if it mixes two, "
            "retype its odd letters and save it as UTF-8."
        )
    odd = _ODD_WORD.search(text)
    return text, [
        f"This file is not Unicode, so {str(used).capitalize()} was assumed, which gives "
        f"{quoted(odd[0] if odd else text)}. If that is wrong, give its encoding."
    ]


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise BlastmapError(
            f"{quoted(encoding)} is not an encoding. Name one such as windows-1251 or shift-jis."
        ) from None
    return codecs.lookup(encoding).name


def _is_unicode(encoding: str | None) -> bool:
    return bool(encoding and encoding.startswith("utf"))


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Write all of a file or none of it: an earlier one stays until the new one is whole."""
    target = path.resolve()
    try:
        # Replacing needs only the folder's leave, and would work on a device or a locked file too.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BlastmapError(f"{path} is read-only, or not a file. Choose another name.")
        with _draft_beside(target) as draft:
            with draft.open("xb") as file:
                _pour(chunks, file)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise BlastmapError(
            f"{path} cannot be written ({error.strerror}), so nothing was changed. "
            "Check the folder and its free space."
        ) from None


def _pour(chunks: Iterable[bytes], file: BinaryIO) -> None:
    """Each part of a large file goes to the disk while the next is being made."""

    def put(part: list[bytes]) -> None:
        file.write(b"".join(part))
        file.flush()
        os.fsync(file.fileno())

    part, size, writing = list[bytes](), 0, None
    with ThreadPoolExecutor(1) as disk:
        for chunk in chunks:
            part.append(chunk)
            size += len(chunk)
            if size >= _PART_BYTES:
                if writing:
                    writing.result()
                part, size, writing = [], 0, disk.submit(put, part)
    if writing:
        writing.result()
    put(part)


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
