from types import SimpleNamespace

import pytest
from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.test import Client

from tests.support import staging
from tests.support.axe import audit  # noqa: F401
from tests.support.browser_fixtures import *  # noqa: F403
from tests.support.framed_pages import publish, site  # noqa: F401
from tests.support.live_fixtures import *  # noqa: F403
from tests.support.lobbies import room  # noqa: F401
from tests.support.pages import DESKTOP


@pytest.fixture(autouse=True)
def patient_server(times):
    """However slow a page is, the server does not give up on it unless the test says so."""


@pytest.fixture(autouse=True)
def own_dice(request, monkeypatch):
    """A test is staged the same matches whichever tests have stored theirs before it."""
    monkeypatch.setattr(staging, "SERIES", request.node.name)


@pytest.fixture
def sign_in(visit):
    """Opens a URL as a member of staff with just these permissions."""

    def sign_in(url, *codenames):
        user = User.objects.create_user("operator", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
        return visit(url, SimpleNamespace(cookie=cookie), viewport=DESKTOP)

    yield sign_in
    User.objects.filter(username="operator").delete()
