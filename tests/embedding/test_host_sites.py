import html
import re

import pytest
from django.contrib.auth.models import Permission, User
from django.core.exceptions import ValidationError

from board_arcade.models import HostSite, Listing
from tests.support.framing import register_site
from tests.support.listings import set_listing
from tests.support.manual import manual

pytestmark = pytest.mark.django_db

SITES = "/admin/board_arcade/hostsite/"


def add_site(admin_client, origins):
    return admin_client.post(f"{SITES}add/", {"name": "Blog", "key": "blog", "origins": origins})


def snippets_for(admin_client, slug):
    listing = Listing.objects.get(slug=slug)
    page = admin_client.get(f"/admin/board_arcade/listing/{listing.pk}/change/").text
    found = re.findall(r'<textarea id="snippet-(\w+)"[^>]*>([^<]*)</textarea>', page)
    return {key: html.unescape(text) for key, text in found}


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("https://example.com", "https://example.com"),
        ("  HTTPS://Example.COM/ \r\n", "https://example.com"),
        ("https://example.com:443/games/ludo?a=1#top", "https://example.com"),
        ("http://localhost:8080", "http://localhost:8080"),
        ("https://parchís.example", "https://xn--parchs-7va.example"),
        ("https://fußball.example", "https://xn--fuball-cta.example"),
        ("https://www.ΟΔΟΣ", "https://www.xn--pxavbq"),
        ("https://οδος.example:8443", "https://xn--pxavbm.example:8443"),
        ("https://☃.example", "https://xn--n3h.example"),
        ("https://r3--a.example", "https://r3--a.example"),
        ("https://a.example, https://b.example\r\n\r\nhttps://a.example/", None),
    ],
)
def test_origins_are_stored_as_a_browser_names_them(admin_client, typed, stored):
    add_site(admin_client, typed)
    assert HostSite.objects.get().origins == (stored or "https://a.example\nhttps://b.example")


@pytest.mark.parametrize(
    "typed",
    [
        "example.com",
        "*",
        "https://*.example.com",
        "https://",
        "ftp://example.com",
        "https://example.com:port",
        "https://ana@example.com",
        "https://example.com;script-src",
        "https://a..example",
    ],
)
def test_what_is_no_origin_is_refused_with_an_example(admin_client, typed):
    assert "Write one like https://example.com" in add_site(admin_client, typed).text
    assert not HostSite.objects.exists()


def test_a_key_cannot_change(admin_client):
    site = register_site()
    fields = {"name": "New", "key": "new", "origins": site.origins}
    admin_client.post(f"{SITES}{site.pk}/change/", fields)
    assert HostSite.objects.values_list("name", "key", "secret").get() == (
        "New",
        "blog",
        site.secret,
    )


def test_only_staff_who_may_change_a_site_see_its_secret(admin_client, client):
    site = register_site()
    viewer = User.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_hostsite"))
    client.force_login(viewer)
    url = f"{SITES}{site.pk}/change/"
    assert site.secret in admin_client.get(url).text
    assert site.origins in client.get(url).text
    assert site.secret not in client.get(url).text


def test_a_listing_offers_each_site_the_manuals_snippet(admin_client, settings):
    settings.BOARD_ARCADE = {"PUBLIC_URL": "https://games.example.com"}
    register_site("blog")
    register_site("shop")
    snippets = snippets_for(admin_client, "ludo")
    assert f"```html\n{snippets['blog']}\n```" in manual("site-owners/embedding.md")
    assert "?host=shop" in snippets["shop"]


def test_a_title_cannot_break_the_snippet(admin_client):
    register_site()
    set_listing("ludo", title='"Ludo" </textarea>')
    assert (
        'title="&quot;Ludo&quot; &lt;/textarea&gt;"' in snippets_for(admin_client, "ludo")["blog"]
    )


@pytest.mark.parametrize("field", ["secret", "previous_secret"])
def test_no_filter_gives_a_secret_away(admin_client, field):
    answer = admin_client.get(f"/admin/board_arcade/hostsite/?{field}__startswith=a")
    assert answer.status_code == 400


def test_separators_alone_are_no_origin():
    with pytest.raises(ValidationError, match="not an origin"):
        HostSite(name="Blog", key="blog", origins=" , ").clean()
