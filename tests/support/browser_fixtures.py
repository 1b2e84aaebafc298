import shutil
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from .chromium import launch_options
from .pages import DESKTOP, PATIENCE_MS, PHONE, Pages  # noqa: F401

expect.set_options(timeout=PATIENCE_MS)


@cache
def _start(config):
    """Once for the process, although each folder's conftest has its own copy of the fixtures."""
    running = ExitStack()
    config.add_cleanup(running.close)
    return running.enter_context(sync_playwright())


@cache
def _launch(config, path):
    playwright = _start(config)
    browser = playwright.chromium.launch(**launch_options(playwright, path))
    config.add_cleanup(browser.close)
    return Pages(browser)


def _program(request):
    """The headless shell does the same for less CPU, but has none of the browser's settings."""
    names = ["chromium", "chromium-browser", "google-chrome"]
    if not request.node.get_closest_marker("whole_browser"):
        names.insert(0, "chromium-headless-shell")
    on_path = filter(None, map(shutil.which, names))
    path = next(on_path, _start(request.config).chromium.executable_path)
    if not Path(path).exists():
        pytest.skip(
            "Browser tests need Chromium. Put `chromium` on PATH, "
            "or run `.venv/bin/playwright install chromium`."
        )
    return path


def _pages(request):
    return _launch(request.config, _program(request))


@pytest.fixture(scope="session")
def playwright(pytestconfig):
    return _start(pytestconfig)


@pytest.fixture(scope="module")
def browser(request):
    return _pages(request).browser


@pytest.fixture
def chromium_options(request, playwright):
    return launch_options(playwright, _program(request))


@contextmanager
def visiting(request):
    """`visit`, for a fixture that outlives one test."""
    pages, loans = _pages(request), []
    home = request.getfixturevalue("server").url if "server" in request.fixturenames else None

    def visit(url, guest=None, *, cold=False, viewport=PHONE, reduced_motion="reduce", **options):
        loans.append(loan := pages.lend(url, None if cold else home, options))
        page = loan.page
        page.set_viewport_size(viewport)
        page.emulate_media(
            reduced_motion=reduced_motion,
            color_scheme=options.get("color_scheme", "light"),
            forced_colors=options.get("forced_colors", "none"),
        )
        if guest:
            loan.context.add_cookies([{**guest.cookie, "domain": "127.0.0.1", "path": "/"}])
        page.goto(url)
        return page

    yield visit
    for loan in loans:
        pages.take_back(loan)
    assert not [error for loan in loans for error in loan.errors]


@pytest.fixture
def visit(request, browser):
    """Opens a URL with no cookies or storage, as a stranger or as a staged guest.

    With `cold`, the browser's cache is empty too.
    """
    with visiting(request) as visit:
        yield visit
