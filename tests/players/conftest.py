import pytest

from blastmap.server.players.port import PORT
from tests.workspace.conftest import computer, page

__all__ = ["computer", "page"]


@pytest.fixture
def port(computer):
    yield PORT
    PORT.shut()
