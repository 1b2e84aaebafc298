import pytest

from tests.support import staging
from tests.support.browser_fixtures import *  # noqa: F403
from tests.support.live_fixtures import *  # noqa: F403
from tests.support.lobbies import room  # noqa: F401


@pytest.fixture(autouse=True)
def patient_server(times):
    """However slow a page is, the server does not give up on it unless the test says so."""


@pytest.fixture(autouse=True)
def own_dice(request, monkeypatch):
    """A test is staged the same matches whichever tests have stored theirs before it."""
    monkeypatch.setattr(staging, "SERIES", request.node.name)
