"""A frame is told its listing's home only where its own visitors would keep their seats."""

import pytest

from tests.support.framing import frame_config, register_site
from tests.support.listings import set_listing

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("query", "home", "is_told"),
    [
        ("?host=blog", "https://blog.example/ludo/", True),
        ("?host=blog", "https://BLOG.example:443/?page=7", True),
        ("?host=blog", "https://blog.example.org/ludo/", False),
        ("?host=blog", "/ludo/", False),
        ("", "/ludo/", True),
        ("", "https://blog.example/ludo/", False),
    ],
)
def test_a_home_counts_only_on_the_framing_site(client, query, home, is_told):
    register_site()
    set_listing("ludo", home=home, translations={})
    homes = frame_config(client.get(f"/embed/ludo/{query}"))["homes"]
    assert homes == {"": home if is_told else ""}


def test_each_language_has_its_own_home(client):
    register_site()
    english, spanish = "https://blog.example/ludo/", "https://blog.example/es/ludo/"
    set_listing("ludo", home=english, translations={"es": {"home": spanish}, "fr": {"title": "L"}})
    page = client.get("/embed/ludo/?host=blog", headers={"Accept-Language": "es"})
    assert frame_config(page)["homes"] == {"": english, "es": spanish, "fr": english}
