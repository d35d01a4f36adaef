import pytest

from blastmap.workspace.store import Store
from tests.workspace.pages import Computer


@pytest.fixture
def computer(tmp_path, monkeypatch):
    monkeypatch.setenv("BLASTMAP_HOME", str(tmp_path))
    computer = Computer(Store(tmp_path))
    yield computer
    computer.store.close()


@pytest.fixture
def page(computer):
    return computer.open("at=48.858,2.294&yield=100kt")
