"""The ready-made site under a prefix, which a proxy may or may not take off."""

import re

import pytest
from asgiref.sync import async_to_sync
from django.contrib.auth.models import User
from django.test import AsyncClient
from django.urls import clear_script_prefix, set_script_prefix

from arcade.pages.models import Page
from board_arcade.models import Look

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["FORCE_SCRIPT_NAME", "root_path", "root_path in the path"])
def visitor(request, settings):
    """An ASGI client. Django's leaves it to us to set the prefix, as its handler would."""
    if request.param == "FORCE_SCRIPT_NAME":
        settings.FORCE_SCRIPT_NAME, client = "/play/", AsyncClient()
    else:
        client = AsyncClient(root_path="/play")
    start = "/play" if request.param == "root_path in the path" else ""
    client.visit = lambda path: async_to_sync(client.get)(start + path)
    set_script_prefix("/play/")
    yield client
    clear_script_prefix()


def test_every_way_to_the_sign_in_leads_back_under_the_prefix(visitor):
    assert 'href="/play/sign-in/?next=/play/games/ludo/"' in visitor.visit("/games/ludo/").text
    assert visitor.visit("/account/").url == "/play/sign-in/?next=/play/account/"
    assert visitor.visit("/admin/").url == "/play/admin/login/?next=/play/admin/"
    assert visitor.visit("/sign-in").url == "/play/sign-in/"


def test_every_link_of_the_sites_own_pages_has_the_prefix(visitor, settings):
    settings.ARCADE_SIGN_UP = settings.ARCADE_SENDS_MAIL = True
    Page.objects.create(url="/privacy/", title="Privacy").sites.add(settings.SITE_ID)
    assert visitor.visit("/privacy").url == "/play/privacy/"
    pages = [visitor.visit(x) for x in ("/sign-in/", "/sign-up/", "/reset-password/", "/privacy/")]
    visitor.force_login(User.objects.create_superuser("admin"))
    pages += [visitor.visit(f"/account/{x}") for x in ("", "email/", "password/", "delete/")]
    assert {page.status_code for page in pages} == {200}
    links = re.findall(r'(?:<a [^>]*href|action|value)="(/[^/"]*)', "".join(x.text for x in pages))
    assert set(links) == {"/play"}


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("/privacy/", "/play/privacy/"),
        ("/play/privacy/", "/play/privacy/"),
        ("/players/", "/play/players/"),
        ("https://example.com/a/", "https://example.com/a/"),
    ],
)
def test_a_path_in_the_footer_or_in_a_text_gets_the_prefix_once(visitor, settings, typed, address):
    Look.objects.create(links=f"Here {typed}")
    page = Page.objects.create(url="/privacy/", title="Privacy", content=f"[Here]({typed})")
    page.sites.add(settings.SITE_ID)
    assert visitor.visit("/privacy/").text.count(f'<a href="{address}">Here</a>') == 2


def test_robots_txt_keeps_the_prefix_and_the_public_port(visitor, settings):
    settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, "PUBLIC_URL": "https://example.com:8443"}
    assert visitor.visit("/robots.txt").text.splitlines()[1:] == [
        "Disallow: /play/admin/",
        "Sitemap: https://example.com:8443/play/sitemap.xml",
    ]
