from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

from tests.support import staging
from tests.support.live_fixtures import shared_database, times  # noqa: F401
from tests.support.servers import arcade_server

from . import launching
from .tab import Tab

BROWSERS = [
    pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in ("firefox", "webkit")
]


@contextmanager
def _spied_server(**env):
    with arcade_server(DJANGO_SETTINGS_MODULE="tests.other_browsers.site.settings", **env) as site:
        yield site
        assert "Traceback" not in site.output(), site.output()


@pytest.fixture(scope="session")
def server():
    with _spied_server() as server:
        yield server


@pytest.fixture
def own_server():
    """For a test that stops it. Nothing from it stays fresh in the browser's ordinary cache."""
    with _spied_server(ARCADE_TESTS_NO_CACHE="1") as server:
        yield server


@pytest.fixture(autouse=True)
def own_dice(request, monkeypatch):
    """A test is staged the same matches whichever tests have stored theirs before it."""
    monkeypatch.setattr(staging, "SERIES", request.node.name)


@pytest.fixture(scope="session")
def launch():
    """Starts a browser when it is first wanted."""
    with ExitStack() as running:
        yield cache(lambda name: Tab(running.enter_context(getattr(launching, name)())))


@pytest.fixture
def open_tab(launch, server, times):  # noqa: F811
    """Gives a browser with no cookies or storage. Any script error in it fails the test."""
    tabs = []

    def open_tab(name):
        tabs.append(launch(name))
        return tabs[-1]

    yield open_tab
    with ExitStack() as tidying:
        for tab in tabs:
            tidying.callback(tab.forget, server)
        errors = "".join(tab.take_errors() for tab in tabs)
    assert not errors


@pytest.fixture(params=BROWSERS)
def browser(request):
    return request.param


@pytest.fixture
def tab(open_tab, browser):
    return open_tab(browser)
