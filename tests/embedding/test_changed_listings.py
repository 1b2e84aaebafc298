"""A frame's guests have no other way to their seats, whatever happens to the listing."""

import json
import re

import pytest

from board_arcade.models import DeletedSlug, Listing
from tests.support.framing import config_in, register_site

pytestmark = pytest.mark.django_db

FRAME = "/embed/ludo/?host=blog"


@pytest.fixture(autouse=True)
def site():
    return register_site("blog", "https://blog.example")


def frame_config(response):
    return json.loads(re.search(r"data-frame hidden><script[^>]*>(.*?)<", response.text)[1])


def enter(client):
    return {"X-Arcade-Token": client.post("/host-sites/blog/enter/").json()["token"]}


def test_a_new_slug_keeps_the_frames_memory_and_its_invites(client):
    before = frame_config(client.get(FRAME))
    listing = Listing.objects.get(slug="ludo")
    listing.slug = "classic"
    listing.save()
    after = frame_config(client.get(FRAME, follow=True))
    assert (after["key"], after["slugs"]) == (before["key"], ["classic", "ludo"])


@pytest.mark.parametrize("fate", ["draft", "retired", "deleted"])
def test_a_match_under_way_opens_for_its_player_alone(client, fate):
    key, player = frame_config(client.get(FRAME))["key"], enter(client)
    opened = client.post("/games/ludo/first-tap/", headers={**player, "Accept": "application/json"})
    listing = Listing.objects.filter(slug="ludo")
    listing.delete() if fate == "deleted" else listing.update(status=fate, title="Secret")

    frame = client.get(FRAME)
    assert (frame.status_code, frame_config(frame)["key"]) == (404, key)
    assert "Secret" not in frame.text
    assert config_in(opened)["urls"]["part"] in client.get("/embed/ludo/part/", headers=player).text
    assert client.get("/embed/ludo/part/", headers=enter(client)).status_code == 404


def rename(old, new):
    listing = Listing.objects.get(slug=old)
    listing.slug = new
    listing.save()


def test_every_slug_of_a_deleted_listing_leads_to_a_match_under_way(client):
    player = enter(client)
    rename("ludo", "second")
    headers = {**player, "Accept": "application/json"}
    opened = client.post("/games/ludo/first-tap/", headers=headers, follow=True)
    part = config_in(opened)["urls"]["part"]
    rename("second", "third")
    Listing.objects.filter(slug__in=["third", "parchis"]).delete()

    slugs = {"ludo", "second", "third"}
    assert {each.slug for each in DeletedSlug.objects.all()} == slugs
    for slug in slugs:
        config = frame_config(client.get(f"/embed/{slug}/?host=blog"))
        assert set(config["slugs"]) == slugs
        assert part in client.get(config["start"], headers=player).text


def test_no_new_games_is_said_before_a_tap(client):
    Listing.objects.filter(slug="ludo").update(no_new_games=True)
    assert "No new games for now" in client.get(FRAME).text
    feed = client.get("/catalog.json").json()["listings"]
    assert [each["slug"] for each in feed if each["no_new_games"]] == ["ludo"]


def test_an_unknown_site_is_told_so_inside_its_frame(client):
    answer = client.get("/embed/ludo/?host=blgo")
    assert (answer.status_code, answer["Content-Type"]) == (404, "text/plain; charset=utf-8")
    assert "X-Frame-Options" not in answer
