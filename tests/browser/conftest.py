import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import NO_BROWSER, Server, Visitor, chromium_path
from tests.needs import need


@pytest.fixture(scope="module")
def browser():
    need(chromium_path(), NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def visit(browser, request):
    """Makes a browser profile. None may hit a script error or ask for more than street tiles."""
    visitors = []

    def new(url=None, **options):
        visitors.append(Visitor(browser, url or request.getfixturevalue("server").url, **options))
        return visitors[-1]

    yield new
    for visitor in visitors:
        visitor.context.close()
        assert not visitor.errors
        assert all(url.startswith("https://tile.openstreetmap.org/") for url in visitor.outside)


@pytest.fixture
def tab(visit):
    return visit().open("?at=48.858,2.294&yield=100kt")
