import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from blastmap import BlastmapError
from blastmap.files import decode, reading, write_file
from tests.samples import HOSTILE

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.mark.parametrize("given", [None, "windows-1251"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["é", "“Île”;€5\n", HOSTILE, "# coding: cp1252\nDépôt"])
def test_unicode_comes_back_as_it_was_with_no_note(text, encoding, given):
    assert decode(text.encode(encoding), given) == (text, [])


def test_one_accent_deep_in_a_long_file_is_quoted_in_the_note():
    text = "a,1,2\n" * 9999 + "Dépôt,1,2\n" + "a,1,2\n" * 999
    read, (note,) = decode(text.encode("cp1252"))
    assert read == text
    assert "not Unicode, so Windows-1252 was assumed, which gives “Dépôt”" in note


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Склад", "Windows-1251"), ("東京、", "shift-jis"), ("Łódź", "cp1250"), ("ab", "utf-16-le")],
)
def test_a_given_encoding_is_used(text, encoding):
    assert decode(text.encode(encoding), encoding) == (text, [])


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "mixes two"), ("klingon", "not an encoding"), ("base64", "not an encoding")],
)
def test_an_encoding_that_does_not_fit_is_refused(encoding, message):
    with pytest.raises(BlastmapError, match=message):
        decode("Zürich".encode() + "Málaga".encode("cp1252"), encoding)


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_an_unreadable_path_is_named(tmp_path, name):
    with pytest.raises(BlastmapError, match="Cannot be read") as caught, reading(tmp_path / name):
        pass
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


def test_a_large_file_is_written_in_order(tmp_path):
    chunks = [bytes([number]) * 999_999 for number in range(30)]
    write_file(tmp_path / "out", chunks)
    assert (tmp_path / "out").read_bytes() == b"".join(chunks)


@pytest.mark.parametrize("failing", range(3))
def test_a_fault_in_any_part_of_a_large_file_changes_nothing(tmp_path, monkeypatch, failing):
    parts = iter(range(9))

    def sync(_):
        if next(parts) == failing:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(BlastmapError, match="No space left"):
        write_file(tmp_path / "out", [b"x" * 1_000_000] * 20)
    assert list(tmp_path.iterdir()) == []
