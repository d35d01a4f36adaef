import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import COMMAND, TIMEOUT_S, refusal, run

SAVE = ("rings", "--yield", "1Mt", "-o", "out.geojson")
# The signal comes once part of the file has been written.
INTERRUPTED_SAVE = f"""
import os, signal, sys
from blastmap.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.fsync = lambda _: signal.raise_signal(signal.Signals[sys.argv[1]])
main({SAVE})
"""


@pytest.fixture
def folder(tmp_path):
    """A folder whose earlier file must outlast the test, with nothing left beside it."""
    (tmp_path / "out.geojson").write_text("earlier")
    yield tmp_path
    tmp_path.chmod(0o700)
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"out.geojson": "earlier"}


def test_a_full_disk(folder):
    process = run(*SAVE, folder=folder, caps={"RLIMIT_FSIZE": 1000})
    assert "out.geojson cannot be written" in refusal(process)


@pytest.mark.parametrize(
    ("locked", "said"), [(".", "cannot be written"), ("out.geojson", "read-only")]
)
def test_an_unwritable_folder_or_file(folder, locked, said):
    (folder / locked).chmod(0o500)
    assert said in refusal(run(*SAVE, folder=folder))


def test_a_file_where_the_folder_should_be(folder):
    process = run(*SAVE[:-1], "out.geojson/out.kml", folder=folder)
    assert "cannot be written" in refusal(process)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_standard_output_on_a_full_disk(folder):
    with Path("/dev/full").open("w") as full:
        assert "No space" in refusal(run(*SAVE[:-1], "-", folder=folder, stdout=full))


@pytest.mark.parametrize("arguments", [SAVE[:3], (*SAVE[:-1], "-"), ("dose", "--rads=9", "--json")])
def test_a_closed_pipe_ends_in_silence(folder, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        process = run(*arguments, folder=folder, stdout=pipe)
    assert (process.returncode, process.stderr) == (1, "")


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGHUP", -1)])
def test_a_signal_during_a_save(folder, name, status):
    command = [sys.executable, "-c", INTERRUPTED_SAVE, name]
    process = subprocess.run(command, cwd=folder, capture_output=True, timeout=TIMEOUT_S)
    assert (process.returncode, process.stderr.strip()) == (status, b"")


def test_ctrl_c_while_printing(tmp_path):
    (tmp_path / "many.csv").write_text("lat,lon,yield\n" + "1,2,1 kt\n" * 500)
    with subprocess.Popen(
        [*COMMAND, "rings", tmp_path / "many.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # The rest cannot fit in the pipe, so the command is still at work.
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=TIMEOUT_S)
    assert (process.returncode, errors.strip()) == (130, b"")
