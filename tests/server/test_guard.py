"""Other sites' pages, and other names for this machine, are turned away."""

from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.browser.driver import Server

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
PATHS = [
    "/",
    "/blastmap/map",
    "/blastmap/cells/0-0-0",
    "/blastmap/fonts/bold",
    "/blastmap/scripts/ui/static/main.js",
]


@pytest.fixture(scope="module")
def status(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as server:

        def status(path, **headers):
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
                connection.request("GET", path, headers=headers)
                return connection.getresponse().status

        yield status
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("path", PATHS)
def test_only_our_own_names_are_answered(status, path):
    assert status(path) == status(path, Host="localhost:8501") == 200
    assert status(path, Host="rebound.invalid") == 403
    assert status(path, Host="rebound.invalid", Origin="http://rebound.invalid") == 403


@pytest.mark.parametrize("origin", ["http://[", "null", "", "http://other.invalid", "http://a:b"])
def test_a_foreign_or_malformed_origin_is_forbidden(status, origin):
    assert status("/blastmap/map", Origin=origin) == 403
    assert status("/_stcore/stream", Origin=origin, **UPGRADE) == 403


def test_an_attachment_checks_the_host_before_its_key(status):
    assert status("/blastmap/attachments/none") == 404
    assert status("/blastmap/attachments/none", Host="rebound.invalid") == 403


def test_only_scripts_are_served_as_scripts(status):
    assert status("/blastmap/scripts/ui/page.py") == 404
