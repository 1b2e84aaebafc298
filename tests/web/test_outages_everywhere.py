"""Every route while the database is down or full."""

from contextlib import contextmanager

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from django.test import Client

from arcade import logs
from board_arcade.models import HostSite
from tests.support.api import api_token
from tests.support.cataloguing import LISTINGS
from tests.support.routes import Routes, templates
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of

pytestmark = pytest.mark.django_db

# These answer without the database, or say in their own way that it is down.
INDEPENDENT = [
    *("/health/", "/robots.txt", "/embed.js", "/frame-words.json", "/language/"),
    *("/tables/{code}/arcade-socket/", "/hosting/v1/openapi.json"),
]


@contextmanager
def failing(*statements):
    def execute(run, sql, *args):
        if sql.startswith(statements):
            raise OperationalError("database or disk is full")
        return run(sql, *args)

    with connection.execute_wrapper(execute):
        yield


def down():
    return failing("SELECT", "INSERT", "UPDATE", "DELETE")


def full():
    return failing("INSERT", "UPDATE")


def asks_to_wait(response):
    return response.status_code == 503 and response["Retry-After"] == "5"


@pytest.fixture
def routes():
    return Routes(stage("snakes-and-ladders", [Guest()]))


def test_every_page_of_the_site_asks_to_wait(routes, admin_client):
    admin_client.raise_request_exception = False
    paths = [routes.path(each) for each in [*templates(), "/nowhere/"] if each not in INDEPENDENT]
    # The HTTP API refuses a request that has no token without asking the database.
    signed = {"Authorization": f"Bearer {api_token(HostSite.objects.get())}"}
    with down():
        for path in paths:
            headers = signed if path.startswith("/hosting/") else {}
            answer = admin_client.get(path, headers=headers)
            if answer.status_code in (302, 405):
                answer = admin_client.post(path, headers=headers)
            assert asks_to_wait(answer), path
        assert asks_to_wait(Client(raise_request_exception=False).get("/example/"))


def test_the_apps_own_pages_need_no_help_from_the_host(routes, monkeypatch):
    """This client raises whatever reaches the site's handler of errors."""
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", True)
    pages = ["/catalog.json", "/sitemap.xml", "/covers/{key}/{digest}.jpg", "/embed/{slug}/"]
    with failing(""):
        answers = [Client().get(routes.path(page)) for page in pages]
        answers.append(Client().post("/host-sites/blog/enter/"))
    assert all(map(asks_to_wait, answers))
    feed, frame = answers[0], answers[3]
    assert feed["Access-Control-Allow-Origin"] == "*"
    assert frame["Content-Security-Policy"] == "frame-ancestors *"
    assert "X-Frame-Options" not in frame


@pytest.mark.parametrize("is_new", [True, False])
def test_a_session_that_cannot_be_saved_asks_to_wait_in_any_host(is_new):
    client = client_of(None if is_new else Guest())
    with full():
        assert asks_to_wait(client.post("/games/snakes-and-ladders/play/", {"players": 2}))


@pytest.mark.parametrize("path", ["/sign-in/", "/admin/login/"])
@pytest.mark.parametrize("password", ["right", "wrong"])
def test_signing_in_on_a_full_disk_asks_to_wait(path, password):
    User.objects.create_superuser("admin", password="right")
    client = Client(raise_request_exception=False)
    with full():
        assert asks_to_wait(client.post(path, {"username": "admin", "password": password}))


def test_so_does_a_session_that_only_middleware_saves():
    User.objects.create_superuser("admin", password="right")
    client = Client(raise_request_exception=False)
    with failing('UPDATE "django_session"', "UPDATE `django_session`"):
        assert asks_to_wait(client.post("/sign-in/", {"username": "admin", "password": "right"}))


def test_the_log_has_no_traceback_for_an_outage_and_a_bug_is_still_a_500(admin_client, caplog):
    admin_client.raise_request_exception = False
    with down():
        admin_client.get(LISTINGS)
    assert "Traceback" not in "".join(map(logs.RedactingFormatter().format, caplog.records))
    with connection.execute_wrapper(lambda *args: 1 / 0):
        assert Client(raise_request_exception=False).get("/catalog.json").status_code == 500
    assert "Traceback" in logs.RedactingFormatter().format(caplog.records[-1])
