"""Seeded nonsense around every route. The test client raises whatever would be a 500.

tests/databases runs more ARCADE_TESTS_ROUNDS of these, on PostgreSQL too.
"""

import html
import os
import random
import re
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl, quote, urlencode

import pytest
from django.conf import settings
from django.contrib import admin
from django.test import Client
from django.utils import translation

from arcade.sign_ins import BROWSER_COOKIE
from tests.support import junk
from tests.support.cataloguing import LISTINGS, MATCHES
from tests.support.routes import Routes, templates
from tests.support.sockets import CSRF
from tests.support.staging import Guest, is_over, stage

ROUNDS = int(os.environ.get("ARCADE_TESTS_ROUNDS", "1"))
FORM = "application/x-www-form-urlencoded"

NEARLY_RIGHT = [
    *("", "0", "1", "-1", "1.1", "-1.99", "1,x", "9" * 10, "9" * 20, "nan", "True", "(", "es"),
    *("0001-01-01 00:00+14:00", "9999-12-31 23:59-23:59", "http://[", "//[x]/", "/\n", "a\0" * 9),
]
HEADERS = [
    *("Accept", "Accept-Encoding", "Accept-Language", "HX-Boosted", "If-Match", "If-None-Match"),
    *("If-Modified-Since", "Origin", "Range", "Referer", "Upgrade", "User-Agent", "X-CSRFToken"),
    *("X-Arcade-Invite", "X-Arcade-Language", "X-Arcade-Token", "X-Forwarded-For"),
    *("X-Forwarded-Port", "X-Forwarded-Proto", "Host"),
]
COOKIES = ["sessionid", "csrftoken", "messages", settings.LANGUAGE_COOKIE_NAME, BROWSER_COOKIE]
FIELDS = [
    *("q", "category", "page", "players", "colour", "level", "code", "step", "table", "drawn"),
    *("host", "guest", "voucher", "next", "language", "username", "password", "do", "room"),
]
LIST_FIELDS = [
    *("q", "o", "p", "e", "all", "_facets", "_popup", "_to_field", "_changelist_filters"),
    *("state", "status", "game", "featured__exact", "categories__id__exact", "categories__isnull"),
    *("solo__exact", "opened_at__gte", "opened_at__lt", "groups__id__exact", "is_staff__exact"),
    *("id__in", "name__regex", "title__regex", "options__x", "categories", "groups"),
]
ADMIN_FIELDS = [
    *LIST_FIELDS,
    *("days", "page", "blank", "confirmed", "term", "app_label", "model_name", "field_name"),
    *("title", "name", "slug", "key", "origins", "order", "publish_at_0", "publish_at_1"),
    *("title_es", "name_es", "username", "permissions", "_continue", "_saveasnew"),
]

OWN = [each for each in templates() if not each.startswith("/admin/")]
# Signing out would end the search, and the admin's own sign-in is tried with the other one.
ADMIN = [each for each in templates() if each not in OWN and each != "/admin/logout/"]
LISTS = [
    f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry
]


@pytest.fixture(autouse=True)
def _language_put_back():
    """Django's middleware leaves the last request's language active."""
    with translation.override("en"):
        yield


@pytest.fixture
def guest(db):
    return Guest()


@pytest.fixture
def routes(guest):
    return Routes(stage("snakes-and-ladders", [guest], seats=2, until=is_over))


def text(chance):
    return chance.choice([junk.text(chance), chance.choice(NEARLY_RIGHT)])


def some(chance, names):
    return {name: text(chance) for name in chance.sample(names, chance.choice([1, 1, 2, 4]))}


def on_the_wire(value):
    return value.encode(errors="surrogatepass").decode("latin-1")


def send(client, method, path, query=(), form=(), **headers):
    query, body = (urlencode(each, doseq=True, errors="surrogatepass") for each in (query, form))
    status = client.generic(method, f"{path}?{query}", body, FORM, headers=headers).status_code
    assert status < 500
    return status


def cookie_header(cookies):
    """Quoted, as only then can a cookie hold NUL."""
    quoted = SimpleCookie().value_encode
    return "; ".join(f"{name}={quoted(on_the_wire(value))[1]}" for name, value in cookies.items())


def spoiled(routes, template, chance):
    names = re.findall(r"{(\w+)}", template)
    return routes.path(template, **{x: quote(text(chance), errors="surrogatepass") for x in names})


def test_nonsense_in_cookies_headers_queries_and_paths_is_no_error(routes, guest):
    chance, client = random.Random(1), Client(enforce_csrf_checks=True)
    for template in [*OWN, "/admin/login/", "/nowhere/"] * ROUNDS:
        for method in ("GET", "POST"):
            # One part at a time, because the first to be refused would hide the others.
            part = chance.choice(["cookies", "headers", "fields", "path"])
            path = spoiled(routes, template, chance) if part == "path" else routes.path(template)
            fields = [some(chance, FIELDS), some(chance, FIELDS)] if part == "fields" else []
            cookies = {"sessionid": guest.cookie["value"], "csrftoken": CSRF}
            cookies |= some(chance, COOKIES) if part == "cookies" else {}
            headers = {"Cookie": cookie_header(cookies), "X-CSRFToken": CSRF}
            if part == "headers":
                headers |= {name: on_the_wire(x) for name, x in some(chance, HEADERS).items()}
            send(client, method, path, *fields, **headers)


def test_a_session_cookie_with_nul_is_no_session(db, client):
    assert send(client, "GET", "/", Cookie=cookie_header({"sessionid": "a\0" * 9})) == 200


def test_nonsense_around_an_admin_page_is_no_error(routes, admin_client):
    chance = random.Random(1)
    for template in ADMIN * ROUNDS:
        path = chance.choice([*[routes.path(template)] * 2, spoiled(routes, template, chance)])
        method = "GET" if template.endswith("/delete/") else chance.choice(["GET", "POST"])
        send(admin_client, method, path, some(chance, ADMIN_FIELDS), some(chance, ADMIN_FIELDS))


def test_nonsense_in_a_lists_filters_and_actions_is_no_error(routes, admin_client):
    chance = random.Random(1)
    for path in LISTS:
        actions = re.findall(r'<option value="([a-z_]+)"', admin_client.get(path).text) or [""]
        pk = routes.row_id(path)
        row = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": pk, "form-0-order": 1}
        for _ in range(2 * ROUNDS):
            for name in chance.sample(LIST_FIELDS, 3):
                send(admin_client, "GET", path, {name: text(chance)})
            action = {"action": chance.choice(actions), "_selected_action": pk}
            spoilt = some(chance, [*action, "index", "select_across", "confirmed"])
            send(admin_client, "POST", path, form=action | spoilt)
            send(admin_client, "POST", path, form={**row, **some(chance, [*row]), "_save": ""})


@pytest.mark.parametrize(
    ("path", "query", "form"),
    [
        *[(LISTINGS, {name: "a\0"}, {}) for name in ("state", "game", "status", "q")],
        *[(MATCHES, {name: "a\0"}, {}) for name in ("state", "q")],
        (LISTINGS, {"title__regex": "("}, {}),
        (LISTINGS, {}, {"action": "hide", "_selected_action": "x"}),
        (MATCHES, {}, {"action": "stop_tables", "_selected_action": "9" * 20}),
        ("/admin/auth/user/", {"q": "\0"}, {}),
    ],
)
def test_what_no_list_could_have_sent_is_a_bad_request(admin_client, path, query, form):
    assert send(admin_client, "POST" if form else "GET", path, query, form) == 400


def test_an_empty_field_to_look_up_by_is_the_id(routes, admin_client):
    path = routes.path(LISTINGS + "{object_id}/delete/")
    assert send(admin_client, "GET", path, {"_to_field": ""}) == 200


def test_every_filter_that_a_list_offers_works(routes, admin_client):
    for path in (LISTINGS, MATCHES, "/admin/auth/user/"):
        links = re.findall(r'href="\?(\w+=[^"]*)"', admin_client.get(path).text)
        query = dict(parse_qsl(html.unescape("&".join(links))))
        assert len(query) > 3
        assert send(admin_client, "GET", path, query) == 200
