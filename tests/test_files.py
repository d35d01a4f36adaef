import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from blastmap import BlastmapError
from blastmap.files import decode, read_file, write_file
from tests.samples import HOSTILE

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["é", "name\nÜ À,85\n", "“Île”;€5\n", HOSTILE, "# coding: cp1252\nDépôt"]
)
def test_short_and_odd_texts_come_back_as_they_were(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_accent_deep_in_a_long_file_decides_its_encoding():
    text = "a,1,2\n" * 9999 + "Dépôt,1,2\n" + "a,1,2\n" * 999
    assert decode(text.encode("cp1252")) == decode(text.encode()) == text


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(BlastmapError, match="Save it as UTF-8"):
        decode(b"\x89PNG\x81\x8d")


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_an_unreadable_path_is_named(tmp_path, name):
    with pytest.raises(BlastmapError, match="Cannot be read") as caught:
        read_file(tmp_path / name)
    assert str(tmp_path) in str(caught.value)


@pytest.mark.parametrize("mishap", [KeyboardInterrupt, BlastmapError])
def test_a_write_that_is_cut_short_changes_nothing(tmp_path, mishap):
    def chunks():
        yield b"half"
        raise mishap

    path = tmp_path / "out"
    path.write_bytes(b"earlier")
    with pytest.raises(mishap):
        write_file(path, chunks())
    assert path.read_bytes() == b"earlier"
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_a_write_keeps_the_files_link_and_permissions(tmp_path):
    path, link = tmp_path / "out", tmp_path / "link"
    path.write_bytes(b"earlier")
    path.chmod(0o600)
    link.symlink_to(path)
    write_file(link, [b"la", b"ter"])
    assert link.is_symlink()
    assert path.read_bytes() == b"later"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix_only
def test_what_is_not_a_file_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BlastmapError, match="not a file"):
        write_file(tmp_path / "pipe", [b"x"])
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN])
def test_a_write_leaves_the_programs_handling_of_signals_as_it_was(tmp_path, handler):
    before = signal.signal(signal.SIGTERM, handler)
    write_file(tmp_path / "out", [b"x"])
    assert signal.signal(signal.SIGTERM, before) == handler


def test_any_thread_may_write(tmp_path):
    with ThreadPoolExecutor() as pool:
        pool.submit(write_file, tmp_path / "out", [b"x"]).result()
    assert (tmp_path / "out").read_bytes() == b"x"
