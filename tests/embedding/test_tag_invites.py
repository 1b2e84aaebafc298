"""The part from which a tag gets the table that an invite or a typed code names."""

import pytest

from board_arcade.models import FormerSlug, Listing
from tests.support.framing import config_in
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db

PART = "/embed/ludo/invite/part/"
SCRIPT = {"X-Arcade-Language": "en"}


@pytest.fixture
def ana():
    return Guest("Ana")


@pytest.fixture
def match(ana):
    return stage("ludo", [ana], solo=False, start=False)


@pytest.mark.parametrize("slug", ["ludo", "old-ludo", ""])
def test_a_code_gives_its_table_under_any_slug_of_the_listing(client, match, slug):
    FormerSlug.objects.create(slug="old-ludo", listing=Listing.objects.get(slug="ludo"))
    typed = f" {match.header.code.lower()} "
    for path in (PART, "/embed/old-ludo/invite/part/"):
        answer = client.get(path, {"code": typed, "to": slug}, follow=True)
        assert config_in(answer)["code"] == match.header.code
    assert "sessionid" not in client.cookies


@pytest.mark.parametrize("slug", ["parchis", "\0"])
def test_an_invite_to_another_listing_is_left_to_that_listings_tag(client, match, slug):
    answer = client.get(PART, {"code": match.header.code, "to": slug}, headers=SCRIPT)
    assert (answer.status_code, answer["Content-Type"]) == (404, "text/html; charset=utf-8")


def test_a_code_that_shows_no_table_says_why(client, ana):
    other = stage("parchis", [ana]).header.code
    for code, why in ((other, "for another game"), ("Z" * 10, "No table"), ("", "No table")):
        assert why in client.get(PART, {"code": code}, headers=SCRIPT).json()["refused"]["message"]


def test_a_seats_code_offers_the_seat(client, ana, match):
    moving = client_of(ana).post(path_of(match, "seat-code"), {"person": match.seats[0]})
    answer = client.get(PART, {"code": moving.context["code"], "to": "ludo"}, follow=True)
    assert "Play on this device" in answer.text
