"""What differs on Windows, tried with its name and its conventions in place of this system's."""

import io
import sys
from types import SimpleNamespace

import platformdirs
import pytest
from platformdirs import windows

from blastmap import cli
from blastmap.workspace.store import database


@pytest.mark.parametrize(
    ("platform", "asked", "inch"),
    [("win32", "", "″".encode()), ("win32", "cp1252", b"?"), ("linux", "", b"?")],
)
def test_redirected_output_is_utf_8_unless_another_was_chosen(monkeypatch, platform, asked, inch):
    redirected = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    monkeypatch.setattr(sys, "stdout", redirected)
    monkeypatch.setattr(cli, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    cli.main(["rings", "--rules", "miniatures", "--yield", "0.1kt"])
    assert inch in redirected.buffer.getvalue()


def test_campaigns_are_kept_directly_under_local_app_data(monkeypatch, tmp_path):
    monkeypatch.delenv("BLASTMAP_HOME", raising=False)
    monkeypatch.setattr(platformdirs, "PlatformDirs", windows.Windows)
    monkeypatch.setattr(windows, "get_win_folder", {"CSIDL_LOCAL_APPDATA": str(tmp_path)}.get)
    monkeypatch.setattr(database, "_store_in", lambda folder: folder)
    assert database.open_store() == tmp_path / "blastmap"
