import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from .chromium import launch_options

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium_options(playwright):
    on_path = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = next(on_path, playwright.chromium.executable_path)
    if not Path(path).exists():
        pytest.skip(
            "Browser tests need Chromium. Put `chromium` on PATH, "
            "or run `.venv/bin/playwright install chromium`."
        )
    return launch_options(playwright, path)


@pytest.fixture(scope="session")
def browser(playwright, chromium_options):
    with playwright.chromium.launch(**chromium_options) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a URL in a browser context of its own, as a stranger or as a staged guest."""
    contexts, errors = [], []

    def visit(url, guest=None, **options):
        context = browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        if guest:
            context.add_cookies([{**guest.cookie, "domain": "127.0.0.1", "path": "/"}])
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not errors
