"""Games inside pages that are cached, boosted or built by scripts."""

import pytest

from tests.browser.conftest import own_dice, patient_server  # noqa: F401
from tests.support.browser_fixtures import *  # noqa: F403
from tests.support.framed_pages import publish, site  # noqa: F401
from tests.support.live_fixtures import *  # noqa: F403
from tests.support.live_fixtures import checked
from tests.support.servers import arcade_server


@pytest.fixture(scope="session")
def server(shared_database):
    """Every page of it is under Django's site-wide cache."""
    yield from checked(arcade_server(DJANGO_SETTINGS_MODULE="tests.host_pages.site.settings"))
