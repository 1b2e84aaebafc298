"""The API in Django sites that are set up in other ways, and in an outage."""

from datetime import UTC, datetime, timedelta
from types import ModuleType

import pytest
from django.conf.urls.i18n import i18n_patterns
from django.db import OperationalError, connection
from django.urls import include, path
from django.utils import translation

from board_arcade.models import Table
from tests.support.api import CALLS, Server, code_of, refusal

pytestmark = pytest.mark.django_db

SUCCESSES = [201, 200, 200, 200, 204, 204]


@pytest.fixture(autouse=True)
def _language_put_back():
    with translation.override("en"):
        yield


def statuses(server):
    return [server.call(*call).status_code for call in CALLS]


def urlconf(patterns):
    module = ModuleType("urls")
    module.urlpatterns = patterns
    return module


def failing(*statements):
    def execute(run, sql, *args):
        if sql.startswith(statements):
            raise OperationalError("database or disk is full")
        return run(sql, *args)

    return connection.execute_wrapper(execute)


def test_a_login_wall_and_atomic_requests_are_no_obstacle(settings, monkeypatch):
    wall = "django.contrib.auth.middleware.LoginRequiredMiddleware"
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, wall]
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", True)
    blog = Server()
    assert blog.client.get("/").status_code == 302
    assert statuses(blog) == SUCCESSES
    assert blog.call("GET", "matches/", token="x").status_code == 401
    assert blog.call("GET", "openapi.json").status_code == 200


@pytest.mark.parametrize("is_atomic", [False, True])
def test_in_an_outage_every_endpoint_asks_to_wait_in_json(monkeypatch, is_atomic):
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", is_atomic)
    blog = Server()
    with failing(""):
        assert statuses(blog) == [503] * len(CALLS)
        assert blog.call("GET", "openapi.json").status_code == 200
    assert statuses(blog) == SUCCESSES


def test_a_table_that_could_not_be_saved_can_be_asked_for_again():
    blog = Server()
    with failing(f"INSERT INTO {connection.ops.quote_name('board_arcade_logentry')}"):
        assert blog.ask_for_table(reference="final").status_code == 503
    assert not Table.objects.exists()
    assert blog.ask_for_table(reference="final").status_code == 201


def test_no_answer_is_cached_or_sets_a_cookie():
    blog = Server()
    for call in CALLS:
        answer = blog.call(*call)
        assert "no-store" in answer["Cache-Control"]
        assert not answer.cookies


@pytest.mark.parametrize("prefix", ["fun/games/", "tables/"])
def test_the_description_and_the_links_hold_under_any_prefix(settings, prefix):
    settings.ROOT_URLCONF = urlconf([path(prefix, include("board_arcade.urls"))])
    blog = Server(prefix=f"/{prefix}")
    table = blog.open()
    assert table["url"] == f"http://testserver/{prefix}tables/{code_of(table)}/"
    assert table["embed"].startswith(f"http://testserver/{prefix}embed/")
    assert statuses(blog) == SUCCESSES


def test_links_keep_the_language_of_the_address_and_messages_are_in_english(settings):
    settings.LANGUAGE_CODE, settings.LANGUAGES = "es", [("es", "Español")]
    settings.ROOT_URLCONF = urlconf(i18n_patterns(path("", include("board_arcade.urls"))))
    blog = Server(prefix="/es/")
    table = blog.open()
    assert all(table[link].startswith("http://testserver/es/") for link in ("url", "embed"))
    assert refusal(blog.call("GET", "matches/", token="x"))[1].endswith("it is not a JWT.")
    assert "has no option" in refusal(blog.ask_for_table(options={"fast": True}))[1]


def test_times_are_right_in_a_host_without_time_zones(settings):
    settings.USE_TZ, settings.TIME_ZONE = False, "Asia/Tokyo"
    blog, before = Server(), datetime.now(UTC) - timedelta(seconds=1)
    blog.resign("ben", "ana")
    for match in (*blog.page()["matches"], *blog.export("ana")["matches"]):
        assert before <= datetime.fromisoformat(match["ended_at"]) <= datetime.now(UTC)
